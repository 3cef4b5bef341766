import { argument, argumentValues, type Call, type Native, newBoundNative } from '../values/callable';
import { slotsOf } from '../values/object';
import { optionsOf, stringOf, unknown, type Value } from '../values/value';
import { pure } from './host';
import type { Members } from './members';
import { unmodelledFunction } from './unmodelled';

const bytesOf = unmodelledFunction('Buffer.from');

const recode = pure(
  (text: string, given?: BufferEncoding, wanted?: BufferEncoding) => Buffer.from(text, given).toString(wanted),
  'string',
);

function toString(call: Call, madeFrom: readonly Value[]): Value {
  const wanted = argumentValues(call).length > 1 ? unknown() : argument(call, 0);
  return recode({ ...call, args: { items: slotsOf([...madeFrom, wanted]) } });
}

/** While loading, text is often recoded through a buffer. In a handler its bytes are of no interest. */
const from: Native = (call) => {
  const { machine } = call;
  const [source, encoding] = [argument(call, 0), argument(call, 1)];
  const bytes = bytesOf(call);
  if (machine.inHandler || stringOf(optionsOf(source)[0]!) === undefined || bytes.kind !== 'unknown') return bytes;
  const buffer = machine.newRecord({ toString: newBoundNative(machine, toString, [source, encoding]) }, call.at);
  buffer.state.proto = bytes;
  return buffer;
};

export const BUFFER_STATICS: Members = { from };
