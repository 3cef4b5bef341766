import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { FAILING_CALLS } from '../../src/evaluate/operations/failing-calls';
import { textOf } from '../../src/files/source-file';
import { CLIENTS } from '../../src/rules/support/hosting/deadlines';
import { EMITTERS } from '../../src/rules/support/hosting/emitters';
import { CHANGING_CALLS, CHANGING_IMPORTS } from '../../src/rules/support/hosting/shared-state';
import { murphKit, useScratch } from '../cli/harness';
import { eventually } from '../editor/harness/eventually';
import { writeFiles } from '../editor/harness/files';
import { uriOf, useClients } from '../server/client';
import { check, findingsOf, fixed, manifest, marks, MODULE, pluginOf } from '../support/plugin';

const [STOPS, CHANGES, TIMEOUT] = ['stops-murph', 'changes-murph', 'no-timeout'];
const LOAD = "async function load() { return (await fetch('https://acme.example')).json(); }";

function connector(top: string, ...bodies: string[]) {
  const tools = bodies.map(
    (body, index) => `{ name: 'acme.t${index}', sideEffectClass: 'read', async execute() {\n${body}\nreturn 1;\n} }`,
  );
  return pluginOf(`${top}\nexport default { id: 'acme', credential: {}, tools: [${tools.join(', ')}] };\n`);
}

const importing = (module: string) => `import x from '${module}';`;

describe('what we know of packages', () => {
  for (const { how, example } of FAILING_CALLS) {
    const [module, call] = example;
    it(`${module}: ${call} ${how === 'never' ? 'never fails' : how}`, () => {
      const code = {
        rejects: call,
        'may-reject': `(async () => ${call})()`,
        throws: `setTimeout(() => { ${call}; })`,
        never: `(async () => { await ${call}; })()`,
      };
      assert.equal(
        marks(connector(importing(module), `${code[how]};`), STOPS).filter(
          (mark) => !/Pool\(\)$|createClient\(\)$/.test(mark),
        ).length,
        how === 'never' ? 0 : 1,
      );
    });
  }

  for (const [module, made] of EMITTERS.map(({ example }) => example)) {
    it(`${module}: ${made} needs a listener`, () => {
      const files = connector(`${importing(module)}\nconst it = ${made};`);
      assert.deepEqual(marks(files, STOPS), [`warning: ${made}`]);
      assert.deepEqual(marks(fixed(files, STOPS, /listener/), STOPS), []);
    });
  }

  for (const [module, call] of CHANGING_CALLS.map(({ example }) => example)) {
    it(`${module}: ${call} changes the process`, () =>
      assert.deepEqual(marks(connector(importing(module), `${call};`), CHANGES), [`warning: ${call}`]));
  }

  for (const module of CHANGING_IMPORTS.keys()) {
    it(`importing ${module} changes the process`, () =>
      assert.deepEqual(marks(connector(`import '${module}';`), CHANGES), [`warning: '${module}'`]));
  }

  for (const [module, request] of CLIENTS.map(({ example }) => example)) {
    it(`${request} needs a deadline`, () => {
      const files = connector(importing(module), `await ${request};`);
      assert.equal(marks(files, TIMEOUT).length, 1);
      assert.deepEqual(marks(fixed(files, TIMEOUT, /Give up/), TIMEOUT), []);
    });
  }
});

describe('stops-murph agrees with Node', () => {
  const at = useScratch();
  const endsNode = (code: string) =>
    spawnSync(process.execPath, ['--input-type=module', '-e', code], { cwd: at(), timeout: 20_000 }).status !== 0;
  const FAIL =
    "import { readFile } from 'node:fs/promises';\nasync function load() { return await readFile('none'); }\n";

  const faulty = [
    ...EMITTERS.map(({ example }) => example)
      .filter(([module]) => module.startsWith('node:'))
      .map(([module, made]) => `${importing(module)}\n${made};`),
    ...[
      'void load();',
      'load().then(() => {});',
      'const kept = load();\nkept.catch(() => {});\nkept.finally(() => {});',
      'const ready = load();',
      'async function find(key) { const all = load(); if (!key) return []; return all; }\nawait find(process.env.NONE).catch(() => {});',
      '[1].forEach(async () => { await load(); });',
      'setTimeout(load, 1);',
      "setTimeout(() => { throw new Error('late'); }, 1);",
      'new Promise(async (resolve) => resolve(await load())).catch(() => {});',
    ].map((code) => FAIL + code),
  ];
  for (const code of faulty) {
    it(`${code.split('\n').at(-1)} ends it, until it is fixed`, () => {
      const mended = fixed(connector(code), STOPS, /catch|listener/i);
      assert.deepEqual([endsNode(code), endsNode(mended[MODULE]), marks(mended, STOPS)], [true, false, []]);
    });
  }

  it('is quiet about what does not end it', () => {
    const code = `${FAIL}await Promise.race([load(), 1]);
      await Promise.all([load(), load()]).catch(() => {});
      await Promise.allSettled([load()]);
      load().then(() => {}, () => {});
      load().finally(() => {}).catch(() => {});
      setTimeout(async () => { try { await load(); } catch {} }, 1);`;
    assert.deepEqual([endsNode(code), marks(connector(code), STOPS)], [false, []]);
  });
});

