import fs from 'node:fs';
import path from 'node:path';
import { type Parts, pluginWith } from './parts';

export const DOCS = path.join(__dirname, '../../docs');

const PLACES = {
  'In a tool': 'tool',
  'In a context source': 'source',
  'In the connector': 'connector',
  'In the credential block': 'credential',
  "At the module's top level": 'module',
  "In a skill's header": 'skill',
  'In the manifest': 'manifest',
};

export function pageOf(rule: string) {
  return fs.readFileSync(path.join(DOCS, 'rules', `${rule}.md`), 'utf8');
}

/** The plugin that a section of a rule's page describes. The line above each block says where it goes. */
export function exampleOf(rule: string, heading: 'Wrong' | 'Right') {
  const section = pageOf(rule)
    .split(/^## /m)
    .find((each) => each.startsWith(heading));
  const parts: Parts = { files: {} };
  for (const [, caption, code] of section.matchAll(/^(.+):\n\n```\w+\n([^]*?)\n```$/gm)) {
    if (caption in PLACES) parts[PLACES[caption]] = code;
    else parts.files[caption.slice(1, -1)] = `${code}\n`;
  }
  return pluginWith(parts);
}
