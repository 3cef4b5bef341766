// The command line's main jobs on Windows' own Node, under Wine: `npm run test:windows`. The steps build on each other.
// Node cannot connect to anything under Wine, so live requests, Murph's reload and `why` are not tried.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { bundle, murphKit, PROJECT } from '../cli/harness';
import { closedUrl } from '../install/murph';
import { onHost, prepareWindows, stopWindows, windowsNode } from './wine';

const WORK = 'C:\\Zoë’s work';
const KIT = `${WORK}\\Program Files\\kit`;
const HOME = `${WORK}\\murph home`;
const CONNECTOR = 'acme\\integrations\\acme.mjs';
const NOTES = { NOTES_PATH: `${KIT}\\docs` };

const at = (name: string) => onHost(`${WORK}\\${name}`);
const read = (name: string) => fs.readFileSync(at(name), 'utf8');
const edit = (name: string, change: (text: string) => string) => fs.writeFileSync(at(name), change(read(name)));

describe('murph-kit on Windows', () => {
  async function kit(expected: number, args: string[], env: NodeJS.ProcessEnv = {}) {
    const own = { MURPH_HOME: HOME, MURPH_URL: await closedUrl(), ...env };
    const { status, stdout, stderr } = await windowsNode([`${KIT}\\dist\\cli.js`, ...args], WORK, own);
    assert.equal(status, expected, `${args.join(' ')}\n${stdout}${stderr}`);
    return stdout;
  }

  before(() => {
    prepareWindows();
    bundle('cli');
    fs.rmSync(onHost(WORK), { recursive: true, force: true });
    fs.mkdirSync(onHost(HOME), { recursive: true });
    for (const folder of ['dist', 'docs', 'examples'])
      fs.cpSync(path.join(PROJECT, folder), onHost(`${KIT}\\${folder}`), { recursive: true });
  });
  after(stopWindows);

  it('new writes a clean plugin, which card and touches describe', async () => {
    await kit(0, ['new', 'acme']);
    assert.match(await kit(0, ['check', '--strict', '.\\acme']), /no findings/);
    assert.match(await kit(0, ['card', `${WORK}\\${CONNECTOR}`]), /Adds 1 tool/);
    assert.match(await kit(0, ['touches', 'acme']), /ACME_API_KEY/);
  });

  it('new --typescript writes a clean plugin', async () => {
    await kit(0, ['new', 'typed', '--typescript', '--dir', 'more\\plugins']);
    assert.match(await kit(0, ['check', '--strict', 'more']), /no findings/);
  });

  it('check gives the findings that it gives here, with forward slashes and pages that exist', async () => {
    const args = ['check', '--format', 'json', 'Program Files/kit/examples'];
    const withoutPages = (json: string) => JSON.parse(json, (key, value) => (key === 'page' ? undefined : value));
    const found = await kit(1, args);
    assert.deepEqual(withoutPages(found), withoutPages(murphKit(onHost(WORK), args).stdout));
    assert.ok(fs.existsSync(onHost(JSON.parse(found).plugins.at(-1).findings[0].page)));
    const { runs } = JSON.parse(await kit(1, ['check', '--format', 'sarif', `${KIT}\\examples`]));
    assert.match(runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri, /^Program%20Files\/kit\//);
  });

  it('check refuses what only Windows accepts, and --fix mends it', async () => {
    const [manifest, skill] = [read('acme\\plugin.json'), read('acme\\skills\\acme.md')];
    edit('acme\\plugin.json', (text) => text.replace('integrations/acme', 'Integrations/acme'));
    edit('acme\\skills\\acme.md', (text) => text.replaceAll('\n', '\r\n'));
    await kit(1, ['check', 'acme']);
    await kit(0, ['check', '--fix', 'acme']);
    assert.deepEqual([read('acme\\plugin.json'), read('acme\\skills\\acme.md')], [manifest, skill]);
  });

  it('check takes a path in another letter case, as Windows does', async () => {
    assert.match(await kit(0, ['check', `${WORK}\\${CONNECTOR}`.toLowerCase()]), /no findings/);
    assert.match(await kit(0, ['check', 'ACME']), /no findings/);
  });

  it('run takes a turn', async () => {
    await kit(0, ['new', 'notes', '--auth', 'path']);
    assert.match(await kit(0, ['run', 'notes', '--ask', 'What are drills?', '--raw'], NOTES), /testing\.md/);
  });

  it('run stops a write, and ends a tool that hangs', async () => {
    const search = ['run', 'notes', 'notes.search', '--input', '{"query":"drills"}'];
    const module = 'notes\\integrations\\notes.mjs';
    const write = "(await import('node:fs')).writeFileSync(process.env.NOTES_PATH + '/log.txt', 'x');";
    edit(module, (text) => text.replace('const words =', `${write} const words =`));
    assert.match(await kit(1, search, NOTES), /Stopped[^]*log\.txt[^]*notes\.mjs:\d+/i);
    assert.ok(!fs.existsSync(onHost(`${KIT}\\docs\\log.txt`)));

    edit(module, (text) => text.replace(write, 'while (Date.now());'));
    assert.match(await kit(1, [...search, '--timeout', '3000'], NOTES), /3[ ,]?(000 ms|s)/);
  });

  it('test replays a recording that was made here, and fails once the code differs', async () => {
    const helpdesk = 'Program Files\\kit\\examples\\helpdesk';
    await kit(0, ['test', helpdesk, '--drills']);
    edit(`${helpdesk}\\lib\\format.mjs`, (text) => text.replace('slice(0, 200)', 'slice(0, 4)'));
    assert.match(await kit(1, ['test', helpdesk]), /"Wait"/);
  });

  it('run --record makes a test that replays there and here', async () => {
    const code = read(CONNECTOR);
    edit(CONNECTOR, (text) =>
      text.replace(/const credential = [^]*?return items;/, 'return [{ title: query + Date.now() }];'),
    );
    await kit(0, ['run', 'acme', 'acme.search', '--input', '{"query":"order"}', '--record', 'search'], {
      ACME_API_KEY: 'sample-key-0123',
    });
    await kit(0, ['test', 'acme\\tests\\search.murph.json']);
    assert.equal(murphKit(onHost(WORK), ['test', 'acme']).status, 0);
    edit(CONNECTOR, () => code);
  });

  it('pack makes the very archive that it makes here', async () => {
    await kit(0, ['pack', 'acme', '--out', `${WORK}\\there.tgz`]);
    murphKit(onHost(WORK), ['pack', 'acme', '--out', 'here.tgz']);
    assert.ok(fs.readFileSync(at('there.tgz')).equals(fs.readFileSync(at('here.tgz'))));
  });

  it('install copies the plugin, and later replaces that copy', async () => {
    const installed = 'murph home\\plugins\\context\\acme';
    assert.match(await kit(1, ['install', 'acme']), /Installed in [^]*Murph is not running/);
    edit(CONNECTOR, (text) => `${text}// Edited.\n`);
    await kit(1, ['install', 'acme']);
    assert.equal(read(`${installed}\\integrations\\acme.mjs`), read(CONNECTOR));
  });

  it('skill goes into the home', async () => {
    await kit(0, ['skill']);
    assert.match(read('murph home\\pi-agent\\skills\\murph-kit\\SKILL.md'), /^---\nname: murph-kit\n/);
  });

  it('lsp checks unsaved CRLF text at an address as VS Code writes it', async () => {
    const folder = `file:///c%3A/${encodeURIComponent(WORK.slice(3))}/acme`;
    const uri = `${folder}/integrations/acme.mjs`;
    const text = read(CONNECTOR).replace("'read'", "'write'").replaceAll('\n', '\r\n');
    const REQUEST = JSON.stringify([`${KIT}\\dist\\cli.js`, folder, uri, text]);
    fs.copyFileSync(path.join(__dirname, 'open-in-server.mjs'), at('open-in-server.mjs'));
    const { stdout, stderr } = await windowsNode(['open-in-server.mjs'], WORK, { REQUEST, MURPH_HOME: HOME });
    const { params } = JSON.parse(stdout || stderr);
    assert.deepEqual([params.uri, params.diagnostics.map(({ code }) => code)], [uri, ['tool-not-read-only']]);
  });
});
