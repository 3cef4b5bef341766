import type { SessionMode } from '../../murph/connector';
import { MAX_TIMEOUT_MS, type RunRequest } from '../../protocol/run';
import { handlerLabel, REAL_DATA_NOTE } from '../../protocol/wording';
import type { Capture, HostOptions } from '../../run';
import { listOf } from '../../text/words';
import { EXIT, type ExitCode, Unable } from '../failure';
import { runText } from '../formats/run';
import { interruptible } from '../interrupt';
import { findGroup, findTarget, shownPath } from '../targets';
import { note } from '../terminal';

interface Options {
  readonly input?: string;
  readonly thread?: string;
  readonly ask?: string;
  readonly focus?: string;
  readonly raw?: boolean;
  readonly mode: SessionMode;
  readonly disabled?: boolean;
  readonly timeout: string;
  readonly allow?: readonly string[];
  readonly allowWrites?: boolean;
  readonly env?: readonly string[];
  readonly record?: string;
  readonly node?: string;
  readonly format: 'pretty' | 'json';
}

export async function run(path: string, name: string | undefined, options: Options): Promise<ExitCode> {
  const running = await import('../../run');
  const { roots, folder, home } =
    options.ask === undefined ? { roots: [findTarget(path)], folder: path } : findGroup(path);
  const lineup = running.together(roots, folder, home);
  if ((name === undefined) === (options.ask === undefined)) {
    const names = lineup.named ? running.runnablesOf(lineup.named).handlers.map(handlerLabel) : [];
    const hint = names.length > 0 ? ` The plugin has ${listOf(names, 'and')}.` : '';
    throw new Unable(`give either the name of a tool or context source, or --ask with a message.${hint}`);
  }
  const request = requestOf(name, options);
  const barred = options.env?.find((each) => !running.isPassable(each));
  if (barred !== undefined)
    throw new Unable(
      `--env takes the name of a variable, and not one that the run sets itself: ${barred.split('=')[0]}.`,
    );
  const values = Object.fromEntries([
    ...lineup.reports.flatMap(({ plugin }) => Object.entries(running.valuesFrom(process.env, plugin))),
    ...(options.env ?? []).map((each) => [each, process.env[each]]),
  ]);

  const { record: testName, node } = options;
  const badName = testName !== undefined && running.nameFault(testName);
  if (badName) throw new Unable(`--record takes a name, not a path. ${badName}`);
  if (testName !== undefined && lineup.reports.length > 1)
    throw new Unable('--record takes one plugin, since a test belongs to one.');

  return interruptible(async (signal) => {
    const host = { script: running.RUNNER_SCRIPT, environment: process.env, node, signal };
    let capture: Capture | undefined;
    const onCapture = testName === undefined ? undefined : (made: Capture) => void (capture = made);
    const record = await running.run(lineup, request, { ...host, values, onCapture }).catch((error: unknown) => {
      throw error instanceof running.CannotRun ? new Unable(error.message) : error;
    });
    const isInvalid = record.status === 'invalid';
    if (options.format === 'json') process.stdout.write(`${JSON.stringify(record, null, 2)}\n`);
    else if (!isInvalid) process.stdout.write(runText(record, options.raw));
    if (isInvalid) note(record.problems[0]!.message);
    const isUnable = isInvalid || (capture && !(await save(capture, testName!, host)) && record.ok);
    return isUnable ? EXIT.unable : record.ok ? EXIT.fine : EXIT.faults;
  });
}

/** Says whether the run became a test. */
async function save(capture: Capture, name: string, host: HostOptions): Promise<boolean> {
  const { CannotRun, saveRecording } = await import('../../run');
  try {
    const { path, isReplaced, exchanges, warnings } = await saveRecording(capture, name, host);
    note(`${isReplaced ? 'replaced' : 'saved'} ${shownPath(path)}.${exchanges > 0 ? ` ${REAL_DATA_NOTE}` : ''}`);
    warnings.forEach(note);
    return true;
  } catch (error) {
    if (!(error instanceof CannotRun)) throw error;
    note(`no test was saved. ${error.message}`);
    return false;
  }
}

function requestOf(name: string | undefined, options: Options): RunRequest {
  const { input, thread, ask, focus, mode, disabled, timeout, allow, allowWrites } = options;
  if (ask !== undefined && (input ?? thread) !== undefined)
    throw new Unable('--ask makes the input and the thread from its message, so it takes no --input or --thread.');
  if (ask === undefined && (focus !== undefined || options.raw)) throw new Unable('--focus and --raw go with --ask.');
  const timeoutMs = Number(timeout);
  if (!(timeoutMs >= 1 && timeoutMs <= MAX_TIMEOUT_MS))
    throw new Unable(`--timeout takes milliseconds, from 1 to ${MAX_TIMEOUT_MS}.`);
  return {
    target: name === undefined ? { kind: 'ask' } : { kind: 'named', name },
    input: input === undefined ? undefined : parseInput(input),
    message: ask ?? thread,
    focus,
    mode,
    disabled,
    timeoutMs,
    allow,
    allowWrites,
  };
}

function parseInput(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Unable(`--input is not valid JSON. Write it as in: --input '{"query": "refund"}'`);
  }
}