describe('a finding about hosting', () => {
  it('stands where the promise is let go, and leads to what fails', () => {
    const files = connector(`${LOAD}\nconst start = () => load();\nfunction warm() { start(); }`, 'warm();', 'warm();');
    const [{ at, message, related }, other] = findingsOf(files, STOPS);
    assert.deepEqual([textOf(at), other], ['start()', undefined]);
    assert.match(message, /"acme.t0" and "acme.t1".*service cannot be reached/);
    assert.match(textOf(related.at(-1).at), /^fetch/);
  });

  it('is excused for one handler by a comment there, and for all by one on the cause', () => {
    const comment = `// murph-kit-ignore ${STOPS}: it is local\n`;
    const helper = (above: string) => `${LOAD}\nfunction warm() {\n${above}load();\n}`;
    const one = findingsOf(connector(helper(''), `${comment}warm();`, 'warm();'), STOPS);
    assert.deepEqual(
      one.map(({ members }) => members.map(({ name }) => name)),
      [['acme.t1']],
    );
    const all = connector(helper(comment), 'warm();', 'warm();');
    assert.deepEqual([...marks(all, STOPS), ...marks(all, 'ignore-comment')], []);
  });

  it('is one for all the requests of a client, where that is made', () => {
    const top = "import axios from 'axios';\nconst http = axios.create();";
    const files = connector(top, "await http.get('/a');", "await http.get('/b');");
    assert.deepEqual(marks(files, TIMEOUT), ['info: axios.create()']);
    assert.match(fixed(files, TIMEOUT, /Give up/)[MODULE], /create\(\{ timeout: 10_000 \}\)/);
  });

  it('tells two pools apart', () => {
    const top =
      "import pg from 'pg';\nconst a = new pg.Pool({ max: 1 });\nconst b = new pg.Pool();\na.on('error', () => {});";
    assert.deepEqual(marks(connector(top), STOPS), ['warning: new pg.Pool()']);
  });

  it('covers a channel', () => {
    const files = {
      'plugin.json': manifest({ channels: ['c.mjs'] }),
      'c.mjs': `${LOAD}\nload();\nexport default { id: 'acme' };`,
    };
    assert.deepEqual(marks(files, STOPS), ['warning: load()']);
  });

  it('asks for no deadline in a context source, which Murph limits itself', () => {
    const code = `${LOAD}\nexport default { id: 'acme', credential: {}, contextSources: [{ name: 'acme.s', retrieve: load }] };`;
    assert.deepEqual(marks(pluginOf(code), TIMEOUT), []);
  });

  it('reports an exit while loading once', () => {
    const reported = (top: string) => {
      const { findings, loads } = check(connector(top));
      return [loads, ...findings.filter(({ message }) => message.includes('process.exit')).map(({ rule }) => rule)];
    };
    assert.deepEqual(reported('if (!process.env.KEY) process.exit(1);'), ['unknown', STOPS]);
    assert.deepEqual(reported('process.exit(1);'), ['no', 'load-throws']);
  });

  describe('as users see it', () => {
    const start = useClients();
    const at = useScratch();

    it('comes with typing, and goes with its quick fix', async () => {
      writeFiles(at(), connector(LOAD, 'await load();'));
      const client = await start([at()]);
      const shown = () =>
        client.pushes
          .findLast(({ uri }) => uri === uriOf(at(MODULE)))
          ?.diagnostics.filter(({ code, severity }) => code === STOPS && severity === 2);
      await client.open(at(MODULE));
      await client.replace(at(MODULE), 'await load()', 'load()');
      await eventually(() => assert.equal(shown()?.length, 1));
      const actions = await client.codeActions(at(MODULE), shown()[0].range);
      await client.apply(actions.find(({ title }) => title.includes('.catch')));
      await eventually(() => assert.deepEqual(shown(), []));
    });

    it('fails the check for process.exit and for certificates, until its level is lowered', () => {
      writeFiles(
        at(),
        connector("process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';", 'if (!process.env.KEY) process.exit(1);'),
      );
      const errors = () =>
        JSON.parse(murphKit(at(), ['check', '--format', 'json']).stdout).plugins[0].findings.flatMap(
          ({ rule, severity }) => (severity === 'error' && rule.endsWith('-murph') ? rule : []),
        );
      assert.deepEqual(errors(), [CHANGES, STOPS]);
      writeFiles(at(), { '.murph-kit.json': `{ "rules": { "${STOPS}": "info" } }` });
      assert.deepEqual(errors(), [CHANGES]);
    });
  });
});
