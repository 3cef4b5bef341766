import { isGuard, type Operation, type Provenance } from '../evaluate';
import { replay, unlessTooSlow } from './replay';

const SAMPLE = 'k7Qm2Xv9Lp4Rt8Wz1Bn6Hc3Js5Df0Gy7Ua2Ee9Io';
/** A key's first or last few characters only tell which key it is. */
const TELLING_LENGTH = 17;
/** Anyone can undo these. */
const ENCODINGS =
  /^(String|Buffer\.from|toString|btoa|atob|(en|de)codeURI\w*|\w+AsQuery|to\w+Case|JSON\.\w+|each|partOfUrl)$/;
const MASKS = /[*•…█#]|\.\.\.|xxx|redact|hidden|mask|secret|removed/i;

/** Errors that hold what their call was given. `shownBy` matches the first things done to one, joined by dots. */
const ERRORS: Readonly<Record<string, { readonly shownBy: RegExp; readonly advice: string }>> = {
  inCommandError: {
    shownBy: /^(|String|toString|JSON\.stringify|message|shortMessage|stack|cmd|command)$/,
    advice: "A failed command's error repeats its arguments, so pass the key in the command's env",
  },
  inRequestError: {
    shownBy: /^(|JSON\.stringify|response|(response\.)?(request|config(\.headers)?))$/,
    advice: "The client's error holds the request with its headers, so use only its message",
  },
};

/** For a secret that came out of an error: that kind of error, and how to keep the secret in. */
export interface Carried {
  readonly carrier?: string;
  readonly advice?: string;
}

/** For a secret inside an error, its history from where it came out. Nothing, if it has not. */
export function outsideError(provenance: Provenance): (Provenance & Carried) | undefined {
  const [first, ...rest] = provenance.treatments.filter((each): each is Operation => !isGuard(each));
  if (!first || !Object.hasOwn(ERRORS, first.name)) return provenance;
  const { shownBy, advice } = ERRORS[first.name]!;
  const reads = rest.findIndex(({ name }) => name !== 'get');
  const count = reads < 0 ? rest.length : Math.max(reads, 1);
  const way = rest.slice(0, count).map(({ name, args }) => (name === 'get' ? args[0] : name));
  return shownBy.test(way.join('.'))
    ? { ...provenance, treatments: rest.slice(count), carrier: first.name, advice }
    : undefined;
}

/** The keys that were read from a credential which is JSON, such as an OAuth bundle. */
export function keysReadFrom({ treatments }: Provenance): string[] {
  const keys = treatments.flatMap((each) => (!isGuard(each) && each.name === 'get' ? [String(each.args[0])] : []));
  return keys.filter((key) => !/^\d+$/.test(key));
}

function hides({ name, args: [, replacement] }: Operation): boolean {
  if (name === 'unknownEdit' || name === 'split') return true;
  return name.startsWith('replace') && (typeof replacement !== 'string' || MASKS.test(replacement));
}

/** Whether enough of a secret is left, after what was done to it, to be of use. */
export function isStillReadable({ treatments }: Provenance): boolean {
  const operations = treatments.filter((each): each is Operation => !isGuard(each));
  if (operations.some(hides)) return false;
  const start = operations.findLastIndex(({ name }) => name === 'get') + 1;
  const isParsed = operations.slice(0, start).some(({ name }) => name === 'JSON.parse');
  const done = operations.slice(isParsed ? start : 0).filter(({ name }) => !ENCODINGS.test(name));
  const stretches = [SAMPLE.slice(0, TELLING_LENGTH), SAMPLE.slice(-TELLING_LENGTH)];
  const isTelling = (result: unknown): boolean => stretches.some((stretch) => String(result).includes(stretch));
  return unlessTooSlow(done, () => replay(SAMPLE, done).some(isTelling)) ?? false;
}
