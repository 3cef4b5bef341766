import { knownString, outlineOf, valueOf } from '../evaluate';
import { replaceString } from '../fixes/code';
import { suggestion } from '../fixes/fix';
import { AUTH_TYPES } from '../murph/connector';
import { connectorAt, valueAt } from './support/judge';
import type { Rule } from './rule';

export const installPath: Rule = {
  id: 'install-path',
  bearsOn: 'used',
  summary: '`installPath` is used only for `oauth`, as a link with `?workspaceId=…` appended.',
  *check({ connectors }) {
    for (const connector of connectors) {
      const value = valueOf(connector.credential, 'installPath');
      const path = value?.kind === 'text' ? outlineOf(value) : knownString(value);
      const authType = AUTH_TYPES.find((each) => each === knownString(valueOf(connector.credential, 'authType')));
      if (!path || !authType) continue;
      const at = valueAt(connector.credential, 'installPath', connectorAt(connector));
      if (authType !== 'oauth')
        yield {
          severity: 'info',
          at,
          message:
            'Murph 0.4.0 shows installPath only for the authType "oauth". Mention it in the description, which the Connect dialog shows.',
        };
      else if (/[?#]/.test(path)) {
        const part = path.includes('?') ? 'query' : 'fragment';
        yield {
          severity: 'warning',
          at,
          message: `Murph appends "?workspaceId=…" to installPath, which breaks a URL that has a ${part}. Link to a page of your own that redirects.`,
          fixes: () => [suggestion(`Remove the ${part}`, replaceString(value, path.replace(/[?#].*/, '')))],
        };
      } else if (!/^(?:https?:\/\/|\{)/.test(path)) {
        yield {
          severity: 'info',
          at,
          message:
            "Connect links to this path on Murph's own server, where a plugin cannot add a route. Use a full URL, unless a proxy serves it.",
        };
      }
    }
  },
};
