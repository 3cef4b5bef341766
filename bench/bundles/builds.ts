import commonjs from '@rollup/plugin-commonjs';
import json from '@rollup/plugin-json';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import * as esbuild from 'esbuild';
import { rolldown } from 'rolldown';
import { rollup } from 'rollup';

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
};
