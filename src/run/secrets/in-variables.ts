import { markedSecretsIn } from '../../plugin/secrets';
import { kindOfName, type VariableKind } from '../../plugin/variable-names';
import { secretsInText } from './in-text';
import { looksLikeToken, percentDecoded, type Secret, unwrappedKeyFile } from './secret';

const MIN_PART_LENGTH = 4;
const MIN_TOKEN_LENGTH = 8;
const SCHEME = /^(?:[a-z][\w+.-]*:)+\/\//i;
/** Where the next address of a list begins. */
const NEXT_ADDRESS = /[,;\s]+(?=[a-z][\w+.-]*:\/\/)/i;
/** A web address whose `@`, if it has one, lies in its path or query. */
const WEB_HOST =
  /^https?:\/\/(?:[\w-]+(?:\.[\w-]+)+|localhost|\[[\da-f:]+\])(?::\d{1,5})?[/?#]|^https?:\/\/[\w-]+[/?#]/i;
/** An `@` in a pair's value, as in `host:1433;user=me@acme.com`, ends no login. */
const HOST_AND_PAIRS = /^[\w.,[\]-]*(?::\d*)?(?:\/[\w-]*)?[;?][\w ]+=|^[\w ]+=/;
/** `user/password@host:1521`, also after `jdbc:oracle:thin:`. */
const ORACLE_LOGIN = /^jdbc:oracle:\w+:([^/@]*)\/|^(\w+)\/(?=.*@[\w./-]+:\d)/i;
/** `host:port:user:password`, as sellers of proxies list them. */
const LOGIN_AFTER_PORT = /(?<![\w.:-])[\w-]+(?:\.[\w-]+)+:\d{2,5}:[^\s:,]+:([^\s,]+)/g;
const WINDOWS_PATH = /^[a-z]:[\\/](?!\/)/i;
/** The start of a `name=value` pair in a query or a connection string. */
const PAIR = /(?:^|[?&;#,:\s])\s*([a-z][\w.-]*(?: (?:id|key|source|catalog|secret))?)\s*=\s*/gi;
const QUOTED = /^(?:'((?:\\.|''|[^'])*)'|"((?:\\.|""|[^"])*)"|\{((?:\}\}|[^}])*)\})(?=$|[;&,\s])/;
const HEADER_LINE = /(?:^|[\n,;])\s*([a-z][\w-]*): +(?:(?:Bearer|Basic|Token) +)?([^\s,;]+)/gi;
/** What comes before a token in a path, however much that token is like a word. */
const ANNOUNCES_TOKEN = [
  /\/(?:(?:api|access|auth)[_-]?)?(?:key|token|secret)\/$/i,
  /\/(?:private|secret|token|key)[_=-]$/i,
  // All of a hook's address is its credential.
  /\/\/hooks?\.|\/(?:incoming[_-]?)?(?:web)?hooks?\//i,
  // The id of a user, and then that user's token.
  /\/rest\/\d+\/$/,
];
/** What comes before the id of a thing in a path, however much that id is like a token. */
const ANNOUNCES_ID =
  /^(?!.*\/(?:shared?|public)\/).*\/(?:accounts|tenants|organizations|workspaces|projects|databases|folders|spreadsheets|(?:spreadsheets|document|presentation)\/d)\/$/;
/** Words of a route, which may stand there too. */
const ROUTE_WORD =
  /^(?:v?[\d.]+|api|(?:web)?hooks?|services?|catch|standard|incoming|inbound|triggers?|workflows?|events?|messages?|slack|github|with|key|token|new|refresh|create|verify|info|list|search|json)$/i;
/** A small number with any unit, a date, or a switch. */
const PLAIN_VALUE =
  /^(?:-?\d{1,5}(?:\.\d+)? ?(?:ms|min|[smhdw%]|[kmg]b)?|\d{4}-\d\d-\d\d|true|false|yes|no|on|off|all|none|auto|default)$/i;
const EMAIL = /^[^@\s]+@[\w-]+(?:\.[\w-]+)+(?:\/token)?$/;

/** A part of a value. `isCertain`: its place says that it is a credential. */
interface Part {
  readonly text: string;
  readonly isCertain: boolean;
}

/** Where nothing says what a variable is, its value may: a plain value or an address is a setting. */
export function isSecretValue(value: string, kind: VariableKind | undefined): boolean {
  if (kind) return kind === 'secret';
  return !PLAIN_VALUE.test(value.trim()) && !SCHEME.test(unquoted(value));
}

/** The secrets in a variable: its value, if it is one, and the credentials inside an address, JSON or a key file. */
export function secretsInVariable(name: string, value: string, kind: VariableKind | undefined): Secret[] {
  const text = unquoted(value);
  const parts = partsOf(text, isSecretValue(value, kind));
  const secretOf = ({ text, isCertain }: Part): Secret => ({ text, origin: name, isCredential: isCertain });
  // `AUTH_HEADER` may hold a header's name, or its value.
  const isMisnamed = /key|token|secret|auth/i.test(name) && /^[\w+=.-]+$/.test(text) && looksLikeToken(text);
  if (!isSecretValue(value, kind)) return [...parts, ...(isMisnamed ? [{ text, isCertain: false }] : [])].map(secretOf);

  const isCertain = kind === 'secret';
  const inner = unwrappedKeyFile(text);
  if (inner) return [secretOf({ text, isCertain }), ...secretsInVariable(name, inner, kind)];
  const isAddress = SCHEME.test(text);
  const isStructured = isAddress || (parts.length > 0 && /^[{[]|^-----BEGIN|^[\w ]+=.*[;\s][\w ]+=/.test(text));
  const words = isStructured ? [] : text.split(/[\s:;,|]+/);
  const isCompound = isStructured || words.some((word) => EMAIL.test(word));
  const further = isAddress && parts.length === 0 ? [text.replace(SCHEME, '').replace(/^[^/?]*.?/, '')] : words;
  return [
    { text, origin: name, isCredential: isCertain, isCompound },
    ...parts.map((part) => secretOf({ ...part, isCertain: part.isCertain || (isCertain && isAddress) })),
    ...passwordInBase64(text).map((password) => secretOf({ text: password, isCertain })),
    // In `user:password` the user is no secret, and in `key:x` the filler is none.
    ...further
      .filter((word, index) => looksLikeToken(word) || (index === further.length - 1 && word.length >= MIN_PART_LENGTH))
      .filter((word) => !EMAIL.test(word))
      .map((word) => secretOf({ text: word, isCertain: false })),
  ];
}

/** The password of a login that is kept ready for Basic authentication. */
function passwordInBase64(text: string): string[] {
  const decoded = /^[\w+/]+={0,2}$/.test(text) ? Buffer.from(text, 'base64').toString('latin1') : '';
  return /^[\w.@/+-]+:([ -~]{4,})$/.exec(decoded)?.slice(1) ?? [];
}

/** As a line of a `.env` file has it, when the quotes were copied too. */
function unquoted(value: string): string {
  return value.trim().replace(/^(["'`])([^]*)\1$/, '$2');
}

function partsOf(text: string, isInSecret = false): Part[] {
  const parts = partsOfJson(text, isInSecret) ?? [
    ...text.split(NEXT_ADDRESS).flatMap((address) => [...loginOf(address), ...tokensInPath(address)]),
    ...Array.from(text.matchAll(LOGIN_AFTER_PORT), ([, password]) => ({ text: password!, isCertain: true })),
    ...pairsOf(text),
    ...Array.from(text.matchAll(/\b(?:Bearer|Basic) +(\S{6,})/g), ([, token]) => ({ text: token!, isCertain: true })),
    ...markedSecretsIn(text).map((key) => ({ text: key, isCertain: true })),
    ...Array.from(text.matchAll(HEADER_LINE)).flatMap(([, name = '', value = '']) =>
      kindOfName(name) === 'secret' || mayBeToken(value) ? { text: value, isCertain: false } : [],
    ),
    ...(isFramed(text) ? [] : secretsInText(text, '')).map((secret) => ({ text: secret.text, isCertain: false })),
  ];
  return parts.filter((part) => part.text !== '');
}

/** An address or a key file, of which only a part is secret. */
function isFramed(text: string): boolean {
  return SCHEME.test(text) || text.startsWith('-----BEGIN');
}

function partsOfJson(text: string, isInSecret: boolean): Part[] | undefined {
  if (!/^[{[]/.test(text)) return undefined;
  const parts: Part[] = [];
  try {
    JSON.parse(text, (key, value: unknown) => {
      if (typeof value !== 'string') return value;
      const kind = kindOfName(key);
      const isSecret = kind === 'secret' || (kind === undefined && (isInSecret || looksLikeToken(value)));
      parts.push(...(isSecret && !isFramed(value) ? [{ text: value, isCertain: kind === 'secret' }] : partsOf(value)));
      return value;
    });
    return parts;
  } catch {
    return undefined;
  }
}

/** Read by hand, since `URL` refuses several hosts and JDBC, and misreads a password that has `#` or `/` in it. */
function loginOf(address: string): Part[] {
  if (WINDOWS_PATH.test(address)) return [];
  const rest = address.replace(/^[^:@]*?(?:[a-z][\w+.-]*:)+\/\//i, '');
  const login = rest.replace(ORACLE_LOGIN, '$1$2:');
  const isHostFirst = WEB_HOST.test(address) || HOST_AND_PAIRS.test(login);
  // `app:12/ab@host/db` reads as a host and port too, but what follows its `@` is more like one.
  if (isHostFirst && !/^[\w.-]+:\d*[/?#;].*@[\w.-]+(?::\d|\/)/.test(login)) return [];
  // The password may hold an `@`, and so may the user and what follows the host.
  const ends = new Set([login.indexOf('@', login.indexOf(':')), login.lastIndexOf('@')].filter((end) => end > 0));
  return [...ends].flatMap((end) => {
    const [, user = '', password] = /^([^:]*)(?::([^]*))?$/.exec(login.slice(0, end))!;
    const isKey =
      rest !== address && !isHostFirst && (looksLikeToken(user) || (!password && /^https?:/i.test(address)));
    // Beside a key that stands as the user, a short password is a filler such as `x`.
    const texts = [...(isKey ? [user] : []), ...(password && !(isKey && password.length < 2) ? [password] : [])];
    return texts.map((text) => ({ text, isCertain: !isHostFirst }));
  });
}

function tokensInPath(address: string): Part[] {
  const [, origin = '', path = ''] = /^((?:https?|wss?):\/\/[^/?#]*)([^?#]*)/i.exec(address) ?? [];
  const announced = Array.from(path.matchAll(/(?<=\/)(?:private|secret|token|key)[_=-]|([^/:]+)/gi)).flatMap(
    ({ 1: word = '', index }) =>
      word.length >= MIN_PART_LENGTH &&
      !ROUTE_WORD.test(word) &&
      !word.includes('.') &&
      ANNOUNCES_TOKEN.some((before) => before.test(origin + path.slice(0, index)))
        ? word
        : [],
  );
  const unexplained = Array.from(path.matchAll(/[^/:]+/g)).flatMap(({ 0: word, index }) =>
    mayBeToken(word) && !ANNOUNCES_ID.test(path.slice(0, index)) ? word : [],
  );
  return [...unexplained, ...announced].map((text) => ({ text, isCertain: false }));
}

/** In a variable there are no ids from a service's data, so less is needed than in a request. */
function mayBeToken(text: string): boolean {
  if (text.length < MIN_TOKEN_LENGTH || /^v\d\w*$|^[\d.-]+(-preview)?$/.test(text)) return false;
  const isOdd = /^[A-Za-z\d]{16,}$|\d[A-Za-z]+\d|[a-z][A-Z]{2}|[^aeiouy\W\d_]{6}/.test(text);
  const lacksVowels = /^[a-z]{12,}$/.test(text) && text.replace(/[^aeiouy]/g, '').length <= text.length / 4;
  return (
    isOdd || lacksVowels || looksLikeToken(text) || (text.split(/[-_]/).length > 2 && kindOfName(text) === 'secret')
  );
}

/** A secret's value runs up to the next pair, so that a password may hold the characters that divide them. */
function pairsOf(text: string): Part[] {
  const pairs = [...text.matchAll(PAIR)];
  // In a key file, or with nothing after it, `=` is the padding of base64.
  if (/^-----BEGIN|^[^=]*=+$/.test(text)) return [];
  const isNamed = ([, name = '']: RegExpExecArray): boolean => name.length > 2;
  return pairs.flatMap(({ 0: head, 1: name = '', index }, position) => {
    const rest = text.slice(index + head.length);
    const [, ...quoted] = QUOTED.exec(rest) ?? [];
    const bare = text
      .slice(index + head.length, pairs.slice(position + 1).find(isNamed)?.index)
      .replace(/[;&\s]+$/, '');
    const value = quoted.find((each) => each !== undefined) ?? bare;
    const kind = name.toLowerCase() === 'code' ? 'secret' : kindOfName(name);
    // A service names its own headers as it likes.
    const isHidden =
      kind === 'secret' || ((kind === undefined || /^x-/i.test(name)) && mayBeToken(percentDecoded(value)));
    const isSwitch = /^(true|false)$/i.test(value) || (/^\d$/.test(value) && !/pass|pwd/i.test(name));
    return isHidden && !isSwitch ? [{ text: value, isCertain: kind === 'secret' }] : [];
  });
}
