import { describe, isNullish, type Snapshot, spanOf } from '../../evaluate';
import { nodesAt } from '../../fixes/code';
import { type Fix, insertAfter, insertBefore, suggestion } from '../../fixes/fix';
import { removeEntry } from '../../fixes/members';
import { both, headOf, LIST_KEYS, objectOf } from '../../plugin/members';
import type { Connector, Plugin } from '../../plugin/model';
import { connectorAt, judge, keyAt, readField, REFUSES } from './judge';
import type { Problem } from '../rule';

/** The part of a connector's shape that decides whether it loads: its two lists must be arrays, with no holes. */
export function* checkMemberLists(plugin: Plugin, connector: Connector): Iterable<Problem> {
  const { object, presence } = connector;
  for (const key of Object.values(LIST_KEYS).filter((each) => object.fields.has(each))) {
    const at = keyAt(object, key, connectorAt(connector));
    yield* judge({
      value: readField(object, key),
      presence,
      subject: `what "${key}" holds`,
      at,
      refuses: (value) => !isNullish(value) && (value.kind !== 'list' || value.className === 'Set'),
      explain: (value) => ({
        at,
        message: `"${key}" is ${describe(value)}, not an array, so ${REFUSES}.`,
        fixes: () => [makeArray(plugin, connector, key, value)],
      }),
    });
    const list = object.fields.get(key)!.value;
    if (list.kind === 'list' && list.className === 'Iterator') {
      yield {
        severity: 'warning',
        at,
        message: `"${key}" is an iterator. Murph uses it up while checking it, and then registers nothing. Make it an array.`,
        fixes: () => [makeArray(plugin, connector, key, list)],
      };
    }
  }
  for (const entry of connector.entries.source.filter(({ value }) => !objectOf(value))) {
    const at = headOf(entry.at ?? entry.value.at ?? connectorAt(connector));
    const fault = `This entry of "${LIST_KEYS.source}" is ${describe(entry.value)}`;
    const fixes = (): (Fix | undefined)[] => [
      entry.value.kind === 'known' && entry.presence === 'always'
        ? suggestion('Remove the entry', removeEntry(plugin, connector, entry))
        : undefined,
    ];
    const refusals = judge({
      value: entry.value,
      presence: both(presence, entry.presence),
      subject: 'what this context source is',
      at,
      refuses: isNullish,
      explain: () => ({ at, message: `${fault}, so ${REFUSES}.`, fixes }),
    });
    const isUseless = refusals.length === 0 && entry.value.kind !== 'unknown' && entry.value.kind !== 'reference';
    yield* isUseless
      ? [
          {
            severity: 'warning' as const,
            at,
            message: `${fault}, not a context source. Murph registers it, and it never runs.`,
            fixes,
          },
        ]
      : refusals;
  }
}

function makeArray(plugin: Plugin, { object }: Connector, key: string, value: Snapshot): Fix | undefined {
  const { at } = object.fields.get(key)!;
  const [node] = nodesAt(plugin, at);
  if (node?.type !== 'Property' || node.shorthand || node.kind !== 'init' || node.method) return undefined;
  const expression = spanOf(at!.file, node.value);
  const wrap = (title: string, open: string, close: string): Fix | undefined =>
    suggestion(title, insertBefore(expression, open), insertAfter(expression, close));
  if (value.kind === 'list') return wrap('Make it an array', '[...', ']');
  if (value.kind !== 'fields' || value.className === 'Promise') return undefined;
  if (value.className === 'Map') return wrap("Use the map's values", '[...', '.values()]');
  return value.fields.has('name')
    ? wrap('Put it in an array', '[', ']')
    : wrap("Use the object's values", 'Object.values(', ')');
}
