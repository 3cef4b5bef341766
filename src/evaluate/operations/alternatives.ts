import { type Alternatives, isAlternatives, isGuard, type Operation } from '../provenance';
import { isTest } from '../machine/guards';
import { followedIn, holdsArgument, isFromArgument, lineageAfter, operation, sourceOf } from '../values/lineage';
import { choice, optionsOf, type Unknown, unknown, type Value } from '../values/value';

/** A value that another was made from, and what was done to it. */
interface Ancestor {
  /** The value before any test narrowed it, or the path of a handler's argument. */
  readonly id: Unknown | string;
  /** Missing for the owner of a `length`, to which no value leads back. */
  readonly value?: Unknown;
  readonly operations: readonly Operation[];
}

/**
 * The result of `left || right` or `left && right`. A true `a || b` does not show either test to be true, so each test
 * among its options becomes a test of the whole expression, on the nearest value that both sides were made from.
 */
export function asAlternatives(result: Value, left: Value, right: Value, isAnd: boolean): Value {
  if (!holdsArgument(left) || !holdsArgument(right)) return result;
  const [lefts, rights] = [left, right].map((side) => followedIn(side).filter(isFromArgument)) as [
    Unknown[],
    Unknown[],
  ];
  const options = optionsOf(result).map((option) => {
    if (!isTest(option)) return option;
    const isRight = rights.some((each) => originalOf(each) === originalOf(option));
    const others = isRight ? lefts : rights;
    const [nearest] = others
      .flatMap((other) => (isRight ? commonAncestor(other, option) : commonAncestor(option, other)) ?? [])
      .sort((a, b) => a.sides.flat().length - b.sides.flat().length);
    if (!nearest)
      return option.type === 'boolean' && areUnrelated(option, others) ? withLineage(option, undefined) : option;
    const name = isAnd ? '&&' : '||';
    const alternatives = nearest.sides.flatMap((side) => flattened(side, name));
    return withLineage(option, lineageAfter(nearest.value, operation(name, { alternatives })) ?? option.lineage);
  });
  if (options.every((option, index) => option === optionsOf(result)[index])) return result;
  return options.length === 1 ? options[0]! : choice(options);
}

function originalOf(value: Unknown): Unknown {
  return value.lineage?.original ?? value;
}

function withLineage(value: Unknown, lineage: Unknown['lineage']): Unknown {
  return unknown(value.type, value.at, { ...value, lineage });
}

/** The value itself, and then all that it was made from. */
function ancestorsOf(start: Unknown): Ancestor[] {
  const found: Ancestor[] = [];
  let [value, operations] = [start, [] as Operation[]];
  for (; value.lineage?.parent; value = value.lineage.parent) {
    found.push({ id: originalOf(value), value, operations });
    operations = [...value.lineage.treatments.filter((each): each is Operation => !isGuard(each)), ...operations];
  }
  const source = sourceOf(value)!;
  found.push({ id: source.join('.'), value, operations });
  if (source.at(-1) === 'length')
    found.push({ id: source.slice(0, -1).join('.'), operations: [operation('get', 'length'), ...operations] });
  return found;
}

/** The left side's copy of it is given, since the right side sees one that is narrowed only while that side runs. */
function commonAncestor(
  left: Unknown,
  right: Unknown,
): { value: Unknown; sides: (readonly Operation[])[] } | undefined {
  const rights = ancestorsOf(right);
  for (const own of ancestorsOf(left)) {
    const shared = rights.find(({ id }) => id === own.id);
    const value = own.value ?? shared?.value;
    if (shared && value) return { value, sides: [own.operations, shared.operations] };
  }
  return undefined;
}

/** They are tests of other inputs. Asking whether an input's owner is there, as in `filter && …`, is no such test. */
function areUnrelated(test: Unknown, others: readonly Unknown[]): boolean {
  const source = sourceOf(test)!;
  return others.every((other) => !sourceOf(other)!.every((key, index) => key === source[index]));
}

/** `a || b || c` is one list. */
function flattened(operations: readonly Operation[], name: string): Alternatives['alternatives'] {
  const [only, ...more] = operations;
  const operand = more.length === 0 && only?.name === name ? only.args[0] : undefined;
  return isAlternatives(operand) ? operand.alternatives : [operations];
}
