import { build } from 'esbuild';
import { require as runTypeScript } from 'tsx/cjs/api';

runTypeScript('./validators.ts', import.meta.url);

const debug = process.argv.includes('--debug');
const shared = { bundle: true, minify: !debug, sourcemap: debug, logLevel: 'warning', outdir: 'dist' };

await build({
  ...shared,
  platform: 'node',
  target: 'node20',
  // The UMD builds of some libraries hide their imports from the bundler.
  mainFields: ['module', 'main'],
  external: ['vscode', './client.js'],
  // `import()` becomes `require`, through which alone the extension host is sure to provide `vscode`.
  supported: { 'dynamic-import': false },
  entryPoints: {
    extension: 'src/extension/main.ts',
    client: 'src/extension/client.ts',
    server: 'src/server/main.ts',
    cli: 'src/cli/main.ts',
  },
});

await build({ ...shared, target: 'chrome130', entryPoints: { webview: 'src/webview/main.tsx' } });
