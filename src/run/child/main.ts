import fs from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { Worker } from 'node:worker_threads';
import type { Job } from '../job';
import { describeThrown, report, stackHere } from './events';
import { Exchange } from './exchange';
import { installGuard } from './guard';
import { wrap } from './guard/wrap';
import { perform } from './perform';
import { masker } from './secrets';
import { watchUnsetVariables } from './unset-variables';

const HEARTBEAT_MS = 200;
/** How long work that no handler awaited gets to show itself, such as a request that is fired and forgotten. */
const LINGER_MS = 1000;

/** In a thread of its own, so that even an endless loop ends when the editor or the terminal is killed. */
const WATCHDOG = `
const { parent, scratch } = require('node:worker_threads').workerData;
setInterval(() => {
  try {
    process.kill(parent, 0);
  } catch {
    require('node:fs').rmSync(scratch, { recursive: true, force: true });
    process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL');
  }
}, ${HEARTBEAT_MS});`;

const job = JSON.parse(fs.readFileSync(0, 'utf8')) as Job;
new Worker(WATCHDOG, { eval: true, workerData: { parent: process.ppid, scratch: job.scratch } }).unref();
// Murph's process never runs out of things to wait for, so neither does this one.
const heartbeat = setInterval(() => report({ kind: 'alive' }), HEARTBEAT_MS);
Error.stackTraceLimit = 40;
delete process.env.ELECTRON_RUN_AS_NODE;

for (const stream of ['stdout', 'stderr'] as const) {
  const decoder = new StringDecoder();
  wrap(process[stream], 'write', (args) => {
    const [chunk, callback] = [args[0] as string | Buffer, args.at(-1)];
    report({ kind: 'output', stream, text: typeof chunk === 'string' ? chunk : decoder.write(chunk) });
    if (typeof callback === 'function') process.nextTick(callback);
    return true;
  });
}

wrap(process, 'exit', ([code], proceed) => {
  const message = `The connector called process.exit(${code ?? ''}), which would shut Murph down.`;
  report({ kind: 'remark', severity: 'error', message, thrown: { message: '', stack: stackHere(), isStop: false } });
  reportDone();
  return proceed();
});

// Node turns a rejection that nothing handles into this too.
process.on('uncaughtException', (error, origin) => {
  const what = origin === 'unhandledRejection' ? 'A promise was rejected with no handler' : 'An error was not caught';
  const thrown = describeThrown(error);
  report({ kind: 'remark', severity: 'error', message: `${what}, which would crash Murph.`, thrown });
  finish();
});

/** The parent ends this process, and all that it started, on hearing this. */
function reportDone(): void {
  Exchange.closeAll();
  report({ kind: 'done' });
}

function finish(): void {
  clearInterval(heartbeat);
  process.once('beforeExit', reportDone);
  setTimeout(() => {
    const message = 'Timers or connections were still open at the end. What they would do later was not seen.';
    report({ kind: 'remark', severity: 'info', message });
    reportDone();
  }, LINGER_MS).unref();
}

for (const secret of job.secrets) masker.add(secret);
installGuard(job);
watchUnsetVariables();
perform(job)
  .catch((error: unknown) => {
    const message = 'Murph could not use this connector.';
    report({ kind: 'remark', severity: 'error', message, thrown: describeThrown(error) });
  })
  .finally(finish);
