// Between a run's request and record, and what a recording holds of them.
import { toNative } from '../../files/native-path';
import { DEFAULT_MODE, type Call, type RunRecord, type RunRequest } from '../../protocol/run';
import type { Lineup } from '../lineup';
import { mapStrings } from './bodies';
import type { RecordedRun } from './format';

/** Stand for the two folders that differ from one machine, or one run, to the next. */
const PLUGIN_FOLDER = '{plugin}';
const HOME_FOLDER = '{home}';

export function recordedRun(
  { target, input, message, focus, mode, disabled }: RunRequest,
  { calls }: RunRecord,
): RecordedRun {
  const subject =
    target.kind === 'ask'
      ? { ask: message, focus }
      : {
          [calls[0]!.kind]: target.kind === 'named' && calls[0]!.kind === 'isConfigured' ? calls[0]!.name : target.name,
          input,
          thread: message || undefined,
        };
  return { ...subject, mode: mode === DEFAULT_MODE ? undefined : mode, disabled: disabled || undefined };
}

export function requestOf({ ask, thread, input, focus, mode, disabled, ...names }: RecordedRun): RunRequest {
  const kind = (['tool', 'source', 'isConfigured'] as const).find((each) => names[each] !== undefined);
  const target = kind ? { kind, name: names[kind]! } : ({ kind: 'ask' } as const);
  return { target, input, message: ask ?? thread, focus, mode, disabled };
}

/** What a test compares: all that Murph would get from the run. */
export function outcomeOf(
  { calls, turn, model, skills, skipped }: RunRecord,
  lineup: Lineup,
  scratch: string,
): unknown {
  const answerOf = ({ result, error, isGivenUp }: Call): object => ({
    result,
    // The causes are Node's words, and Murph drops them.
    error: error?.message.split('\nCaused by ')[0],
    isGivenUp,
  });
  const outcome = turn
    ? {
        skills,
        calls: calls.map((call) => ({ [call.kind]: call.name, input: call.input, ...answerOf(call) })),
        toolResult: model?.toolResult,
      }
    : calls[0]
      ? answerOf(calls[0])
      : { skipped: skipped[0]?.reason };
  return mapStrings(JSON.parse(JSON.stringify(outcome)), (text) =>
    portable(text, lineup).replaceAll(scratch, HOME_FOLDER),
  );
}

/** With the plugin's folder named so that it can move. */
export function portable(text: string, { reports: [report] }: Lineup): string {
  const { files, root } = report!.plugin;
  const spellings = [files.realPath(root), root].map((path) => toNative(path).replace(/\W/g, '\\$&'));
  return text.replace(new RegExp(`(?:${spellings.join('|')})(?![\\w.-])`, 'g'), PLUGIN_FOLDER);
}

export function localized(text: string, { root }: Lineup): string {
  return text.replaceAll(PLUGIN_FOLDER, () => toNative(root));
}
