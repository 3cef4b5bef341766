import type { Span } from '../../files/source-file';
import { HOLES, numberedHole } from '../../text/holes';
import { LIMITS, pastLimit } from '../limits';
import type { Insertion } from '../provenance';
import { derive } from './choice';
import { countFollowed, holdsArgument, isFewEnough } from './lineage';
import { optionsOf, type Primitive, primitive, type Text, unknown, type Value } from './value';

const MAX_PARTS = 400;
const MAX_PIECES = 8;
const MAX_COMBINATIONS = 8;
const MAX_INSERTIONS = 6;

export function checkLength(length: number): void {
  if (length > LIMITS.stringLength) throw pastLimit('a string', LIMITS.stringLength, 'characters');
}

/** Joins values that have already been turned into primitives or strings. */
export function concatenate(values: readonly Value[], at?: Span): Value {
  const index = values.findIndex((value) => value.kind === 'choice');
  if (index >= 0 && isFewKnown(values))
    return derive(values[index]!, (option) => concatenate(values.with(index, option), at));

  const parts: (string | Value)[] = [];
  let length = 0;
  for (const value of values) {
    for (const part of value.kind === 'text'
      ? value.parts
      : [value.kind === 'primitive' ? String(value.value) : value]) {
      if (typeof part === 'string') checkLength((length += part.length));
      if (typeof part === 'string' && typeof parts.at(-1) === 'string') parts.push((parts.pop() as string) + part);
      else if (part !== '') parts.push(part);
    }
  }
  const [only = ''] = parts;
  if (parts.length > MAX_PARTS) return unknown('string', at);
  if (parts.length <= 1 && typeof only === 'string') return knownString(only, values as Primitive[], at);
  const followed = countFollowed(parts);
  const insertions = isFewEnough(followed) ? insertionsOf(parts, values, at) : undefined;
  return { kind: 'text', parts, at, followed, insertions };
}

/** The holes of `parts` are those of `values`, in the same order. */
function insertionsOf(parts: Text['parts'], values: readonly Value[], at?: Span): Text['insertions'] {
  if (!values.some(holdsArgument)) return undefined;
  const ofHoles = values.flatMap((value, index): (readonly Insertion[] | undefined)[] => {
    const here = at && values.length > 1 ? [{ at, index }] : [];
    if (value.kind !== 'text') return value.kind === 'primitive' ? [] : [holdsArgument(value) ? here : undefined];
    return value.parts.flatMap((part, position) => {
      const earlier = value.insertions?.[position];
      return typeof part === 'string' ? [] : [earlier && [...earlier, ...here].slice(0, MAX_INSERTIONS)];
    });
  });
  return parts.map((part) => (typeof part === 'string' ? undefined : ofHoles.shift()));
}

function isFewKnown(values: readonly Value[]): boolean {
  const combinations = values.reduce((count, value) => count * optionsOf(value).length, 1);
  return (
    combinations <= MAX_COMBINATIONS &&
    values.every((value) => optionsOf(value).every((option) => option.kind === 'primitive'))
  );
}

/** Remembers the pieces, so that a finding can point at the one to change. */
function knownString(value: string, from: readonly Primitive[], at?: Span): Primitive {
  const pieces = from.flatMap((piece) => piece.pieces ?? [piece]).filter((piece) => piece.value !== '');
  if (pieces.length === 1) return primitive(value, pieces[0]!.at ?? at);
  return primitive(value, at, pieces.length <= MAX_PIECES ? pieces : undefined);
}

/**
 * Lets Node's own string, path and URL functions work on text with holes: each hole goes in as a plain word,
 * and is put back in the result. This assumes that no hole holds what the function looks for.
 */
export class Placeholders {
  readonly #holes: Value[] = [];

  fill(value: Value): string {
    if (value.kind === 'primitive') return String(value.value);
    if (value.kind !== 'text') return this.#hold(value);
    const fillPart = (part: Value, index: number): string => {
      const insertions = value.insertions?.[index];
      // As a text of its own, the hole keeps the places where it was inserted.
      return this.#hold(insertions ? { kind: 'text', parts: [part], insertions: [insertions] } : part);
    };
    return value.parts.map((part, index) => (typeof part === 'string' ? part : fillPart(part, index))).join('');
  }

  #hold(hole: Value): string {
    return numberedHole(this.#holes.push(hole) - 1);
  }

  restore(filled: string, at?: Span): Value {
    if (this.#holes.length === 0) return primitive(filled, at);
    const parts = filled.split(HOLES);
    return concatenate(
      parts.map((part, index) => (index % 2 ? (this.#holes[Number(part)] ?? unknown('string')) : primitive(part))),
      at,
    );
  }
}

/** The text on a host with no variables set, if that much is known. */
export function usualText(value: Value): string | undefined {
  if (value.kind === 'primitive') return String(value.value);
  if (value.kind === 'choice') return usualText(value.options[0]!);
  if (value.kind !== 'text') return undefined;
  const parts = value.parts.map((part) => (typeof part === 'string' ? part : usualText(part)));
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** The name of an unset variable that the usual value depends on. */
export function unsetVariableIn(value: Value): string | undefined {
  if (value.kind === 'primitive') return value.unsetVariable;
  if (value.kind === 'choice') return unsetVariableIn(value.options[0]!);
  if (value.kind !== 'text') return undefined;
  return value.parts.map((part) => (typeof part === 'string' ? undefined : unsetVariableIn(part))).find(Boolean);
}
