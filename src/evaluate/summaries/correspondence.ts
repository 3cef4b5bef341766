import { isSameSpan, SourceFile, type Span } from '../../files/source-file';
import { builtInSlot } from '../machine/built-ins';
import type { Machine } from '../machine/machine';
import type { Scope } from '../machine/scope';
import { isFunction, type Node, spanOf } from '../syntax/parse';
import { observeBody } from '../values/callable';
import { observedState } from '../values/cells';
import { Obj } from '../values/object';
import { type Observation, unobserved } from '../values/observations';
import { ABSENT } from '../values/value';
import { type Data, hasIdentity, isObject, isSpan } from './data';
import type { Relocation } from './relocation';

/** What a call was given, and what it went on to learn of the state. */
export interface Dependencies {
  readonly given: readonly unknown[];
  readonly observations: readonly Observation[];
  /** The epoch in which the call began. */
  readonly since: number;
}

/**
 * Pairs what an earlier call saw with its twin in the state as it is now. Twins are alike in all that cannot change.
 * What can change is compared only where the earlier call observed it, so no more is visited than that call touched.
 */
export class Correspondence {
  readonly twins = new Map<object, object>();
  /** Some span's twin is other text than its own, as for a literal that another caller passes. */
  hasReplacedSpans = false;
  /** How many more things may be compared. */
  budget = Infinity;
  readonly #taken = new Set<object>();
  readonly #unlike = new Map<object, object>();
  #assumed: object[] = [];
  #since = 0;

  constructor(
    readonly machine: Machine,
    readonly relocation: Relocation,
  ) {}

  /** Whether a call that is `given` these would see what the earlier one saw. It asks in the same order, and stops at a difference. */
  confirms({ given: before, observations, since }: Dependencies, given: readonly unknown[]): boolean {
    this.#since = since;
    this.#assumed = [];
    try {
      return this.#matchLists(before, given) && unobserved(() => observations.every((each) => this.#holds(each)));
    } catch (error) {
      // A value with a very long history is too deep to compare.
      if (error instanceof RangeError) return false;
      throw error;
    }
  }

  /** The running call depends on all that the confirmed one did. */
  observeAgain({ observations }: Dependencies): void {
    for (const { probe, subject, key } of observations)
      probe(this.twinOf(subject) as never, key as never, this.machine);
  }

  /** Takes back the pairs of the last comparison, so that one correspondence can serve many. */
  retract(): void {
    for (const each of this.#assumed) {
      this.#taken.delete(this.twins.get(each)!);
      this.twins.delete(each);
    }
    this.hasReplacedSpans = false;
  }

  twinOf<Thing extends object>(thing: Thing): Thing | undefined {
    return (this.twins.get(thing) ?? (thing instanceof Obj ? this.#builtInTwinOf(thing) : undefined)) as Thing;
  }

  /** Built-ins are known by their names. */
  #builtInTwinOf({ builtIn, methodOf }: Obj): object | undefined {
    const { machine } = this;
    if (builtIn) return machine.builtIn(builtIn.name);
    return methodOf && builtInSlot(machine.builtIn(methodOf.owner), methodOf.key, machine)?.value;
  }

  #holds({ probe, subject, key, answer }: Observation): boolean {
    const twin = this.twinOf(subject);
    if (!twin) return false;
    if (probe === observeBody) return this.relocation.isUnedited(spanOfCode(subject as Code));
    if (probe === observedState && isPristine(subject) && isPristine(twin)) return true;
    return this.#match(answer, probe(twin as never, key as never, this.machine));
  }

