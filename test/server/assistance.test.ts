import assert from 'node:assert/strict';
import { useScratch, writePlugin } from '../cli/harness';
import { eventually } from '../editor/harness/eventually';
import { CONNECTOR, HELPER, SKILL, writeFiles } from '../editor/harness/files';
import { type Client, uriOf, useClients } from './client';

const capabilities = {
  textDocument: {
    completion: { completionItem: { snippetSupport: true } },
    rename: { prepareSupport: true, prepareSupportDefaultBehavior: 1 },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};

/** Asks at the end of the first match of `text`. */
function ask(client: Client, method: string, file: string, text: string, more = {}) {
  const position = client.rangeOf(file, text).end;
  return client.request(`textDocument/${method}`, { textDocument: { uri: uriOf(file) }, position, ...more });
}

describe('help while writing, through the server', () => {
  const start = useClients();
  const scratch = useScratch();
  async function open(options = { capabilities }) {
    const at = writePlugin(scratch('notes'));
    const client = await start([scratch()], options);
    for (const name of [CONNECTOR, HELPER, SKILL]) await client.open(at(name));
    return { at, client };
  }

  it('completes unsaved, half-typed code with a snippet and the missing comma', async () => {
    const { at, client } = await open();
    await client.replace(at(HELPER), 'retrievalEligible: true,', 'retrievalEligible: true\n  opt');
    const item = (await ask(client, 'completion', at(HELPER), '  opt')).find(({ label }) => label === 'optional');
    assert.deepEqual(item.textEdit, {
      range: client.rangeOf(at(HELPER), 'opt'),
      newText: 'optional: ${1|true,false|},',
    });
    const { end } = client.rangeOf(at(HELPER), 'retrievalEligible: true');
    assert.deepEqual(item.additionalTextEdits, [{ range: { start: end, end }, newText: ',' }]);
  });

  it('gives plain text to a client without snippets', async () => {
    const { at, client } = await open({ capabilities: {} });
    await client.replace(at(SKILL), 'description: Use the notes.', 'risk');
    const items = await ask(client, 'completion', at(SKILL), 'risk');
    assert.equal(items.find(({ label }) => label === 'riskLevel').textEdit.newText, 'riskLevel: low');
  });

  it('hovers, finds and outlines', async () => {
    const { at, client } = await open();
    assert.match((await ask(client, 'hover', at(HELPER), 'sideEff')).contents.value, /refuses the whole plugin/);
    const defined = { uri: uriOf(at(CONNECTOR)), range: client.rangeOf(at(CONNECTOR), 'notes.recent') };
    assert.deepEqual(await ask(client, 'definition', at(SKILL), 'notes.rec'), defined);
    assert.deepEqual(
      await ask(client, 'references', at(CONNECTOR), 'notes.rec', { context: { includeDeclaration: false } }),
      [{ uri: uriOf(at(SKILL)), range: client.rangeOf(at(SKILL), 'notes.recent') }],
    );
    const [connector] = await client.request('textDocument/documentSymbol', {
      textDocument: { uri: uriOf(at(CONNECTOR)) },
    });
    assert.deepEqual([connector.name, connector.children[0].name], ['notes', 'notes.recent']);
  });

  it('renames an id everywhere and says what that means, but not to the id of a neighbour', async () => {
    const other = writePlugin(scratch('other'));
    const { at, client } = await open();
    await client.open(other(CONNECTOR));
    await client.errorsBecome(other(CONNECTOR), []);
    await assert.rejects(
      ask(client, 'rename', at(CONNECTOR), "id: 'no", { newName: 'other' }),
      /is taken: the plugin in "other"/,
    );
    await client.apply({ edit: await ask(client, 'rename', at(CONNECTOR), "id: 'no", { newName: 'memos' }) });
    await client.errorsBecome(at(CONNECTOR), []);
    assert.match(client.document(at(HELPER)).getText(), /'memos\.search'/);
    assert.match(client.document(at(SKILL)).getText(), /\[memos\.recent\]/);
    assert.match(client.received('window/showMessage')[0].message, /keys stored credentials/);
    assert.deepEqual(await ask(client, 'prepareRename', at(CONNECTOR), 'import { sea'), { defaultBehavior: true });
  });

  it("links the manifest's paths, and follows a renamed folder", async () => {
    const { at, client } = await open();
    const found = await client.request('textDocument/documentLink', {
      textDocument: { uri: uriOf(at('plugin.json')) },
    });
    assert.deepEqual(
      found.map(({ target }) => target),
      [uriOf(at(SKILL)), uriOf(at(CONNECTOR))],
    );
    const files = [{ oldUri: uriOf(at('skills')), newUri: uriOf(at('prompts')) }];
    await client.apply({ edit: await client.request('workspace/willRenameFiles', { files }) });
    assert.match(client.document(at('plugin.json')).getText(), /"prompts\/skill\.md"/);
  });

  it("offers nothing outside a plugin, or in another product's manifest", async () => {
    const files = {
      'x/plugin.json': '{ "name": "x", "main": "a.mjs", "" }',
      'x/a.mjs': 'export default { credential: {}, tools: [{}] };',
    };
    writeFiles(scratch(), files);
    const { client } = await open();
    for (const [name, text] of [
      ['x/plugin.json', 'a.mjs", "'],
      ['x/a.mjs', '[{'],
    ]) {
      await client.open(scratch(name));
      assert.equal(await ask(client, 'completion', scratch(name), text), null);
    }
  });

  it('registers for modules and skills alone, where the client allows it', async () => {
    const { client } = await open({ capabilities: { textDocument: { rename: { dynamicRegistration: true } } } });
    const { registrations } = await eventually(() => client.received('client/registerCapability')[0] ?? assert.fail());
    assert.equal(registrations[0].method, 'textDocument/rename');
    assert.equal(registrations[0].registerOptions.documentSelector.length, 2);
  });
});
