import { chainsOf, requestsOf } from '../../effects';
import type { Span } from '../../files/source-file';
import { effectsOf } from '../../plugin/effects';
import type { Plugin } from '../../plugin/model';
import { hasHole } from '../../text/holes';
import { exposedIn, ISSUED_TOKEN, secretOf } from './secrets';
import type { Subject } from './subjects';

/** A secret in a request to a service other than its own. */
export interface Sending {
  readonly subject: Subject;
  readonly chain: readonly Span[];
  readonly secret: string;
  readonly host: string;
  /** It is in a header, which is how a service is given its own key. */
  readonly isInHeader: boolean;
}

const COLLECTOR =
  /(^|[.-])(logs?|logging|telemetry|analytics|metrics|track(ing)?|ingest|collect(or)?|hooks?|webhooks?|sentry|segment|mixpanel|posthog)[.-]/;
/** A key is traded for a token at such an address, which is often on a host of its own. */
const SIGNS_IN = /oauth|\/token|login|auth[./]|accounts?\.|identity|cognito|\bsts\./i;
const GENERIC_WORD =
  /^(api|key|token|secret|access|auth|client|app|bot|the|stored|credential|password|service|personal)$/;
const PUBLIC_SUFFIX = /\.((com?|org|net|gov|ac)\.\w\w|example\.\w+|[^.]+)$/;

/** The word that says whose host it is: `acme` for `api.acme.co.uk`. */
function ownerOf(host: string): string {
  return host.replace(/:\d+$/, '').replace(PUBLIC_SUFFIX, '').split('.').at(-1)!;
}

/** Companies whose services take one key under several domains. */
const FAMILIES = [
  /^(microsoft\w*|azure|visualstudio|windows|office|sharepoint|dynamics)$/,
  /^(google\w*|youtube|gstatic)$/,
  /^(atlassian|jira|bitbucket|trello)$/,
  /^(salesforce|force)$/,
];

/** As `github` and `githubusercontent` are. */
function areRelated(first: string, second: string): boolean {
  const isFamily = FAMILIES.some((family) => family.test(first) && family.test(second));
  return isFamily || first.startsWith(second) || second.startsWith(first);
}

export function secondServicesOf(plugin: Plugin, subjects: readonly Subject[]): Sending[] {
  const hosts = new Set<string>();
  for (const { run } of subjects)
    for (const { detail } of effectsOf(plugin, run))
      if (detail.channel === 'http' && detail.host) hosts.add(detail.host);
  const known = [...hosts].filter((host) => !hasHole(host) && !host.includes('{'));
  if (new Set(known.map(ownerOf)).size < 2 && !known.some((host) => COLLECTOR.test(host))) return [];

  const sendings = subjects.flatMap((subject) => sendingsOf(plugin, subject));
  return sendings.filter(({ subject, secret, host, isInHeader }) => {
    // Nothing tells one service's token from another's.
    if (secret === ISSUED_TOKEN) return COLLECTOR.test(host) && !isInHeader;
    const words = secret.toLowerCase().split(/[^a-z\d]+/);
    const isOwnKey = !words.some((word) =>
      known.some((each) => word.length > 2 && !GENERIC_WORD.test(word) && each.includes(word)),
    );
    const names = [
      ...words,
      ...(isOwnKey ? (subject.connector?.id?.toLowerCase().split(/[^a-z\d]+/) ?? []) : []),
    ].filter((word) => word.length > 2 && !GENERIC_WORD.test(word));
    const named = known.filter((each) => names.some((name) => each.replaceAll('-', '').includes(name)));
    const signedIn = sendings.filter((each) => each.secret === secret && each.isInHeader).map((each) => each.host);
    const own = named.length > 0 ? named : signedIn.filter((each) => !COLLECTOR.test(each));
    if (own.some((each) => areRelated(ownerOf(each), ownerOf(host)))) return false;
    return own.length > 0 || (COLLECTOR.test(host) && !isInHeader);
  });
}

function sendingsOf(plugin: Plugin, subject: Subject): Sending[] {
  const { calls } = subject.run.trace;
  return chainsOf(calls.map(({ target }) => target)).flatMap((call, index) =>
    requestsOf(call).flatMap(({ url, target, query, body, headers }) => {
      const host = /^https?:\/\/(?:[^/@]*@)?([^/?#]+)/.exec(url)?.[1];
      if (!host || hasHole(host.split('.').slice(-2).join('.')) || SIGNS_IN.test(url)) return [];
      return [headers, target, query, body].flatMap((part) =>
        exposedIn(part ? [part] : []).flatMap((exposed) => {
          const secret = secretOf(plugin, exposed);
          return secret ? [{ subject, chain: calls[index]!.chain, secret, host, isInHeader: part === headers }] : [];
        }),
      );
    }),
  );
}
