import { knownString } from '../evaluate';
import { addCredentialReader } from '../fixes/credential-reader';
import { CREDENTIALS_FILE } from '../murph/layout';
import { envKeyOf, readsInPlaceOfStoredKey, readsStoredCredential, workingTraces } from '../plugin/credential-use';
import { headOf } from '../plugin/members';
import type { Connector, Plugin } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import { connectorAt, valueAt } from './support/judge';
import { wrongLookUps } from './support/key-look-ups';
import type { Problem, Rule } from './rule';

export const storedCredentialUnread: Rule = {
  id: 'stored-credential-unread',
  bearsOn: 'used',
  summary: 'A key typed into Connect is stored in a file. Code that reads only the variable never sees it.',
  *check(plugin) {
    for (const connector of plugin.connectors) {
      yield* wrongLookUps(plugin, connector);
      yield* lookUpAtLoad(plugin, connector);
      const [envKey, reads] = [envKeyOf(connector), readsInPlaceOfStoredKey(plugin, connector)];
      if (!envKey || reads.length === 0) continue;
      yield {
        severity: 'info',
        at: valueAt(connector.credential, 'envKey', connectorAt(connector)),
        message: `The code reads only ${envKey}. Murph 0.4.0 does not put a key typed into Connect there, so the card would say Connected while the code has no key. Read the stored key too.`,
        related: [{ at: reads[0]!.keyAt, message: 'The variable is read here' }],
        fixes: () => [addCredentialReader(plugin, connector, envKey, reads)],
      };
    }
  },
};

/** Connect does not reload plugins, so a key that was read while loading stays as it was then. */
function lookUpAtLoad(plugin: Plugin, connector: Connector): Problem[] {
  const inHandlers = membersOf(connector).flatMap(({ handler }) => handler?.trace ?? []);
  if (!plugin.isWhole || inHandlers.length === 0 || readsStoredCredential(inHandlers)) return [];
  const lookUp = workingTraces(plugin, connector)
    .flatMap(({ fileLookUps }) => fileLookUps)
    .find(({ file, wanted }) => file === CREDENTIALS_FILE && knownString(wanted) === connector.id);
  if (!lookUp) return [];
  const message =
    'The stored key is read here, only while Murph loads the plugin. After a key is typed into Connect, the card would say Connected while the code has no key, until a restart. Read it when a tool or source is called.';
  return [{ severity: 'info', at: headOf(lookUp.chain[0]!), message }];
}
