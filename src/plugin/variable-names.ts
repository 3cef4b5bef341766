import { wordSet } from '../text/words';

export const VARIABLE_KINDS = ['secret', 'setting'] as const;
export type VariableKind = (typeof VARIABLE_KINDS)[number];

const SECRET_WORDS = wordSet(`key keys pass pw pwd pat pin otp psk auth authorization bearer jwt cookie cookies sig
  signature hmac sas dsn creds salt hook appid sessionid jsessionid phpsessid assertion verifier`);
/** These also count at the end of a longer word, as in `PGPASSWORD`. */
const SECRET_ENDING =
  /(?:token|secrets?|passw(?:or)?d|passphrase|passcode|credentials?|webhook|(?:api|app|access|auth|secret|private|license)key)$/;
/** Before `key`, these make it the name of something: `JIRA_PROJECT_KEY`. */
const NAMED_BY_KEY = wordSet(
  'project space issue team board cache sort partition row object idempotency public publishable',
);
/** Before `token`, these make it a place in a list of results. */
const PAGING = wordSet('page next prev previous continuation pagination paging sync cursor delta skip scroll');
/** An address with one of these in its name may be the secret itself. */
const SECRET_ADDRESS = wordSet('webhook hook signed presigned sas');

/** A name that ends in one of these is about a secret, and is not one: `TOKEN_URL`, `API_KEY_HEADER`. */
const PROPERTIES = wordSet(`url urls uri endpoint base origin address addr server host hosts hostname domain port proxy
  path paths dir directory folder root file home bin header prefix scheme type method mode mech mechanism plugin source scope scopes audience issuer
  enabled disabled required timeout ttl ms seconds secs minutes hours days interval delay expiry limit size count length
  retries attempts concurrency tokens results items pages chars characters bytes depth threshold version format level`);
/** A name that ends in one of these is a setting unless another of its words says otherwise. */
const SUBJECTS = wordSet(`id ids name names user username email account tenant org organization organisation owner
  team teams workspace space spaces project projects repo repos repository repositories branch channel channels board
  site subdomain instance region zone location cluster namespace database db dataset schema table index collection
  bucket queue label labels tag tags status filter query fields sort order model provider env environment stage debug
  verbose locale lang language currency country tz timezone agent slug ssl tls sslmode page max min state role category priority severity
  group view sheet range calendar mailbox profile company store shop warehouse catalog stream product
  department section kind since until lookback window period offset budget score weight temperature`);
/** A name that has one of these is a quantity or a switch: `MAX_ROWS`, `USE_SANDBOX`. */
const QUALIFIERS = wordSet('max min num default use enable disable include exclude allow skip');

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

function namesSecret(word: string, before = ''): boolean {
  if (/^keys?$/.test(word)) return !NAMED_BY_KEY.has(before);
  if (word === 'token') return !PAGING.has(before);
  return SECRET_WORDS.has(word) || (SECRET_ENDING.test(word) && !PAGING.has(word.replace(/token$/, '')));
}

/** What the name of a variable, header, parameter or field says of its value. Nothing, if it does not say. */
export function kindOfName(name: string): VariableKind | undefined {
  const words = wordsOf(name);
  const last = words.at(-1) ?? '';
  if (/^ur[li]$/.test(last) && words.some((word) => SECRET_ADDRESS.has(word))) return 'secret';
  if (last === 'id' && words.at(-2) === 'session') return 'secret';
  if (PROPERTIES.has(last)) return /^(secret|private)$/.test(words.at(-2) ?? '') ? undefined : 'setting';
  if (words.some((word, index) => namesSecret(word, words[index - 1]))) return 'secret';
  // Since it names no secret, a last word of `key` or `token` is a project's key or a page's token.
  const noun = last.replace(/^pg/, '');
  const forms = [noun, noun.replace(/s$/, ''), noun.replace(/es$/, ''), noun.replace(/ies$/, 'y')];
  const isSetting = forms.some((form) => SUBJECTS.has(form) || PROPERTIES.has(form));
  return isSetting || /^(keys?|token)$/.test(last) || words.some((word) => QUALIFIERS.has(word))
    ? 'setting'
    : undefined;
}
