import { SourceFile, type Span } from '../../files/source-file';
import { type CallStack, chainOf, Thrown } from '../machine/control';
import { Scope } from '../machine/scope';
import { type Node, spanOf } from '../syntax/parse';
import { Binding, type Cell, Narrowing, narrowingOf } from '../values/cells';
import { Obj } from '../values/object';
import { clock } from '../values/observations';
import { type Choice, choice, type Unknown, unknown } from '../values/value';
import type { Correspondence } from './correspondence';
import { type Data, hasIdentity, isObject, isSpan } from './data';
import type { Frozen } from './freezing';

/** An output has no counterpart here, so the call has to be evaluated after all. */
export const CANNOT_COPY = Symbol('cannot copy');

/**
 * Turns what an earlier call gave into what this call would give. Its inputs become their twins, what it made is made anew,
 * and its chains of calls begin with this caller's. Data in which none of that occurs is shared.
 */
export class Copier {
  /** What tests had shown of the values that were made anew. */
  readonly narrowings: [Cell, unknown][] = [];
  readonly #copies: Map<object, object>;
  readonly #chainBefore: readonly Span[];
  readonly #chainNow: readonly Span[];

  constructor(
    private readonly correspondence: Correspondence,
    private readonly frozen: Frozen,
    callerBefore: CallStack,
  ) {
    const caller = correspondence.machine.stack!;
    this.#copies = correspondence.twins.set(callerBefore, caller);
    this.#chainBefore = chainOf(callerBefore);
    this.#chainNow = chainOf(caller);
  }

  /** For data that is told from its like by identity, and so is never shared. */
  renew(thing: object): void {
    this.#copies.set(thing, { ...this.copy(thing) });
  }

  copy<Thing>(thing: Thing): Thing {
    if (!isObject(thing)) return thing;
    const known = this.#copies.get(thing);
    if (known) return known as Thing;
    if (hasIdentity(thing)) return this.#copyChangeable(thing) as Thing;
    const copy = this.#copyData(thing);
    if (copy === thing) return thing;
    // On a way round a cycle, it may have been copied meanwhile.
    if (!this.#copies.has(thing)) this.#copies.set(thing, copy);
    return this.#copies.get(thing) as Thing;
  }

  #copyChangeable(thing: Data): object {
    if (thing instanceof Narrowing) return narrowingOf(this.copy(thing.owner));
    const fields = this.frozen.get(thing);
    if (!fields) return required(this.correspondence.twinOf(thing));
    const copy = blankLike(thing) as Data;
    this.#copies.set(thing, copy);
    for (const key in fields) {
      const part = fields[key];
      if (part !== undefined && typeof part !== 'number' && key !== 'narrowing') copy[key] = this.copy(part);
    }
    if (fields.narrowing) this.#copyNarrowing(fields.narrowing as Narrowing, copy as unknown as Choice | Unknown);
    return copy;
  }

  #copyNarrowing({ owner, stored }: Narrowing, value: Choice | Unknown): void {
    value.narrowing = narrowingOf(this.copy(owner));
    if (stored && value.narrowing.owner === value) this.narrowings.push([value.narrowing, this.copy(stored)]);
  }

  #copyData(thing: Data): object {
    if (isSpan(thing)) return required(this.correspondence.relocation.of(thing));
    if (Array.isArray(thing)) return this.#copyList(thing);
    if (thing instanceof Map) return this.#copyMap(thing);
    if (thing instanceof SourceFile) return required(this.correspondence.relocation.fileOf(thing));
    let copy: Data | undefined;
    for (const key in thing) {
      const part = thing[key];
      if (!isObject(part)) continue;
      const copied = key === 'node' ? this.#copyCode(thing as never) : this.copy(part);
      if (copied !== part) (copy ??= { ...thing })[key] = copied;
    }
    if (!copy || !(thing instanceof Thrown)) return copy ?? thing;
    const { value, fault, usual, standIn } = copy as unknown as Thrown;
    return new Thrown(value, fault, usual, standIn);
  }

  #copyList(list: readonly unknown[]): readonly unknown[] {
    const before = this.#chainBefore;
    if (list[0] === before[0] && before.every((site, index) => site === list[index]))
      return this.#chainNow.concat(list.slice(before.length).map((site) => this.copy(site as Span)));
    const copy = list.map((item) => this.copy(item));
    return copy.some((item, index) => item !== list[index]) ? copy : list;
  }

  #copyMap(map: ReadonlyMap<unknown, unknown>): ReadonlyMap<unknown, unknown> {
    if (map.size === 0) return map;
    const copy = new Map();
    map.forEach((value, key) => copy.set(this.copy(key), this.copy(value)));
    return copy;
  }

  #copyCode({ node, scope }: { node: Node; scope: Scope }): Node {
    return required(this.correspondence.relocation.nodeOf(node, spanOf(scope.context.file, node)));
  }
}

function required<Thing>(thing: Thing | undefined): Thing {
  if (!thing) throw CANNOT_COPY;
  return thing;
}

function blankLike(thing: Data): object {
  if (thing instanceof Obj) return new Obj(thing.className, thing.stored, clock.epoch);
  if (thing instanceof Binding) return new Binding(undefined, clock.epoch);
  if (thing instanceof Scope) return new Scope(undefined, thing.context);
  return thing.kind === 'choice' ? choice([]) : unknown();
}
