import type { Span } from '../../files/source-file';
import type { CallStack, Completion, Thrown } from '../machine/control';
import type { Machine } from '../machine/machine';
import type { NodeFeature } from '../node/record';
import { joinAppended } from './appended-text';
import type { Callable } from './callable';
import { type Cell, observedState } from './cells';
import { joinOptional, mayBeAbsent, whenPresent } from './choice';
import { clock } from './observations';
import { ABSENT, type Value } from './value';

export type Key = string | symbol;

/** A property, an item or an entry. It is replaced, never changed. */
export interface Slot {
  readonly value: Value;
  readonly at?: Span;
  readonly keyAt?: Span;
  /** The key of a map's entry. */
  readonly key?: Value;
  readonly getter?: Value;
  readonly setter?: Value;
  /** Not enumerable. */
  readonly hidden?: boolean;
  readonly readOnly?: boolean;
  /** For a member of a built-in that only some Nodes have. */
  readonly feature?: NodeFeature;
}

export interface Sequence {
  readonly items: readonly Slot[];
  /** Stands for any number of further items. */
  readonly rest?: Value;
}

export interface Contents {
  props: Map<Key, Slot>;
  /** Of an array, a set or an iterator. */
  items?: Slot[];
  /** Of a map, or of anything like one. */
  entries?: Map<unknown, Slot>;
  /** What is stored under unknown keys or at unknown positions. */
  rest?: Value;
  proto?: Value;
  lock?: 'closed' | 'frozen';
  escapedAt?: Span;
}

export class Obj implements Cell<Contents> {
  readonly kind = 'object';
  writtenIn: number;
  readIn = 0;
  observedIn: number;
  /** When `alter` last changed it. */
  alteredIn = 0;
  callable?: Callable;
  /** For a built-in such as `Array.prototype`: its name, and the members that have been asked for. */
  builtIn?: { readonly name: string; readonly members: Map<Key, Slot | undefined> };
  /** For a function such as `Array.prototype.map`, the built-in that it belongs to. */
  methodOf?: { readonly owner: string; readonly key: Key };
  /** How a promise settles. */
  completion?: Completion<Value>;
  /** For a promise that is settled by calls of two functions: what they have been given so far. */
  resolution?: { readonly values: readonly Value[]; readonly isFinal: boolean };
  /** For an error that was caught, so that throwing it again still points to where it came from. */
  caughtAs?: Thrown;
  /** What a generator returns after its last item. */
  returned?: Value;
  regExp?: RegExp;
  /** The function that `bind` made this one from. */
  boundTo?: Value;
  /** For a method, the object that it was last read from. */
  takenFrom?: Value;
  /** Answers for what we do not know of it: the part that a package's class made, or the unseen list that it was mapped from. */
  foreignBase?: Value;
  proxy?: { readonly target: Value; readonly traps: Value };
  /** Answers for keys that it does not hold, as `process.env` does. */
  lookUp?: (machine: Machine, key: string | undefined, at: Span) => Value | undefined;

  constructor(
    readonly className: string,
    public stored: Contents,
    readonly createdIn: number,
    readonly at?: Span,
    readonly madeBy?: CallStack,
  ) {
    this.writtenIn = this.observedIn = createdIn;
  }

  get state(): Contents {
    this.readIn = clock.epoch;
    return observedState(this);
  }

  /** Changes what holds on every path, and so is not in the heap's log. A summary that has seen the object is then out of date. */
  alter(fields: Pick<Obj, 'completion' | 'resolution' | 'caughtAs' | 'takenFrom'>): void {
    Object.assign(this, fields);
    this.alteredIn = clock.epoch;
  }

  merge(first: Contents, second: Contents): Contents {
    return {
      props: mergeSlots(first.props, second.props),
      items: first.items && second.items && mergeItems(first.items, second.items),
      entries: first.entries && second.entries && mergeSlots(first.entries, second.entries),
      rest: joinOptional(first.rest, second.rest),
      proto: joinOptional(first.proto, second.proto),
      lock: first.lock === second.lock ? first.lock : undefined,
      escapedAt: first.escapedAt ?? second.escapedAt,
    };
  }
}

