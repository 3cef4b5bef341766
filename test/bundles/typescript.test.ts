import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { AUTH_TYPES } from '../../src/murph/connector';
import { bundle, murphKit, PROJECT, useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { closedUrl } from '../install/murph';
import { checkFolder, edit } from './project';

describe('a plugin in TypeScript', () => {
  const at = useScratch();
  const node = (cwd: string, ...args: string[]) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  const tsc = (cwd: string) => node(cwd, require.resolve('typescript/lib/tsc.js')).stdout;
  const passes = (args: string[], env = {}) => {
    const { status, stdout, stderr } = murphKit(at(), args, env);
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  };
  const problemsIn = (root: string) =>
    checkFolder(root).findings.flatMap(({ rule, severity }) => (severity === 'info' ? [] : rule));
  /** In place of `npm install`, one folder up so that nothing copies it. */
  const providePackages = () => fs.symlinkSync(path.join(PROJECT, 'node_modules'), at('node_modules'), 'junction');

  it('is clean, typed and buildable with each auth type', () => {
    providePackages();
    for (const auth of AUTH_TYPES) {
      const id = auth.replace('_', '-');
      assert.match(passes(['new', id, '--typescript', '--auth', auth, '--name', `Joe's "A"`]), /npm install/);
      assert.deepEqual(problemsIn(at(id)), [], 'before the first build');
      assert.equal(node(at(id), 'build.mjs').status, 0);
      assert.deepEqual(problemsIn(at(id)), []);
    }
    fs.writeFileSync(at('tsconfig.json'), '{ "extends": "./path/tsconfig.json", "include": ["*/src"] }');
    assert.equal(tsc(at()), '');
  }).timeout(60_000);

  it('runs, installs and packs before its first build, and says when it needs one', async () => {
    passes(['new', 'notes', '--typescript', '--auth', 'path']);
    writeFiles(at(), { 'vault/refunds.md': 'Refunds take five days.', 'home/plugins/.keep': '' });
    passes(['check', '--strict', 'notes']);
    const run = ['run', 'notes', 'notes.search', '--input', '{"query":"refunds"}'];
    assert.match(passes(run, { NOTES_PATH: at('vault') }), /five days/);
    const source = fs.readFileSync(at('notes/src/notes.ts'), 'utf8').split('\n');
    const line = source.findIndex((each) => each.includes('throw new Error')) + 1;
    assert.ok(murphKit(at(), run).stdout.includes(`src/notes.ts:${line}:`));
    assert.match(murphKit(at(), ['install', 'notes', '--url', await closedUrl()]).stdout, /plugins.*notes/);
    passes(['check', '--strict', 'home']);
    passes(['pack', 'notes', '--out', 'notes.tgz']);

    edit(at('notes/src/notes.ts'), "sideEffectClass: 'read'", "sideEffectClass: 'write'");
    assert.deepEqual(problemsIn(at('notes')), ['stale-build']);
    for (const args of [run, ['pack', 'notes', '--out', 'notes.tgz']])
      assert.match(passes(args, { NOTES_PATH: at('vault') }), /src\/notes\.ts has changed since/);
    fs.rmSync(at('notes/integrations'), { recursive: true });
    assert.match(murphKit(at(), ['check', 'notes']).stdout, /npm run build/);
  }).timeout(60_000);

  it('has types in the package, which catch the usual mistakes from JSDoc', () => {
    const { types } = JSON.parse(fs.readFileSync(path.join(PROJECT, 'package.json'), 'utf8'));
    bundle('cli');
    writeFiles(at(), {
      'node_modules/murph-connector-kit/package.json': JSON.stringify({ types }),
      [`node_modules/murph-connector-kit/${types}`]: fs.readFileSync(path.join(PROJECT, types), 'utf8'),
      'tsconfig.json': JSON.stringify({
        compilerOptions: { strict: true, checkJs: true, noEmit: true, module: 'nodenext', lib: ['es2023'] },
      }),
      'acme.mjs': `
        /** @type {import('murph-connector-kit').Tool<{ id: string }>} */
        const read = { name: 'a.read', description: '', sideEffectClass: 'read', execute: ({ id }) => id.trim() };
        /** @type {import('murph-connector-kit').Connector} */
        export const integration = {
          id: 'a', name: 'A', description: '',
          // @ts-expect-error: the kind does not go with the type
          credential: { authType: 'oauth', credentialKind: 'api_key', envKey: 'A', credentialLabel: 'Key' },
          tools: [read, {
            name: 'a.search', description: '', knowledgeDomains: ['anything'],
            // @ts-expect-error
            sideEffectClass: 'write',
            execute(input, context) {
              // @ts-expect-error: never passed
              context.session.mode;
              // @ts-expect-error
              input.id;
              return input.query.trim() + context.workspace.name;
            },
          }],
          contextSources: [{
            name: 'a.thread', description: '',
            async retrieve({ task, context }) {
              // @ts-expect-error
              task.text;
              return [{ id: '1', source: 'a', type: 'link', title: context.thread.participants[0].trim(), text: '' }];
            },
          }],
        };`,
    });
    assert.equal(tsc(at()), '');
  }).timeout(60_000);
});
