// The plugins that are measured, and the places where they are typed in.
import type { Files } from '../test/editor/harness/files';
import { pluginsIn } from '../test/support/connectors';

/** `tuned` are the ones to profile. Figures come from `held-out`, which nobody has looked at in a profiler. */
export const PLUGINS: Record<string, Files> = pluginsIn(
  `../../bench/connectors/${process.env.CONNECTORS ?? 'held-out'}`,
);

/** Typing goes on after this, inside a string, so that every keystroke leaves valid code. */
export const ANCHOR = "console.debug('";

export type Place = 'handler' | 'helper';

const FUNCTION_START = String.raw`\(.*\) (?:=> )?\{\n`;
const PLACES: Record<Place, { folder: string; start: RegExp }> = {
  handler: {
    folder: 'integrations/',
    start: new RegExp(String.raw`(?:execute|execute: async |, async )${FUNCTION_START}`),
  },
  // The function that makes the request, which every handler reaches.
  helper: { folder: 'lib/', start: /^(?=.*await fetch\()/m },
};

/** The plugin with a statement to type in, and the path of its file. */
export function withAnchor(files: Files, place: Place) {
  const { folder, start } = PLACES[place];
  const path = Object.keys(files).find((each) => each.startsWith(folder) && start.test(files[each]));
  if (!path) throw new Error(`No ${place} to type in among ${Object.keys(files).join(', ')}.`);
  return { path, files: { ...files, [path]: files[path].replace(start, `$&${ANCHOR}');\n`) } };
}

/** A copy of a plugin under another id, so that it can stand beside the original. */
export function renamed(id: string, suffix: number): [string, Files] {
  const rename = (text: string) =>
    text.replaceAll(id, `${id}${suffix}`).replaceAll(id.toUpperCase(), `${id.toUpperCase()}${suffix}`);
  return [
    rename(id),
    Object.fromEntries(Object.entries(PLUGINS[id]).map(([path, text]) => [rename(path), rename(text)])),
  ];
}

export function manyPlugins(count: number): Record<string, Files> {
  const ids = Object.keys(PLUGINS);
  return Object.fromEntries(Array.from({ length: count }, (_, index) => renamed(ids[index % ids.length], index)));
}

const largeTool = (number: number) => `    {
      name: 'tracknest.search_board${number}',
      description: 'Search the issues of board ${number}.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      requiresWorkspaceEnablement: true,
      retrieval: { profile: 'work_item' },
      knowledgeDomains: ['work_item'],
      inputSchema: {
        type: 'object',
        additionalProperties: false,
        required: ['query'],
        properties: {
          query: { type: 'string', description: 'The words to look for.' },
          limit: { type: 'number' },
        },
      },
      async execute(input) {
        const limit = Math.min(input.limit ?? 5, 20);
        const issues = await client.collect('/board/${number}/issue', { text: input.query }, limit);
        return {
          results: issues.map(summarize),
        };
      },
    },
`;

/** 200 tools in 5,000 lines. Each asks for another path, through one client that retries and pages. */
export function largePlugin(): Files {
  const { tracknest } = pluginsIn('../../bench/connectors/tuned');
  const path = 'integrations/tracknest.mjs';
  const tools = Array.from({ length: 198 }, (_, number) => largeTool(number)).join('');
  return { ...tracknest, [path]: tracknest[path].replace('  tools: [\n', `$&${tools}`) };
}
