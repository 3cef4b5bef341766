// What a live run and a replay both do to their process.
import { spawn } from 'node:child_process';
import { StringDecoder } from 'node:string_decoder';
import { Worker } from 'node:worker_threads';
import { describeThrown, report, stackHere } from './events';
import { Exchange } from './exchange';
import { wrap } from './guard/wrap';

export const HEARTBEAT_MS = 200;

/** Runs beside the main thread, so that even an endless loop ends when the editor or the terminal is killed. */
function startWatchdog(scratch: string, isDebugged: boolean): void {
  const code = `
setInterval(() => {
  try {
    process.kill(${process.ppid}, 0);
  } catch {
    require('node:fs').rmSync(${JSON.stringify(scratch)}, { recursive: true, force: true });
    process.kill(${process.platform === 'win32' ? process.pid : -process.pid}, 'SIGKILL');
  }
}, ${HEARTBEAT_MS});`;
  // A debugger would list a thread among the author's sessions.
  const watchdog = isDebugged
    ? spawn(process.execPath, ['-e', code], { stdio: 'ignore', windowsHide: true })
    : new Worker(code, { eval: true });
  watchdog.unref();
}

export function prepareProcess(scratch: string, isDebugged: boolean): void {
  startWatchdog(scratch, isDebugged);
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
}

/** Reports each error that would end Murph's process. Node turns a rejection that nothing handles into one too. */
export function onCrash(listener: () => void): void {
  process.on('uncaughtException', (error, origin) => {
    const what = origin === 'unhandledRejection' ? 'A promise was rejected with no handler' : 'An error was not caught';
    const thrown = describeThrown(error);
    report({ kind: 'remark', severity: 'error', message: `${what}, which would crash Murph.`, thrown });
    listener();
  });
}

/** The parent ends this process, and all that it started, on hearing this. */
export function reportDone(): void {
  Exchange.closeAll();
  report({ kind: 'done' });
}
