import { type Parts, pluginWith } from '../support/parts';
import { type Files, manifest, MODULE, pluginOf } from '../support/plugin';

export interface Mistake {
  name: string;
  rule: string;
  files: Files;
  /** `severity: the underlined text`. */
  mark: string;
  /** The fix to take, and text that it must leave in one of the files. */
  fix?: RegExp;
  gives?: string;
}

const mistakes = (rule: string, cases: Record<string, [Parts | Files, string, RegExp?, string?]>): Mistake[] =>
  Object.entries(cases).map(([name, [parts, mark, fix, gives]]) => ({
    name: `${rule}: ${name}`,
    rule,
    mark,
    fix,
    gives,
    files: 'plugin.json' in parts ? (parts as Files) : pluginWith(parts),
  }));

const HEAD =
  "id: 'acme', name: 'Acme', description: 'Tickets.', credential: { credentialLabel: 'Key', authType: 'api_key', credentialKind: 'api_key', envKey: 'KEY' }";
const withTools = (tools: string, before = '') => pluginOf(`${before}export default { ${HEAD}, tools: ${tools} };\n`);
const withManifest = (text: string) => ({ ...pluginWith({}), 'plugin.json': text });
const FACTORY = 'const make = (name, sideEffectClass) => ({ name, sideEffectClass });\n';
const execute = (body: string, parameters = 'input, context') => ({
  tool: `async execute(${parameters}) {\n  ${body}\n},`,
});
const retrieve = (body: string, parameters = 'request') => ({
  source: `async retrieve(${parameters}) {\n  ${body}\n},`,
});
const schema = (body: string) => ({ tool: `inputSchema: { ${body} },` });
const skill = (lines: string) => ({ skill: `contextSourceNames: [acme.thread_search]\n${lines}` });

