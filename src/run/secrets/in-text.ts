// Secrets in text that we know nothing else of: a body, a result, the console, an error or a command line.
import { markedSecretsIn } from '../../plugin/secrets';
import { kindOfName } from '../../plugin/variable-names';
import { Masker } from './masker';
import { looksLikeToken, percentDecoded, type Secret } from './secret';

const MIN_LENGTH = 8;
const MIN_PASSWORD_LENGTH = 4;
/** Fields that hold a credential wherever they turn up. */
const CREDENTIAL_FIELD = /^(?:(?:access|refresh|id|auth|session|bearer)[_-]?token|client[_-]?secret)$/i;
/** Fields that may. In a service's data, `key`, `signature` and the like are seldom credentials, so they are not here. */
const SUSPECT_FIELD =
  /(?:token|secret|passw(?:or)?d|(?:api|access|secret|private|account)[_-]?key|(?:recovery|backup)[_-]?code|jwt|assertion|session_?id|^auth)$/i;
const PASSWORD_FIELD = /(?:passw(?:or)?d|passphrase|(?<![a-z])(?:pwd|pass))$/i;
/** A named value in JSON, a form, XML or the console's print of an object, even if the text is cut short. */
const FIELD =
  /(?<![\w-])([a-z][\w-]{1,60})(?:\\?["']?\s{0,4}:\s{0,4}\\?["']|=["']?|>)((?:\\\/|\\u[\da-f]{4}|[^\s"'&<\\])+)/gi;
/** A list of texts in JSON, under a name in the plural. */
const LIST = /"([a-z][\w-]{1,60})s":\s{0,4}\[((?:\s{0,40}"[^"\\]{1,400}",?){1,100})/gi;
/** How the key of a stored file ends, and no credential does. */
const FILE_EXTENSION = /\.[a-z][a-z\d]{1,3}\.?$/;
/** What a form's label or a validator says of a password, and what documentation writes for one. */
const ABOUT_PASSWORD =
  /^(?:pass(?:word)?|pwd|secret)$|\bpassword |required|invalid|incorrect|missing|must |too short|blank/i;

/** A place in text that announces a secret. The pattern's groups are the secret's `name`, if it has one, and its `value`. */
interface Place {
  readonly pattern: RegExp;
  readonly isSecret: (value: string, name: string) => boolean;
  readonly example: readonly [text: string, secret: string];
}

const isPassword = (value: string): boolean => value.length >= MIN_PASSWORD_LENGTH && !ABOUT_PASSWORD.test(value);
const isToken = (value: string): boolean => looksLikeToken(percentDecoded(value));
const isNamedSecret = (value: string, name: string): boolean =>
  PASSWORD_FIELD.test(name)
    ? isPassword(value)
    : SUSPECT_FIELD.test(name) && kindOfName(name) !== 'setting' && isSuspect(name, value);

/** The ids in a service's data are mostly numbers or hex, so both letter cases make a long text suspect. */
const isRandom = (value: string): boolean => /[a-z]/.test(value) && /[A-Z]/.test(value) && isToken(value);

/** Whether the nearest name that says anything, in the text before a value, says that it is a secret. */
function endsInSecretName(text: string): boolean {
  // An earlier field of JSON says nothing of this one, unless it gives its name.
  const before = text.replace(/^.*[^\\]",\s*(?="(?!value"))/, '');
  const names = before
    .match(/[a-z][\w-]*/gi)
    ?.filter((name) => !/^(?:xsi|type|string|key\d*|keyName|name)$/.test(name));
  return names?.map(kindOfName).findLast(Boolean) === 'secret';
}

export const PLACES: readonly Place[] = [
  {
    // In any syntax.
    pattern: /(?<![\w+/.!-])(?=[\w+/.!-]{24})(?<=(?<name>[^\n]{0,48}))(?<value>[\w+/.!-]{24,8000}={0,2})/g,
    isSecret: (value, before) =>
      !value.startsWith('/') &&
      !FILE_EXTENSION.test(value) &&
      isRandom(value.replaceAll('!', '')) &&
      endsInSecretName(before),
    example: ['<meta name="csrf-token" content="x7Kq2mZ81LbT4vNc6Ye9Zr2m">', 'x7Kq2mZ81LbT4vNc6Ye9Zr2m'],
  },
  {
    // An issuer's label, before more than an id needs.
    pattern: /\b(?<value>[a-z]{2,8}_[A-Za-z\d]{30,200})\b/g,
    isSecret: (value) => isRandom(value.replace(/^[a-z]+_/, '')),
    example: ['hf_x7Kq2mZ81LbT4vNc6Ye9Zr2mXw81Lb', 'hf_x7Kq2mZ81LbT4vNc6Ye9Zr2mXw81Lb'],
  },
  {
    pattern: /:\/\/(?<value>[\w-]{16,200})(?::[\w-]{0,20})?@/g,
    isSecret: isToken,
    example: ['https://x7Kq2mZ81LbT4vNc@git.test/app', 'x7Kq2mZ81LbT4vNc'],
  },
  {
    pattern: /:\\?\/\\?\/(?<name>[^\s/:@"']{0,100}):(?<value>[^\s/"'\\]{1,200})@(?=[\w[])/g,
    isSecret: (value, user) => isPassword(value) && value !== user,
    example: ['postgres://app:orchid@db/shop', 'orchid'],
  },
  {
    pattern: /(?:[?&#]|&amp;|\\u0026)(?<name>[\w-]{1,40})=(?<value>[\w%+/.~=-]{12,2000})/g,
    isSecret: (value, name) => kindOfName(name) === 'secret' && isToken(value),
    example: ['/a.pdf?Expires=300&Signature=x7Kq2mZ81LbT4', 'x7Kq2mZ81LbT4'],
  },
  {
    pattern:
      /(?:\/\/hooks?\.[\w.-]{1,80}|\/(?:web|incoming-?web)?hooks?(?:b2)?)(?:\/[\w@.-]{1,100}){0,6}\/(?<value>[\w-]{12,200})/gi,
    isSecret: isToken,
    example: ['https://chat.test/hooks/7/x7Kq2mZ81LbT4/slack', 'x7Kq2mZ81LbT4'],
  },
  {
    pattern: /\b(?:Bearer|Basic|Token) (?<value>[\w.+/=~-]{8,4000})/gi,
    isSecret: (value) => isToken(value) || /\d[a-z]|[a-z]\d/i.test(value),
    example: ['sent Bearer 0a1b2c3d', '0a1b2c3d'],
  },
  {
    pattern:
      /\b(?:key|token|secret|credentials?)(?: [a-z]{2,12}){0,2}:? \\?["'`]?(?<value>[\w+/=~-]{16,400}(?:\.\w{2,4}(?=\\?["'`]))?)/gi,
    isSecret: (value) => isToken(value) && !FILE_EXTENSION.test(value),
    example: ['Invalid key provided: x7Kq2mZ81LbT4vNc', 'x7Kq2mZ81LbT4vNc'],
  },
  {
    pattern:
      /(?<![\w-])(?<name>[\w-]{0,40}(?:pass|pwd)\w{0,6})\\?["']?\s{0,4}[:=]\s{0,4}(\\?["'])(?<value>(?:\\.|[^\\\n]){1,200}?)\2/gi,
    isSecret: (value, name) => PASSWORD_FIELD.test(name) && isPassword(value),
    example: ['{"password": "correct horse"}', 'correct horse'],
  },
  {
    pattern: /(?:passw(?:or)?d|(?<![a-z])pwd)=(?<value>[^;&,\s"'\\]{1,200})/gi,
    // With a dot, it is more often code.
    isSecret: (value) => isPassword(value) && !/^[a-z]+\.[a-z]/.test(value),
    example: ['Server=db;Pwd=orchid;', 'orchid'],
  },
  {
    pattern:
      /"(?:name|key)":\s{0,4}"(?<name>[\w.-]{1,60})",\s{0,40}"value":\s{0,4}"(?<value>(?:\\.|[^"\\]){1,4000})"/gi,
    isSecret: isNamedSecret,
    example: ['{"name":"DB_PASSWORD","value":"orchid"}', 'orchid'],
  },
  {
    pattern: /; name="(?<name>[\w-]{1,60})"\r\n\r\n(?<value>[^\r\n]{1,4000})/g,
    isSecret: isNamedSecret,
    example: ['form-data; name="password"\r\n\r\norchid\r\n', 'orchid'],
  },
  {
    // A line of YAML, of headers or of an .env file. A plain word there is more often prose.
    pattern:
      /(?<=^|\\n)[ \t-]{0,20}(?:export )?(?<name>[\w.-]{1,60})(?:: | ?= ?)(?<value>[^\s"'\\]{1,4000})(?=\r?$|\\[rn])/gm,
    isSecret: (value, name) => isNamedSecret(value, name) && /\d/.test(value),
    example: ['db:\n  password: orchid7\n', 'orchid7'],
  },
  {
    pattern: /(?<!\S)(?:-u|--(?:proxy-)?user)[ =]["']?[^\s:]{1,100}:(?<value>[^\s"'\\]{1,200})/g,
    isSecret: (value) => isPassword(value) && !/^\d+\W?$/.test(value),
    example: ['curl -u deploy:orchid', 'orchid'],
  },
  {
    pattern: /(?<!\S)--(?<name>[a-z-]{1,40})[ =]["']?(?<value>[^\s"'\\-][^\s"'\\]{0,400})/g,
    isSecret: isNamedSecret,
    example: ['login --password orchid', 'orchid'],
  },
  {
    pattern:
      /\b(?:(?:mysql|mariadb)\w{0,8} [^\n]{0,200}?(?<= )-p|redis-cli [^\n]{0,200}?(?<= )-a |sshpass -p ?)["']?(?<value>[^\s"'\\]{1,200})/g,
    isSecret: isPassword,
    example: ['mysql -u app -porchid', 'orchid'],
  },
];

/** The credentials in a text, known by the name before them, by their place or by their issuer's mark. */
export function secretsInText(text: string, owner: string): Secret[] {
  const placed = PLACES.flatMap(({ pattern, isSecret }) =>
    Array.from(text.matchAll(pattern), ({ groups }) => groups!).flatMap(({ name = '', value = '' }) =>
      !isPlaceholder(value) && isSecret(value, name) ? value : [],
    ),
  );
  return [
    ...inFields(text, owner),
    ...[...markedSecretsIn(text), ...placed, ...inLists(text)].map((key) => ({
      text: key,
      origin: `a key in ${owner}`,
      isCredential: false,
    })),
  ];
}

/** For text from elsewhere, such as Murph's errors, whose secrets need not be known here. */
export function maskSecretsIn(text: string): string {
  return new Masker(secretsInText(text, '')).mask(text);
}

function inFields(text: string, owner: string): Secret[] {
  const isForm = /^[\w%.-]+=\S*\s?$/.test(text);
  return Array.from(text.matchAll(FIELD)).flatMap(({ 0: whole, 1: name = '', 2: value = '' }) => {
    if (!SUSPECT_FIELD.test(name) || kindOfName(name) === 'setting' || isPlaceholder(value)) return [];
    // A key file is known by its mark, and its frame must stay for a replay to parse it.
    if (value === '-----BEGIN') return [];
    // Inside a string, as in an article about logging in, only what looks like a token is hidden, and it is not ours.
    const isField = isForm || /^[\w-]+(?:"\s*:\s*"|: '|>)/.test(whole);
    const isCredential = isField && CREDENTIAL_FIELD.test(name);
    const isHidden =
      isCredential || (isField ? isSuspect(name, value) && !ABOUT_PASSWORD.test(value) : looksLikeToken(value));
    return isHidden ? { text: value, origin: `the "${name}" of ${owner}`, isCredential } : [];
  });
}

/** A model's `tokens` are words, and a vault's `secrets` are names, so such an item must look the part. */
function inLists(text: string): string[] {
  return Array.from(text.matchAll(LIST)).flatMap(([, name = '', items = '']) =>
    Array.from(items.matchAll(/"([^"]+)"/g), ([, item]) => item!).filter(
      (item) => isNamedSecret(item, name) && (/code$/i.test(name) || PASSWORD_FIELD.test(name) || isToken(item)),
    ),
  );
}

/** What code sends when it has no credential, and what documentation writes for one. */
export function isPlaceholder(value: string): boolean {
  return /^(undefined|null|true|false|none|string|bearer)$|^[<[{$*•]|^your[_-]/i.test(value);
}

/** Under a vague name, a value must look the part: `?key=ENG-12` names a ticket. */
export function isSuspect(name: string, value: string): boolean {
  if (isPlaceholder(value) || value.length < MIN_LENGTH) return false;
  const isVague = /^(key|code|auth)$/i.test(name) || (/^token$/i.test(name) && value.length < 12);
  return !isVague || looksLikeToken(value) || /^(?=.*\d)(?=.*[a-z])/.test(value);
}
