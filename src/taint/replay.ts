// Runs what the author's code does to a value on a sample of ours, with Node's own functions and none of the author's.
import { posix } from 'node:path';
import {
  type Alternatives,
  isAlternatives,
  type Guard,
  isGuard,
  type Operand,
  type Operation,
  type Pattern,
  type Treatment,
} from '../evaluate';
import { MAX_UNWATCHED_TRIES, withTimeout, worstCase } from '../text/patterns';

const MAX_LENGTH = 2_000;
const USUAL_LENGTH = 60;
const MAX_OUTCOMES = 64;
const FOLDER = '/FOLDER';
/** Any other separator is syntax of the author's own, such as `','`, so the items are judged one by one. */
const PLAIN_SEPARATOR = /^[\s\w/-]*$/;

type Run = (value: never, ...args: never[]) => unknown;

const same = (value: unknown): unknown => value;
const fromFolder = (path: string): string => posix.relative(FOLDER, posix.resolve(FOLDER, path));
const isInside = (path: string): boolean => !fromFolder(path).startsWith('..');

/** Anything else is a method of the value. */
const FUNCTIONS: Readonly<Record<string, Run>> = {
  same,
  unknownEdit: same,
  parsedAsQuery: same,
  resolvedAsUrl: same,
  encodedAsQuery: (text: string) => String(new URLSearchParams([['', text]])).slice(1),
  decodedAsQuery: decodeQuery,
  partOfUrl: (text: string, part: 'host') => new URL(text)[part],
  within: (text: string, before: string, after: string) => before + text + after,
  get: (value: Record<string, unknown>, key: string) => value[key],
  typeof: (value: unknown) => typeof value,
  '!': (value: unknown) => !value,
  '===': (value: unknown, other: unknown) => value === other,
  '<': (value: number, other: number) => value < other,
  '<=': (value: number, other: number) => value <= other,
  '>': (value: number, other: number) => value > other,
  '>=': (value: number, other: number) => value >= other,
  isListed: (text: string, list = '') => list !== '' && list.includes(text),
  indexInList: (text: string, list = '') => (list === '' ? -1 : list.indexOf(text)),
  isInside,
  startsLikeFolder: (path: string) => posix.resolve(FOLDER, path).startsWith(FOLDER),
  indexOfFolder: (path: string, name: string) => (apply(path, { name, args: [] }) ? 0 : -1),
  lengthOfText: (text: string) => text.length,
  '||': (value: unknown, sides: Alternatives) => firstThatIs(true, value, sides),
  '&&': (value: unknown, sides: Alternatives) => firstThatIs(false, value, sides),
  isUnchangedBy: (value: unknown, name: string, ...args: Operand[]) => apply(value, { name, args }) === value,
  test: (text: string, pattern: RegExp) => pattern.test(text),
  exec: (text: string, pattern: RegExp) => pattern.exec(text),
  matchAll: (text: string, pattern: RegExp) => [...text.matchAll(pattern)],
  // The sample stands for a list's one item, where the source is a list.
  join: (value: unknown, separator = ',') => (Array.isArray(value) ? value.join(separator) : value),
  joinItems: same,
  some: same,
  every: same,
  'path.join': same,
  'path.resolve': same,
  'path.normalize': posix.normalize,
  'path.fromRoot': (path: string) => posix.join('/', path).slice(1),
  'path.relative': fromFolder,
  'path.basename': posix.basename,
  'path.dirname': posix.dirname,
  'path.extname': posix.extname,
  'path.parse': posix.parse,
  'path.isAbsolute': posix.isAbsolute,
  'JSON.stringify': JSON.stringify,
  'JSON.parse': JSON.parse,
  'Buffer.from': Buffer.from as Run,
  'Number.isNaN': Number.isNaN,
  'Number.isFinite': Number.isFinite,
  'Number.isInteger': Number.isInteger,
  'Number.isSafeInteger': Number.isSafeInteger,
  ...{ String, Number, parseInt, parseFloat, isNaN, isFinite, atob, btoa },
  ...{ encodeURI, encodeURIComponent, decodeURI, decodeURIComponent },
};

/** As `||` and `&&` do, it gives the first side with that truth, or else the last. */
function firstThatIs(truth: boolean, value: unknown, { alternatives }: Alternatives): unknown {
  let result: unknown;
  for (const operations of alternatives) {
    const results = replay(value, operations);
    if (results.length === 0) throw new Error('The test throws');
    result = results[0];
    if (Boolean(result) === truth) break;
  }
  return result;
}

export function decodeQuery(text: string): string {
  return new URLSearchParams(`text=${text}`).get('text')!;
}

export function isPattern(operand: Operand): operand is Pattern {
  return typeof operand === 'object' && operand !== null && 'source' in operand;
}

