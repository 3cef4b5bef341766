import assert from 'node:assert/strict';
import { useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { eventually } from '../editor/harness/eventually';
import { useClients } from '../server/client';
import { type Parts, pluginWith } from '../support/parts';
import { type Files, MODULE, pluginOf } from '../support/plugin';

const execute = (body: string, module = ''): Parts => ({ module, tool: `async execute(input) { ${body} },` });
const request = (address: string) => `return (await fetch(${address})).json();`;
const KEY = "'9fKq2Lx7Tz4Vb1Nm8Rw3'";

/** The rule, the plugin, and a piece of the text that its one fix leaves, if there is to be a fix. */
const CASES: Record<string, [string, Parts, string?]> = {
  'a statement after one with no semicolon': [
    'missing-await',
    execute('const all = []\nlist().forEach((each) => all.push(each))\nreturn all', 'const list = async () => [1];'),
    'const all = []\n      ;(await list()).forEach(',
  ],
  'a promise whose own methods are called': [
    'missing-await',
    execute('const page = search(input.query); page.catch(() => {}); return { total: page.total };'),
    'const page = search(input.query); page.catch(() => {}); return { total: (await page).total };',
  ],
  'a promise of the top level that a tool reads': [
    'missing-await',
    execute('return search(`${settings.prefix} ${input.query}`);', "const settings = search('settings', 'public');"),
    '${(await settings).prefix}',
  ],
  "a parameter's default": [
    'missing-await',
    execute('return { size: await size() };', "async function size(of = search('all').total) { return of; }"),
  ],
  'an address that is encoded as a whole': [
    'unsafe-input',
    execute(request('encodeURI(`https://acme.example/tickets?q=${input.query}`)')),
  ],
  'a value that is encoded in part': [
    'unsafe-input',
    execute(`const q = input.query.replace(/ /g, '%20'); ${request('`https://acme.example/tickets?q=${q}`')}`),
  ],
  'a pattern with a fallback': ['unsafe-input', execute("const p = input.query || '.*'; return RegExp(p).test('a');")],
  'a pattern that is made from wildcards': [
    'unsafe-input',
    execute("return RegExp(input.query.replaceAll('*', '.*')).test('a');"),
  ],
  'a pattern that is only tidied': [
    'unsafe-input',
    execute("return RegExp(input.query.replace(/\\s+/g, ' ')).test('a');"),
    "' ').replace(/[.*+?^${}()|[\\]\\\\]/g, '\\\\$&')",
  ],
  'a command that names its shell': [
    'unsafe-input',
    execute(
      'return String(execSync(`grep -r "${input.query}" notes`, OPTIONS));',
      "import { execSync } from 'node:child_process';\nconst OPTIONS = { shell: '/bin/bash' };",
    ),
  ],
  'a forEach that fills the result': [
    'stops-murph',
    execute("const all = []; ['a'].forEach(async (each) => all.push(await search(each))); return [...all];"),
  ],
  'a then that fills the result': [
    'stops-murph',
    execute("let all = []; search('a').then((page) => { all = page.items; }); return { all };"),
    "await search('a').then(",
  ],
  'an async filter': ['stops-murph', execute("return ['a'].filter(async (each) => (await search(each)).ok);")],
  'a forEach that only works in the background': [
    'stops-murph',
    execute("['a'].forEach(async (each) => { await search(each); }); return [];"),
    '} catch (error) {',
  ],
  'an input that the code also sets': [
    'retrieval-input',
    {
      tool: "inputSchema: { properties: { q: {} } },\nexecute(input) { if (!input.q) input.q = 'all'; return search(input.q); },",
    },
  ],
  "a secret as the variable's fallback": [
    'hardcoded-secret',
    { module: `const key = process.env.ACME_KEY || ${KEY};` },
    'const key = process.env.ACME_KEY;',
  ],
  "a secret as another variable's fallback": [
    'hardcoded-secret',
    { module: `const key = process.env.CHAT_TOKEN || ${KEY};` },
  ],
  'the secrets of two services': [
    'hardcoded-secret',
    { module: `const acmeKey = ${KEY}, chatToken = 'q7Zt41LmXv90aPkR2sYwB8nC';` },
  ],
};

describe('fixes on awkward code, through the language server', () => {
  const [start, at] = [useClients(), useScratch()];

  async function opened(files: Files) {
    writeFiles(at('acme'), files);
    const [client, file] = [await start([at()]), at('acme', MODULE)];
    await client.open(file);
    const diagnosticsOf = (rule: string) =>
      eventually(() => {
        const push = client.pushes.findLast((each) => each.file === file);
        assert.equal(push?.version, client.document(file).version);
        return push.diagnostics.filter(({ code }) => code === rule);
      });
    const fixesOf = async (rule: string) => {
      const [diagnostic] = await diagnosticsOf(rule);
      assert.ok(diagnostic, `no finding of ${rule}`);
      return (await client.codeActions(file, diagnostic.range)).filter(
        ({ title, diagnostics }) => diagnostics?.[0].code === rule && !title.startsWith('Ignore'),
      );
    };
    return { client, diagnosticsOf, fixesOf, text: () => client.document(file).getText() };
  }

  for (const [name, [rule, parts, expected]] of Object.entries(CASES)) {
    it(`${expected ? 'mend' : 'are not offered for'} ${name}`, async () => {
      const { client, fixesOf, text } = await opened(pluginWith(parts));
      const fixes = await fixesOf(rule);
      assert.equal(fixes.length, expected ? 1 : 0, fixes.map(({ title }) => title).join());
      if (!expected) return;
      await client.apply(fixes[0]);
      assert.ok(text().includes(expected), text());
    });
  }

  it('do not set a shared class to read while one of its tools writes', async () => {
    const module = `const base = { description: 'Tickets.', sideEffectClass: 'write' };
export default {
  id: 'acme',
  credential: {},
  tools: [
    { ...base, name: 'acme.find', execute: () => fetch('https://acme.example/tickets') },
    { ...base, name: 'acme.drop', execute: () => fetch('https://acme.example/tickets/1', { method: 'DELETE' }) },
  ],
};
`;
    const { fixesOf } = await opened(pluginOf(module));
    assert.deepEqual(
      (await fixesOf('tool-not-read-only')).map(({ title }) => title),
      ['Remove the tool "acme.drop"', 'Remove the tool "acme.find"'],
    );
  });

  it('leave a note when the stored key would be read only while loading', async () => {
    const module = `const KEY = process.env.ACME_KEY;
export default {
  id: 'acme',
  credential: { authType: 'api_key', credentialKind: 'api_key', envKey: 'ACME_KEY' },
  tools: [{ name: 'acme.me', sideEffectClass: 'read', execute: () => fetch('https://acme.example', { headers: { KEY } }) }],
};
`;
    const { client, diagnosticsOf, fixesOf, text } = await opened(pluginOf(module));
    await client.apply((await fixesOf('stored-credential-unread'))[0]);
    assert.match(text(), /const KEY = readCredential\(\);/);
    const [note] = await diagnosticsOf('stored-credential-unread');
    assert.match(note.message, /only while Murph loads the plugin/);
    assert.deepEqual(note.range, client.rangeOf(at('acme', MODULE), 'readCredential()'));
  });
});
