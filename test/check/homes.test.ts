import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { MAX_FILE_BYTES } from '../../src/files/file-system';
import { fromNative } from '../../src/files/native-path';
import { useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { pluginWith } from '../support/parts';
import { MODULE } from '../support/plugin';

const summary = ({ loads, findings }) => [
  loads,
  ...new Set(findings.map(({ severity, rule }) => `${severity} ${rule}`)),
];

describe('plugins on a disk', () => {
  const at = useScratch();
  const write = (folder: string, parts = {}) => (writeFiles(at(folder), pluginWith(parts)), fromNative(at(folder)));
  const checkAlone = (root: string) => new Workspace(disk).check(root);

  it('collide in a Murph home, where the later one is refused', () => {
    const [first, second] = [write('.murph/plugins/context/z'), write('.murph/plugins/tools/a')];
    assert.deepEqual(summary(checkAlone(first)), ['yes', 'warning name-taken']);
    assert.deepEqual(summary(checkAlone(second)), ['no', 'error name-taken']);
  });

  it('take no names from a neighbour that is refused, and notice when it is mended', () => {
    const [neighbour, root] = [
      write('.murph/plugins/a', { tool: "sideEffectClass: 'write'," }),
      write('.murph/plugins/b'),
    ];
    const workspace = new Workspace(disk);
    assert.deepEqual(summary(workspace.check(root)), ['yes']);
    write('.murph/plugins/a');
    assert.deepEqual(workspace.affectedBy(`${neighbour}/${MODULE}`), [root]);
    assert.equal(workspace.check(root).loads, 'no');
    fs.rmSync(at('.murph/plugins/a'), { recursive: true });
    assert.deepEqual(workspace.affectedBy(neighbour), [root]);
    assert.deepEqual(summary(workspace.check(root)), ['yes']);
  });

  it('only warn each other elsewhere, whichever is checked first', () => {
    const [first, second] = [write('plugins/a'), write('plugins/b')];
    const workspace = new Workspace(disk);
    assert.deepEqual(summary(workspace.check(first)), ['yes']);
    assert.deepEqual(summary(workspace.check(second)), ['yes', 'warning name-taken']);
    assert.deepEqual(workspace.takeStale(), [first]);
    assert.deepEqual(summary(workspace.check(first)), ['yes', 'warning name-taken']);
  });

  it("have their sources run by a skill in the home's own folder", () => {
    const root = write('.murph/plugins/a', { skill: 'priority: 1' });
    assert.deepEqual(summary(checkAlone(root)), ['yes', 'warning source-never-run']);
    writeFiles(at('.murph/skills'), { 'all.md': '---\ncontextSourceNames: [acme.thread_search]\n---\n' });
    assert.deepEqual(summary(checkAlone(root)), ['yes']);
  });

  it('are skipped by Murph when they are linked into a home', () => {
    write('acme');
    fs.mkdirSync(at('.murph/plugins'), { recursive: true });
    fs.symlinkSync(at('acme'), at('.murph/plugins/acme'), 'junction');
    assert.deepEqual(summary(checkAlone(fromNative(at('.murph/plugins/acme')))), ['yes', 'warning plugin-location']);
  });

  it('get a finding that names the cause for a file that is huge, binary, UTF-16 or a link to itself', () => {
    const root = write('acme', { module: "import './odd.mjs';" });
    const odd = at('acme/integrations/odd.mjs');
    const reasonWith = (content?: string | Buffer) => {
      if (content) fs.writeFileSync(odd, content);
      return checkAlone(root)
        .reasons.map(({ message }) => message)
        .join();
    };
    assert.match(reasonWith('x;'.repeat(MAX_FILE_BYTES)), /limit of 32 MB/);
    assert.match(reasonWith(Buffer.from([0x89, 0, 0xff, 0x1a, 0])), /not UTF-8/);
    assert.match(reasonWith(Buffer.from('\uFEFFexport {};', 'utf16le')), /UTF-16/);
    fs.rmSync(odd);
    fs.symlinkSync(odd, odd);
    assert.match(reasonWith(), /"\.\/odd\.mjs" cannot be read/);
  });

  it('get a finding for JSON that is nested too deeply', () => {
    const deep = '['.repeat(100_000);
    assert.deepEqual(summary(checkAlone(write('a', { files: { '.murph-kit.json': deep } }))), [
      'yes',
      'warning kit-config',
    ]);
    assert.deepEqual(summary(checkAlone(write('b', { files: { 'plugin.json': deep } }))), [
      'unknown',
      'info unverified',
    ]);
  });
});
