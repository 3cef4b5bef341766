import { ARTIFACT_TYPES, AUTH_TYPES, type AuthType, KNOWLEDGE_DOMAINS, RETRIEVAL_PROFILES } from '../murph/connector';
import { SKILL_FIELDS } from '../murph/fields';
import { MANIFEST_FILE } from '../murph/layout';
import { channelModule } from './channel';
import { connectorModule, getJson, PLACEHOLDER_URL } from './connector';
import { credentialReader, newCredentialBlock } from './credential';
import { artifact, contextSource, readTool, type Search, SEARCH_SCHEMA, searchTool } from './members';
import { manifestFile, scaffold } from './scaffold';

export interface Snippet {
  readonly prefix: string;
  readonly description: string;
  readonly body: readonly string[];
  /** Offered by "Snippets: Fill File with Snippet". */
  readonly isFileTemplate?: true;
}

const SAMPLE = { id: 'acme', name: 'Acme' };
const READER = credentialReader({ ...SAMPLE, authType: 'api_key', anyKind: true });
/** Not the variable, which would silently miss a key typed into Connect. */
const KEY = `${READER.name}()`;

/** The sample values that become tab stops. Every use of one is linked, and a list makes it a choice. */
const STOPS: readonly { readonly pattern: string; readonly choices?: readonly string[] }[] = [
  { pattern: SAMPLE.id },
  { pattern: SAMPLE.name },
  // Only in a snippet that has no id for it to follow.
  { pattern: SAMPLE.id.toUpperCase() },
  { pattern: PLACEHOLDER_URL },
  { pattern: `(?<=Bearer ...)${READER.name}\\(\\)` },
  { pattern: "(?<=profile: ')\\w+", choices: RETRIEVAL_PROFILES },
  { pattern: "(?<=knowledgeDomains: \\[')\\w+", choices: KNOWLEDGE_DOMAINS },
  { pattern: "(?<=type: ')document", choices: ARTIFACT_TYPES },
  { pattern: '(?<=groundingPolicy: )\\w+', choices: SKILL_FIELDS.groundingPolicy!.values },
];

/** Does to the first tab stop what `variableFor` does to an id. VS Code applies it when the author leaves that stop. */
const ID_IN_VARIABLE = '${1/(^\\d)|([a-z]+)|(\\W+)/${1:+_}${1}${2:/upcase}${3:+_}/g}';

/** A name may be typed with either kind of quote in it, so the strings that hold it get backticks. */
function withNameInBackticks(code: string): string {
  return code.replace(/(?<!\w)'([^'\n]*)'/g, (literal, text: string) =>
    text.includes(SAMPLE.name) ? `\`${text}\`` : literal,
  );
}

function toBody(text: string): string[] {
  // Tabs become whatever the author's file is indented with.
  let body = withNameInBackticks(text)
    .replace(/[\\$]/g, '\\$&')
    .replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2));
  if (body.includes(SAMPLE.id)) body = body.replaceAll(SAMPLE.id.toUpperCase(), () => ID_IN_VARIABLE);
  let stop = 0;
  for (const { pattern, choices } of STOPS) {
    let uses = 0;
    body = body.replace(new RegExp(pattern, 'g'), (value) => {
      if (uses++ === 0) stop++;
      if (!choices) return `\${${stop}:${value}}`;
      return uses > 1 ? `\${${stop}}` : `\${${stop}|${[...new Set([value, ...choices])].join(',')}|}`;
    });
  }
  return body.split('\n');
}

/** A fragment may land in any connector, so it makes its own request. */
const searchInPlace: Search = (query, limit) => {
  const parameters = `const parameters = new URLSearchParams({ query: ${query}, limit: ${limit} });`;
  const request = getJson(`\`${PLACEHOLDER_URL}/search?\${parameters}\``, KEY, SAMPLE.name);
  return `${parameters}\n${request}\nconst { items } = await response.json();`;
};

const READ_IN_PLACE = `${getJson(`\`${PLACEHOLDER_URL}/items/\${encodeURIComponent(input.id)}\``, KEY, SAMPLE.name)}
return response.json();`;

const AUTH_WORDS: Record<AuthType, string> = { api_key: 'an API key', oauth: 'an OAuth token', path: 'a local folder' };

function part(name: string, description: string, text: string): Snippet {
  return { prefix: `murph-${name.replace('_', '-')}`, description, body: toBody(text) };
}

function file(name: string, description: string, text: string): Snippet {
  return { ...part(name, description, text), isFileTemplate: true };
}

/** The snippets of each language. `npm run snippets` writes them to `snippets/`. */
export function snippetsByLanguage(): Record<string, Snippet[]> {
  const plugin = scaffold({ ...SAMPLE, authType: 'api_key' });
  const channelManifest = manifestFile({
    ...SAMPLE,
    description: `Lets Murph read and reply in ${SAMPLE.name}.`,
    capabilities: { channels: [`channels/${SAMPLE.id}.mjs`] },
  });
  return {
    javascript: [
      ...AUTH_TYPES.map((authType) =>
        file(
          `connector-${authType}`,
          `Murph connector with ${AUTH_WORDS[authType]}`,
          connectorModule({ ...SAMPLE, authType }),
        ),
      ),
      ...AUTH_TYPES.map((authType) =>
        part(
          `credential-${authType}`,
          `Murph credential block for ${AUTH_WORDS[authType]}`,
          `${newCredentialBlock({ ...SAMPLE, authType })},`,
        ),
      ),
      part(
        'credential-reader',
        "Reader of the key typed into Murph's Connect dialog",
        [...READER.imports, '', READER.code].join('\n'),
      ),
      part('search-tool', 'Murph tool that is called when Murph searches', `${searchTool(SAMPLE, searchInPlace)},`),
      part(
        'read-tool',
        'Murph tool that reads one item (Murph 0.4.0 loads it, but never calls it)',
        `${readTool(SAMPLE, READ_IN_PLACE)},`,
      ),
      part('context-source', 'Murph context source', `${contextSource(SAMPLE, searchInPlace)},`),
      part('artifact', 'Murph artifact, made from a variable named item', artifact(SAMPLE.id)),
      part('input-schema', 'Input schema of a Murph search tool', `${SEARCH_SCHEMA},`),
      file('channel', 'Murph channel module, the place for messaging', channelModule(SAMPLE)),
    ],
    json: [
      file('manifest', 'Murph plugin.json for a connector and its skill', plugin.get(MANIFEST_FILE)!),
      file('manifest-channel', 'Murph plugin.json for a channel', channelManifest),
    ],
    markdown: [file('skill', 'Murph skill that makes a context source run', [...plugin.values()].at(-1)!)],
  };
}
