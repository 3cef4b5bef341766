import type { Span } from '../files/source-file';
import type { Json, Snapshot } from './snapshot';

/** Where an unknown value came from, and what has been done to it since. */
export interface Provenance {
  /** A handler's argument and the keys read from it, `['env', name]`, `['file', name]`, or a service's `['reply']`. */
  readonly source: readonly string[];
  readonly treatments: readonly Treatment[];
  /** Where the source was first read. */
  readonly readAt?: Span;
}

export type Treatment = Operation | Guard;

/**
 * A method that was called on the value (`trim`), or a function that it was given to (`path.basename`), with the other
 * arguments. These names stand for the language's own operations:
 * - `get`, `typeof`, `!`, `===`, `<` and the like
 * - `each`: any one of its items, until `joinItems`, `some` or `every` gathers them again
 * - `within`: it stands between two texts
 * - `isListed`: whether it equals something that does not come from the source
 * - `isInside`: whether, as a path, it stays in the folder that it was joined to
 * - `startsLikeFolder`: whether it starts with that folder's path, with no separator after it
 * - `||`, `&&`: that operator on what each of its alternatives makes of the value
 * - `inCommandError`, `inRequestError`: the error of a call that was given the value
 */
export interface Operation {
  readonly name: string;
  readonly args: readonly Operand[];
}

/** The value gets here only if it passes all the tests of at least one of the ways. */
export interface Guard {
  readonly ways: readonly (readonly Test[])[];
  /** Equal for equal guards. */
  readonly key: string;
}

export interface Test {
  readonly operations: readonly Operation[];
  /** Whether their result is truthy. */
  readonly truth: boolean;
  readonly key: string;
}

export type Operand = string | number | boolean | null | undefined | Pattern | Replacements | Alternatives;

export interface Pattern {
  readonly source: string;
  readonly flags: string;
}

/** What the author's callback for `replace` gave for each match that it was tried on. */
export interface Replacements {
  readonly pairs: readonly (readonly [string, string])[];
}

export interface Alternatives {
  readonly alternatives: readonly (readonly Operation[])[];
}

/** A template or a `+` that put a value into text, and the index of the value among the pieces that it joined. */
export interface Insertion {
  readonly at: Span;
  readonly index: number;
}

export function isGuard(treatment: Treatment): treatment is Guard {
  return 'ways' in treatment;
}

export function isAlternatives(operand: Operand): operand is Alternatives {
  return typeof operand === 'object' && operand !== null && 'alternatives' in operand;
}

/** A handler's argument, as opposed to something on Murph's host or from a service. */
export function isArgument(source: readonly string[]): boolean {
  return source[0] !== 'env' && source[0] !== 'file' && source[0] !== 'reply';
}

/** It went through the replacer of `JSON.stringify`. */
function isReplaced({ value, at }: Json): boolean {
  return value.kind === 'fields' && value.escapedAt !== undefined && value.escapedAt.start === at?.start;
}

/** Visits the values and all that is in them, short of what a package made. */
export function visitSnapshots(values: readonly Snapshot[], visit: (value: Snapshot) => void): void {
  const found = new Set(values);
  for (const value of found) {
    visit(value);
    if (value.kind === 'fields') value.fields.forEach((field) => found.add(field.value));
    else if (value.kind === 'json') found.add(isReplaced(value) ? value : value.value);
    else if (value.kind === 'choice') for (const option of value.options) found.add(option);
    else if (value.kind === 'text') for (const part of value.parts) found.add(typeof part === 'string' ? value : part);
    else if (value.kind === 'list') {
      for (const item of value.items) found.add(item.value);
      if (value.rest) found.add(value.rest);
    }
  }
}

/** The places where what these values hold of a handler's argument was read, and was put into text. */
export function inputSpansIn(values: readonly Snapshot[]): Span[] | undefined {
  let spans: Span[] | undefined;
  visitSnapshots(values, (value) => {
    if (value.kind === 'text') {
      for (const insertions of value.insertions ?? []) for (const { at } of insertions ?? []) (spans ??= []).push(at);
    } else if (value.kind === 'unknown' && value.provenance?.readAt && isArgument(value.provenance.source))
      (spans ??= []).push(value.provenance.readAt);
  });
  return spans;
}