/** With every field, so that all contents have one shape for the engine. */
export function newContents(proto: Value | undefined, items?: Slot[], rest?: Value): Contents {
  return { props: new Map(), items, entries: undefined, rest, proto, lock: undefined, escapedAt: undefined };
}

export function copyContents({ props, items, entries, rest, proto, lock, escapedAt }: Contents): Contents {
  return {
    props: props.size > 0 ? new Map(props) : new Map(),
    items: items?.slice(),
    entries: entries && new Map(entries),
    rest,
    proto,
    lock,
    escapedAt,
  };
}

export function sizeOf({ props, items, entries }: Contents): number {
  return props.size + (items?.length ?? 0) + (entries?.size ?? 0);
}

function mergeSlot(first: Slot | undefined, second: Slot | undefined): Slot {
  if (first === second) return first!;
  return { ...(second ?? first), value: joinAppended(first?.value ?? ABSENT, second?.value ?? ABSENT) };
}

export function mergeSlots<K>(first: Map<K, Slot>, second: Map<K, Slot>): Map<K, Slot> {
  const merged = new Map<K, Slot>();
  for (const [key, slot] of first) merged.set(key, mergeSlot(slot, second.get(key)));
  for (const [key, slot] of second) if (!first.has(key)) merged.set(key, mergeSlot(undefined, slot));
  return merged;
}

/** Lines up what two versions of a list share. An item that only one has may be absent. */
function mergeItems(first: readonly Slot[], second: readonly Slot[]): Slot[] {
  const inFirst = new Set(first.map(identity));
  const inSecond = new Set(second.map(identity));
  const merged: Slot[] = [];
  for (let [i, j] = [0, 0]; i < first.length || j < second.length;) {
    const [left, right] = [first[i], second[j]];
    const leftIsShared = left !== undefined && inSecond.has(identity(left));
    const rightIsShared = right !== undefined && inFirst.has(identity(right));
    if (left && right && leftIsShared === rightIsShared) merged.push(mergeSlot(first[i++], second[j++]));
    else if (left && (!right || rightIsShared)) merged.push(mergeSlot(first[i++], undefined));
    else merged.push(mergeSlot(undefined, second[j++]));
  }
  return merged;
}

export function mergeSequences(sequences: readonly Sequence[], merge = mergeItems): Sequence {
  return sequences.reduce((first, second) => ({
    items: merge(first.items, second.items),
    rest: joinOptional(first.rest, second.rest),
  }));
}

function identity(slot: Slot): Value {
  return whenPresent(slot.value);
}

const LONG_LIST = 32;
/** How far a long list has been found certain, so that a loop over it need not look again at each turn. */
const certainUpTo = new WeakMap<readonly Slot[], { count: number; last: Slot | undefined }>();

/** How many items at the start of a list are certainly there, and so have known positions. */
export function certainCount(items: readonly Slot[]): number {
  const known = items.length > LONG_LIST ? certainUpTo.get(items) : undefined;
  let count = known && items[known.count - 1] === known.last ? known.count : 0;
  while (count < items.length && !mayBeAbsent(items[count]!.value)) count++;
  if (items.length > LONG_LIST) certainUpTo.set(items, { count, last: items[count - 1] });
  return count;
}

/** Its length and every position are known. */
export function isExact({ items, rest }: Sequence): boolean {
  return !rest && certainCount(items) === items.length;
}

/** Any one item of the sequence. */
export function anyItem({ items, rest }: Sequence): Value[] {
  return [...items.map((item) => whenPresent(item.value)), ...(rest ? [rest] : [])];
}

export function slotsOf(values: readonly Value[]): Slot[] {
  return values.map((value) => ({ value }));
}

export function isCallable(value: Value): value is Obj & { callable: Callable } {
  return value.kind === 'object' && value.callable !== undefined;
}

export function isInstance(value: Value, className: string): value is Obj {
  return value.kind === 'object' && value.className === className;
}
