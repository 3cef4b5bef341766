import { type Node as JsonNode, parseTree } from 'jsonc-parser';
import { jsonSpan } from '../../files/json';
import type { SourceFile, Span } from '../../files/source-file';
import { argument, type Call } from '../language/callable';
import { entriesOf, noteWholeUse } from '../language/enumeration';
import { getProperty } from '../language/properties';
import { takeSnapshot } from '../language/snapshots';
import type { Machine } from '../machine/machine';
import { forEachOption } from '../machine/paths';
import { isCallable, isExact, type Obj } from '../values/object';
import { unsetVariableIn } from '../values/text';
import { isNullish, primitive, stringOf, unknown, unknownFrom, type Value } from '../values/value';
import { callHost, CHARACTERS_PER_STEP, fromHost } from './host';
import type { Members } from './members';

/** The value of a JSON file that is known to parse, with everything located in that file. */
export function jsonValue(machine: Machine, file: SourceFile): Value {
  const spanOf = (node: JsonNode): Span => jsonSpan(file, node);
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
  return convert(parseTree(file.text)!);
}

function parse(call: Call, text: Value): Value {
  const { machine, at } = call;
  const variable = unsetVariableIn(text);
  if (text.kind !== 'primitive' || !isNullish(argument(call, 1))) {
    machine.risks++;
    return unknownFrom([text], undefined, at);
  }
  if (variable)
    return machine.fail({ message: `JSON.parse throws when ${variable} is not set`, errorName: 'SyntaxError' }, at);
  return callHost(call, () => {
    const data: unknown = JSON.parse(String(text.value));
    const file = text.at?.file;
    return file && file.raw === text.value ? jsonValue(machine, file) : fromHost(machine, data, at);
  });
}

const STEPS_PER_OBJECT = 40;

class NotKnown {}

function toData(call: Call, value: Value, parents: readonly Obj[]): unknown {
  const { machine, at } = call;
  machine.step(value.kind === 'object' ? STEPS_PER_OBJECT : 1 + (stringOf(value)?.length ?? 0) / CHARACTERS_PER_STEP);
  if (value.kind === 'primitive') return value.value;
  if (isCallable(value)) return undefined;
  const isPlain = value.kind === 'object' && ['Object', 'Array'].includes(value.className) && !parents.includes(value);
  if (!isPlain || !isNullish(getProperty(machine, value, 'toJSON', at))) throw new NotKnown();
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

function stringify(call: Call): Value {
  const { machine, at } = call;
  const [value, replacer, indent] = [argument(call, 0), argument(call, 1), argument(call, 2)];
  try {
    if (!isNullish(replacer) || indent.kind !== 'primitive' || holdsUnknown(value)) throw new NotKnown();
    const data = toData(call, value, []);
    return callHost(call, () => fromHost(machine, JSON.stringify(data, null, indent.value as string), at));
  } catch (error) {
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
  stringify,
};
