import { checkSaved } from '../../check/saved';
import type { SavedTest, TestFailure, TestResult } from '../../protocol/test';
import { alone, contentsOf, type Lineup } from '../lineup';
import type { HostOptions } from '../run';
import { accepted, type Difference, differences, flagsOf, labelOf } from './compare';
import { failureStarts, judgeDrill } from './drills';
import { FAULTS } from './faults';
import { lineOf, readRecording, type RecordingFile, writeRecording } from './file';
import { type Replayed, replay, type Trial } from './replay';

export interface TestOptions extends HostOptions {
  /** Where only the result or a request's headers differ, rewrites the recording to agree. */
  readonly update?: boolean;
  /** Also replays each test that passes with its service failing. */
  readonly drills?: boolean;
  /** Gets each result as soon as it is known. */
  onResult?(result: TestResult): void;
}

interface Loaded extends Trial, RecordingFile {
  readonly test: SavedTest;
}

/** Replays saved tests, with no credentials and no network. The results are in their order, each followed by its drills. */
export async function replayTests(tests: readonly SavedTest[], options: TestOptions): Promise<TestResult[]> {
  const results = new Map(tests.map((test) => [test.path, [] as TestResult[]]));
  function add(result: TestResult): void {
    results.get(result.path)!.push(result);
    options.onResult?.(result);
  }

  const lineups = new Map([...new Set(tests.map(({ root }) => root))].map((root) => [root, alone(checkSaved(root))]));
  const loaded = tests.flatMap((test) => {
    const read = load(test, lineups.get(test.root)!);
    if (!('fault' in read)) return read;
    add({ ...test, status: 'failed', ms: 0, failures: [{ message: read.fault }], warnings: [], console: [] });
    return [];
  });
  const passing = new Map<Loaded, Replayed>();
  await replay(loaded, options, (trial, replayed) => {
    const result = judge(trial, replayed, options.update);
    if (result.status !== 'failed') passing.set(trial, replayed);
    add(result);
  });
  if (options.drills) await drill(passing, options, add);

  const order = [undefined, ...Object.keys(FAULTS)];
  return [...results.values()].flatMap((own) => own.sort((a, b) => order.indexOf(a.drill) - order.indexOf(b.drill)));
}

function load(test: SavedTest, lineup: Lineup): Loaded | { fault: string } {
  if (contentsOf(lineup).plugins.every(({ modules }) => modules.length === 0))
    return { fault: `The plugin has no connector to run. ${lineup.remarks[0]?.message ?? ''}`.trim() };
  const read = readRecording(test.path);
  return 'fault' in read ? read : { test, lineup, ...read };
}

function judge(trial: Loaded, replayed: Replayed, update = false): TestResult {
  const { test, recording } = trial;
  const found = differences(recording, replayed);
  const isUpdated = update && found.length > 0 && found.every(({ isUpdatable }) => isUpdatable);
  if (isUpdated) writeRecording(test.path, accepted(recording, replayed));
  return {
    ...test,
    status: isUpdated ? 'updated' : found.length > 0 ? 'failed' : 'passed',
    ms: replayed.ms,
    failures: found.map((difference) => failureOf(difference, trial)),
    warnings: flagsOf(replayed.record),
    console: replayed.record.console,
  };
}

/** Gives one result for each test and fault, from all the requests at which that fault was made to begin. */
async function drill(
  passing: ReadonlyMap<Loaded, Replayed>,
  options: HostOptions,
  add: (result: TestResult) => void,
): Promise<void> {
  const trials = [...passing].flatMap(([loaded, normal]) =>
    Object.entries(FAULTS).flatMap(([name, fault]) => {
      const starts = failureStarts(loaded.recording);
      const group = { name, loaded, normal, size: starts.length, done: new Map<number, Replayed>() };
      return starts.map((from) => ({
        lineup: loaded.lineup,
        recording: loaded.recording,
        drill: { fault, from },
        group,
      }));
    }),
  );
  await replay(trials, options, ({ drill: { from }, group: { name, loaded, normal, size, done } }, replayed) => {
    if (done.set(from, replayed).size < size) return;
    const verdicts = [...done]
      .sort(([a], [b]) => a - b)
      .map(([start, each]) => ({ start, each, ...judgeDrill(each, normal) }));
    const worst =
      verdicts.find(({ failures }) => failures.length > 0) ??
      verdicts.find(({ warnings }) => warnings.length > 0) ??
      verdicts[0]!;
    const when =
      worst.start > 0
        ? `\nThe service failed from ${labelOf(loaded.recording.exchanges[worst.start]!.request)} on.`
        : '';
    const location = ['exchanges', worst.start];
    add({
      ...loaded.test,
      drill: name,
      status: worst.failures.length > 0 ? 'failed' : 'passed',
      ms: verdicts.reduce((sum, { each }) => sum + each.ms, 0),
      failures: worst.failures.map((each) => failureOf({ ...each, message: each.message + when, location }, loaded)),
      warnings: worst.warnings.map((message) => message + when),
      console: worst.each.record.console,
    });
  });
}

function failureOf({ message, expected, actual, stack, location }: Difference, { file }: Loaded): TestFailure {
  return { message, expected, actual, stack, line: location && lineOf(file, location) };
}
