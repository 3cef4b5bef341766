import { knownString, valueOf } from '../evaluate';
import { CREDENTIAL_KINDS } from '../murph/connector';
import { envKeyOf } from '../plugin/credential-use';
import { connectorAt, valueAt } from './support/judge';
import type { Rule } from './rule';

export const pathCredential: Rule = {
  id: 'path-credential',
  bearsOn: 'used',
  summary: "In Murph 0.4.0, Connect does not work for a plugin's path credential. Only the variable does.",
  check: ({ connectors }) =>
    connectors
      .filter(({ credential }) => knownString(valueOf(credential, 'credentialKind')) === CREDENTIAL_KINDS.path)
      .map((connector) => ({
        severity: 'info',
        at: valueAt(connector.credential, 'credentialKind', connectorAt(connector)),
        message: `For a path, Connect overwrites Murph's Obsidian vault setting, and the card turns to "Reconnect required". Tell operators to set ${envKeyOf(connector) ?? 'the variable'} instead.`,
      })),
};
