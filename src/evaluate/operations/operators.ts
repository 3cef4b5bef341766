import { constants } from 'node:fs';
import type { ESTree } from 'meriyah';
import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { assume, implying, IS_PRESENT, IS_TRUTHY, narrow } from '../machine/narrowing';
import { isSymbolic, memberOf, noteTypeTest } from '../machine/symbolic';
import { noteIfUnawaited } from '../machine/unawaited';
import { derive, join, mayBeAbsent } from '../values/choice';
import { isSameExternal } from '../values/external';
import { indexOf, keyOf } from '../values/keys';
import { asTest, operation } from '../values/lineage';
import { isExact, type Obj } from '../values/object';
import { concatenate } from '../values/text';
import {
  boolean,
  FALSE,
  isExternalObject,
  isNullish,
  isStringLike,
  numberOf,
  optionsOf,
  presenceOf,
  primitive,
  type Primitive,
  stringOf,
  type Text,
  TRUE,
  truthOf,
  unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { toText } from './conversion';
import { isEnvironment } from './environment';
import { moduleHas } from './node-members';
import { findSlot, getProperty, ownSlot } from './properties';
import { compared, ifFound } from './treatments';
import { noteComparison } from './uses';

/** Typed as numbers so that they compile. Node applies them to any primitives, with its own coercions. */
const ON_PRIMITIVES: Readonly<Record<string, (a: number, b: number) => number | boolean>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '>>>': (a, b) => a >>> b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};
const COMPARISONS = new Set(['<', '<=', '>', '>=']);
const EQUALITIES = new Set(['===', '==', '!==', '!=']);
const MAX_PAIRS = 32;
const MAX_BIGINT = 2n ** 128n;

export function applyBinary(machine: Machine, operator: string, left: Value, right: Value, at: Span): Value {
  if (left.kind === 'object' || right.kind === 'object') notePromiseOperand(machine, operator, left, right, at);
  if (EQUALITIES.has(operator)) noteComparison(machine, left, right, at);
  if (operator === '===' || operator === '==') return equals(left, right, operator === '==');
  if (operator === '!==' || operator === '!=') return negate(equals(left, right, operator === '!='));
  if (operator === 'in')
    return ifFound(
      left,
      pairwise(left, right, (key, object) => hasProperty(machine, object, key, at)),
    );
  if (operator === 'instanceof') return pairwise(left, right, (value, type) => isInstanceOf(machine, value, type, at));
  if (operator === '+') {
    const [first, second] = [toText(machine, left, at), toText(machine, right, at)];
    if (isStringLike(first) || isStringLike(second)) return concatenate([first, second], at);
    return pairwise(first, second, (a, b) =>
      isStringLike(a) || isStringLike(b) ? concatenate([a, b], at) : calculate(machine, operator, a, b, at),
    );
  }
  return pairwise(left, right, (a, b) => calculate(machine, operator, openFlagOr(a), openFlagOr(b), at));
}

/** Promises may be compared with each other, and `+` makes text of them. */
function notePromiseOperand(machine: Machine, operator: string, left: Value, right: Value, at: Span): void {
  if (left.kind === right.kind || ['+', 'in', 'instanceof'].includes(operator)) return;
  const [operand, other] = left.kind === 'object' ? [left, right] : [right, left];
  if (EQUALITIES.has(operator) && other.kind !== 'primitive') return;
  noteIfUnawaited(machine, operand, `"${operator}" works on the promise and not on its result`, at, 'test');
}

/** `O_WRONLY | O_CREAT` has to be worked out, to tell whether a file is opened for writing. */
function openFlagOr(value: Value): Value {
  const step = value.kind === 'external' && value.module.startsWith('node:') ? value.steps.at(-1) : undefined;
  const name = step?.kind === 'get' ? step.name : undefined;
  return name?.startsWith('O_') ? primitive(constants[name as 'O_RDWR'] ?? 0, value.at) : value;
}

function pairwise(left: Value, right: Value, operation: (left: Value, right: Value) => Value): Value {
  if (optionsOf(left).length * optionsOf(right).length > MAX_PAIRS)
    return operation(unknownFrom([left]), unknownFrom([right]));
  return derive(left, (a) => derive(right, (b) => operation(a, b)));
}

