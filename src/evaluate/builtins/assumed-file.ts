import type { Span } from '../../files/source-file';
import type { Machine } from '../machine/machine';
import { lineageOfSource, sourceOf } from '../values/lineage';
import { slotsOf } from '../values/object';
import { primitive, unknown, type Value } from '../values/value';
import type { AssumedData } from '../trace';

/** What parsing a text gives, if it is the whole of the file whose contents are assumed. */
export function assumedJson(machine: Machine, text: Value, at: Span): Value | undefined {
  const file = machine.surroundings.assumedFile;
  if (!file || sourceOf(text)?.join('/') !== `file/${file.name}`) return undefined;
  const lineage = lineageOfSource(['file', file.name, 'secret']);
  function convert(data: AssumedData): Value {
    if (data === null) return unknown('string', at, { truth: true, lineage });
    if (typeof data !== 'object') return primitive(data, at);
    if (Array.isArray(data)) return machine.newList({ items: slotsOf(data.map(convert)) }, at);
    return machine.newRecord(Object.fromEntries(Object.entries(data).map(([key, each]) => [key, convert(each)])), at);
  }
  return convert(file.data);
}
