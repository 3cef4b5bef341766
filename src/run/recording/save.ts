import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { toNative } from '../../files/native-path';
import type { SavedTest } from '../../protocol/test';
import { CannotRun } from '../cannot-run';
import type { HostOptions } from '../run';
import { Masker } from '../secrets/masker';
import { mapStrings } from './bodies';
import { accepted, cannotReplay, differences } from './compare';
import { type Capture, draftOf } from './draft';
import { testNamed, writeRecording } from './file';
import type { Recording } from './format';
import { outcomeOf } from './outcome';
import { type Replayed, replay, type Trial } from './replay';
import { StandIns } from './stand-ins';

/** Most readable first. The first whose replay gives the run's own result is kept. */
const STYLES = [
  { isExact: false, keepsShape: false },
  { isExact: false, keepsShape: true },
  { isExact: true, keepsShape: false },
  { isExact: true, keepsShape: true },
];
/** A shorter secret, such as `test`, can be in the code's own text by chance. */
const MIN_DISTINCT_LENGTH = 12;

export interface Saved extends SavedTest {
  readonly isReplaced: boolean;
  readonly exchanges: number;
  readonly warnings: readonly string[];
}

/** Why a run cannot become a test, if that shows without trying. */
export function recordingObstacle({ lineup, record, recorder }: Capture): string | undefined {
  if (lineup.reports.length > 1) return 'A test belongs to one plugin, and several took part in this run.';
  const [foreign] = record.stopped.filter(({ allowances }) => allowances[0]!.scope !== 'request');
  if (foreign) return cannotReplay(foreign.summary);
  if (record.stopped.length > 0) return 'The write guard stopped the run.';
  const isBroken =
    record.problems.some(({ severity }) => severity === 'error') || record.calls.some(({ ms }) => ms === undefined);
  if (isBroken || record.status === 'cancelled') return 'The run did not come to an orderly end.';
  if (record.calls.length === 0) return 'Nothing was called.';
  const unread = recorder.all('exchange').find(({ exchange }) => !exchange.bodies);
  return (
    unread &&
    'A test holds up to 8 MB of bodies, packed with gzip, deflate, brotli or zstd if at all, and this run does not fit.'
  );
}

/**
 * Saves a run as a test. Only the replies are taken from the run itself. The requests and the result are those of a
 * replay that has only stand-ins, so they can hold no secret, in whatever form the connector has put it.
 */
export async function saveRecording(capture: Capture, name: string, options: HostOptions): Promise<Saved> {
  const obstacle = recordingObstacle(capture);
  if (obstacle) throw new CannotRun(obstacle);
  const { lineup, values } = capture;
  const { recording, isFaithful } = await rehearse(capture, options);
  const [unstable] = differences(recording, await replayOne({ lineup, recording }, options));
  if (unstable) throw new CannotRun(`The run does not replay the same way twice. ${unstable.message}`);

  const test = testNamed(lineup.root, name);
  const isReplaced = fs.existsSync(toNative(test.path));
  writeRecording(test.path, recording);
  const local = Object.keys(values).filter(
    (each) => path.isAbsolute(recording.variables[each]!) && fs.existsSync(values[each]!),
  );
  const warnings = [
    ...(isFaithful
      ? []
      : [
          'The result depends on a secret, or on something else that is not recorded, so the test expects a slightly different one. Look at "expected" in the file.',
        ]),
    ...local.map(
      (each) =>
        `${each} is a path outside the plugin. Files are not recorded, so the test passes only where that path holds the same ones.`,
    ),
  ];
  return { ...test, isReplaced, exchanges: recording.exchanges.length, warnings };
}

async function rehearse(
  capture: Capture,
  options: HostOptions,
): Promise<{ recording: Recording; isFaithful: boolean }> {
  const { lineup, record, recorder, scratch } = capture;
  const { secrets } = recorder.masker;
  const live = outcomeOf(record, lineup, scratch);
  // A secret that the code holds, or reads from a file, reaches a replay too.
  const leftovers = new Masker(
    secrets.filter(({ text, isCompound }) => !isCompound && text.length >= MIN_DISTINCT_LENGTH),
  );
  const usable: Recording[] = [];
  let firstFault: string | undefined;

  for (const { isExact, keepsShape } of STYLES) {
    const standIns = new StandIns(secrets, keepsShape);
    const draft = draftOf(capture, standIns, isExact);
    const replayed = await replayOne({ lineup, recording: draft, isApproximate: true }, options);
    const { exchanges, expected, ...rest } = accepted(draft, replayed);
    const hidden = <Data>(data: Data): Data => mapStrings(data, (text) => leftovers.maskWhole(text));
    const recording = {
      ...rest,
      exchanges: exchanges.map((each) => ({ ...each, request: hidden(each.request) })),
      expected: hidden(expected),
    };

    const [fault] = differences(accepted(draft, replayed), replayed);
    if (replayed.record.stopped.length > 0) throw new CannotRun(cannotReplay(replayed.record.stopped[0]!.summary));
    const thrown = replayed.record.calls.find(({ error }, index) => error && !record.calls[index]?.error)?.error;
    firstFault ??= thrown?.message ?? fault?.message;
    if (fault || thrown) continue;
    const masker = new Masker(standIns.used.map((text) => ({ text, origin: '', isCredential: false })));
    if (
      isDeepStrictEqual(
        mapStrings(expected, (text) => masker.mask(text)),
        live,
      )
    )
      return { recording, isFaithful: true };
    usable.push(recording);
  }
  if (usable[0]) return { recording: usable[0], isFaithful: false };
  throw new CannotRun(
    `The run cannot be replayed with stand-ins for its secrets. If a variable is no secret, say so in .murph-kit.json. ${firstFault}`,
  );
}

async function replayOne(trial: Trial, options: HostOptions): Promise<Replayed> {
  let result: Replayed | undefined;
  await replay([trial], options, (_trial, replayed) => (result = replayed));
  if (!result) throw new CannotRun('It was cancelled.');
  return result;
}
