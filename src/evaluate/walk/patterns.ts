import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { IS_PRESENT, narrowed, type Predicate } from '../machine/narrowing';
import { choose } from '../machine/paths';
import type { Scope } from '../machine/scope';
import { noteIfSurplus } from '../machine/symbolic';
import { copyProperties } from '../operations/enumeration';
import { sequenceOf } from '../operations/iteration';
import { defineSlot } from '../operations/mutation';
import { getMember, takeMember } from '../operations/properties';
import { type Node, spanOf } from '../syntax/parse';
import { Binding } from '../values/cells';
import { join } from '../values/choice';
import { keyOf } from '../values/keys';
import { anyItem, isExact, type Key, type Sequence } from '../values/object';
import { agreed, isUndefined, optionsOf, presenceOf, primitive, type Value } from '../values/value';
import { evaluate } from './expressions';
import { keyOfMember } from './literals';
import { assignmentTargetOf } from './members';
import { writeVariable } from './variables';

/** `declare` makes the variables, as for parameters; `initialise` fills those of a hoisted `let` or `const`. */
export type BindingMode = 'declare' | 'initialise' | 'assign';

const IS_DEFINED: Predicate = {
  answer: (value) =>
    agreed(value, (option) => (option.kind === 'primitive' ? !isUndefined(option) : presenceOf(option) || undefined)),
  learn: IS_PRESENT.learn,
};

export function bind(machine: Machine, pattern: Node, value: Value, scope: Scope, mode: BindingMode): void {
  switch (pattern.type) {
    case 'Identifier':
      if (mode === 'assign') writeVariable(machine, pattern, value, scope);
      // Half-typed code, such as `if (a) const b = 1`, can declare what was never hoisted.
      else if (mode === 'declare' || !scope.find(pattern.name))
        scope.bindings.set(pattern.name, new Binding(value, machine.heap.epoch));
      // No path can see the variable before this, so there is nothing to undo.
      else scope.find(pattern.name)!.state = value;
      return;
    case 'AssignmentPattern': {
      const fallback = (): Value => evaluate(machine, pattern.right!, scope);
      return bind(
        machine,
        pattern.left,
        choose(machine, value, () => narrowed(value), fallback, IS_DEFINED),
        scope,
        mode,
      );
    }
    case 'ObjectPattern':
      return bindObject(machine, pattern, value, scope, mode);
    case 'ArrayPattern': {
      const at = spanOf(scope.context.file, pattern);
      return bindList(
        machine,
        pattern.elements,
        columnsOf(machine, value, at) ??
          placesOf(machine, value, pattern.elements, at) ??
          sequenceOf(machine, value, at),
        scope,
        mode,
        at,
      );
    }
    default:
      assignmentTargetOf(machine, pattern, scope).write(value, spanOf(scope.context.file, pattern));
  }
}

/** The elements of one of several rows of equal length, read so that each stays tied to its row. */
function columnsOf(machine: Machine, value: Value, at: Span): Sequence | undefined {
  if (value.kind !== 'choice' || !machine.inHandler) return undefined;
  const lengths = value.options
    .filter((row) => !isUndefined(row))
    .map((row) => {
      const { items, rest } = row.kind === 'object' && row.className === 'Array' ? row.state : {};
      return items && isExact({ items, rest }) ? items.length : undefined;
    });
  const [length] = lengths;
  if (length === undefined || lengths.some((other) => other !== length)) return undefined;
  return {
    items: Array.from({ length }, (_, index) => ({ value: getMember(machine, narrowed(value), primitive(index), at) })),
  };
}

/** What was cut out of a text with a provenance is read by position, since a match's groups differ from the whole. */
function placesOf(machine: Machine, value: Value, elements: readonly (Node | null)[], at: Span): Sequence | undefined {
  const isCutOut = optionsOf(value).some((option) => option.kind === 'unknown' && option.lineage && !option.path);
  if (!isCutOut || elements.at(-1)?.type === 'RestElement') return undefined;
  return { items: elements.map((_, index) => ({ value: getMember(machine, value, primitive(index), at) })) };
}

/** Binds parameters or the elements of an array pattern. A missing one is `undefined`, located at `at`. */
export function bindList(
  machine: Machine,
  patterns: readonly (Node | null)[],
  { items, rest }: Sequence,
  scope: Scope,
  mode: BindingMode,
  at: Span,
): void {
  let isPlaceKnown = true;
  for (const [index, pattern] of patterns.entries()) {
    if (pattern?.type === 'RestElement') {
      return bind(machine, pattern.argument, machine.newList({ items: items.slice(index), rest }, at), scope, mode);
    }
    const item = items[index];
    isPlaceKnown &&= !item || isExact({ items: [item] });
    const value = isPlaceKnown
      ? (item?.value ?? rest ?? primitive(undefined, at))
      : join([...anyItem({ items, rest }), primitive(undefined, at)]);
    if (pattern) bind(machine, pattern, value, scope, mode);
  }
}

function bindObject(
  machine: Machine,
  pattern: ESTree.ObjectPattern,
  source: Value,
  scope: Scope,
  mode: BindingMode,
): void {
  const { file } = scope.context;
  const isMissing = presenceOf(source) === false;
  if (isMissing) noteIfSurplus(machine, source, spanOf(file, pattern));
  const value = isMissing
    ? machine.fail({ message: 'Cannot destructure a value that is null or undefined' }, spanOf(file, pattern))
    : source;
  const taken = new Set<Key | undefined>();
  for (const property of pattern.properties) {
    const at = spanOf(file, property);
    if (property.type === 'RestElement') {
      const others = machine.newObject(at);
      copyProperties(
        machine,
        value,
        others,
        at,
        (key, slot) => void (taken.has(key) || defineSlot(machine, others, primitive(key), slot)),
      );
      bind(machine, property.argument, others, scope, mode);
    } else {
      const key = keyOfMember(machine, property, scope);
      taken.add(keyOf(key));
      bind(
        machine,
        property.value,
        takeMember(machine, narrowed(value), key, at, spanOf(file, property.key)),
        scope,
        mode,
      );
    }
  }
}
