import { isNullish } from '../evaluate';
import { addProperty, renameKey, replaceValue } from '../fixes/code';
import { type Fix, suggestion } from '../fixes/fix';
import { AUTH_TYPES } from '../murph/connector';
import type { Connector, Plugin } from '../plugin/model';
import { handlersOf } from '../plugin/traces';
import { credentialBlock } from '../templates';
import { closest, quote } from '../text/words';
import { connectorAt, judge, keyAt, readField, REFUSES } from './support/judge';
import type { Rule } from './rule';

export const credentialMissing: Rule = {
  id: 'credential-missing',
  bearsOn: 'loads',
  summary: 'Every connector needs a `credential` block, even one that needs no key.',
  check: (plugin) =>
    plugin.connectors.flatMap((connector) => {
      const { object, presence } = connector;
      const misspelt = misspeltCredential(connector);
      const at = keyAt(object, misspelt ?? 'credential', connectorAt(connector));
      return judge({
        value: readField(object, 'credential'),
        presence,
        subject: 'whether the connector has a credential block',
        at,
        refuses: isNullish,
        explain: () => ({
          at,
          message: `The connector has ${misspelt ? `${quote(misspelt)} but ` : ''}no "credential" block, so ${REFUSES}. It needs one even if the source takes no key.`,
          fixes: () =>
            misspelt
              ? [suggestion('Change to "credential"', renameKey(plugin, object.fields.get(misspelt)!, 'credential'))]
              : addBlock(plugin, connector),
        }),
      });
    }),
};

function misspeltCredential({ object }: Connector): string | undefined {
  if (object.fields.has('credential')) return undefined;
  return [...object.fields].find(
    ([key, { value }]) => closest(key, ['credential']) || (value.kind === 'fields' && value.fields.has('authType')),
  )?.[0];
}

function addBlock(plugin: Plugin, connector: Connector): (Fix | undefined)[] {
  const { object, id = plugin.manifest.id ?? 'service', module } = connector;
  const variables = [module, ...handlersOf(connector)].flatMap(({ trace }) =>
    trace.reads.filter(({ path }) => path[0] === 'env').map(({ path }) => path[1]!),
  );
  const envKey = variables.find((name) => /KEY|TOKEN|SECRET|PAT\b/.test(name));
  const field = object.fields.get('credential');
  return AUTH_TYPES.map((authType) => {
    const code = credentialBlock({ id, authType, envKey: authType === 'path' ? undefined : envKey }).replace(
      /^credential: /,
      '',
    );
    return suggestion(
      `Add a credential block for ${quote(authType)}`,
      field
        ? replaceValue(plugin, field, code)
        : addProperty(plugin, object, 'credential', code, ['id', 'name', 'description']),
    );
  });
}
