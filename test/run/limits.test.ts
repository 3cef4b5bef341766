import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { bundle } from '../cli/harness';
import { eventually } from '../editor/harness/eventually';
import { writeFiles } from '../editor/harness/files';
import { pluginOf } from '../support/plugin';
import { connectorOf, isAlive, toolOf, useRunner } from './harness';

describe('a run that goes wrong', () => {
  const { scratch, server, runTool } = useRunner();
  const errorsOf = (record) =>
    record.problems
      .filter(({ severity }) => severity === 'error')
      .map(({ message }) => message)
      .join();
  /** Starts a program that never ends, and tells the server both process ids and the scratch folder. */
  const ANNOUNCE = `const idle = cp.spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' });
    await fetch(base + '/?' + new URLSearchParams({ pids: [process.pid, idle.pid], cwd: process.cwd() }));`;
  async function leavesNothing() {
    const told = new URLSearchParams(server.lines()[0].split('?')[1]);
    await eventually(() => {
      assert.deepEqual(told.get('pids')!.split(',').map(Number).filter(isAlive), []);
      assert.equal(fs.existsSync(told.get('cwd')!), false);
    });
  }

  const CASES: Record<string, [string, RegExp]> = {
    'process.exit': ['process.exit(0);', /called process\.exit\(0\)/],
    'a crash': [`process.kill(process.pid, 'SIGKILL');`, /crashed/],
    'an uncaught error': [
      `setTimeout(() => { throw new Error('late'); }); await new Promise(() => {});`,
      /crash Murph\.\nError: late/,
    ],
    'an unhandled rejection': [`Promise.reject(new Error('lost')); return 1;`, /no handler.*\nError: lost/],
    'a flood of output': [`for (;;) console.log('x'.repeat(999));`, /output passed/],
    'a flood of requests': [`for (;;) await fetch(base);`, /1,000 requests/],
  };
  for (const [name, [body, message]] of Object.entries(CASES)) {
    it(`ends on ${name}, and leaves nothing behind`, async () => {
      const record = await runTool(ANNOUNCE + body, { allowWrites: true });
      assert.equal(record.status, 'failed');
      assert.match(errorsOf(record), message);
      assert.ok(record.console.reduce((length, { text }) => length + text.length, 0) < 60_000);
      await leavesNothing();
    });
  }

  it('ends an endless loop, and keeps what it printed first', async () => {
    const record = await runTool(`console.log('before'); for (;;);`, { timeoutMs: 4000 });
    assert.match(errorsOf(record), /timed out after 4,000 ms.*endless loop/);
    assert.deepEqual(record.console, [{ stream: 'stdout', text: 'before\n' }]);
  });

  it('ends a tool that never settles', async () => {
    const record = await runTool('await new Promise(() => {});', { timeoutMs: 500 });
    assert.deepEqual([record.status, /timed out/.test(errorsOf(record))], ['failed', true]);
  });

  it('passes with a timer left running, and says so', async () => {
    const record = await runTool(`${ANNOUNCE} setInterval(() => {}, 50); return 1;`, { allowWrites: true });
    assert.equal(record.status, 'passed');
    assert.ok(record.problems.some(({ message }) => /still open/.test(message)));
    await leavesNothing();
  });

  it('can be cancelled in the middle of a loop', async () => {
    const controller = new AbortController();
    const onProgress = ({ requests }) => requests[0]?.status && controller.abort();
    const record = await runTool(
      `${ANNOUNCE} for (;;);`,
      { allowWrites: true },
      { signal: controller.signal, onProgress },
    );
    assert.equal(record.status, 'cancelled');
    await leavesNothing();
  });

  for (const signal of ['SIGINT', 'SIGKILL'] as const) {
    it(`leaves nothing behind when the command line gets ${signal}`, async () => {
      writeFiles(scratch(), pluginOf(connectorOf({ tools: [toolOf(`${ANNOUNCE} for (;;);`)] })));
      const env = { PATH: process.env.PATH, ACME_URL: server.url, MURPH_HOME: scratch('home') };
      const cli = spawn(process.execPath, [bundle('cli'), 'run', scratch(), 'acme.search', '--allow-writes'], { env });
      await eventually(() => assert.equal(server.arrivals.length, 1)).finally(() => cli.kill(signal));
      await leavesNothing();
    });
  }

  it('shows only the start of a result that is huge or deep', async () => {
    const { calls } = await runTool(`return Array(400_000).fill('word');`);
    assert.deepEqual([calls[0].length, String(calls[0].result).length], [2_800_001, 4001]);
    const deep = await runTool(`let value = 1; for (let i = 0; i < 500; i++) value = [value]; return value;`);
    assert.match(deep.calls[0].result as string, /^\[{500}1/);
  });
});
