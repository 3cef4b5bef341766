import { type Node as JsonNode, parseTree } from 'jsonc-parser';
import { contains, type Span, textOf } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { forEachOption } from '../machine/paths';
import { noteWholeUse } from '../machine/symbolic';
import { noteIfUnawaited } from '../machine/unawaited';
import { callWith } from '../operations/calls';
import { entriesOf } from '../operations/enumeration';
import { findSlot, getProperty } from '../operations/properties';
import { takeSnapshot } from '../operations/snapshots';
import { risk } from '../operations/rejections';
import { argument, type Call } from '../values/callable';
import { isCallable, isExact, type Obj } from '../values/object';
import { unsetVariableIn } from '../values/text';
import {
  isNullish,
  isStringLike,
  isUndefined,
  optionsOf,
  primitive,
  type Primitive,
  stringOf,
  unknown,
  unknownFrom,
  type Value,
} from '../values/value';
import { assumedJson } from './assumed-file';
import { callHost, CHARACTERS_PER_STEP, fromHost } from './host';
import type { Members } from './members';

/** The value of JSON that is known to parse, with everything located in its text. */
export function jsonValue(machine: Machine, text: Span): Value {
  const spanOf = ({ offset, length }: JsonNode): Span =>
    text.file.span(text.start + offset, text.start + offset + length);
  function convert(node: JsonNode): Value {
    machine.step();
    const { type, children = [] } = node;
    if (type === 'array')
      return machine.newList(
        { items: children.map((child) => ({ value: convert(child), at: spanOf(child) })) },
        spanOf(node),
      );
    if (type !== 'object') return primitive(node.value, spanOf(node));
    const object = machine.newObject(spanOf(node));
    for (const property of children) {
      const [key, value] = property.children as [JsonNode, JsonNode];
      object.state.props.set(key.value, { value: convert(value), at: spanOf(property), keyAt: spanOf(key) });
    }
    return object;
  }
  return convert(parseTree(textOf(text))!);
}

function parse(call: Call, text: Value): Value {
  const { machine, at } = call;
  const assumed = assumedJson(machine, text, at);
  if (assumed) return assumed;
  noteIfUnawaited(machine, text, 'it is no JSON text', at);
  const variable = unsetVariableIn(text);
  const original = stringified.get(text);
  // `JSON.parse(JSON.stringify(value))` copies the value, whatever is unknown in it.
  const copy =
    original && contains(at, text.at!) && isNullish(argument(call, 1)) ? jsonCopy(call, original, []) : undefined;
  if (copy) return copy;
  if (text.kind !== 'primitive' || !isNullish(argument(call, 1))) {
    machine.opaqueOperations++;
    if (!original) machine.mayThrow(risk(machine, 'JSON.parse throws on text that is not JSON', at));
    return unknownFrom([text], undefined, at);
  }
  if (variable)
    return machine.fail({ message: `JSON.parse throws when ${variable} is not set`, errorName: 'SyntaxError' }, at);
  return callHost(call, () => {
    const data: unknown = JSON.parse(String(text.value));
    const written = placeOfText(text);
    return written ? jsonValue(machine, written) : fromHost(machine, data, at);
  });
}

/** Where a string stands just as it is: a whole file, or the inside of a literal. */
function placeOfText({ at, value }: Primitive): Span | undefined {
  if (!at) return undefined;
  const { file, start, end } = at;
  if (file.raw === value) return file.span(0, file.text.length);
  return file.text.slice(start + 1, end - 1) === value ? file.span(start + 1, end - 1) : undefined;
}

/** What each result of `JSON.stringify` was made from. */
const stringified = new WeakMap<Value, Value>();

