import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Each folder of `src/`, with the folders that it may import. */
const LAYERS = {
  files: [],
  text: [],
  murph: [],
  protocol: ['murph'],
  templates: ['text', 'murph'],
  evaluate: ['files', 'text'],
  effects: ['text', 'evaluate'],
  taint: ['text', 'evaluate', 'effects'],
  plugin: ['files', 'text', 'murph', 'evaluate', 'effects'],
  fixes: ['files', 'text', 'murph', 'templates', 'evaluate', 'taint', 'plugin'],
  rules: ['files', 'text', 'murph', 'protocol', 'templates', 'evaluate', 'effects', 'taint', 'plugin', 'fixes'],
  check: ['files', 'text', 'murph', 'protocol', 'evaluate', 'effects', 'plugin', 'fixes', 'rules'],
  presentation: ['files', 'text', 'murph', 'protocol', 'evaluate', 'effects', 'plugin', 'check'],
  assist: ['files', 'text', 'murph', 'templates', 'evaluate', 'plugin', 'fixes'],
  run: ['files', 'text', 'murph', 'protocol', 'evaluate', 'effects', 'plugin', 'check', 'presentation'],
  install: ['files', 'text', 'murph', 'protocol', 'evaluate', 'plugin', 'check', 'run'],
  why: ['files', 'text', 'murph', 'protocol', 'evaluate', 'plugin', 'check', 'run', 'install'],
  server: ['files', 'text', 'murph', 'protocol', 'plugin', 'fixes', 'rules', 'check', 'presentation', 'assist'],
  cli: [
    'files',
    'text',
    'murph',
    'protocol',
    'templates',
    'plugin',
    'fixes',
    'rules',
    'check',
    'presentation',
    'run',
    'install',
    'why',
  ],
  extension: ['files', 'text', 'murph', 'protocol', 'templates', 'plugin', 'run', 'install', 'why'],
  webview: ['murph', 'protocol'],
};

/** The folders of `src/evaluate/`, lowest first. At run time each may import only those before it. */
const EVALUATOR_LAYERS = ['values', 'machine', 'summaries', 'operations', 'foreign', 'walk', 'builtins', 'modules'];

function evaluatorDirection(layer, index) {
  const higher = EVALUATOR_LAYERS.slice(index + 1);
  const message = `evaluate/${layer} may not import: ${higher.join(', ')}.`;
  const patterns = [{ regex: `^\\.\\./(${higher.join('|')})/`, allowTypeImports: true, message }];
  return {
    files: [`src/evaluate/${layer}/**`],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

function importDirection([layer, allowed]) {
  const forbidden = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbidden.join('|')})(/|$)`,
      message: `src/${layer} may import only: ${allowed.join(', ')}.`,
    },
    { regex: '^(\\.\\./)+evaluate/', message: 'Import from src/evaluate itself, whose index.ts is its interface.' },
  ];
  if (layer !== 'extension') patterns.push({ regex: '^vscode$', message: 'Only src/extension knows of VS Code.' });
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['dist', '.cache', '.vscode-test', 'test/fixtures', 'src/rules/support/shapes/validators.js']),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['src/**'],
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  Object.entries(LAYERS).map(importDirection),
  EVALUATOR_LAYERS.map(evaluatorDirection),
  {
    files: ['src/**/*.{ts,tsx}'],
    // Expressions, statements and functions contain one another, so the code that walks them does too.
    ignores: ['src/evaluate/walk/**'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx'] })],
    },
    rules: { 'import-x/no-cycle': ['error', { ignoreExternal: true }] },
  },
);
