import { argument, argumentValues, type Native, newNative } from '../values/callable';
import { holding } from '../values/holding';
import { optionsOf, stringOf, unknown } from '../values/value';
import { pure } from './host';
import type { Members } from './members';
import { unmodelledFunction } from './unmodelled';

const bytesOf = unmodelledFunction('Buffer.from');

const recode = pure(
  (text: string, given?: BufferEncoding, wanted?: BufferEncoding) => Buffer.from(text, given).toString(wanted),
  'string',
);

/** While loading, text is often recoded through a buffer. In a handler its bytes are of no interest. */
const from: Native = (call) => {
  const { machine } = call;
  const [source, encoding] = [argument(call, 0), argument(call, 1)];
  const bytes = bytesOf(call);
  if (machine.inHandler || stringOf(optionsOf(source)[0]!) === undefined || bytes.kind !== 'unknown') return bytes;
  const toString: Native = (later) => {
    const values = [source, encoding, argumentValues(later).length > 1 ? unknown() : argument(later, 0)];
    return recode({ ...later, args: { items: values.map((value) => ({ value })) } });
  };
  const buffer = machine.newRecord({ toString: newNative(machine, holding([source, encoding], toString)) }, call.at);
  buffer.state.proto = bytes;
  return buffer;
};

export const BUFFER_STATICS: Members = { from };
