import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { WebSocket } from 'undici';
import { MODULE } from '../support/plugin';
import { connectorOf, sourceOf, useRunner, withSkill } from './harness';

/** The least of a debugger: it holds each `debugger` statement until `onPause` is done. */
function debuggerThat(onPause: (url: string) => unknown) {
  return async (url: string) => {
    const socket = new WebSocket(url);
    let id = 0;
    const send = (method: string) => socket.send(JSON.stringify({ id: ++id, method }));
    socket.addEventListener('message', async ({ data }) => {
      if (JSON.parse(data).method !== 'Debugger.paused') return;
      await onPause(url);
      send('Debugger.resume');
    });
    await once(socket, 'open');
    send('Debugger.enable');
    send('Runtime.runIfWaitingForDebugger');
  };
}

describe('a run under a debugger', () => {
  const { server, runFiles, runTool } = useRunner();
  const pausing = (ms: number) => ({ attach: debuggerThat(() => setTimeout(ms)) });

  it("counts a pause against neither the run's limit nor a source's 3 s", async () => {
    const source = sourceOf(`await fetch(base); debugger; await fetch(base);
      return [{ id: '1', source: 'acme', type: 'issue', title: 'Late', text: 'But whole.' }];`);
    const request = { target: { kind: 'ask' }, message: 'Why?', timeoutMs: 3000 } as const;
    const { calls, ms } = await runFiles(withSkill(connectorOf({ sources: [source] })), request, pausing(3300));
    assert.deepEqual([calls[0].flags, calls[0].isGivenUp, Object(calls[0].result)[0].title], [[], undefined, 'Late']);
    assert.ok(calls[0].ms! < 3000 && ms < 3000, `${calls[0].ms} and ${ms} ms`);
  });

  it("counts it against none of the connector's own deadlines", async () => {
    server.answer = (_request, response) => setTimeout(1400).then(() => response.end('ok'));
    const body = `const [start, signal] = [Date.now(), AbortSignal.timeout(1000)];
      const slow = http.get(base, { timeout: 1000 });
      const outcome = new Promise((resolve) => slow.on('timeout', () => resolve('timeout')).on('response', (reply) => resolve(reply.resume().statusCode)));
      await new Promise((resolve) => slow.on('finish', resolve));
      debugger;
      return [await outcome, signal.aborted, Date.now() - start < 1000];`;
    const { calls } = await runTool(body, {}, pausing(1200));
    assert.deepEqual(calls[0].result, [200, false, true]);
  });

  it('still keeps those deadlines, and its own, while the code runs', async () => {
    server.answer = () => true;
    const body = `const signal = AbortSignal.timeout(200); debugger;
      console.log(await fetch(base, { signal }).catch(({ name }) => name));
      await new Promise(() => {});`;
    const record = await runTool(body, { timeoutMs: 2000 }, pausing(400));
    assert.deepEqual(record.console, [{ stream: 'stdout', text: 'TimeoutError\n' }]);
    assert.match(record.problems[0].message, /^The run timed out after 2,000 ms/);
  });

  it('goes on after the service has closed its idle connections', async () => {
    const sockets: net.Socket[] = [];
    server.answer = ({ socket }) => void sockets.push(socket);
    const attach = debuggerThat(() => Promise.all([...sockets.map((socket) => socket.destroy()), setTimeout(50)]));
    const body = `const get = () => new Promise((resolve, reject) => http.get(base, (reply) => reply.resume().on('end', resolve)).on('error', reject));
      const both = () => Promise.all([fetch(base).then((reply) => reply.text()), get()]);
      await both(); await new Promise((resolve) => setTimeout(resolve, 20)); debugger; await both(); return 'done';`;
    const { calls } = await runTool(body, {}, { attach });
    assert.deepEqual([calls[0].error, calls[0].result], [undefined, 'done']);
  });

  it('is behind the guard, and masks the console', async () => {
    const body = `console.log(process.env.ACME_KEY); debugger; await fetch(base + '/tickets/7', { method: 'DELETE' });`;
    const record = await runTool(body, {}, pausing(0));
    assert.deepEqual([record.status, server.lines()], ['stopped', []]);
    assert.deepEqual(record.console, [{ stream: 'stdout', text: '••••\n' }]);
  });

  it('listens on loopback, keeps its address to itself, and stops listening with the run', async () => {
    const stopping = new AbortController();
    let [address, listing] = [new URL('ws://unset'), 0];
    const attach = debuggerThat(async (url) => {
      address = new URL(url);
      listing = (await fetch(`http://${address.host}/json/list`)).status;
      stopping.abort();
    });
    const record = await runTool('debugger; return fetch(base);', {}, { attach, signal: stopping.signal });
    assert.deepEqual([address.hostname, listing, record.status, server.lines()], ['127.0.0.1', 404, 'cancelled', []]);
    await assert.rejects(once(net.connect(Number(address.port), address.hostname), 'connect'), /ECONNREFUSED/);
  });

  it('runs nothing if no debugger can be attached', async () => {
    const files = { [MODULE]: connectorOf({ top: 'await fetch(base);' }) };
    await assert.rejects(runFiles(files, {}, { attach: () => Promise.reject(new Error('None here.')) }), /None here/);
    assert.deepEqual(server.lines(), []);
  });
});
