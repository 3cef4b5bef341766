import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Workspace } from '../../src/check/workspace';
import { textOf } from '../../src/files/source-file';
import { pluginWith } from '../support/parts';
import { check, filesAt, findingsOf, fixed, marks, MODULE, ROOT } from '../support/plugin';

const RULE = 'unsafe-input';
const withTool = (module: string, body: string) => pluginWith({ module, tool: `async execute(input) { ${body} },` });

describe(RULE, () => {
  it('sits where the text goes in, gives a message that breaks the code, and leads from the message to the call', () => {
    const files = pluginWith({
      module: `import { execSync } from 'node:child_process';
        const run = (line) => execSync(line);
        const grep = (text) => run(\`grep -ril '\${text}' notes\`);`,
      source: 'retrieve({ context }) { grep(context.thread.latestMessage); return []; },',
    });
    const [{ severity, at, message, related }] = findingsOf(files, RULE);
    assert.deepEqual([severity, textOf(at)], ['error', 'text']);
    assert.match(
      message,
      /^The chat message goes into a shell command .* "acme.thread_search"\. The text "what's up" breaks/,
    );
    assert.deepEqual(
      related.map((each) => `${textOf(each.at)}: ${each.message}`),
      [
        'context.thread.latestMessage: The text comes from here',
        'grep(context.thread.latestMessage): The context source "acme.thread_search" gets there from here',
        'execSync(line): It reaches a shell command here',
      ],
    );
  });

  it('is one problem for a helper that several handlers share', () => {
    const files = pluginWith({
      module: 'const get = (id) => fetch(`https://acme.example/t/${id}`);',
      tool: 'execute: (input) => get(input.query),',
      source: 'async retrieve({ context }) { await get(context.thread.latestMessage); return []; },',
    });
    assert.deepEqual(marks(files, RULE), ['warning: id']);
    assert.match(findingsOf(files, RULE)[0].message, /source "acme.thread_search" and the tool "acme.search"/);
  });

  it('blames the template of the place that breaks, where one is inside another', () => {
    const body = 'const jql = `text ~ "${input.query}"`; return fetch(`https://acme.example/s?jql=${jql}`);';
    assert.deepEqual(marks(withTool('', body), RULE).sort(), ['warning: input.query', 'warning: jql']);
  });

  it('keeps its place while text before a remembered handler is edited', () => {
    let files = withTool('', 'return fetch(`https://acme.example/t/${input.query}`);');
    const workspace = new Workspace({
      read: (file) => filesAt(files).read(file),
      list: (folder) => filesAt(files).list(folder),
      realPath: (file) => file,
    });
    for (let edits = 0; edits < 3; edits++) {
      files = { ...files, [MODULE]: `// A note.\n${files[MODULE]}` };
      const { at } = workspace.check(ROOT, true).findings.find(({ rule }) => rule === RULE);
      assert.equal(files[MODULE].slice(at.start, at.end), 'input.query');
    }
  });

  it('stays quick on a pattern that backtracks, and on text that doubles at each branch', () => {
    const appends = Array.from({ length: 40 }, (_, index) => `if (input['k${index}']) text += input.query;`).join('\n');
    const body = `let text = ''; ${appends}
      if (!/^((.*)*)*(.*)*\\0$/.test(input.query)) return { text };
      return fetch('https://acme.example/t/' + input.query);`;
    const start = process.cpuUsage();
    assert.equal(check(withTool('', body)).loads, 'yes');
    assert.ok(process.cpuUsage(start).user < 5e6);
  });
});

const PG = "import pg from 'pg'; const pool = new pg.Pool(); pool.on('error', () => {});";
const MYSQL = "import mysql from 'mysql2/promise'; const pool = mysql.createPool({});";
const SQLITE =
  "import { DatabaseSync } from 'node:sqlite'; const open = () => new DatabaseSync('a.db', { readOnly: true });";
const EXEC_SYNC = "import { execSync } from 'node:child_process';";
const EXEC_FILE = "import { execFileSync } from 'node:child_process';";
const PROMISIFIED =
  "import { exec } from 'node:child_process';\nimport { promisify } from 'node:util';\nconst sh = promisify(exec);";

