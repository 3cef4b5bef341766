import { CONNECTOR, type Files, HELPER, pluginFiles } from '../editor/harness/files';

const NOUNS = ['tickets', 'users', 'groups', 'macros', 'articles', 'brands', 'views', 'tags', 'orders', 'invoices'];
const VERBS = ['search', 'list', 'count', 'find'];

/** A plugin with 40 tools. The first 8 are never called, and the last sends `method`. */
export function manyTools(id: string, method = 'GET'): Files {
  const names = VERBS.flatMap((verb) => NOUNS.map((noun) => [verb, noun]));
  const tools = names.map(
    ([verb, noun], index) => `  {
    name: '${id}.${verb}_${noun}',
    description: 'Looks through the ${noun}.',
    sideEffectClass: 'read',
    retrievalEligible: ${index >= 8},
    requiresWorkspaceEnablement: true,
    inputSchema: { type: 'object', properties: { query: { type: 'string' } } },
    async execute({ query }) {
      const url = 'https://desk.example/${noun}?' + new URLSearchParams({ query });
      const response = await fetch(url, { method: '${index === names.length - 1 ? method : 'GET'}', signal: AbortSignal.timeout(2000) });
      return response.json();
    },
  },
`,
  );
  const files = pluginFiles(id);
  return {
    ...files,
    [HELPER]: `export const tools = [\n${tools.join('')}];\n`,
    [CONNECTOR]: files[CONNECTOR].replace('{ search }', '{ tools }').replace('tools: [search]', 'tools'),
  };
}