/** One mistake each, with where it is reported and what its fix writes. */
export const MISTAKES: Mistake[] = [
  ...mistakes('write-side-effect', {
    'a POST in a helper that two handlers share': [
      {
        module: "const post = async () => (await fetch('https://acme.example/tickets', { method: 'POST' })).json();",
        ...execute('return post();'),
        ...retrieve('return post();'),
      },
      "warning: fetch('https://acme.example/tickets', { method: 'POST' })",
      /^Mark the call in the tool/,
      '// murph-kit-ignore write-side-effect: \n',
    ],
  }),
  ...mistakes('unlisted-module', {
    'made by the same factory as a listed one': [
      pluginOf("import { make } from '../make.mjs';\nexport default make('acme');\n", {
        'make.mjs': `export const make = (id) => ({ ${HEAD}, id });\n`,
        'integrations/desk.mjs': "import { make } from '../make.mjs';\nexport default make('desk');\n",
      }),
      "warning: export default make('desk');",
    ],
  }),
  ...mistakes('manifest-syntax', {
    'a comment': [withManifest(manifest().replace('{', '{ // mine')), 'error: // mine', /comment/, '{\n  "id"'],
    'a missing comma': [withManifest(manifest().replace('"acme",', '"acme"')), 'error: "name"'],
  }),
  ...mistakes('manifest-field', {
    'no name': [
      withManifest(manifest(undefined, { name: undefined })),
      'error: {',
      /Set/,
      '"id": "acme",\n  "name": "Acme",\n  "description"',
    ],
    'no id': [withManifest(manifest(undefined, { id: undefined })), 'error: {', /Set/, '{\n  "id": "acme",\n  "name"'],
    'a misspelt key': [
      withManifest(manifest().replace('description', 'desciption')),
      'error: "desciption"',
      /Change/,
      '"description":',
    ],
    'a repeated key': [withManifest(manifest().replace('{', '{ "name": "Old",')), 'warning: "name"'],
  }),
  ...mistakes('manifest-capabilities', {
    'a misspelt key': [
      withManifest(manifest().replace('capabilities', 'capabilites')),
      'error: "capabilites"',
      /Change/,
      '"capabilities": {',
    ],
    'outside capabilities': [
      withManifest(manifest(undefined, { capabilities: undefined, integrations: [MODULE] })),
      'error: "integrations"',
      /Move/,
      '"capabilities": { "integrations"',
    ],
    'a string for a list': [
      { manifest: `"capabilities": { "integrations": ["${MODULE}"], "skills": "skills/acme.md" }` },
      'warning: "skills/acme.md"',
      /array/,
      '["skills/acme.md"]',
    ],
  }),
  ...mistakes('capability-path', {
    'a wrong extension': [
      withManifest(manifest({ integrations: ['integrations/acme.js'] })),
      'error: "integrations/acme.js"',
      /Change/,
      `"${MODULE}"`,
    ],
    'a leading slash': [
      withManifest(manifest({ integrations: [`/${MODULE}`] })),
      `error: "/${MODULE}"`,
      /Change/,
      `"${MODULE}"`,
    ],
    'a missing skill': [
      withManifest(manifest({ integrations: [MODULE], skills: ['notes/new.md'] })),
      'error: "notes/new.md"',
      /Create/,
      'name: new\n',
    ],
    'a missing channel': [
      { 'plugin.json': manifest({ channels: ['chat.mjs'] }) },
      'error: "chat.mjs"',
      /Create/,
      'postReply',
    ],
  }),
  ...mistakes('unresolved-import', {
    'not exported': [
      { module: "import { PAGE } from './paging.mjs';", files: { 'integrations/paging.mjs': 'const PAGE = 5;\n' } },
      'error: PAGE',
      /Export/,
      'export const PAGE',
    ],
    'a misspelt export': [
      { module: "import { readFiel } from 'node:fs';" },
      'error: readFiel',
      /Change/,
      '{ readFile as readFiel }',
    ],
    'JSON, in a handler': [
      execute("return import('../plugin.json');"),
      "error: '../plugin.json'",
      /json/,
      "import('../plugin.json', { with: { type: 'json' } })",
    ],
    'a missing file': [
      { module: "import make, { find } from './client.mjs';" },
      "error: './client.mjs'",
      /Create/,
      'export function find() {',
    ],
  }),
  ...mistakes('undefined-name', {
    'in a function that nothing calls': [
      { module: "export const spare = () => serach('');" },
      'warning: serach',
      /search/,
      "=> search('')",
    ],
    'a typo': [execute('return serach(input.query);'), 'error: serach', /Change/, 'return search(input.query)'],
    require: [
      { module: "const os = require('node:os');" },
      'error: require',
      /createRequire/,
      'const require = createRequire(import.meta.url);\nconst os',
    ],
  }),
  ...mistakes('load-throws', {
    'a helper that insists': [
      { module: "function need(name) { if (!process.env[name]) throw new Error(`no ${name}`); }\nneed('ACME_URL');" },
      "warning: need('ACME_URL')",
    ],
  }),
  ...mistakes('connector-export', {
    'a class': [
      pluginOf("export default class { id = 'acme'; credential = {}; }\n"),
      'error: default',
      /instance/,
      'export default new (class {',
    ],
    'a promise': [
      pluginOf(`const make = async () => ({ ${HEAD} });\nexport default make();\n`),
      'error: default',
      /Await/,
      'export default await make();',
    ],
  }),
  ...mistakes('credential-missing', {
    'in a class': [
      pluginOf("class Acme {\n  id = 'acme';\n}\nexport default new Acme();\n"),
      'error: new Acme()',
      /api_key/,
      "  credential = {\n    authType: 'api_key',",
    ],
    'with double quotes and tabs': [
      pluginOf('export default {\n\tid: "acme",\n\ttools: []\n};\n'),
      'error: default {',
      /oauth/,
      '\tid: "acme",\n\tcredential: {\n\t\tauthType: "oauth",',
    ],
    'in the plural': [
      pluginOf("export default { id: 'acme', credentials: {} };\n"),
      'error: credentials',
      /Change/,
      'credential: {}',
    ],
  }),
  ...mistakes('name-taken', {
    'an id in a constant': [
      {
        ...pluginOf(
          "const ID = 'linear';\nexport default { id: ID, credential: {}, contextSources: [{ name: `${ID}.thread_search` }, { name: 'linear.more' }] };\n",
        ),
        'plugin.json': manifest({ integrations: [MODULE], skills: ['s.md'] }),
        's.md': '---\ncontextSourceNames: [linear.thread_search, linear.more]\n---\nUse linear.more.\n',
      },
      "error: 'linear'",
      /Rename/,
      '[acme.thread_search, acme.more]\n---\nUse acme.more.',
    ],
    'a name that a factory completes': [
      withTools(
        "[make('a'), make('a')]",
        "const make = (name) => ({ name: `acme.${name}`, sideEffectClass: 'read' });\n",
      ),
      "error: 'a'",
      /Rename/,
      "[make('a'), make('a_2')]",
    ],
    "one of Murph's skills": [skill('name: github-code'), 'warning: github-code', /Rename/, 'name: acme-github-code'],
  }),
  ...mistakes('skill-frontmatter', {
    'lines that end in CR': [
      { ...pluginWith({}), 'skills/acme.md': '---\rname: acme\r---\rText.\r' },
      'error: ---',
      /LF/,
      '---\nname: acme\n---\n',
    ],
    'spaces after the fence': [
      { files: { 'skills/acme.md': '---\nname: acme\n--- \nText.\n' } },
      'error: --- ',
      /Mend/,
      'acme\n---\nText',
    ],
    'not closed': [
      { files: { 'skills/acme.md': '---\nname: acme\n\nText.\n' } },
      'error: ---',
      /Close/,
      'acme\n---\n\nText',
    ],
  }),
  ...mistakes('tool-not-read-only', {
    'a misspelt key': [
      { tool: "-sideEffectClass\nsideEffectsClass: 'read'," },
      'error: sideEffectsClass',
      /Change the key/,
      "sideEffectClass: 'read'",
    ],
    'a row that is taken apart by position': [
      withTools(
        'ROWS.map((row) => make(row[0], row[1]))',
        `${FACTORY}const ROWS = [['acme.a', 'read'], ['acme.b', 'write']];\n`,
      ),
      "error: 'write'",
      /Remove/,
      "[['acme.a', 'read']];",
    ],
    "at a factory's call": [
      withTools("[make('acme.a', 'read'), make('acme.b', 'write')]", FACTORY),
      "error: 'write'",
      /Remove/,
      "[make('acme.a', 'read')]",
    ],
    'in a constant': [
      withTools("[{ name: 'acme.a', sideEffectClass: WRITE }]", "const WRITE = 'write';\n"),
      "error: 'write'",
      /Set/,
      "sideEffectClass: 'read' }",
    ],
    'in a row of a table': [
      withTools(
        'ROWS.map((row) => make(...row))',
        `${FACTORY}const ROWS = [\n  ['acme.a', 'write'], // first\n  ['acme.b', 'read'],\n];\n`,
      ),
      "error: 'write'",
      /Remove/,
      "[\n  // first\n  ['acme.b'",
    ],
    'registered by a statement': [
      withTools(
        'all',
        `${FACTORY}const all = [];\nconst add = (tool) => all.push(tool);\nadd(make('acme.a', 'write'));\nadd(make('acme.b', 'read'));\n`,
      ),
      "error: 'write'",
      /Remove/,
      "push(tool);\nadd(make('acme.b'",
    ],
    'in a chain': [
      withTools(
        "new List().add(make('acme.a', 'write')).all",
        `${FACTORY}class List { all = []; add(tool) { this.all.push(tool); return this; } }\n`,
      ),
      "error: 'write'",
      /Remove/,
      'new List().all',
    ],
    missing: [
      { tool: '-sideEffectClass' },
      "error: 'acme.search'",
      /Set/,
      "'Search tickets.',\n      sideEffectClass: 'read',\n",
    ],
    'only under a condition': [
      withTools("process.env.EDIT ? [make('acme.a', 'write')] : []", FACTORY),
      "warning: 'write'",
    ],
  }),
  ...mistakes('channel-contribution', {
    assigned: [
      pluginOf(`const acme = { ${HEAD} };\nacme.channelAdapter = {};\nexport default acme;\n`),
      'error: channelAdapter',
      /Remove/,
      '};\nexport default',
    ],
    'an extra export': [{ module: "export const channel = { id: 'acme' };" }, 'warning: channel'],
  }),
  ...mistakes('provider-contribution', {
    'copied in by a helper': [
      pluginOf(
        `const copy = (from, to = {}) => { for (const key in from) to[key] = from[key]; return to; };\nexport default copy({ provider: 'x', ${HEAD} });\n`,
      ),
      'error: provider',
      /Remove/,
      "copy({ id: 'acme'",
    ],
    'last on its line': [
      pluginOf(`export default { ${HEAD}, provider: {} };\n`),
      'error: provider',
      /Remove/,
      "'KEY' } };",
    ],
  }),
  ...mistakes('descriptor-shape', {
    'a blank variable name': [{ credential: "envKey: ''," }, "warning: ''"],
    'an auth type that the kind gives away': [
      { credential: "authType: 'folder',\ncredentialKind: 'config_path'," },
      "warning: 'folder'",
      /./,
      "authType: 'path'",
    ],
    'a word from another framework': [
      { tool: '-execute\nhandler: () => 1,' },
      'warning: handler',
      /Change/,
      'execute: () => 1',
    ],
    'a quoted boolean': [
      { tool: "retrievalEligible: 'true'," },
      "warning: 'true'",
      /Change/,
      'retrievalEligible: true',
    ],
    'a bare profile': [
      { tool: "retrieval: 'work_item'," },
      "warning: 'work_item'",
      /profile/,
      "retrieval: { profile: 'work_item' }",
    ],
    'a key one level too high': [{ tool: "profile: 'work_item'," }, 'warning: profile'],
    'a key that nothing reads': [{ tool: 'timeoutMs: 5,' }, 'info: timeoutMs'],
    'a misspelt auth type': [
      { credential: "authType: 'apiKey'," },
      "warning: 'apiKey'",
      /Change/,
      "authType: 'api_key'",
    ],
    'no credential kind': [
      { credential: '-credentialKind' },
      'warning: credential',
      /Add/,
      "authType: 'api_key',\n    credentialKind: 'api_key',",
    ],
    'distributions as an object': [
      { connector: 'distributions: { team: true },' },
      'error: distributions: { team: true }',
    ],
    'no label': [
      { credential: '-credentialLabel' },
      'warning: credential',
      /Add "credentialLabel"/,
      "credentialLabel: 'API key'",
    ],
    'tools as a set': [withTools('new Set()'), 'error: tools', /array/, '[...new Set()]'],
  }),
  ...mistakes('name-prefix', {
    'in camel case': [{ tool: "name: 'findTickets'," }, "warning: 'findTickets'", /Rename/, "'acme.find_tickets'"],
  }),
  ...mistakes('input-schema', {
    'a list of inputs': [
      schema("type: 'array', properties: { query: {} }"),
      "warning: 'array'",
      /object/,
      "type: 'object'",
    ],
    'a broken pattern': [schema("type: 'object', properties: { query: { pattern: '(' } }"), "warning: '('"],
    'a reference to nothing': [
      schema("type: 'object', properties: { query: { $ref: '#/$defs/text' } }"),
      "warning: '#/$defs/text'",
    ],
    'a type for a schema': [
      schema("properties: { query: 'string' }"),
      "warning: 'string'",
      /Change/,
      "query: { type: 'string' }",
    ],
    'required inside a property': [
      schema("properties: { query: { type: 'string', required: true } }"),
      'warning: true',
      /Remove/,
      "{ type: 'string' }",
    ],
    'no properties': [
      schema("query: { type: 'string' }"),
      'warning: inputSchema',
      /properties/,
      "{ type: 'object', properties: { query:",
    ],
    'a misspelt keyword': [
      schema("requried: ['query'], properties: { query: {} }"),
      'warning: requried',
      /Change/,
      'required:',
    ],
  }),
  ...mistakes('input-mismatch', {
    'a field of a copy': [
      execute('const copy = { ...input }; return search(copy.term);'),
      'warning: term',
      /Read/,
      'copy.query',
    ],
    'a nested field': [
      {
        tool: "inputSchema: { type: 'object', properties: { query: {}, filter: { properties: { state: {} } } } },\nexecute: (input) => search(input.query + input.filter?.stat),",
      },
      'warning: stat',
      /Read/,
      'filter?.state',
    ],
    "a helper's option": [
      { module: 'const list = ({ query, size = 20 }) => search(query + size);', ...execute('return list(input);') },
      'info: size',
    ],
    destructured: [execute('return search(text);', '{ text }'), 'warning: text', /Read/, '{ query: text }'],
    'in a helper': [
      {
        module: 'const teamOf = (input) => input.team ?? "all";',
        ...execute('return search(input.query + teamOf(input));'),
      },
      'info: team',
      /Add/,
      "team: { type: 'string' }",
    ],
  }),
  ...mistakes('handler-argument', {
    'a level left out': [
      retrieve('return search(request.thread?.latestMessage);'),
      'warning: thread',
      /context.thread/,
      'request.context.thread?.latestMessage',
    ],
    'a key on the latest message': [
      retrieve('return search(request.context.thread.latestMessage.text);'),
      'warning: text',
      /string itself/,
      'search(request.context.thread.latestMessage);',
    ],
    'several guesses in a row': [
      retrieve('return search(request.task.message?.text ?? request.task.prompt);'),
      'warning: message',
      /latest/,
      'search(request.context.thread.latestMessage ?? request',
    ],
    'a guess behind a rest pattern': [
      retrieve('return search(rest.task.text);', '{ workspace, ...rest }'),
      'warning: text',
    ],
    'the task as text': [
      retrieve('return search(encodeURIComponent(request.task));'),
      'warning: encodeURIComponent(request.task)',
    ],
    'two keys run together': [
      execute('return search(context.workspaceId);'),
      'warning: workspaceId',
      /workspace.id/,
      'context.workspace.id',
    ],
    'a call of what is not there': [execute('context.log(input.query); return [];'), 'error: log'],
    'an option with a default': [retrieve('return search(limit);', '{ limit = 5 }'), 'info: limit'],
    'a second parameter of a named function': [
      { module: 'const find = (request, extra) => search(extra.id);', source: 'retrieve: find,' },
      'error: extra',
    ],
    'task.text': [
      retrieve('return search(request.task.text);'),
      'warning: text',
      /latest/,
      'search(request.context.thread.latestMessage)',
    ],
    'task.text, destructured': [
      retrieve('return search(task.text);', '{ task }'),
      'warning: text',
      /latest/,
      '({ context, task })',
    ],
    'task.text in a helper': [
      { module: 'const ask = (task) => task.text;', ...retrieve('return search(ask(request.task));') },
      'warning: text',
      /latest/,
      'task.triggerMessage?.text',
    ],
    'beside a fallback': [
      retrieve('return search(request.task.text ?? request.context.thread.latestMessage);'),
      'info: text',
    ],
    'a field of a message': [
      retrieve('return search(request.context.thread.recentMessages.map((each) => each.content));'),
      'warning: content',
      /Read "text"/,
      'each.text',
    ],
    'a credential': [execute('return search(input.query, context.credentials.key);'), 'error: credentials'],
    'the session': [
      execute('return search(input.query + context.session.mode);'),
      'error: session',
      /\?\./,
      'context.session?.mode',
    ],
    'a second parameter': [retrieve('return search(context.workspace.id);', 'input, context'), 'error: context'],
  }),
  ...mistakes('handler-result', {
    'a response from a source': [
      retrieve("return fetch('https://acme.example');"),
      "error: fetch('https://acme.example')",
    ],
    'text from a source': [
      retrieve("const reply = await fetch('https://acme.example'); return reply.text();"),
      'error: reply.text()',
    ],
    'a response from a tool': [
      execute("return fetch('https://acme.example');"),
      "warning: fetch('https://acme.example')",
    ],
    'a promise inside a result': [execute('return { results: search(input.query) };'), 'warning: search(input.query)'],
    'a set inside a result': [execute('return { tags: new Set([input.query]) };'), 'warning: new Set([input.query])'],
    'a helper that swallows the error': [
      { module: "async function find() { try { return await search(''); } catch {} }", ...retrieve('return find();') },
      'warning: retrieve',
    ],
    'a catch that only logs': [
      retrieve("return search('').catch((error) => console.warn(error));"),
      'warning: console.warn(error)',
    ],
    'lists in a list': [retrieve('return [[]];'), 'error: []'],
    "a service's own word for a type": [
      retrieve("return [{ id: '1', source: 'acme', type: 'ticket', title: '', text: '' }];"),
      "warning: 'ticket'",
      /./,
      "type: 'issue'",
    ],
    'no return': [execute('await search(input.query);'), 'warning: execute', /Return/, 'return await search'],
    'an early return': [
      retrieve('if (!readKey()) return;\n  return search(1);'),
      'warning: return;',
      /Return/,
      'return [];',
    ],
    'a catch that only logs': [
      execute('try { return await search(input.query); } catch (error) { console.error(error); }'),
      'warning: execute',
    ],
    'an object': [
      retrieve('return { results: await search(1) };'),
      'error: { results: await search(1) }',
      /itself/,
      'return await search(1);',
    ],
    promises: [
      retrieve('return (await search(1)).map(async (row) => row);'),
      'error: (await search(1)).map(async (row) => row)',
    ],
    'a wrong type': [
      retrieve("return [{ id: '1', source: 'acme', type: 'doc', title: 'T', text: 'T' }];"),
      "warning: 'doc'",
      /Change/,
      "'document'",
    ],
    'content for text': [
      retrieve("return [{ id: '1', source: 'acme', type: 'issue', title: 'T', content: 'T' }];"),
      'warning: content',
      /Change/,
      "text: 'T'",
    ],
  }),
  ...mistakes('skill-field', {
    'an open list': [skill('knowledgeDomains: [code'), 'warning: [code', /Close/, '[code]'],
    'folded text': [
      skill('description: >\n  Use Acme\n  for: tickets.'),
      'warning: description',
      /one line/,
      'description: Use Acme for: tickets.\n',
    ],
    'a list over several lines': [
      skill('sessionModes: [\n  dry_run,\n  "manual_review"\n]'),
      'warning: sessionModes',
      /one line/,
      'sessionModes: [dry_run, manual_review]\n',
    ],
    'a comment': [
      skill('priority: 20 # above docs'),
      'warning: 20 # above docs',
      /Move/,
      '# above docs\npriority: 20\n',
    ],
    'a room': [skill('channelNames: [#support]'), 'warning: #support'],
    'a blank priority': [skill('priority:'), 'warning: priority'],
    'a key in snake case': [skill('risk_level: low'), 'warning: risk_level', /Change/, 'riskLevel: low'],
    'a high risk': [skill('riskLevel: high'), 'info: high'],
  }),
  ...mistakes('retrieval-input', {
    'a query that is no string': [
      schema("type: 'object', properties: { query: { type: 'array' } }"),
      "warning: 'array'",
      /string/,
      "query: { type: 'string' }",
    ],
    'q for query': [
      { tool: "inputSchema: { required: ['q'], properties: { q: {} } },\nexecute: ({ q }) => search(q)," },
      'warning: q',
      /Rename/,
      "['query'], properties: { query: {} } },\n      execute: ({ query: q })",
    ],
    'no schema': [{ tool: '-inputSchema' }, 'warning: retrievalEligible', /Add/, "required: ['query']"],
  }),
  ...mistakes('source-never-run', {
    'with a skill': [
      { skill: "contextSourceNames: ['memory.linked_artifacts']" },
      "warning: 'acme.thread_search'",
      /List/,
      "['memory.linked_artifacts', 'acme.thread_search']",
    ],
    'without one': [
      pluginOf(`export default { ${HEAD}, contextSources: [{ name: 'acme.a' }] };\n`),
      "warning: 'acme.a'",
      /Create/,
      '"skills": ["skills/acme.md"]',
    ],
  }),
  ...mistakes('skill-source', {
    'a tool': [
      { skill: 'contextSourceNames: [acme.thread_search, acme.search]' },
      'warning: acme.search',
      /Remove/,
      '[acme.thread_search]',
    ],
    "another plugin's": [{ skill: 'contextSourceNames: [acme.thread_search, jira.issues]' }, 'info: jira.issues'],
  }),
  ...mistakes('env-key-mismatch', {
    'the name without its prefix': [
      { credential: "envKey: 'ACME_DB_URL',", connector: 'isConfigured: () => Boolean(process.env.DB_URL),' },
      'warning: DB_URL',
    ],
    'the value for the name': [
      { credential: 'envKey: process.env.ACME_KEY,' },
      'warning: envKey: process.env.ACME_KEY',
      /Change/,
      "envKey: 'ACME_KEY'",
    ],
    'a typo in one handler': [execute('return search(input.query, `${process.env.ACME_KY}`);'), 'warning: ACME_KY'],
    'only in isConfigured': [
      { connector: 'isConfigured: () => Boolean(process.env.ACME_TOKEN),' },
      'warning: ACME_TOKEN',
      /Read/,
      'Boolean(process.env.ACME_KEY)',
    ],
  }),
  ...mistakes('missing-await', {
    'a field of a promise': [
      execute('return { found: search(input.query).results ?? [] };'),
      'warning: search(input.query)',
      /Add await/,
      '(await search(input.query)).results',
    ],
  }),
  ...mistakes('stored-credential-unread', {
    'under another provider': [
      {
        module: `const stored = () =>
  JSON.parse(readFileSync(process.env.MURPH_HOME + '/.credentials', 'utf8')).credentials.find((each) => each.provider === 'acmee')?.value;`,
        ...execute('return search(input.query, stored());'),
      },
      "warning: 'acmee'",
      /Look up/,
      "provider === 'acme')",
    ],
    'in two files': [
      pluginOf(
        "import { key } from '../lib/key.mjs';\nexport default { id: 'acme', credential: { envKey: 'ACME_KEY' }, tools: [{ sideEffectClass: 'read', execute: key }], isConfigured: () => !!process.env.ACME_KEY };\n",
        { 'lib/key.mjs': 'export const key = () => [process.env.ACME_KEY];\n' },
      ),
      "info: 'ACME_KEY'",
      /stored/,
      "import { readCredential } from '../lib/credential.mjs';",
    ],
  }),
  ...mistakes('is-configured', {
    'unset is not the same as empty': [
      { connector: "isConfigured: () => process.env.ACME_KEY !== ''," },
      'warning: isConfigured',
    ],
    'a test that cannot fail': [
      { connector: 'isConfigured: () => process.env.ACME_KEY !== null,' },
      'warning: isConfigured',
    ],
    'no return': [{ connector: 'isConfigured() { Boolean(process.env.ACME_KEY); },' }, 'warning: isConfigured'],
    'always true': [
      { connector: 'isConfigured: () => true,' },
      'warning: isConfigured',
      /Test/,
      'Boolean(process.env.ACME_KEY)',
    ],
  }),
  ...mistakes('hardcoded-secret', {
    'in a string': [
      execute("return search(input.query, 'Bearer 9fKq2Lx7Tz4Vb1Nm8Rw3');"),
      'warning: 9fKq2Lx7Tz4Vb1Nm8Rw3',
      /Read/,
      '`Bearer ${process.env.ACME_KEY}`',
    ],
    'in a URL': [{ module: "const DATABASE = 'postgres://reader:tr0ub4dor@db.internal/acme';" }, 'warning: tr0ub4dor'],
  }),
  ...mistakes('unsafe-input', {
    'in a path': [
      execute('return fetch(`https://acme.example/tickets/${input.query}`);'),
      'warning: input.query',
      /Encode/,
      '${encodeURIComponent(input.query)}',
    ],
    'in a pattern': [
      execute('return new RegExp(input.query).test("a");'),
      'warning: input.query',
      /Escape/,
      '.replace(',
    ],
    'in SQL': [
      {
        module: "import { DatabaseSync } from 'node:sqlite';",
        ...execute(
          "return new DatabaseSync('a.db', { readOnly: true }).prepare(`select a from t where b = '${input.query}'`).all();",
        ),
      },
      'error: input.query',
      /parameter/,
      "b = ?').all(input.query)",
    ],
    'in a shell line': [
      {
        module: "import { execSync } from 'node:child_process';",
        ...execute('return String(execSync(`grep -l "${input.query}" notes`));'),
      },
      'error: input.query',
      /execFile/,
      "execFileSync('grep', ['-l', '--', input.query, 'notes'])",
    ],
    'as an option': [
      {
        module: "import { execFileSync } from 'node:child_process';",
        ...execute("return String(execFileSync('grep', ['-l', input.query, 'notes']));"),
      },
      'warning: input.query',
      /before it/,
      "'--', input.query",
    ],
  }),
  ...mistakes('ignore-comment', {
    'with no effect': [
      { module: '// murph-kit-ignore load-throws: it is fine\nconst page = 1;' },
      'warning: // murph-kit-ignore load-throws: it is fine',
      /Remove/,
      "fs';\nconst page",
    ],
  }),
];