/** The module's top level, a tool's body, and what the module holds after the fix. With nothing there, no fix is offered. */
const FIXES = [
  ['', 'return fetch(`https://a.example/t/${input.query}/x`);', '/t/${encodeURIComponent(input.query)}/x'],
  ['', "return fetch('https://a.example/t?q=' + encodeURI(input.query));", "q=' + encodeURIComponent(input.query))"],
  ['', 'return fetch(`https://a.example/t/note-${input.query}`);', 'note-${encodeURIComponent(input.query)}'],
  ['', 'return fetch(`https://a.example/v2${input.query}`);'],
  [
    '',
    "const query = `q=${input.query}&n=1`; return fetch('https://a.example/t?' + query);",
    'q=${encodeURIComponent(input.query)}&n=1',
  ],
  ['', 'return new RegExp(input.query).test("a");', "input.query.replace(/[.*+?^${}()|[\\]\\\\]/g, '\\\\$&'))"],
  ['', "return new RegExp(input.query.split(' ').join('|')).test('a');"],
  [
    '',
    'return fetch(`https://a.example/s?${new URLSearchParams({ jql: `text ~ "${input.query}"` })}`);',
    `input.query.replace(/["\\\\]/g, '\\\\$&')`,
  ],
  [
    '',
    "return fetch(`https://a.example/s?${new URLSearchParams({ $filter: `a eq '${input.query}'` })}`);",
    `input.query.replaceAll("'", "''")`,
  ],
  [
    PG,
    "return pool.query(`select * from t where a ilike '%${input.query}%'`);",
    "query('select * from t where a ilike $1', [`%${input.query}%`])",
  ],
  [
    PG,
    "const sql = `select * from t where b = $1 and a = '${input.query}'`; return pool.query(sql, [7]);",
    "a = $2'; return pool.query(sql, [7, input.query])",
  ],
  [
    MYSQL,
    "return pool.query('select * from t where a = ' + input.query + ' limit ?', [5]);",
    "a = ? limit ?', [input.query, 5])",
  ],
  [SQLITE, "return open().prepare(`select * from t where a = '${input.query}'`).all();", "a = ?').all(input.query)"],
  [PG, 'return pool.query(`select * from t order by ${input.query}`);'],
  [PG, "return pool.query(`select now() - interval '${input.query} days'`);"],
  [
    EXEC_SYNC,
    'return execSync(`grep -ril "${input.query}" /srv`, { timeout: 9 });',
    EXEC_FILE,
    "execFileSync('grep', ['-ril', '--', input.query, '/srv'], { timeout: 9 })",
  ],
  [
    EXEC_SYNC,
    'return execSync(`git log --grep=${JSON.stringify(input.query)}`);',
    "execFileSync('git', ['log', `--grep=${input.query}`])",
  ],
  [EXEC_SYNC, 'return execSync(`rg ${input.query} -l /srv`);', "['-e', input.query, '-l', '/srv']"],
  [
    PROMISIFIED,
    "const line = 'cat ' + input.query; return sh(line);",
    'import { execFile } from',
    'promisify(execFile)',
    "line = ['--', input.query]; return sh('cat', line)",
  ],
  [
    PROMISIFIED,
    "await sh('ls | wc -l'); return sh(`cat ${input.query}`);",
    'import { exec, execFile }',
    'const runFile = promisify(execFile);',
    "runFile('cat'",
  ],
  [EXEC_SYNC, 'return execSync(`grep "${input.query}" /srv | head`);'],
  [EXEC_SYNC, 'return execSync(`grep "${input.query}" /srv/*.md`);'],
  [EXEC_FILE, "return execFileSync('git', ['show', input.query]);", "['show', '--end-of-options', input.query]"],
  [EXEC_FILE, "return execFileSync('unheard-of', [input.query]);"],
];

describe(`the fixes of ${RULE}`, () => {
  for (const [module, body, ...expected] of FIXES) {
    it(body, () => {
      const files = withTool(module, body);
      const [finding] = findingsOf(files, RULE);
      const offered = finding.fixes().filter(({ title }) => !title.startsWith('Ignore'));
      assert.equal(offered.length, Math.min(1, expected.length));
      if (offered.length === 0) return;
      const after = fixed(files, RULE);
      for (const text of expected) assert.ok(after[MODULE].includes(text), after[MODULE]);
      const rulesOf = (each) => check(each).findings.map(({ rule }) => rule);
      assert.deepEqual(
        rulesOf(after),
        rulesOf(files).filter((rule) => rule !== RULE),
      );
    });
  }

  it('leave a command that finds the awkward text, and runs none of it', async () => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'notes-'));
    const message = '-v "what\'s $(echo up)';
    fs.writeFileSync(path.join(folder, 'note.txt'), message);
    const body = `return String(execSync(\`grep -rlF "\${input.query}" "\${input.folder}"\`));`;
    fs.writeFileSync(path.join(folder, 'acme.mjs'), fixed(withTool(EXEC_SYNC, body), RULE)[MODULE]);
    const { default: connector } = await import(path.join(folder, 'acme.mjs'));
    const found = await connector.tools[0].execute({ query: message, folder });
    fs.rmSync(folder, { recursive: true });
    assert.equal(found.trim(), path.join(folder, 'note.txt'));
  });
});

describe('secret-leak', () => {
  const leaks = (parts) =>
    findingsOf(pluginWith(parts), 'secret-leak').map((each) => [each.severity, textOf(each.at), each.message]);

  it('names the variable and the way out, on the text that holds it', () => {
    const [[severity, text, message]] = leaks({
      tool: 'execute: () => ({ rows: [], debug: { link: `https://a.example/?k=${readKey()}` } }),',
    });
    assert.deepEqual([severity, text], ['error', 'link: `https://a.example/?k=${readKey()}`']);
    assert.match(message, /^ACME_KEY is in the result of the tool "acme.search"\. Murph hands that to the model/);
  });

  it('only warns of the log', () => {
    assert.deepEqual(marks(pluginWith({ module: 'console.log(process.env.ACME_KEY);' }), 'secret-leak'), [
      'warning: console.log(process.env.ACME_KEY)',
    ]);
  });

  it('lets a context source throw anything, since Murph drops it', () => {
    assert.deepEqual(leaks({ source: 'retrieve() { throw new Error(`Bad key ${readKey()}`); },' }), []);
  });

  it("goes by the author's word on what is a secret", () => {
    const tool = 'execute: () => ({ seed: process.env.ACME_SEED }),';
    const files = { '.murph-kit.json': '{ "variables": { "ACME_SEED": "secret" } }' };
    assert.deepEqual([leaks({ tool }).length, leaks({ tool, files }).length], [0, 1]);
  });
});
