import { build } from 'esbuild';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { require as runTypeScript } from 'tsx/cjs/api';
import { noticesOf } from './notices.mjs';

runTypeScript('./validators.ts', import.meta.url);
const { SETTINGS_SCHEMA } = runTypeScript('./settings-schema.ts', import.meta.url);
const { declarationFile } = runTypeScript('../src/templates/declarations.ts', import.meta.url);
fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync('dist');
fs.writeFileSync('dist/settings.schema.json', JSON.stringify(SETTINGS_SCHEMA));
fs.writeFileSync('dist/murph.d.ts', declarationFile());

const debug = process.argv.includes('--debug');
const shared = { bundle: true, minify: !debug, sourcemap: debug, metafile: true, logLevel: 'warning', outdir: 'dist' };
// The UMD builds of some libraries hide their imports from the bundler, so their ES modules come first.
const forNode = { platform: 'node', target: 'node20', mainFields: ['module', 'main'] };

/** Running, installing and explaining have bundles of their own, which the command line and the editor load on first use. */
const loadedOnFirstUse = {
  name: 'loaded-on-first-use',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^(\.\.\/)+(run|install|why)$/ }, ({ kind, path }) =>
      kind === 'dynamic-import' ? { path: `./${path.split('/').at(-1)}.js`, external: true } : undefined,
    ),
};

const core = await build({
  ...shared,
  ...forNode,
  external: ['vscode', './client.js'],
  // `import()` becomes `require`, through which alone the extension host is sure to provide `vscode`.
  supported: { 'dynamic-import': false },
  entryPoints: {
    extension: 'src/extension/main.ts',
    client: 'src/extension/client.ts',
    server: 'src/server/main.ts',
    commands: 'src/cli/main.ts',
    run: 'src/run/index.ts',
    install: 'src/install/index.ts',
    why: 'src/why/index.ts',
  },
  plugins: [loadedOnFirstUse],
});

const hash = createHash('sha256').update(fs.readFileSync('dist/commands.js')).digest('hex').slice(0, 16);
await build({ ...shared, ...forNode, define: { BUNDLE_HASH: `"${hash}"` }, entryPoints: { cli: 'src/cli/launch.ts' } });

// The runner imports connectors as Murph does, so its `import()` stays as it is.
const runner = await build({ ...shared, ...forNode, entryPoints: { runner: 'src/run/child/main.ts' } });

const pages = await build({
  ...shared,
  target: 'chrome130',
  entryPoints: {
    webview: 'src/webview/main.tsx',
    'webview.run': 'src/webview/run/main.tsx',
    'webview.why': 'src/webview/why/main.tsx',
  },
});

fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf([core, runner, pages]));
