import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { RunRecord } from '../../protocol/run';
import type { Ending } from '../ending';
import { inheritedFrom } from '../environment';
import type { Event, Replay, ReplayJob } from '../job';
import type { Lineup } from '../lineup';
import { type Host, inScratch, passable, prepare } from '../prepare';
import type { Recorder } from '../record';
import type { HostOptions } from '../run';
import { findNode } from '../runtime';
import { supervise } from '../supervise';
import { mapStrings } from './bodies';
import type { RecordedRequest, Recording } from './format';
import { localized, outcomeOf, requestOf } from './outcome';
import { withThrowawayKeys } from './stand-ins';

/** Real time. A replay waits for nothing, so only code that never pauses gets near it. */
const TIMEOUT_MS = 20_000;
/** A process starts in the time of about 20 replays, and is given its batch whole. */
const BATCH = { least: 20, most: 100 };
const MAX_PROCESSES = 4;

export interface Trial extends Pick<Replay, 'drill' | 'isApproximate'> {
  readonly lineup: Lineup;
  readonly recording: Recording;
}

export interface Replayed {
  readonly record: RunRecord;
  readonly outcome: unknown;
  /** Each request that was made, with the index of the exchange that answered it. */
  readonly served: readonly { readonly request: RecordedRequest; readonly index?: number }[];
  /** No call was still waiting when the replay gave up on it. */
  readonly isSettled: boolean;
  readonly ms: number;
}

/** Replays the trials in a few processes side by side. When it is cancelled, those that did not end are left out. */
export async function replay<Each extends Trial>(
  trials: readonly Each[],
  options: HostOptions,
  onReplayed: (trial: Each, replayed: Replayed) => void,
): Promise<void> {
  const runtime = await findNode(options.node, options.environment);
  const script = fs.realpathSync(options.script);
  // Without the proxy variables, since no request leaves.
  const inherited = Object.fromEntries(
    Object.entries(inheritedFrom(options.environment)).filter(([name]) => !/proxy/i.test(name)),
  );
  // A debugger follows one process at a time.
  const most = options.attach ? 1 : MAX_PROCESSES;
  const processes = Math.min(os.availableParallelism(), most, Math.ceil(trials.length / BATCH.least));
  const size = Math.min(BATCH.most, Math.ceil(trials.length / processes));
  const pending = [...trials];

  /** Says how many it got through. A test that ends or spoils the process leaves the rest for another. */
  async function replayBatch(batch: readonly Each[], scratch: string): Promise<number> {
    const prepared = batch.map((trial, index) =>
      prepareReplay(trial, { script, runtime, inherited, scratch: path.join(scratch, String(index)) }),
    );
    let finished = 0;
    let startedAt: number | undefined;
    function finish(ending: Ending, isSettled: boolean): void {
      const [trial, { job, recorder }] = [batch[finished]!, prepared[finished]!];
      const ms = Date.now() - (startedAt ?? Date.now());
      const record = recorder.record(ending);
      [finished, startedAt] = [finished + 1, undefined];
      const outcome = outcomeOf(record, trial.lineup, job.scratch);
      onReplayed(trial, { record, outcome, served: recorder.all('served'), isSettled, ms });
    }
    function onEvent(event: Event): void {
      if (event.kind === 'begun') startedAt = Date.now();
      else if (event.kind === 'replayed') finish({ kind: 'done' }, event.isSettled);
      else if (startedAt !== undefined) prepared[finished]!.recorder.add(event);
    }
    const job = { scratch, jobs: prepared.map((each) => each.job) };
    const environment = { ...inherited, HOME: scratch };
    const { signal, attach } = options;
    const ending = await supervise({
      node: runtime.path,
      script,
      job,
      environment,
      timeoutMs: TIMEOUT_MS,
      signal,
      attach,
      onEvent,
    });
    // A process that dies before its first replay is blamed on that, so that the others still get their turn.
    if (ending.kind !== 'cancelled' && (startedAt !== undefined || finished === 0)) finish(ending, true);
    return finished;
  }

  async function work(): Promise<void> {
    for (let batch = pending.splice(0, size); batch.length > 0 && !options.signal?.aborted;) {
      const finished = await inScratch((scratch) => replayBatch(batch, scratch));
      batch = finished < batch.length ? batch.slice(finished) : pending.splice(0, size);
    }
  }
  await Promise.all(Array.from({ length: processes }, work));
}

function prepareReplay(
  { lineup, recording, drill, isApproximate }: Trial,
  host: Host,
): { job: ReplayJob; recorder: Recorder } {
  const { run, variables, clock, timeZone, seed, exchanges } = recording;
  fs.mkdirSync(host.scratch);
  const values = passable(mapStrings(variables, (text) => withThrowawayKeys(localized(text, lineup))));
  const { job, environment, recorder } = prepare(lineup, { ...requestOf(run), timeoutMs: TIMEOUT_MS }, values, host);
  return { job: { ...job, environment, replay: { clock, timeZone, seed, exchanges, drill, isApproximate } }, recorder };
}
