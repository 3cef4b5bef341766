import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as oniguruma from 'vscode-oniguruma';
import * as textmate from 'vscode-textmate';
import { contributes } from '../../package.json';
import { WRITE_CLASSES } from '../../src/murph/connector';

const readJson = (file) => JSON.parse(fs.readFileSync(path.resolve(__dirname, '../..', file), 'utf8'));
const HOSTS = { 'source.js': 'javascript', 'text.html.markdown': 'markdown', 'source.yaml': 'yaml' };
const [JS, MARKDOWN] = Object.keys(HOSTS);

const onigLib = oniguruma.loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm'))).then(() => ({
  createOnigScanner: (patterns) => new oniguruma.OnigScanner(patterns),
  createOnigString: (text) => new oniguruma.OnigString(text),
}));

function registryWith(injections) {
  return new textmate.Registry({
    onigLib,
    getInjections: (scope) =>
      injections.filter(({ injectTo }) => injectTo.includes(scope)).map((each) => each.scopeName),
    async loadGrammar(scope) {
      if (HOSTS[scope]) return readJson(`node_modules/tm-grammars/grammars/${HOSTS[scope]}.json`);
      const injection = injections.find(({ scopeName }) => scopeName === scope);
      return injection ? readJson(injection.path) : null;
    },
  });
}
const [injected, plain] = [registryWith(contributes.grammars), registryWith([])];

async function tokenize(scope, text, registry = injected) {
  const grammar = await registry.loadGrammar(scope);
  let state = textmate.INITIAL;
  return text.split('\n').map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => [line.slice(startIndex, endIndex), scopes]);
  });
}

/** The tokens that an injection marks, as `text=first word of the scope`. */
async function marked(scope, text) {
  return (await tokenize(scope, text))
    .flat()
    .filter(([, scopes]) => /^(?!punctuation).*\.murph$/.test(scopes.at(-1)))
    .map(([token, scopes]) => `${token}=${scopes.at(-1).split('.')[0]}`);
}

describe('grammars', () => {
  it('marks a read class, and write classes as invalid', async () => {
    assert.deepEqual(await marked(JS, `x = { sideEffectClass: 'read' };`), ['read=support']);
    for (const value of WRITE_CLASSES) {
      const code = `x = [{ sideEffectClass: '${value}' }, { "sideEffectClass": "${value}" }]; x.sideEffectClass = '${value}';`;
      assert.deepEqual(await marked(JS, code), Array(3).fill(`${value}=invalid`));
    }
  });

  it('marks an ignore comment and its rule', async () => {
    assert.deepEqual(await marked(JS, '  // murph-kit-ignore name-prefix: kept for old users'), [
      'murph-kit-ignore=keyword',
      'name-prefix=entity',
    ]);
  });

  it('marks the fields of a skill', async () => {
    const skill = '---\nname: a\ncontextSourceNames: [a.b, "a.c"]\ngroundingPolicy: prefer_search\n---\n';
    assert.deepEqual(await marked(MARKDOWN, skill), [
      'contextSourceNames=keyword',
      'a.b=support',
      'a.c=support',
      'groundingPolicy=keyword',
      'prefer_search=support',
    ]);
    assert.deepEqual(await marked(MARKDOWN, '---\ngroundingPolicy: "prefer_search"\n---\n'), [
      'groundingPolicy=keyword',
      '"prefer_search"=invalid',
    ]);
  });

  it('leaves all other text as it was', async () => {
    const samples = [
      [JS, `x = { mode: 'write', mysideEffectClass: 'write', sideEffectClass: 'writer' };`],
      [JS, `// sideEffectClass: 'write'\ny = "sideEffectClass: 'write' // murph-kit-ignore a";`],
      [JS, `if (tool.sideEffectClass === 'write') stop(); // see murph-kit-ignore`],
      [MARKDOWN, '---\nname: post\npriority: 1\n---\ngroundingPolicy: odd\n'],
    ];
    for (const [scope, text] of samples) {
      assert.deepEqual(await tokenize(scope, text), await tokenize(scope, text, plain));
    }
  });

  it('does not disturb the lines that follow', async () => {
    const code = `x = {\n  sideEffectClass: 'write',\n  async execute(input) { return 1; },\n};`;
    assert.deepEqual((await tokenize(JS, code)).slice(2), (await tokenize(JS, code, plain)).slice(2));
    const skill = '---\nsessionModes: [dry_run]\npriority: 1\n---\n# Title';
    assert.deepEqual((await tokenize(MARKDOWN, skill)).slice(2), (await tokenize(MARKDOWN, skill, plain)).slice(2));
  });
});
