import assert from 'node:assert/strict';
import { useScratch } from '../cli/harness';
import { eventually } from '../editor/harness/eventually';
import { writeFiles } from '../editor/harness/files';
import { pluginWith } from '../support/parts';
import { MODULE } from '../support/plugin';
import { uriOf, useClients } from './client';

describe('code lenses', () => {
  const start = useClients();
  const at = useScratch();

  it('say what each tool and source touches, and are refreshed when a helper changes', async () => {
    const module = "import { ping } from './ping.mjs';";
    const files = {
      'integrations/ping.mjs': "export const ping = () => fetch('https://acme.example/status', { method: 'GET' });\n",
    };
    writeFiles(at('a'), pluginWith({ module, files, tool: 'execute: () => ping(),' }));
    const [connector, helper] = [at('a', MODULE), at('a', 'integrations/ping.mjs')];
    const client = await start([at()], { capabilities: { workspace: { codeLens: { refreshSupport: true } } } });
    const touches = async () => {
      const lenses = await client.request('textDocument/codeLens', { textDocument: { uri: uriOf(connector) } });
      return lenses.map(({ command }) => command.title).filter((title) => /^(?:Reads|Writes)/.test(title));
    };
    await client.open(connector);
    await client.open(helper);
    const [source, tool] = await touches();
    assert.match(source, /^Reads: .*GET acme\.example\/tickets/);
    assert.equal(tool, 'Reads: GET acme.example/status');

    await client.replace(helper, 'GET', 'PUT');
    await eventually(() => assert.ok(client.received('workspace/codeLens/refresh').length > 0));
    assert.equal((await touches())[1], 'Writes: PUT acme.example/status');

    await client.replace(connector, 'const connector = {', 'const connector = {\n  half(');
    assert.equal((await touches()).length, 2, 'they stay while the code is half typed');
  });
});
