import { markedSecretsIn } from '../../plugin/secrets';
import { kindOfName } from '../../plugin/variable-names';
import { looksLikeToken, percentDecoded, type Secret } from './secret';

/** By lower-case name. */
export type HeaderValues = Readonly<Record<string, unknown>>;

const MIN_LENGTH = 8;
/** Fields that hold a credential wherever they turn up. */
const CREDENTIAL_FIELD = /^(?:(?:access|refresh|id|auth|session|bearer)[_-]?token|client[_-]?secret)$/i;
/** Fields that may. In a service's data, `key`, `signature` and the like are seldom credentials, so they are not here. */
const SUSPECT_FIELD =
  /(?:token|secret|passw(?:or)?d|(?:api|access|secret|private)[_-]?key|jwt|assertion|session_?id)$/i;
/** A named value in JSON, a form, XML or the console's print of an object, even if the text is cut short. */
const FIELD =
  /(?<![\w-])([a-z][\w-]{1,60})(?:\\?["']?\s{0,4}:\s{0,4}\\?["']|=["']?|>)((?:\\\/|\\u[\da-f]{4}|[^\s"'&<\\])+)/gi;
/** The word before a token in a path. */
const BEFORE_TOKEN = /^(?:(?:api)?keys?|tokens?|secrets?|auth|(?:web)?hooks?|sessions?)$/i;
const SIGN_IN = /^(?:(?:log|sign)[_-]?in|authenticate|sessions?)$/i;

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
    ...[url.password, ...inAddress].map((text) => ({ text, origin: "a request's address", isCredential: false })),
    ...[url.pathname, body].flatMap((text) => secretsInText(text, 'a request')),
  ];
}

/** A service may answer a request for a token with the token alone. */
export function secretsInReply(url: URL, body: string): Secret[] {
  const [, text] = /^\s*"?([\w+/=.~-]{12,})"?\s*$/.exec(body) ?? [];
  const asked = url.pathname.split('/').findLast(Boolean) ?? '';
  const isToken = text && (kindOfName(asked) === 'secret' || SIGN_IN.test(asked));
  return isToken ? [{ text, origin: 'a reply', isCredential: false }] : secretsInText(body, 'a reply');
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

/** The credentials in a body, a result or printed text, known by the name before them or by their issuer's mark. */
export function secretsInText(text: string, owner: string): Secret[] {
  const isForm = /^[\w%.-]+=\S*\s?$/.test(text);
  const named = Array.from(text.matchAll(FIELD)).flatMap(({ 0: whole, 1: name = '', 2: value = '' }) => {
    if (!SUSPECT_FIELD.test(name) || kindOfName(name) === 'setting' || isPlaceholder(value)) return [];
    // Inside a string, as in an article about logging in, only what looks like a token is hidden, and it is not ours.
    const isField = isForm || /^[\w-]+(?:"\s*:\s*"|: '|>)/.test(whole);
    const isCredential = isField && CREDENTIAL_FIELD.test(name);
    const isHidden = isCredential || (isField ? isSuspect(name, value) : looksLikeToken(value));
    return isHidden ? { text: value, origin: `the "${name}" of ${owner}`, isCredential } : [];
  });
  return [
    ...named,
    ...markedSecretsIn(text).map((key) => ({ text: key, origin: `a key in ${owner}`, isCredential: false })),
  ];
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

/** What code sends when it has no credential, and what documentation writes for one. */
function isPlaceholder(value: string): boolean {
  return /^(undefined|null|true|false|none|string|bearer)$|^[<[{$*•]|^your[_-]/i.test(value);
}

/** Under a vague name, a value must look the part: `?key=ENG-12` names a ticket. */
function isSuspect(name: string, value: string): boolean {
  if (isPlaceholder(value) || value.length < MIN_LENGTH) return false;
  const isVague = /^(key|code)$/i.test(name) || (/^token$/i.test(name) && value.length < 12);
  return !isVague || looksLikeToken(value) || /^(?=.*\d)(?=.*[a-z])/.test(value);
}
