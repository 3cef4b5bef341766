import { oncePer } from '../../text/memoized';
import { type Alternatives, isAlternatives, type Operation } from '../provenance';
import { isTest, ownOperations } from '../machine/guards';
import { followedIn, holdsArgument, isFromArgument, lineageAfter, operation, sourceOf } from '../values/lineage';
import { choice, optionsOf, type Unknown, unknown, type Value } from '../values/value';

/** A value that another was made from. */
interface Ancestor {
  /** The value before any test narrowed it, or the path of a handler's argument. */
  readonly id: Unknown | string;
  /** Missing for the owner of a `length`, to which no value leads back. */
  readonly value?: Unknown;
  /** How many operations lead from it to the other. */
  readonly distance: number;
}

/** A value's ancestors, nearest first, and all that was done to the last of them to make the value. */
interface Descent {
  readonly ancestors: readonly Ancestor[];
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
  const descentOf = oncePer(traceDescent);
  const options = optionsOf(result).map((option) => {
    if (!isTest(option)) return option;
    const isRight = rights.some((each) => originalOf(each) === originalOf(option));
    const others = isRight ? lefts : rights;
    let nearest: Meeting | undefined;
    for (const other of others) {
      const meeting = isRight
        ? meetingOf(descentOf(other), descentOf(option))
        : meetingOf(descentOf(option), descentOf(other));
      if (meeting && (!nearest || meeting.distance < nearest.distance)) nearest = meeting;
    }
    if (!nearest)
      return option.type === 'boolean' && areUnrelated(option, others) ? withLineage(option, undefined) : option;
    const name = isAnd ? '&&' : '||';
    const alternatives = nearest.sides().flatMap((side) => flattened(side, name));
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

function traceDescent(start: Unknown): Descent {
  const ancestors: Ancestor[] = [];
  const operations: Operation[] = [];
  let value = start;
  for (; value.lineage?.parent; value = value.lineage.parent) {
    ancestors.push({ id: originalOf(value), value, distance: operations.length });
    operations.unshift(...ownOperations(value));
  }
  const source = sourceOf(value)!;
  ancestors.push({ id: source.join('.'), value, distance: operations.length });
  if (source.at(-1) === 'length')
    ancestors.push({ id: source.slice(0, -1).join('.'), distance: operations.unshift(operation('get', 'length')) });
  return { ancestors, operations };
}

/** The nearest value that two others were made from. */
interface Meeting {
  readonly value: Unknown;
  readonly distance: number;
  /** What was done to it on each side. */
  sides(): (readonly Operation[])[];
}

/** The left side's copy of it is given, since the right side sees one that is narrowed only while that side runs. */
function meetingOf(left: Descent, right: Descent): Meeting | undefined {
  const since = ({ operations }: Descent, { distance }: Ancestor): Operation[] =>
    operations.slice(operations.length - distance);
  for (const own of left.ancestors) {
    const shared = right.ancestors.find(({ id }) => id === own.id);
    const value = own.value ?? shared?.value;
    if (shared && value)
      return { value, distance: own.distance + shared.distance, sides: () => [since(left, own), since(right, shared)] };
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
