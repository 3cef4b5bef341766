import { argument, argumentValues, type Native, newNative } from '../values/callable';
import { withoutNullish } from '../operations/properties';
import type { Machine } from '../machine/machine';
import { isNullish, primitive, stringOf, unknown, type Value } from '../values/value';
import { callsUnknown, pure } from './host';

const NOT_TEXT = 'Buffer.from throws';

/** While loading, text is often recoded through a buffer. In a handler its bytes are of no interest. */
const from: Native = (call) => {
  const { machine, at } = call;
  const [source, encoding] = [argument(call, 0), argument(call, 1)];
  const bytes = callsUnknown(call);
  if (machine.inHandler) return bytes;
  if (isNullish(source)) return machine.fail({ message: `${NOT_TEXT}: it is given no value` }, at);
  if (source.kind === 'choice') withoutNullish(machine, source, () => NOT_TEXT, at);
  if (stringOf(source) === undefined) return bytes;
  const recode = pure(
    (text: string, given?: BufferEncoding, wanted?: BufferEncoding) => Buffer.from(text, given).toString(wanted),
    'string',
  );
  const toString = newNative(machine, (later) => {
    const values = [source, encoding, argumentValues(later).length > 1 ? unknown() : argument(later, 0)];
    return recode({ ...later, args: { items: values.map((value) => ({ value })) } });
  });
  const buffer = machine.newRecord({ toString }, at);
  buffer.state.proto = bytes;
  return buffer;
};

export function newBufferClass(machine: Machine): Value {
  const type = newNative(machine, callsUnknown);
  type.state.props.set('from', { value: newNative(machine, from) }).set('name', { value: primitive('Buffer') });
  type.state.proto = unknown('object');
  return type;
}
