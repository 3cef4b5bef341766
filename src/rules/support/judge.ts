import {
  describe,
  type Fields,
  isExcused,
  isNullish,
  isOpaque,
  optionsOf,
  type Presence,
  type Snapshot,
} from '../../evaluate';
import type { Span } from '../../files/source-file';
import { both, headOf } from '../../plugin/members';
import type { Connector } from '../../plugin/model';
import type { Problem } from '../rule';

export const REFUSES = 'Murph refuses the whole plugin';

const MISSING: Snapshot = { kind: 'known', value: undefined };

/** A field as Murph reads it: one that is or may be missing has `undefined` among its options. */
export function readField(object: Fields, key: string): Snapshot {
  const field = object.fields.get(key);
  if (!field) return object.open ? { kind: 'unknown', at: object.at } : MISSING;
  if (field.presence === 'always') return field.value;
  const options = optionsOf(field.value);
  return {
    kind: 'choice',
    at: field.value.at,
    options: field.presence === 'usually' ? [...options, MISSING] : [MISSING, ...options],
  };
}

export interface Requirement {
  readonly value: Snapshot;
  /** Whether the thing that holds the value is there at all. */
  readonly presence: Presence;
  /** Completes "Could not tell…". */
  readonly subject: string;
  /** Where to report when the value has no place of its own. */
  readonly at: Span;
  /** Whether Murph refuses this option. It is never asked about an unknown one. */
  refuses(option: Snapshot): boolean | undefined;
  explain(option: Snapshot): Pick<Problem, 'message' | 'at' | 'related' | 'fixes'>;
}

/**
 * Puts one of Murph's checks to a value. An error if it fails for certain, a warning if it fails only under some
 * condition, and an `unverified` note if the value cannot be told.
 */
export function judge({ value, presence, subject, at, refuses, explain }: Requirement): Problem[] {
  const options = optionsOf(value);
  const answers = options.map((option) => (isOpaque(option) ? undefined : refuses(option)));
  const untold = options.filter((_, index) => answers[index] === undefined);
  // For `process.env.X`, that it may be unset is no news beside its being unknown.
  const refused = options.find((option, index) => answers[index] && !(untold.length > 0 && isNullish(option)));
  if (refused) return [refusal(explain(refused), both(presence, answers.every(Boolean) ? 'always' : 'usually'))];
  return untold.length === 0 || untold.every(isExcused)
    ? []
    : [untoldVerdict(`${subject}: it is ${describe(untold[0]!)}`, at)];
}

export function refusal(
  details: Pick<Problem, 'message' | 'at' | 'related' | 'fixes'>,
  presence: Presence = 'always',
): Problem {
  if (presence === 'always') return { ...details, severity: 'error', load: 'refused' };
  return {
    ...details,
    severity: 'warning',
    load: 'unknown',
    message: `Under a condition that cannot be told here: ${details.message}`,
  };
}

export function untoldVerdict(what: string, at: Span): Problem {
  return {
    rule: 'unverified',
    severity: 'info',
    load: 'unknown',
    at,
    message: `Could not tell ${what}. So whether Murph loads the plugin is not known.`,
  };
}

/** Where to report that a connector lacks something. */
export function connectorAt({ module, object }: Connector): Span {
  const { at } = object;
  if (at && at.end > at.start && at.file.text[at.start] !== '{') return headOf(at);
  const isInline =
    at &&
    module.exported?.keyAt?.file === at.file &&
    at.file.positionAt(at.start).line === at.file.positionAt(module.exported.keyAt.start).line;
  if (isInline && module.exported!.keyAt!.start < at.start)
    return at.file.span(module.exported!.keyAt!.start, at.start + 1);
  return at && at.end > at.start
    ? headOf(at)
    : (module.exported?.keyAt ?? keyAt(object, 'id', module.file.lineSpan(0)));
}

/** The text that gives a field its value, or else `fallback`. */
export function valueAt(object: Fields | undefined, key: string, fallback: Span): Span {
  const field = object?.fields.get(key);
  const at =
    field?.value.kind === 'known' && field.value.value !== undefined ? (field.value.at ?? field.at) : field?.at;
  return at ? headOf(at) : fallback;
}

export function keyAt(object: Fields | undefined, key: string, fallback: Span): Span {
  const field = object?.fields.get(key);
  return field?.keyAt ?? (field?.at ? headOf(field.at) : fallback);
}
