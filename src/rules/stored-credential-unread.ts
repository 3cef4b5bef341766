import { addCredentialReader } from '../fixes/credential-reader';
import {
  allTraces,
  connectsByLink,
  envKeyOf,
  isPathCredential,
  readsStoredCredential,
  variableReads,
  workingTraces,
} from '../plugin/credential-use';
import { connectorAt, valueAt } from './support/judge';
import type { Rule } from './rule';

export const storedCredentialUnread: Rule = {
  id: 'stored-credential-unread',
  summary: 'A key typed into Connect is stored in a file. Code that reads only the variable never sees it.',
  *check(plugin) {
    for (const connector of plugin.isWhole ? plugin.connectors : []) {
      if (readsStoredCredential(workingTraces(plugin, connector))) continue;
      const envKey = envKeyOf(connector);
      const traces = allTraces(plugin, connector);
      const reads = variableReads(traces).filter(({ path }) => path[1] === envKey);
      if (!envKey || reads.length === 0 || isPathCredential(connector) || connectsByLink(connector)) continue;
      // A reader that only isConfigured calls is of no help, but one that is there must not be added again.
      if (
        readsStoredCredential(traces) &&
        variableReads(workingTraces(plugin, connector)).every(({ path }) => path[1] !== envKey)
      )
        continue;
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
