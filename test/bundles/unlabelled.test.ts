import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { touchesOf } from '../../src/plugin/effects';
import { useScratch } from '../cli/harness';
import type { Parts } from '../support/parts';
import { MODULE } from '../support/plugin';
import { banner, buildPlugin, checkFolder } from './project';

const URL = "'https://acme.example/tickets'";

describe('a minified bundle with no map', () => {
  const at = useScratch();

  function built(parts: Parts) {
    buildPlugin(at(), parts, { banner, minify: true });
    const { loads, findings, reasons, cards, plugin } = checkFolder(at());
    const tool = plugin.connectors[0]?.tools[0];
    return {
      loads,
      reasons,
      cards,
      loud: findings.filter(({ severity }) => severity !== 'info').map(({ rule }) => rule),
      findings,
      line: tool && touchesOf(plugin, tool).line,
      keptLength: JSON.stringify([...plugin.parses.values()][0].program).length,
    };
  }
  const loadsInNode = () => spawnSync(process.execPath, [at(MODULE)], { env: {} }).status === 0;

  it('loads, has its card and is quiet, with next to nothing of its libraries evaluated', () => {
    const module = `import { request } from 'undici'; import Ajv from 'ajv'; import { LRUCache } from 'lru-cache';
      const [ajv, cache] = [new Ajv(), new LRUCache({ max: 5 })];`;
    const tool = `execute: ({ query }) => (cache.delete(query), ajv.removeSchema(query), request(${URL})),`;
    const { loads, cards, loud, line, keptLength } = built({ module, tool });
    assert.deepEqual([loadsInNode(), loads, cards[0].provider, loud], [true, 'yes', 'acme', []]);
    assert.equal(line, 'Reads: GET acme.example/tickets');
    assert.ok(keptLength < 50_000);
  });

  const CALLS = [
    ["{ request } from 'undici'", `request(${URL}, { method: 'DELETE' })`, 'Writes: DELETE acme.example/tickets'],
    ["{ send } from 'desk'", `send(${URL}, { method: 'PUT' })`, 'Writes: PUT acme.example/tickets'],
    ["{ send } from 'desk'", `send(${URL})`, 'Reads: GET acme.example/tickets'],
    ["{ send } from 'desk'", 'send(7)', 'Unverified: bundled-client'],
    ["{ Desk } from 'desk'", 'new Desk().tickets.remove(7)', 'Writes: bundled-client tickets.remove'],
    ["{ Desk } from 'desk'", 'new Desk().tickets.list()', 'Reads: bundled-client tickets.list'],
  ];
  for (const [imported, call, line] of CALLS) {
    it(`judges ${call} by its names and arguments`, () => {
      assert.equal(built({ module: `import ${imported};`, tool: `execute: () => ${call},` }).line, line);
    });
  }

  it("follows the author's own modules between the libraries", () => {
    const files = {
      'src/api.ts': `import { send } from 'desk';
        const call = (method, id) => send(${URL} + '/' + id, { method });
        export const tidy = (id) => call('DELETE', id);`,
    };
    const module = "import { tidy } from './api'; import Ajv from 'ajv'; new Ajv();";
    assert.equal(
      built({ module, files, tool: 'execute: () => tidy(7),' }).line,
      'Writes: DELETE acme.example/tickets/7',
    );
  });

  it('follows all of a long connector that has no library', () => {
    const steps = Array.from({ length: 40 }, (_, index) => index);
    const module = `${steps.map((index) => `function step${index}(id) { console.log('${'.'.repeat(600)}'); return step${index + 1}(id); }`).join('\n')}
      const step40 = (id) => fetch(${URL} + '/' + id, { method: 'DELETE' });`;
    assert.equal(built({ module, tool: 'execute: () => step0(7),' }).line, 'Writes: DELETE acme.example/tickets/7');
  });

  const FAULTS = {
    'a check of a variable': ["if (!process.env.ACME_SITE) throw new Error('Set ACME_SITE');", 'unknown'],
    'a slip': ['const settings = {}; console.log(settings.retry.count);', 'no'],
  };
  const PLACES = {
    'the entry': (code) => ({ module: `import { send } from 'desk'; console.log(send); ${code}` }),
    'a module before a library': (code) => ({
      module: "import './setup'; import { send } from 'desk'; console.log(send);",
      files: { 'src/setup.ts': code },
    }),
    'a module that uses a library': (code) => ({
      module: "import './setup'; import 'undici';",
      files: { 'src/setup.ts': `import { Desk } from 'desk'; console.log(new Desk()); ${code}` },
    }),
    'a CommonJS module': (code) => ({
      module: "import './setup.cjs';",
      files: { 'src/setup.cjs': `exports.client = require('undici'); ${code}` },
    }),
  };
  for (const [place, partsWith] of Object.entries(PLACES)) {
    for (const [fault, [code, verdict]] of Object.entries(FAULTS)) {
      it(`is refused for ${fault} in ${place}`, () => {
        const { loads, loud } = built(partsWith(code));
        assert.deepEqual([loadsInNode(), loads, loud], [false, verdict, ['load-throws']]);
      });
    }
  }

  it('gets one error for a throw in the statement that also declares the connector', () => {
    const module = "const fail = () => { throw new Error('no'); }; const settings = fail(); export { settings };";
    assert.deepEqual(built({ module }).loud, ['load-throws']);
  });

  it('does not trust code that looks like a library, and fails as a connector would', () => {
    const files = {
      'src/setup.cjs': `exports.text = '${'.'.repeat(7000)}'; exports.use = typeof Symbol.iterator == 'symbol' && Reflect.apply(String, global, arguments); ${FAULTS['a check of a variable'][0]}`,
    };
    const { loads, reasons } = built({ module: "import './setup.cjs';", files });
    assert.deepEqual([loadsInNode(), loads], [false, 'unknown']);
    assert.match(reasons[0].message, /bundled code that may throw as it loads\. A source map/);
  });

  it('does not trust a library with the environment, or with a wait', () => {
    const verdicts = [
      'new Ajv().validate({}, process.env);',
      'await send(7);',
      'new Desk({ key: process.env.ACME_KEY });',
    ].map((code) => built({ module: `import Ajv from 'ajv'; import { Desk, send } from 'desk'; ${code}` }).loads);
    assert.deepEqual(verdicts, ['unknown', 'unknown', 'yes']);
  });

  it("only notes what it finds in code that may be a library's", () => {
    const module = `import { execSync } from 'node:child_process';
      const run = (text) => execSync('grep ' + text + '${'.'.repeat(5000)}');`;
    const severities = ['run(query)', "(run(''), execSync('grep ' + query))"].map((call) =>
      built({ module, tool: `execute: ({ query }) => ${call},` }).findings.flatMap(({ rule, severity }) =>
        rule === 'unsafe-input' ? severity : [],
      ),
    );
    assert.deepEqual(
      severities.map(([severity]) => severity === 'info'),
      [true, false],
    );
  });
});
