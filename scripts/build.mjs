import { build } from 'esbuild';

const shared = { bundle: true, minify: true, logLevel: 'warning', outdir: 'dist' };

await build({
  ...shared,
  platform: 'node',
  target: 'node20',
  // The UMD builds of some libraries hide their imports from the bundler.
  mainFields: ['module', 'main'],
  external: ['vscode'],
  entryPoints: {},
});