/** The value after a trip through JSON, with the places where it was written. Nothing, unless it is plain data. */
function jsonCopy(call: Call, value: Value, parents: readonly Obj[]): Value | undefined {
  const { machine, at } = call;
  machine.step();
  if (value.kind !== 'object') {
    const survives = (option: Value): boolean =>
      option.kind === 'primitive'
        ? option.value === null ||
          typeof option.value === 'boolean' ||
          typeof option.value === 'string' ||
          Number.isFinite(option.value)
        : isStringLike(option) ||
          (option.kind === 'unknown' && (option.type === 'number' || option.type === 'boolean'));
    return optionsOf(value).every(survives) ? value : undefined;
  }
  if (!isPlainData(call, value, parents)) return undefined;
  const entries = entriesOf(machine, value, at);
  const isList = value.className === 'Array';
  const kept = entries.items.filter((slot) => isList || !(isCallable(slot.value) || isUndefined(slot.value)));
  const copies = kept.flatMap((slot) => {
    const copy = jsonCopy(call, slot.value, [...parents, value]);
    return copy ? [[stringOf(slot.key)!, { value: copy, at: slot.at, keyAt: slot.keyAt }] as const] : [];
  });
  if (!isExact(entries) || copies.length < kept.length) return undefined;
  return isList
    ? machine.newList({ items: copies.map(([, slot]) => slot) }, value.at)
    : machine.newObject(value.at, 'Object', { props: new Map(copies) });
}

function isPlainData({ machine, at }: Call, value: Obj, parents: readonly Obj[]): boolean {
  return (
    ['Object', 'Array'].includes(value.className) &&
    !parents.includes(value) &&
    isNullish(getProperty(machine, value, 'toJSON', at))
  );
}

const STEPS_PER_OBJECT = 40;

class NotKnown {}
class Circular {}

function toData(call: Call, value: Value, parents: readonly Obj[]): unknown {
  const { machine, at } = call;
  machine.step(value.kind === 'object' ? STEPS_PER_OBJECT : 1 + (stringOf(value)?.length ?? 0) / CHARACTERS_PER_STEP);
  if (value.kind === 'primitive') return value.value;
  if (isCallable(value)) return undefined;
  if (parents.includes(value as Obj)) throw new Circular();
  if (value.kind !== 'object' || !isPlainData(call, value, parents)) throw new NotKnown();
  const entries = entriesOf(machine, value, at);
  if (!isExact(entries)) throw new NotKnown();
  const pairs = entries.items.map((slot) => [stringOf(slot.key), toData(call, slot.value, [...parents, value])]);
  return value.className === 'Array' ? pairs.map(([, item]) => item) : Object.fromEntries(pairs);
}

/** A quick look at the first level, since a request's body nearly always has an unknown there. */
function holdsUnknown(value: Value): boolean {
  if (value.kind !== 'object') return value.kind !== 'primitive';
  return [...value.state.props.values()].some(
    (slot) => slot.value.kind !== 'primitive' && slot.value.kind !== 'object',
  );
}

/** What the author's own `toJSON` makes of a value. */
function ownJson({ machine, at }: Call, value: Value): Value {
  const method = value.kind === 'object' ? findSlot(machine, value, 'toJSON')?.value : undefined;
  return method && isCallable(method) && method.callable.kind === 'closure'
    ? callWith(machine, method, [primitive('')], at, value)
    : value;
}

function stringify(call: Call): Value {
  const { machine, at } = call;
  const [value, replacer, indent] = [ownJson(call, argument(call, 0)), argument(call, 1), argument(call, 2)];
  noteIfUnawaited(machine, value, 'its JSON is "{}"', at);
  try {
    if (!isNullish(replacer) || indent.kind !== 'primitive' || holdsUnknown(value)) throw new NotKnown();
    const data = toData(call, value, []);
    return callHost(call, () => fromHost(machine, JSON.stringify(data, null, indent.value as string), at));
  } catch (error) {
    if (error instanceof Circular)
      return machine.fail({ message: 'JSON.stringify is given an object that contains itself' }, at);
    if (!(error instanceof NotKnown)) throw error;
    noteWholeUse(machine, value, at);
    const { label, excused } = unknownFrom([value]);
    return unknown('string', at, {
      label,
      excused,
      truth: value.kind === 'object' || undefined,
      json: takeSnapshot(machine, value, at),
    });
  }
}

export const JSON_MEMBERS: Members = {
  parse: (call) => forEachOption(call.machine, argument(call, 0), (text) => parse(call, text)),
  stringify(call) {
    const text = stringify(call);
    if (isNullish(argument(call, 1))) stringified.set(text, argument(call, 0));
    return text;
  },
};
