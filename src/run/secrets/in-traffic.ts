import { kindOfName } from '../../plugin/variable-names';
import { isPlaceholder, isSuspect, secretsInText } from './in-text';
import { looksLikeToken, percentDecoded, type Secret } from './secret';

/** By lower-case name. */
export type HeaderValues = Readonly<Record<string, unknown>>;

/** The word before a token in a path. */
const BEFORE_TOKEN = /^(?:(?:api)?keys?|tokens?|secrets?|auth|(?:web)?hooks?|sessions?)$/i;
const SIGN_IN = /(?:^|\.)(?:(?:log|sign)[_-]?[io]n|authenticate|sessions?)$/i;
/** Where the reply to a sign-in may have its token, under a name that does not say so. */
const VAGUE_FIELD = /"(?:id|result|data|value|key|sid|session|ticket)":\s{0,4}"([^"]{16,4000})"/gi;
/** Headers whose values look like tokens, and are ids, hashes or dates. */
const NO_CREDENTIAL =
  /^(?:accept|content|if|sec|user|trace|host|origin|referer|range|cookie|authorization|baggage)|(?:id|version|date|agent|md5|sha\d*|digest|target|action|idempotency-key)$/;

/** The credentials that a request carries, such as a token that the connector has just been given. */
export function secretsInRequest(url: URL, headers: HeaderValues, body = ''): Secret[] {
  const segments = url.pathname.split('/').map(percentDecoded);
  const inAddress = [
    ...[...url.searchParams]
      .filter(([name, value]) => (name === 'code' || kindOfName(name) === 'secret') && isSuspect(name, value))
      .map(([, value]) => value),
    ...segments.filter(
      (segment, index) =>
        looksLikeToken(segment) && (BEFORE_TOKEN.test(segments[index - 1]!) || /^bot\d+:/.test(segment)),
    ),
  ];
  return [
    ...secretsInHeaders(headers, 'a request'),
    ...Object.entries(headers)
      .filter(([name, value]) => !NO_CREDENTIAL.test(name) && looksLikeToken(String(value)))
      .map(([name, value]) => ({
        text: String(value),
        origin: `the "${name}" header of a request`,
        isCredential: false,
      })),
    ...[url.password, ...inAddress].map((text) => ({ text, origin: "a request's address", isCredential: false })),
    ...[url.pathname, body].flatMap((text) => secretsInText(text, 'a request')),
  ];
}

/** A service may answer a sign-in with the token alone, or under a name such as `id`. `sent` is the request's body. */
export function secretsInReply(url: URL, body: string, sent = ''): Secret[] {
  const asked = /"method":\s?"([\w.]+)"/.exec(sent)?.[1] ?? url.pathname.split('/').findLast(Boolean) ?? '';
  if (kindOfName(asked) !== 'secret' && !SIGN_IN.test(asked)) return secretsInText(body, 'a reply');
  const [, bare] = /^\s*"?([\w+/=.~-]{12,})"?\s*$/.exec(body) ?? [];
  // In a list of sessions or keys, the ids are data.
  const vague = /\[\s*\{/.test(body) ? [] : Array.from(body.matchAll(VAGUE_FIELD), ([, text]) => text!);
  const tokens = bare ? [bare] : vague.filter(looksLikeToken);
  return [
    ...secretsInText(body, 'a reply'),
    ...tokens.map((text) => ({ text, origin: 'a reply', isCredential: false })),
  ];
}

export function secretsInHeaders(headers: HeaderValues, owner: string): Secret[] {
  return Object.entries(headers).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => {
      const secretOf = (text: string, isCredential: boolean): Secret => ({
        text,
        origin: `the "${name}" header of ${owner}`,
        isCredential,
      });
      const text = String(value);
      if (/^(set-)?cookie$/.test(name))
        return cookiesIn(name, text).flatMap(([, each]) => (isSuspect('cookie', each) ? secretOf(each, false) : []));
      if (/^(proxy-)?authorization$/.test(name)) return credentialsOf(text).map((each) => secretOf(each, true));
      if (name === 'location') return secretsInText(text.replace(/^[^?#]*./, ''), owner);
      const isNamed = (kindOfName(name) === 'secret' || /session(-id)?$/.test(name)) && !name.endsWith('authenticate');
      return isNamed && isSuspect(name, text) ? secretOf(text.replace(/^[a-z]+ +/i, ''), false) : [];
    }),
  );
}

/** The names and values in a `cookie` or `set-cookie` header. */
function cookiesIn(header: string, text: string): [string, string][] {
  const pairs = text.split(';').slice(0, header === 'cookie' ? undefined : 1);
  return pairs.map((pair) => /^\s*([^=]*)=?([^]*)$/.exec(pair)!.slice(1) as [string, string]);
}

function credentialsOf(authorization: string): string[] {
  const [, scheme = '', token = ''] = /^(?:([a-z][\w-]*) +)?([^]*)$/i.exec(authorization.trim())!;
  if (/^basic$/i.test(scheme)) {
    const [, user = '', password = ''] = /^([^:]*):?([^]*)$/.exec(Buffer.from(token, 'base64').toString())!;
    // Some services take the key as the user, with an empty or a fixed password.
    const key = /^(x|api_token|x-oauth-basic|)$/i.test(password) ? user : password;
    return key === '' || key === 'undefined' ? [] : [token, key];
  }
  const parameters = Array.from(token.matchAll(/([\w-]+)="?([^\s",=]+=*)/g));
  if (parameters.length === 0) return token === '' || isPlaceholder(token) ? [] : [token];
  return parameters.flatMap(({ 1: name = '', 2: value = '' }) =>
    kindOfName(name) === 'secret' || name === 'response'
      ? value.split('/', name === 'Credential' ? 1 : undefined).join('/')
      : [],
  );
}
