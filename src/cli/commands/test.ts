import { fromNative } from '../../files/native-path';
import { isInside } from '../../files/paths';
import { RECORDING_EXTENSION, TESTS_FOLDER } from '../../protocol/test';
import { EXIT, type ExitCode, Unable } from '../failure';
import { TEST_FORMATS } from '../formats/test';
import { interruptible } from '../interrupt';
import { Progress } from '../progress';
import { findTargets, rootsAt } from '../targets';

interface Options {
  readonly update?: boolean;
  readonly drills?: boolean;
  readonly node?: string;
  readonly format: keyof typeof TEST_FORMATS;
}

export async function test(given: readonly string[], { format, ...choices }: Options): Promise<ExitCode> {
  const running = await import('../../run');
  const paths = given.length > 0 ? given : ['.'];
  const all = findTargets(paths).flatMap(running.listRecordings);
  // A path in a tests folder picks the recordings there. Any other picks all those of its plugins.
  const picks = paths.map((argument) => ({ path: fromNative(argument), roots: rootsAt(argument) }));
  const tests = all.filter(({ root, path: own }) =>
    picks.some(({ path, roots }) =>
      isInside(`${root}/${TESTS_FOLDER}`, path) ? isInside(path, own) : roots.includes(root),
    ),
  );
  if (tests.length === 0)
    throw new Unable(
      `found no test. Make one with run --record NAME, which writes ${TESTS_FOLDER}/NAME${RECORDING_EXTENSION}.`,
    );

  const progress = new Progress();
  let count = 0;
  const onResult = (): void => progress.show(`Replayed ${++count}`);
  const results = await interruptible(async (signal) => {
    const options = { ...choices, script: running.RUNNER_SCRIPT, environment: process.env, signal, onResult };
    const found = await running.replayTests(tests, options).catch((error: unknown) => {
      throw error instanceof running.CannotRun ? new Unable(error.message) : error;
    });
    if (signal.aborted) throw new Unable('interrupted.');
    return found;
  }).finally(() => progress.clear());
  process.stdout.write(TEST_FORMATS[format](results));
  return results.some(({ status }) => status === 'failed') ? EXIT.faults : EXIT.fine;
}
