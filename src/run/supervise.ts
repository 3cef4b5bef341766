import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { type Ending, LIMITS } from './ending';
import { type Batch, type Event, EVENTS_FD, INSPECTOR_OPTIONS, type Job } from './job';

/** With no heartbeat for this long, the child is computing, not waiting. */
const BUSY_AFTER_MS = 700;
/** A program that left the process group may hold the pipes open for ever. */
const DRAIN_MS = 500;
/** What Node prints about its inspector. The address in it is all that a local program needs to take the run over. */
const INSPECTOR_NOTICES = /^(Debugger (listening|attached|ending)|For help, see: |Waiting for the debugger).*\r?\n/gm;

/** Attaches a debugger to the inspector at a WebSocket address. The run waits for that, and ends if it fails. */
export type Attach = (url: string) => Promise<void>;

export interface Launch {
  readonly node: string;
  readonly script: string;
  readonly job: Job | Batch;
  readonly environment: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  readonly attach?: Attach;
  onEvent(event: Event): void;
}

/** Runs the child to its end or to a limit. When this settles, it and what it started are gone. */
export function supervise(launch: Launch): Promise<Ending> {
  const { node, script, job, environment, timeoutMs, signal, attach, onEvent } = launch;
  if (signal?.aborted) return Promise.resolve({ kind: 'cancelled' });
  const args = attach ? [...INSPECTOR_OPTIONS, script] : [script];
  const child = spawn(node, [`--max-old-space-size=${LIMITS.heapMegabytes}`, ...args], {
    // Murph does not run in the plugin's folder either, so a path relative to it must not work here.
    cwd: job.scratch,
    // The editor's own runtime is Electron, which this turns into Node.
    env: { ...environment, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    windowsHide: true,
  });

  let ending: Ending | undefined;
  let heardAt = Date.now();
  let isOutOfMemory = false;
  let unattached: Error | undefined;
  const used = { output: 0, requests: 0, bytes: 0 };
  function end(reason: Ending): void {
    if (!ending) killTree(child);
    ending ??= reason;
  }
  function receive(event: Event): void {
    if (ending?.kind === 'output' || ending?.kind === 'requests') return;
    if (event.kind === 'alive') return void (heardAt = Date.now());
    if (event.kind === 'done') return end({ kind: 'done' });
    if (event.kind === 'ran' && event.ms > timeoutMs) end({ kind: 'timeout', isBusy: false });
    // Each replay of a batch has the limits to itself.
    if (event.kind === 'begun') {
      timer?.refresh();
      Object.assign(used, { output: 0, requests: 0, bytes: 0 });
    }
    onEvent(event);
    if (event.kind === 'output' && (used.output += event.text.length) > LIMITS.outputCharacters)
      end({ kind: 'output' });
    if (/^(request|stopped)$/.test(event.kind) && ++used.requests >= LIMITS.requests) end({ kind: 'requests' });
  }

  const reports = child.stdio[EVENTS_FD] as Readable;
  reports.on('data', (chunk: Buffer) => (used.bytes += chunk.length) > LIMITS.reportBytes && end({ kind: 'output' }));
  createInterface({ input: reports })
    .on('error', () => undefined)
    .on('line', (line) => {
      const event = parse(line);
      if (event) receive(event);
    });
  // Only Node itself and the programs that the connector starts write here.
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (written: string) => {
      const text = attach ? written.replace(INSPECTOR_NOTICES, '') : written;
      isOutOfMemory ||= /<--- Last few GCs|heap out of memory|Fatal JavaScript invalid size/.test(text);
      if (text && !isOutOfMemory) receive({ kind: 'output', stream, text });
    });
  }
  if (attach) {
    // Node's first line, since nothing else runs until the debugger is there.
    child.stderr.once('data', (notice: string) => {
      const url = /^Debugger listening on (ws:\S+)/.exec(notice)?.[1];
      const attached = url ? attach(url) : Promise.reject(new Error(`This Node cannot be debugged: ${notice.trim()}`));
      attached.catch((error: Error) => {
        if (!ending) unattached = error;
        cancel();
      });
    });
  }
  // A child that dies before reading its job is reported by how it died.
  child.stdin.on('error', () => undefined).end(JSON.stringify(job));

  const timeOut = (): void => end({ kind: 'timeout', isBusy: Date.now() - heardAt > BUSY_AFTER_MS });
  // Under a debugger, only the time that the child says it ran counts.
  const timer = attach ? undefined : setTimeout(timeOut, timeoutMs);
  const cancel = (): void => end({ kind: 'cancelled' });
  signal?.addEventListener('abort', cancel);
  return new Promise<Ending>((resolve) => {
    child.on('error', (error) => resolve({ kind: 'crash', how: error.message }));
    child.on('exit', () => {
      if (!ending) killTree(child);
      setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), DRAIN_MS).unref();
    });
    child.on('close', (code, killedBy) =>
      resolve(ending ?? (isOutOfMemory ? { kind: 'memory' } : { kind: 'crash', how: killedBy ?? `exit code ${code}` })),
    );
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
    if (unattached) throw unattached;
  });
}

/** The last line of a killed child may be cut short. */
function parse(line: string): Event | undefined {
  try {
    return (JSON.parse(line) as Event | null) ?? undefined;
  } catch {
    return undefined;
  }
}

function killTree(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    // Only taskkill reaches what the child started, but the end of the run must not depend on it.
    return void child.kill();
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // All of them have ended already.
  }
}
