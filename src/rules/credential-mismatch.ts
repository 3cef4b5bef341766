import { knownString, valueOf } from '../evaluate';
import { replaceString } from '../fixes/code';
import { suggestion } from '../fixes/fix';
import { AUTH_TYPES, CREDENTIAL_KINDS } from '../murph/connector';
import { connectorAt, valueAt } from './support/judge';
import type { Rule } from './rule';

export const credentialMismatch: Rule = {
  id: 'credential-mismatch',
  bearsOn: 'used',
  summary: '`authType` and `credentialKind` must go together.',
  *check({ connectors }) {
    for (const connector of connectors) {
      const { credential } = connector;
      const [typeValue, kindValue] = [valueOf(credential, 'authType'), valueOf(credential, 'credentialKind')];
      const authType = AUTH_TYPES.find((each) => each === knownString(typeValue));
      const typeOfKind = AUTH_TYPES.find((each) => CREDENTIAL_KINDS[each] === knownString(kindValue));
      if (!authType || !typeOfKind || authType === typeOfKind) continue;
      const wanted = CREDENTIAL_KINDS[authType];
      yield {
        severity: 'warning',
        at: valueAt(credential, 'credentialKind', connectorAt(connector)),
        message: `The authType "${authType}" goes with the credentialKind "${wanted}", not "${CREDENTIAL_KINDS[typeOfKind]}". Murph would ask for one kind of credential and store another.`,
        fixes: () => [
          suggestion(`Change credentialKind to "${wanted}"`, replaceString(kindValue, wanted)),
          suggestion(`Change authType to "${typeOfKind}"`, replaceString(typeValue, typeOfKind)),
        ],
      };
    }
  },
};
