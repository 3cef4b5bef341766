// Writes snippets/*.json from src/templates. A test fails when they are out of step.
import fs from 'node:fs';
import { snippetsByLanguage } from '../src/templates/snippets';

for (const [language, snippets] of Object.entries(snippetsByLanguage())) {
  const named = Object.fromEntries(snippets.map((snippet) => [snippet.description, snippet]));
  fs.writeFileSync(`snippets/${language}.json`, JSON.stringify(named, null, 2));
}
