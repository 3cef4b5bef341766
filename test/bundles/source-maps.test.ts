import assert from 'node:assert/strict';
import fs from 'node:fs';
import { disk } from '../../src/files/disk';
import { applyFixes } from '../../src/fixes/apply';
import { murphKit, useScratch } from '../cli/harness';
import { eventually } from '../editor/harness/eventually';
import { uriOf, useClients } from '../server/client';
import { MODULE } from '../support/plugin';
import { banner, buildPlugin, checkFolder, edit, marksIn, rebuild, SOURCE } from './project';

const MINIFIED = { banner, sourcemap: true, minify: true };
const DELETE = "axios.delete('https://acme.example/tickets/7')";
const WRITING = { module: "import axios from 'axios';", tool: `execute: () =>\n  ${DELETE},` };
const IGNORE = '// murph-kit-ignore write-side-effect: it only ends a search';

describe('source maps', () => {
  const start = useClients();
  const at = useScratch();
  const read = (name: string) => fs.readFileSync(at(name), 'utf8');
  const lineOf = (text: string, name = SOURCE) =>
    read(name)
      .split('\n')
      .findIndex((line) => line.includes(text)) + 1;

  for (const options of [{ sourcemap: true }, MINIFIED, { sourcemap: 'inline' } as const]) {
    it(`put a finding on the author's text, with ${JSON.stringify({ ...options, banner: undefined })}`, () => {
      buildPlugin(at(), WRITING, options);
      assert.deepEqual(marksIn(at()), [`write-side-effect in acme.ts: ${DELETE}`]);
    });
  }

  for (const sourceRoot of ['../integrations/', '/', 'src', 'https://code.example/acme/blob/main/integrations/']) {
    it(`do so with the sourceRoot ${sourceRoot}`, () => {
      buildPlugin(at(), WRITING, { ...MINIFIED, sourceRoot });
      assert.deepEqual(marksIn(at()), [`write-side-effect in acme.ts: ${DELETE}`]);
    });
  }

  it("do so when they name sources as webpack does, or a package's by its repository", () => {
    buildPlugin(at(), WRITING, MINIFIED);
    edit(at(`${MODULE}.map`), '../src/', 'webpack://acme/./src/');
    edit(at(`${MODULE}.map`), '../node_modules/', 'https://code.example/owner/');
    assert.deepEqual(marksIn(at()), [`write-side-effect in acme.ts: ${DELETE}`]);
  });

  it('do so in every format, with the chain', () => {
    const files = { 'src/api.ts': `import axios from 'axios';\n\nexport const drop = (): unknown => ${DELETE};\n` };
    buildPlugin(at(), { module: "import { drop } from './api';", tool: 'execute: () => drop(),', files }, MINIFIED);
    const check = (format: string) => murphKit(at(), ['check', '--format', format]).stdout;
    const [finding] = JSON.parse(check('json')).plugins[0].findings;
    const places = [finding, ...finding.related].map(({ file, line }) => `${file}:${line}`);
    assert.deepEqual(places, [`${SOURCE}:${lineOf('drop(),')}`, 'src/api.ts:3']);
    assert.match(check('pretty'), /src\/acme\.ts[^]*execute: \(\) => drop\(\)/);
    assert.ok(check('github').includes(`file=${SOURCE},line=${finding.line}`));
    const [{ physicalLocation }] = JSON.parse(check('sarif')).runs[0].results[0].locations;
    assert.deepEqual(
      [physicalLocation.artifactLocation.uri, physicalLocation.region.startLine],
      [SOURCE, finding.line],
    );
  });

  it('bring ignore comments from the source, with no new build, and from the map once the source is gone', () => {
    buildPlugin(at(), WRITING, MINIFIED);
    edit(at(SOURCE), /^ *axios\.delete/m, `${IGNORE}\n$&`);
    assert.deepEqual(marksIn(at()), []);
    rebuild(at(), { sourcemap: true });
    assert.deepEqual(marksIn(at()), []);
    fs.rmSync(at('src'), { recursive: true });
    assert.deepEqual(marksIn(at()), []);
  });

  it('let no comment in a changed source silence another line of the build', () => {
    buildPlugin(at(), WRITING, MINIFIED);
    edit(at(SOURCE), DELETE, `${IGNORE}\naxios.post('https://acme.example/end')`);
    assert.ok(marksIn(at()).some((mark) => mark.startsWith('write-side-effect')));
  });

  it('warn of a source that has changed, and follow its lines', () => {
    buildPlugin(at(), WRITING, MINIFIED);
    edit(at(SOURCE), /\n/g, '\r\n');
    edit(at(SOURCE), /^/, '\uFEFF');
    assert.deepEqual(marksIn(at()), [`write-side-effect in acme.ts: ${DELETE}`]);
    edit(at(SOURCE), 'function readKey', '// New.\r\n\r\nconst added = 1;\r\nfunction readKey');
    assert.deepEqual(marksIn(at()), [
      'stale-build in acme.ts: const added = 1;',
      `write-side-effect in acme.ts: ${DELETE}`,
    ]);
  });

  it('are not believed when they are broken, or when the build was edited', () => {
    for (const spoil of [
      () => edit(at(MODULE), 'function readKey', 'var added;\n$&'),
      () => edit(at(`${MODULE}.map`), '{', ''),
    ]) {
      buildPlugin(at(), WRITING, { sourcemap: true });
      spoil();
      const places = marksIn(at()).map((mark) => mark.split(':')[0]);
      assert.deepEqual(places, ['stale-build in acme.mjs', 'write-side-effect in acme.mjs']);
    }
  });

  it('show a secret in the source once, and mask it', () => {
    const key = 'sk_live_a1B2c3D4e5F6g7H8i9J0';
    buildPlugin(at(), { tool: `execute: ({ query }) => search(query, 'Key ${key}'),` }, MINIFIED);
    assert.deepEqual(marksIn(at()), [`hardcoded-secret in acme.ts: ${key}`]);
    assert.ok(!murphKit(at(), ['check']).stdout.includes(key));
  });

  const MISTAKES = [
    [{ tool: "sideEffectClass: 'Read'," }, "sideEffectClass: 'read',"],
    [{ tool: '-retrievalEligible\nretrievalEligable: true,' }, 'retrievalEligible: true,'],
    [{ tool: '-requiresWorkspaceEnablement' }, 'requiresWorkspaceEnablement: true,\n      execute'],
  ] as const;
  for (const [parts, mended] of MISTAKES) {
    it(`carry a fix over to the source: ${mended.split('\n')[0]}`, () => {
      for (const options of [{ sourcemap: true }, MINIFIED]) {
        buildPlugin(at(), parts, options);
        const changed = applyFixes(disk, checkFolder(at()).findings[0].fixes().slice(0, 1));
        assert.deepEqual([...changed.keys()], [at(SOURCE)]);
        fs.writeFileSync(at(SOURCE), changed.get(at(SOURCE)));
        assert.ok(read(SOURCE).includes(mended), read(SOURCE));
        rebuild(at(), options);
        assert.deepEqual(marksIn(at()), []);
      }
    });
  }

  it('offer no fix in generated code, nor on a line that has changed', () => {
    const fixes = () => checkFolder(at()).findings.flatMap((finding) => (finding.blocksLoad ? finding.fixes() : []));
    buildPlugin(at(), { module: "import 'optional';", tool: "sideEffectClass: 'Read'," });
    assert.deepEqual([checkFolder(at()).loads, fixes()], ['no', []]);
    rebuild(at(), MINIFIED);
    edit(at(SOURCE), "sideEffectClass: 'Read'", "description    : 'Read'");
    assert.deepEqual(fixes(), []);
  });

  it("put a run's stack in the source, with the library's last frame", () => {
    const tool = "async execute() {\n  return await axios.get('boom');\n},";
    buildPlugin(at(), { module: "import axios from 'axios';", tool }, MINIFIED);
    const { stdout } = murphKit(at(), ['run', '.', 'acme.search', '--input', '{"query":"a"}', '--format', 'json'], {
      ACME_KEY: 'a-key',
    });
    const frames = JSON.parse(stdout).calls[0].error.stack.map(({ file, line }) => `${file}:${line}`);
    assert.deepEqual(frames, ['node_modules/axios/lib/axios.js:2', `${SOURCE}:${lineOf('boom')}`]);
  });

  it('give an editor findings and lenses in the source as it is typed, and again after a build', async () => {
    buildPlugin(at(), WRITING, MINIFIED);
    const [client, file] = [await start([at()]), at(SOURCE)];
    const lensLines = async () => {
      const lenses = await client.request('textDocument/codeLens', { textDocument: { uri: uriOf(file) } });
      return lenses.filter(({ command }) => command.title.startsWith('Writes')).map(({ range }) => range.start.line);
    };
    await client.open(file);
    await client.errorsBecome(file, ['write-side-effect']);
    const [line] = await lensLines();
    assert.equal(line, lineOf("name: 'acme.search'") - 2);

    await client.replace(file, 'const connector', '\n\nconst connector');
    const [{ range }] = await client.errorsBecome(file, ['write-side-effect']);
    assert.deepEqual([range, await lensLines()], [client.rangeOf(file, DELETE), [line + 2]]);

    await client.replace(file, 'delete', 'get');
    const codes = () => client.pushes.findLast((push) => push.file === file).diagnostics.map(({ code }) => code);
    await eventually(() => assert.deepEqual(codes(), ['stale-build', 'write-side-effect']));
    fs.writeFileSync(file, client.document(file).getText());
    rebuild(at(), MINIFIED);
    await client.saw(at(MODULE), at(`${MODULE}.map`));
    await eventually(() => assert.deepEqual(codes(), []));
  });
});