  #match(before: unknown, after: unknown): boolean {
    if (!isObject(before) || !isObject(after)) return Object.is(before, after);
    if (isSpan(before)) return isSpan(after) && this.#matchSpans(before, after);
    if (before instanceof Obj && before.alteredIn >= this.#since) return false;
    const twin = this.twinOf(before);
    if (twin) return twin === after;
    if (--this.budget < 0 || this.#unlike.get(before) === after) return false;
    if (hasIdentity(after)) {
      if (this.#taken.has(after)) return false;
      this.#taken.add(after);
    }
    this.#pair(before, after);
    if (this.#matchParts(before, after)) return true;
    this.#unlike.set(before, after);
    return false;
  }

  #pair(before: object, after: object): void {
    this.twins.set(before, after);
    this.#assumed.push(before);
  }

  #matchParts(before: Data, after: Data): boolean {
    if (before.constructor !== after.constructor || Object.is(before, ABSENT) !== Object.is(after, ABSENT))
      return false;
    if (Array.isArray(before)) return this.#matchLists(before, after as unknown as unknown[]);
    if (before instanceof Map) return this.#matchMaps(before, after as unknown as Map<unknown, unknown>);
    if (before instanceof RegExp) return String(before) === String(after);
    if (before instanceof SourceFile) return before.path === after.path;
    if (after instanceof Obj && (after.builtIn || after.methodOf)) return false;
    const isChangeable = hasIdentity(before);
    let unmatched = 0;
    for (const key in after) if (isCompared(after[key], key, isChangeable)) unmatched++;
    for (const key in before) {
      const part = before[key];
      if (!isCompared(part, key, isChangeable)) continue;
      if (!(key === 'node' ? this.#matchCode(before as never, after as never) : this.#match(part, after[key])))
        return false;
      unmatched--;
    }
    return unmatched === 0;
  }

  #matchLists(before: readonly unknown[], after: readonly unknown[]): boolean {
    return before.length === after.length && before.every((item, index) => this.#match(item, after[index]));
  }

  #matchMaps(before: ReadonlyMap<unknown, unknown>, after: ReadonlyMap<unknown, unknown>): boolean {
    if (before.size !== after.size) return false;
    const entries = after.entries();
    for (const [key, value] of before) {
      const [otherKey, other] = entries.next().value!;
      if (!this.#match(key, otherKey) || !this.#match(value, other)) return false;
    }
    return true;
  }

  /** Where a value was written does not change what code does with it. */
  #matchSpans(before: Span, after: Span): boolean {
    const twin = this.twins.get(before);
    if (twin) return isSameSpan(twin as Span, after);
    this.#pair(before, after);
    this.hasReplacedSpans ||= !isSameSpan(this.relocation.of(before), after);
    return true;
  }

  /** A function's body may have been edited, which matters only to a call that has observed it. */
  #matchCode(before: Code, after: Code): boolean {
    if (before.node === after.node) return true;
    const was = spanOfCode(before);
    const compared = isFunction(before.node) ? { ...was, end: before.node.body!.start! } : was;
    // A method's text starts at its parameters, so it leaves out `async` and `*`.
    const hasSameForm = ['type', 'async', 'generator'].every((key) => before.node[key] === after.node[key]);
    return (
      hasSameForm && this.relocation.isUnedited(compared) && isSameSpan(this.relocation.of(was), spanOfCode(after))
    );
  }
}

/** A closure, or a class's field. */
interface Code {
  readonly node: Node & Data;
  readonly scope: Scope;
}

function spanOfCode({ node, scope }: Code): Span {
  return spanOf(scope.context.file, node);
}

/** What changes as code runs, and so is compared through observations. */
const OBSERVED: ReadonlySet<string> = new Set(['stored', 'narrowing', 'members', 'bindings', 'imported']);

function isCompared(part: unknown, key: string, isChangeable: boolean): boolean {
  if (part === undefined || !isChangeable) return part !== undefined;
  return typeof part === 'object' ? !OBSERVED.has(key) : typeof part !== 'number';
}

/** A built-in as Node has it. */
function isPristine(thing: object): boolean {
  return thing instanceof Obj && thing.builtIn !== undefined && thing.writtenIn === 0;
}