function calculate(machine: Machine, operator: string, left: Value, right: Value, at: Span): Value {
  if (
    left.kind === 'primitive' &&
    right.kind === 'primitive' &&
    !mayGrowWithoutBound(operator, left.value, right.value)
  ) {
    try {
      return primitive(ON_PRIMITIVES[operator]!(left.value as number, right.value as number), at);
    } catch {
      return machine.fail({ message: `The operands of "${operator}" do not go together` }, at);
    }
  }
  if (COMPARISONS.has(operator)) return compared(unknownFrom([left, right], 'boolean', at), operator, left, right);
  if (mixesBigInteger(left, right) || mixesBigInteger(right, left))
    return machine.fail({ message: `The operands of "${operator}" do not go together` }, at);
  // As in `Date.now() - Number(undefined)`.
  if ('-*/%'.includes(operator) && [left, right].some((each) => Number.isNaN(numberOf(each))))
    return primitive(NaN, at);
  const isNumeric = (value: Value): boolean =>
    value.kind === 'primitive' || (value.kind === 'unknown' && value.type === 'number');
  return unknownFrom(
    [left, right],
    operator !== '+' || (isNumeric(left) && isNumeric(right)) ? 'number' : undefined,
    at,
  );
}

/** Arithmetic on unknowns is taken to give a number, so only what a built-in gave is certainly one. */
function mixesBigInteger(big: Value, other: Value): boolean {
  const isNumber = other.kind === 'unknown' && other.type === 'number' && other.builtIn !== undefined;
  return isNumber && big.kind === 'primitive' && typeof big.value === 'bigint';
}

function mayGrowWithoutBound(operator: string, left: unknown, right: unknown): boolean {
  if (typeof left !== 'bigint' || typeof right !== 'bigint') return false;
  return (
    left > MAX_BIGINT || -left > MAX_BIGINT || (['**', '<<', '>>'].includes(operator) && (right > 128n || right < 0n))
  );
}

export function equals(left: Value, right: Value, loose = false): Value {
  const result = pairwise(left, right, (a, b) => compared(boolean(areEqual(a, b, loose)), '===', a, b));
  const [tested, constant] = left.kind === 'primitive' ? [right, left] : [left, right];
  const isOpen = result.kind === 'choice' || tested.kind === 'unknown';
  if (
    isOpen &&
    constant.kind === 'primitive' &&
    isTestOutcome(tested) &&
    (isNullish(constant) || typeof constant.value === 'boolean')
  )
    return implying(result, assumeCompared, { tested, constant, loose });
  if (result.kind !== 'unknown' || constant.kind !== 'primitive') return result;
  return implying(result, assumeConstant, { tested, constant, loose });
}

interface Comparison {
  readonly tested: Value;
  readonly constant: Primitive;
  readonly loose: boolean;
}

function assumeConstant(machine: Machine, isEqual: boolean, { tested, constant, loose }: Comparison): void {
  if (isNullish(constant)) assume(machine, tested, IS_PRESENT, !isEqual);
  else if (isEqual && !loose && tested.kind === 'unknown')
    narrow(
      machine,
      tested,
      () => true,
      () => constant,
    );
}

function isTestOutcome(value: Value): boolean {
  return (
    (value.kind === 'choice' || (value.kind === 'unknown' && value.type === 'boolean')) && value.implies !== undefined
  );
}

/** `found !== undefined` and `ok === false` tell as much as a test of truth, where all that is left agrees on it. */
function assumeCompared(machine: Machine, isEqual: boolean, { tested, constant, loose }: Comparison): void {
  const left = optionsOf(tested).filter((option) => areEqual(option, constant, loose) !== !isEqual);
  const truths = left.map((option) => {
    const isBoolean = option.kind === 'unknown' && option.type === 'boolean' && !isNullish(constant);
    return truthOf(option) ?? (isEqual ? truthOf(constant) : isBoolean ? !constant.value : undefined);
  });
  if (truths[0] !== undefined && truths.every((truth) => truth === truths[0]))
    assume(machine, tested, IS_TRUTHY, truths[0]);
}

export function areEqual(left: Value, right: Value, loose = false): boolean | undefined {
  if (left.kind === 'choice' || right.kind === 'choice') return undefined;
  if (left.kind === 'primitive' && right.kind === 'primitive') {
    // eslint-disable-next-line eqeqeq -- this is the author's own `==`
    return loose ? left.value == right.value : left.value === right.value;
  }
  if (left === right || (left.kind === 'external' && right.kind === 'external' && isSameExternal(left, right)))
    return true;
  if (left.kind === 'object' && right.kind === 'object') return false;
  if (isNullish(left) || isNullish(right)) return presenceOf(isNullish(left) ? right : left) ? false : undefined;
  if (loose) return undefined;
  const [leftType, rightType] = [typeOf(left), typeOf(right)];
  if (leftType && rightType && leftType !== rightType) return false;
  if (truthOf(left) === !truthOf(right) && truthOf(right) !== undefined) return false;
  const [text, other] = left.kind === 'text' ? [left, stringOf(right)] : [right, stringOf(left)];
  return text.kind === 'text' && other !== undefined && !couldSpell(text, other) ? false : undefined;
}

function couldSpell({ parts }: Text, whole: string): boolean {
  const [first, last] = [parts[0], parts.at(-1)];
  if ((typeof first === 'string' && !whole.startsWith(first)) || (typeof last === 'string' && !whole.endsWith(last)))
    return false;
  return parts.every((part) => typeof part !== 'string' || whole.includes(part));
}

