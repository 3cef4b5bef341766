import { addCredentialReader } from '../fixes/credential-reader';
import { envKeyOf, readsInPlaceOfStoredKey } from '../plugin/credential-use';
import { connectorAt, valueAt } from './support/judge';
import type { Rule } from './rule';

export const storedCredentialUnread: Rule = {
  id: 'stored-credential-unread',
  summary: 'A key typed into Connect is stored in a file. Code that reads only the variable never sees it.',
  *check(plugin) {
    for (const connector of plugin.connectors) {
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
