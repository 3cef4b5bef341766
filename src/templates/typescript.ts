import { encode, type SourceMapSegment } from '@jridgewell/sourcemap-codec';
import { devDependencies } from '../../package.json';
import { connectorModule, type ConnectorOptions } from './connector';
import { declarationFile } from './declarations';
import { jsString } from './literals';

/** These set off the text that only TypeScript has. No name can hold them, since strings escape control characters. */
const [TYPE_START, TYPE_END] = ['\x02', '\x03'];
const TOKEN = new RegExp(`${TYPE_START}[^${TYPE_END}]*${TYPE_END}|[\\w$]+|[^]`, 'g');

export function sourcePath(id: string): string {
  return `src/${id}.ts`;
}

/**
 * A connector in TypeScript, with all that builds it into `module`. That file and its source map are written too,
 * so the plugin can be checked, run and installed before any package is.
 */
export function typeScriptFiles(options: ConnectorOptions, module: string): [string, string][] {
  const source = sourcePath(options.id);
  const marked = connectorModule(options, (text) => TYPE_START + text + TYPE_END);
  const typed = marked.replaceAll(TYPE_START, '').replaceAll(TYPE_END, '');
  const { code, mappings } = withoutTypes(marked, `// ${builtFrom(source)}\n`);
  const map = { version: 3, sources: [`../${source}`], sourcesContent: [typed], names: [], mappings };
  return [
    [source, typed],
    ['src/murph.d.ts', declarationFile()],
    ['package.json', packageFile(options.id)],
    ['tsconfig.json', TSCONFIG],
    ['build.mjs', buildScript(source, module)],
    ['.gitignore', 'node_modules/\n'],
    [module, `${code}//# sourceMappingURL=${module.split('/').at(-1)}.map\n`],
    [`${module}.map`, `${JSON.stringify(map)}\n`],
  ];
}

function builtFrom(source: string): string {
  return `Built from ${source}. Edit that file, and build again.`;
}

function withoutTypes(marked: string, header: string): { code: string; mappings: string } {
  const lines: SourceMapSegment[][] = [[], []];
  const [generated, original] = [{ column: 0 }, { line: 0, column: 0 }];
  let code = header;
  for (const [token] of marked.matchAll(TOKEN)) {
    const isType = token.startsWith(TYPE_START);
    if (!isType) {
      if (token.trim()) lines.at(-1)!.push([generated.column, 0, original.line, original.column]);
      if (token === '\n') lines.push([]);
      generated.column = token === '\n' ? 0 : generated.column + token.length;
      code += token;
    }
    const parts = (isType ? token.slice(1, -1) : token).split('\n');
    original.line += parts.length - 1;
    original.column = (parts.length > 1 ? 0 : original.column) + parts.at(-1)!.length;
  }
  return { code, mappings: encode(lines) };
}

function packageFile(id: string): string {
  const manifest = {
    name: `murph-plugin-${id.toLowerCase()}`,
    private: true,
    type: 'module',
    scripts: { build: 'tsc && node build.mjs', watch: 'node build.mjs --watch' },
    // Murph runs on Node 22 or later.
    devDependencies: {
      '@types/node': '^22.0.0',
      esbuild: devDependencies.esbuild,
      typescript: devDependencies.typescript,
    },
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

const TSCONFIG = `{
  "compilerOptions": {
    "strict": true,
    "noEmit": true,
    "skipLibCheck": true,
    "verbatimModuleSyntax": true,
    "target": "ES2023",
    "lib": ["ES2023"],
    "module": "Preserve",
    "types": ["node"]
  },
  "include": ["src"]
}
`;

function buildScript(source: string, module: string): string {
  return `// Murph installs no packages, so the connector is bundled with all that it imports. Add one with: npm install -D NAME
import * as esbuild from 'esbuild';

const options = {
  entryPoints: [${jsString(source)}],
  outfile: ${jsString(module)},
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node22',
  // The kit shows its findings in the sources through this map.
  sourcemap: true,
  banner: {
    // Many packages call require, which an ES module does not have.
    js: \`// ${builtFrom(source)}
import { createRequire as bundleRequire } from 'node:module';
const require = bundleRequire(import.meta.url);\`,
  },
  logLevel: 'info',
};

if (process.argv.includes('--watch')) await (await esbuild.context(options)).watch();
else await esbuild.build(options).catch(() => process.exit(1));
`;
}