export function negate(value: Value): Value {
  const result = derive(value, (option) =>
    truthOf(option) === undefined ? asTest(boolean(undefined), option, operation('!')) : boolean(!truthOf(option)),
  );
  return implying(result, assumeOpposite, value);
}

function assumeOpposite(machine: Machine, truth: boolean, operand: Value): void {
  assume(machine, operand, IS_TRUTHY, !truth);
}

function typeOf(value: Value): string | undefined {
  if (value.kind === 'primitive') return typeof value.value;
  if (value.kind === 'object') return value.proxy ? typeOf(value.proxy.target) : value.callable ? 'function' : 'object';
  if (value.kind === 'text') return 'string';
  return value.kind === 'unknown' && value.type !== 'object' ? value.type : undefined;
}

export function applyUnary(machine: Machine, operator: ESTree.UnaryOperator, operand: Value, at: Span): Value {
  if (operator === '!') return negate(operand);
  if (operator === 'void') return primitive(undefined, at);
  if (operator === 'typeof') {
    noteTypeTest(operand);
    return derive(operand, (option) => {
      const isSomeObject =
        option.kind === 'external' ? isExternalObject(option) : option.kind === 'unknown' && option.type === 'object';
      if (isSomeObject) return join([primitive('function', at), primitive('object', at)]);
      return typeOf(option)
        ? primitive(typeOf(option), at)
        : asTest(unknown('string', at), option, operation('typeof'));
    });
  }
  return derive(operand, (option) => {
    if (option.kind !== 'primitive' || typeof option.value === 'symbol') return unknownFrom([option], 'number', at);
    const number = option.value as number;
    return primitive(operator === '-' ? -number : operator === '~' ? ~number : Number(number), at);
  });
}

export function hasProperty(machine: Machine, object: Value, key: Value, at: Span, ownOnly = false): Value {
  const name = keyOf(key);
  if (object.kind === 'primitive' && !ownOnly)
    return machine.fail({ message: 'The right side of "in" is not an object' }, at);
  if (isSymbolic(object) && typeof name === 'string') noteTypeTest(memberOf(object, name, at));
  const exported =
    object.kind === 'external' && typeof name === 'string' ? moduleHas(machine, object, name) : undefined;
  if (exported !== undefined) return boolean(exported);
  if (object.kind !== 'object' || object.proxy) return unknown('boolean', at);
  if (isEnvironment(object) && typeof name === 'string')
    return derive(getProperty(machine, object, name, at), (value) => boolean(presenceOf(value)));
  const { items, rest, props } = object.state;
  if (name === undefined) return ownOnly && props.size === 0 && !rest && !items ? FALSE : unknown('boolean', at);
  if (items && indexOf(name) !== undefined)
    return boolean(isExact({ items, rest }) ? indexOf(name)! < items.length : undefined);
  const slot = ownOnly ? ownSlot(machine, object, name) : findSlot(machine, object, name);
  const hasLength = object.className === 'Array' || object.callable !== undefined;
  if ((name === 'length' && hasLength) || (name === 'name' && object.callable)) return TRUE;
  if (slot) return mayBeAbsent(slot.value) ? unknown('boolean', at) : TRUE;
  return rest || (!ownOnly && prototypesOf(machine, object).some((proto) => proto.kind !== 'object'))
    ? unknown('boolean', at)
    : FALSE;
}

function prototypesOf(machine: Machine, object: Obj): Value[] {
  const chain: Value[] = [];
  for (let proto = object.state.proto; proto; proto = proto.kind === 'object' ? proto.state.proto : undefined) {
    machine.step();
    chain.push(proto);
  }
  return chain;
}

function isInstanceOf(machine: Machine, value: Value, type: Value, at: Span): Value {
  if (type.kind === 'primitive' && !machine.inHandler && machine.openPaths === 0)
    return machine.fail({ message: 'The right side of "instanceof" is not a class' }, at);
  if (value.kind === 'primitive' || value.kind === 'text') return FALSE;
  noteTypeTest(value);
  if (value.kind !== 'object') return unknown('boolean', at);
  return inheritsFrom(machine, value, type.kind === 'object' ? getProperty(machine, type, 'prototype', at) : undefined);
}

/** `prototype` is missing for a class that we cannot see. */
export function inheritsFrom(machine: Machine, value: Value, prototype: Value | undefined): Value {
  if (value.kind !== 'object') return boolean(value.kind === 'primitive' || value.kind === 'text' ? false : undefined);
  const chain = prototypesOf(machine, value);
  if (prototype && chain.includes(prototype)) return TRUE;
  return boolean(chain.every((proto) => proto.kind === 'object') ? false : undefined);
}
