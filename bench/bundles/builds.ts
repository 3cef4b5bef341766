import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import commonjs from '@rollup/plugin-commonjs';
import json from '@rollup/plugin-json';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import ncc from '@vercel/ncc';
import * as esbuild from 'esbuild';
import { rolldown } from 'rolldown';
import { rollup } from 'rollup';
import webpack from 'webpack';

export type Build = (entry: string, outfile: string) => Promise<unknown>;

const banner = {
  js: `import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);`,
};

function withEsbuild(options: esbuild.BuildOptions): Build {
  return (entry, outfile) =>
    esbuild.build({
      entryPoints: [entry],
      outfile,
      bundle: true,
      platform: 'node',
      format: 'esm',
      logLevel: 'silent',
      ...options,
    });
}

function withRolldown(options: { minify?: boolean; sourcemap?: boolean }): Build {
  return async (input, file) =>
    (await rolldown({ input, platform: 'node', logLevel: 'silent' })).write({ file, codeSplitting: false, ...options });
}

const withRollup: Build = async (input, file) => {
  const plugins = [nodeResolve({ exportConditions: ['node'], preferBuiltins: true }), commonjs(), json()];
  return (await rollup({ input, plugins, onLog() {} })).write({ file, sourcemap: true, inlineDynamicImports: true });
};

function withWebpack(options: webpack.Configuration): Build {
  return (entry, file) =>
    promisify<webpack.Configuration, unknown>(webpack)({
      mode: 'production',
      target: 'node22',
      context: path.join(file, '../..'),
      entry,
      experiments: { outputModule: true },
      output: {
        path: path.dirname(file),
        filename: path.basename(file),
        library: { type: 'module' },
        asyncChunks: false,
      },
      ...options,
    });
}

const withNcc: Build = async (entry, file) => {
  const { code, assets } = await ncc(entry, { cache: false, quiet: true, esm: true, filename: path.basename(file) });
  for (const [name, { source }] of Object.entries({ ...assets, [path.basename(file)]: { source: code } })) {
    fs.mkdirSync(path.dirname(path.resolve(file, '..', name)), { recursive: true });
    fs.writeFileSync(path.resolve(file, '..', name), source);
  }
};

export const BUILDS: Record<string, Build> = {
  'esbuild, no banner': withEsbuild({}),
  esbuild: withEsbuild({ banner }),
  'esbuild, map': withEsbuild({ banner, sourcemap: true }),
  'esbuild, minified, map': withEsbuild({ banner, sourcemap: true, minify: true }),
  rolldown: withRolldown({}),
  'rolldown, minified, map': withRolldown({ sourcemap: true, minify: true }),
  'rollup, map': withRollup,
  'esbuild, minified': withEsbuild({ banner, minify: true }),
  'esbuild, minified, no banner': withEsbuild({ minify: true }),
  'rolldown, minified': withRolldown({ minify: true }),
  'webpack, minified': withWebpack({}),
  'webpack, minified, map': withWebpack({ devtool: 'source-map' }),
  ncc: withNcc,
};
