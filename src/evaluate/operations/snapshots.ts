import type { Span } from '../../files/source-file';
import { chainOf } from '../machine/control';
import type { Machine } from '../machine/machine';
import { narrowed } from '../machine/narrowing';
import type { Field, Fields, Item, Known, Presence, Snapshot } from '../snapshot';
import { mayBeAbsent, whenPresent } from '../values/choice';
import { provenanceOf } from '../values/lineage';
import type { Obj, Slot } from '../values/object';
import { ABSENT, optionsOf, type Primitive, stringOf, type Value } from '../values/value';
import { toText } from './conversion';
import { isCopiedVariables } from './environment';
import { getProperty } from './properties';

const MAX_DEPTH = 40;

export interface SnapshotOptions {
  /** The keys whose getters to run, as long as the way to them is by such keys alone. Other getters may throw, or never be used. */
  readonly readKeys?: ReadonlySet<string>;
  /** Receives the value behind each object's snapshot, to call it later. */
  readonly origins?: Map<Snapshot, Value>;
}

export function takeSnapshot(machine: Machine, value: Value, at: Span, options: SnapshotOptions = {}): Snapshot {
  return new Snapshotter(machine, at, options).take(value, 0, options.readKeys !== undefined);
}

class Snapshotter {
  #taken: Map<Obj, Snapshot> | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly at: Span,
    private readonly options: SnapshotOptions,
  ) {}

  take(uncertain: Value, depth: number, isRead: boolean): Snapshot {
    this.machine.step(0.5);
    const value = narrowed(uncertain);
    const { at } = value;
    if (depth > MAX_DEPTH) return { kind: 'unknown', at };
    switch (value.kind) {
      case 'primitive':
        return typeof value.value === 'symbol' ? { kind: 'unknown', at } : known(value);
      case 'text':
        return {
          kind: 'text',
          at,
          insertions: value.insertions,
          parts: value.parts.map((part) => (typeof part === 'string' ? part : this.take(part, depth + 1, false))),
        };
      case 'external': {
        const reference: Snapshot = { kind: 'reference', at, module: value.module, steps: value.steps };
        this.options.origins?.set(reference, value);
        return reference;
      }
      case 'choice':
        return { kind: 'choice', at, options: value.options.map((option) => this.take(option, depth, isRead)) };
      case 'unknown': {
        const { type, className, truth, label, path, excused, json } = value;
        if (type === 'boolean' && truth !== undefined) return { kind: 'known', value: truth, at };
        // Nothing can be in an empty text.
        const provenance = truth === false ? undefined : provenanceOf(value);
        if (json) return { kind: 'json', at, value: json };
        const scalar = type === 'object' ? undefined : type;
        return { kind: 'unknown', at, type: scalar, className, label, path, provenance, excused };
      }
      case 'object': {
        const taken = (this.#taken ??= new Map());
        if (taken.has(value)) return taken.get(value)!;
        // Stands in if the object contains itself.
        taken.set(value, { kind: 'unknown', at });
        const snapshot = this.#takeObject(value, depth + 1, isRead);
        taken.set(value, snapshot);
        this.options.origins?.set(snapshot, value);
        return snapshot;
      }
    }
  }

  #takeObject(object: Obj, depth: number, isRead: boolean): Snapshot {
    const { at, className, state } = object;
    if (object.proxy) return this.#takeProxy(object, depth, isRead);
    if (object.callable) {
      const { callable } = object.boundTo?.kind === 'object' ? object.boundTo : object;
      return {
        kind: 'function',
        at,
        isAsync: callable?.kind === 'closure' && callable.node.async,
        isClass: callable?.kind === 'class',
        properties:
          isRead && [...state.props.values()].some((slot) => !slot.hidden)
            ? this.#takeFields(object, depth, isRead)
            : undefined,
      };
    }
    if (className === 'URL') return this.take(toText(this.machine, object, this.at), depth, false);
    if (object.builtIn || object.lookUp)
      return { kind: 'unknown', at, path: object.lookUp && className === 'Env' ? ['env'] : undefined };
    if (state.items) {
      const items = state.items.map((slot): Item => ({
        value: this.take(whenPresent(slot.value), depth, isRead),
        at: slot.at,
        presence: presenceIn(slot),
      }));
      const rest = state.rest && this.take(state.rest, depth, isRead);
      return {
        kind: 'list',
        at,
        items,
        rest,
        escapedAt: state.escapedAt,
        className: className === 'Array' ? undefined : className,
      };
    }
    return this.#takeFields(object, depth, isRead);
  }

  #takeFields(object: Obj, depth: number, isRead: boolean): Fields {
    const { at, className, state } = object;
    const fields = new Map<string, Field>();
    let open = state.rest !== undefined;
    let owner: Value | undefined = object;
    for (; owner?.kind === 'object' && !owner.builtIn; owner = owner.state.proto) {
      for (const [key, slot] of owner.state.entries ?? owner.state.props) {
        const name = slot.key ? stringOf(slot.key) : key;
        if (typeof name !== 'string' || fields.has(name) || (name === 'constructor' && slot.hidden)) continue;
        fields.set(name, this.#takeField(object, name, slot, depth, isRead, owner !== object));
      }
      this.machine.step();
    }
    if (isCopiedVariables(state.rest))
      fields.set('...process.env', {
        value: { kind: 'unknown', at, path: ['env'] },
        presence: 'always',
        inherited: false,
      });
    // Node's own classes have none of the properties that Murph reads.
    open ||=
      owner !== undefined &&
      owner.kind !== 'object' &&
      !(owner.kind === 'external' && owner.module.startsWith('node:'));
    return {
      kind: 'fields',
      at,
      fields,
      open,
      escapedAt: state.escapedAt,
      className: className === 'Object' ? undefined : className,
      madeBy: chainOf(object.madeBy),
    };
  }

  #takeField(object: Obj, name: string, slot: Slot, depth: number, isOwnerRead: boolean, inherited: boolean): Field {
    const isRead = isOwnerRead && this.options.readKeys!.has(name);
    const runsGetter = slot.getter && (isRead || object.className === 'Module');
    const value = runsGetter ? getProperty(this.machine, object, name, slot.keyAt ?? this.at) : whenPresent(slot.value);
    const snapshot: Snapshot =
      slot.getter && !runsGetter ? { kind: 'unknown', at: slot.at } : this.take(value, depth, isRead);
    return { value: snapshot, at: slot.at, keyAt: slot.keyAt, presence: presenceIn(slot), inherited };
  }

  /** A proxy is whatever its traps answer for the keys that will be read. */
  #takeProxy(proxy: Obj, depth: number, isRead: boolean): Snapshot {
    const target = this.take(proxy.proxy!.target, depth, isRead);
    if (target.kind !== 'fields' || !isRead) return target.kind === 'fields' ? { ...target, open: true } : target;
    const fields = new Map(target.fields);
    for (const key of this.options.readKeys!) {
      const value = this.machine.attempt(() => getProperty(this.machine, proxy, key, this.at)).result;
      if (value && (value.kind !== 'primitive' || value.value !== undefined)) {
        fields.set(key, {
          presence: 'always',
          inherited: false,
          ...fields.get(key),
          value: this.take(value, depth, true),
        });
      }
    }
    return { ...target, fields };
  }
}

function known({ value, at, pieces }: Primitive): Known {
  return { kind: 'known', value: value as Known['value'], at, pieces: pieces?.map(known) };
}

function presenceIn({ value }: Slot): Presence {
  if (!mayBeAbsent(value)) return 'always';
  return optionsOf(value)[0] === ABSENT ? 'rarely' : 'usually';
}
