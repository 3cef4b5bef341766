import {
  describe,
  fieldsOf,
  isNullish,
  isOpaque,
  knownString,
  knownStrings,
  type Snapshot,
  valueOf,
} from '../evaluate';
import { basename, extname } from '../files/paths';
import { setString } from '../fixes/code';
import { type Fix, suggestion } from '../fixes/fix';
import { freeName, renameConnector, slugOf } from '../fixes/rename';
import { BUILT_IN_NAMES, ID_RULE, isValidId, SPECIAL_IDS } from '../murph/names';
import type { Connector, Plugin } from '../plugin/model';
import { capitalised, quote } from '../text/words';
import { connectorAt, judge, readField, REFUSES, valueAt } from './support/judge';
import type { Rule } from './rule';

export const connectorId: Rule = {
  id: 'connector-id',
  bearsOn: 'used',
  summary: 'A connector needs a valid `id`, and should avoid the two that Murph treats specially.',
  *check(plugin) {
    for (const connector of plugin.connectors) {
      const { object, presence, id } = connector;
      const at = valueAt(object, 'id', connectorAt(connector));
      yield* judge({
        value: readField(object, 'id'),
        presence,
        subject: "the connector's id",
        at,
        refuses: refusesId,
        explain: (value) => ({
          at: isNullish(value) ? at : (value.at ?? at),
          message: `${isNullish(value) ? 'The connector has no id' : `${capitalised(describe(value))} is not a valid id`}, so ${REFUSES}. ${hint(connector) ?? `An id has ${ID_RULE}.`}`,
          fixes: () => (hint(connector) ? [] : [fixId(plugin, connector, knownString(value))]),
        }),
      });
      const written = valueOf(object, 'id');
      if (
        written &&
        written.kind !== 'text' &&
        knownString(written) === undefined &&
        !isOpaque(written) &&
        refusesId(written) === false
      )
        yield {
          severity: 'warning',
          at,
          message: `The id is ${describe(written)}, not a string. Murph loads the connector, but never finds it by its id, so it cannot be connected.`,
          fixes: () => [fixId(plugin, connector, knownStrings(written)?.[0])],
        };
      const special = id === undefined ? undefined : SPECIAL_IDS.get(id);
      if (special)
        yield {
          severity: 'warning',
          at,
          message: `For the id ${quote(id!)}, Murph ${special}. Choose another id.`,
          fixes: () => [fixId(plugin, connector, `${id}-plugin`)],
        };
    }
  },
};

/** Murph tests the id as a string, so a number or an array of one string will do. */
function refusesId(value: Snapshot): boolean | undefined {
  if (value.kind === 'text')
    return value.parts.some((part) => typeof part === 'string' && !isValidId(`a${part}`)) || undefined;
  if (value.kind === 'list' && !value.className) {
    const items = knownStrings(value);
    return items && !isValidId(items.join());
  }
  if (value.kind === 'fields' && value.fields.has('toString')) return undefined;
  return value.kind !== 'known' || !value.value || !isValidId(String(value.value));
}

/** `module.exports` is the default export, so a connector inside it is one level too deep. */
function hint({ object }: Connector): string | undefined {
  const inner = object.fields.has('id')
    ? undefined
    : [...object.fields.keys()].find((key) => fieldsOf(valueOf(object, key))?.fields.has('credential'));
  return (
    inner &&
    `What Murph gets is an object with the connector inside it, under ${quote(inner)}. Export the connector itself.`
  );
}

function fixId(plugin: Plugin, connector: Connector, written: string | undefined): Fix | undefined {
  const { path } = connector.module.file;
  const wanted = slugOf(written ?? '') || slugOf(plugin.manifest.id ?? basename(path, extname(path))) || 'connector';
  const id = freeName(
    wanted,
    (name) => BUILT_IN_NAMES.connector.has(name) || plugin.connectors.some((other) => other.id === name),
    '-',
  );
  return suggestion(
    `Set the id to ${quote(id)}`,
    renameConnector(plugin, connector, id) ?? setString(plugin, connector.object, 'id', id, undefined, []),
  );
}
