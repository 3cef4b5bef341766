import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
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
  plugin: ['files', 'text', 'murph', 'evaluate', 'effects'],
  fixes: ['files', 'text', 'murph', 'templates', 'evaluate', 'plugin'],
  rules: ['files', 'text', 'murph', 'templates', 'evaluate', 'effects', 'plugin', 'fixes'],
  check: ['files', 'text', 'murph', 'protocol', 'evaluate', 'effects', 'plugin', 'fixes', 'rules'],
  assist: ['files', 'text', 'murph', 'templates', 'evaluate', 'plugin', 'fixes'],
  run: ['files', 'text', 'murph', 'protocol', 'evaluate', 'effects', 'plugin', 'check'],
  host: ['files', 'text', 'murph', 'protocol', 'evaluate', 'plugin', 'check'],
  actions: ['files', 'plugin', 'check', 'run', 'host'],
  server: ['files', 'text', 'murph', 'protocol', 'plugin', 'fixes', 'rules', 'check', 'assist'],
  cli: ['files', 'text', 'murph', 'protocol', 'templates', 'plugin', 'fixes', 'rules', 'check', 'actions'],
  extension: ['files', 'text', 'murph', 'protocol', 'templates', 'plugin', 'actions'],
  webview: ['murph', 'protocol'],
};

function importDirection([layer, allowed]) {
  const forbidden = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${forbidden.join('|')})/`, message: `src/${layer} may import only: ${allowed.join(', ')}.` },
  ];
  if (layer !== 'extension') patterns.push({ regex: '^vscode$', message: 'Only src/extension knows of VS Code.' });
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['dist', '.cache', '.vscode-test', 'test/fixtures', 'src/rules/shapes/validators.js']),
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
);