function toHost(operand: Operand): unknown {
  if (typeof operand !== 'object' || operand === null || isAlternatives(operand)) return operand;
  if (isPattern(operand)) return new RegExp(operand.source, operand.flags);
  const table = new Map(operand.pairs);
  const ofCharacter = (character: string): string => table.get(character) ?? (/\w/.test(character) ? character : '');
  return (match: string) => table.get(match) ?? [...match].map(ofCharacter).join('');
}

function apply(value: unknown, { name, args }: Operation): unknown {
  const given = args.map(toHost) as never[];
  const subject = Array.isArray(value) && /^(pop|shift)$/.test(name) ? [...value] : value;
  return Object.hasOwn(FUNCTIONS, name)
    ? FUNCTIONS[name]!(value as never, ...given)
    : Reflect.apply((subject as Record<string, Run>)[name]!, subject, given);
}

function passes(value: unknown, { ways }: Guard): boolean {
  return ways.some((tests) =>
    tests.every(({ operations, truth }) => {
      const results = replay(value, operations);
      return results.length > 0 && results.every((result) => Boolean(result) === truth);
    }),
  );
}

/** The index of the operation that gathers the items which `each` took apart just before the treatments. */
function gathererIn(treatments: readonly Treatment[]): number {
  let depth = 1;
  return treatments.findIndex((each) => {
    if (!isGuard(each)) depth += each.name === 'each' ? 1 : /^(joinItems|some|every)$/.test(each.name) ? -1 : 0;
    return depth === 0;
  });
}

function replayOnItems(list: unknown, treatments: readonly Treatment[]): unknown[] {
  const items = Array.isArray(list) || typeof list === 'string' ? [...list].slice(0, MAX_OUTCOMES) : [];
  const end = gathererIn(treatments);
  const results = items.flatMap((item) => replay(item, end < 0 ? treatments : treatments.slice(0, end)));
  if (end < 0) return results.slice(0, MAX_OUTCOMES);
  const { name, args } = treatments[end] as Operation;
  const separator = String(args[0]);
  const gathered =
    name !== 'joinItems'
      ? [results[name as 'some'](Boolean)]
      : PLAIN_SEPARATOR.test(separator)
        ? [results.join(separator)]
        : results.slice(0, MAX_OUTCOMES);
  return gathered.flatMap((each) => replay(each, treatments.slice(end + 1))).slice(0, MAX_OUTCOMES);
}

/** All that the treatments may make of a sample. Nothing, if a guard stops it or an operation throws. */
export function replay(sample: unknown, treatments: readonly Treatment[]): unknown[] {
  let value = sample;
  let previous = '';
  for (const [index, treatment] of treatments.entries()) {
    if (isGuard(treatment)) {
      if (passes(value, treatment)) continue;
      return [];
    }
    const { name, args } = treatment;
    const rest = (): Treatment[] => treatments.slice(index + 1);
    if (name === 'each') return replayOnItems(value, rest());
    if (name === 'join' && Array.isArray(value) && /['"|]/.test(String(args[0])) && !isEscape(treatments[index - 1]))
      return value.slice(0, MAX_OUTCOMES).flatMap((item) => replay(item, rest()));
    // A query that a URL object was made with comes out as it went in, and a whole address replaces a base.
    const isUndone =
      (name === 'encodedAsQuery' && previous === 'parsedAsQuery') ||
      (name === 'within' && previous === 'resolvedAsUrl' && URL.canParse(String(value)));
    try {
      if (!isUndone) value = apply(value, treatment);
    } catch {
      return [];
    }
    if (typeof value === 'string' && value.length > MAX_LENGTH) return [];
    previous = name;
  }
  return [value];
}

/** Splitting at a quote and joining again is a way to escape it. */
function isEscape(before: Treatment | undefined): boolean {
  return before !== undefined && !isGuard(before) && before.name === 'split' && /^['"]$/.test(String(before.args[0]));
}

/** The operations, those of the guards' tests included. */
export function operationsIn(treatments: readonly Treatment[]): Operation[] {
  return treatments.flatMap((each) => {
    if (isGuard(each)) return operationsIn(each.ways.flat().flatMap((test) => test.operations));
    const [first] = each.args;
    return isAlternatives(first) ? operationsIn(first.alternatives.flat()) : [each];
  });
}

/** Runs work that replays these operations. Gives nothing if one of their patterns takes too long. */
export function unlessTooSlow<Result>(operations: readonly Operation[], work: () => Result): Result | undefined {
  const isRisky = (operand: Operand): boolean =>
    isPattern(operand) && worstCase(operand.source, USUAL_LENGTH) > MAX_UNWATCHED_TRIES * USUAL_LENGTH;
  return operations.some(({ args }) => args.some(isRisky)) ? withTimeout(work)?.[0] : work();
}
