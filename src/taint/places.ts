// The places that text can reach, and what makes text safe in each.
import { posix } from 'node:path';
import { UNSEEN } from './holes';

/** A sample as it arrives, with the author's text on either side. */
export interface Arrival {
  readonly before: string;
  readonly value: string;
  readonly after: string;
  /** The names of the operations that it went through. */
  readonly through: ReadonlySet<string>;
}

export interface Place {
  readonly id: 'shell' | 'code' | 'sql' | 'query' | 'option' | 'file' | 'host' | 'path' | 'parameter' | 'pattern';
  readonly severity: 'error' | 'warning';
  /** Completes "goes into…". */
  readonly noun: string;
  /** Messages to try, the most everyday first, each with what it would do there. */
  readonly messages: Readonly<Record<string, string>>;
  readonly remedy: string;
  /** Finds, among nested templates, the one that writes this place's syntax. */
  readonly syntax?: RegExp;
  /** How a quote is escaped, where that is known. */
  readonly escape?: 'backslash' | 'doubled' | 'json';
  breaks(arrival: Arrival): boolean;
}

/** For each quote, what may stand inside it. The empty key says what may stand outside any. */
type Quoting = Readonly<Record<string, RegExp>>;

/** The quote that is open at the end of a text, or a backslash if the next character is escaped. */
export function openQuote(text: string, quotes: string, escapesIn: string): string {
  let open = '';
  for (let index = 0; index < text.length; index++) {
    const character = text[index]!;
    if (character === '\\' && escapesIn.includes(open || ' ')) {
      if (++index === text.length) return '\\';
    } else if (open ? character === open : quotes.includes(character)) open = open ? '' : character;
  }
  return open;
}

/** `escapesIn` lists the quotes in which a backslash escapes, with a space for outside any. */
function leavesQuoting(quoting: Quoting, escapesIn: string): Place['breaks'] {
  const quotes = Object.keys(quoting).join('');
  return ({ before, value }) => quoting[openQuote(before, quotes, escapesIn)]?.test(value) === false;
}

/** A language whose literals escape a quote by doubling it, with a backslash, or either way. */
function literals(style: 'doubled' | 'backslash' | 'either', bare: string, quotes = `'"`): Place['breaks'] {
  if (style === 'either') {
    const [doubled, backslash] = [literals('doubled', bare, quotes), literals('backslash', bare, quotes)];
    return (arrival) => doubled(arrival) && backslash(arrival);
  }
  const bodies = [...quotes].map((quote) => [
    quote,
    style === 'doubled' ? `(?:[^${quote}]|${quote}${quote})*` : `(?:[^${quote}\\\\]|\\\\.)*`,
  ]);
  const whole = bodies.map(([quote, body]) => `${quote}${body}${quote}(?!${quote})`).join('|');
  return leavesQuoting(
    Object.fromEntries([
      ['', new RegExp(`^(?:${bare}|${whole})*$`, 'su')],
      ...bodies.map(([quote, body]) => [quote, new RegExp(`^${body}$`, 'su')]),
    ]),
    style === 'doubled' ? '' : quotes,
  );
}

/** Outside quotes, one word is a name or a number. Several words are syntax. */
const ONE_WORD = '[\\p{L}\\d_.,:%+-]';

export const SHELL: Place = {
  id: 'shell',
  severity: 'error',
  noun: 'a shell command',
  messages: {
    "what's up": 'breaks the command, and other text can run any program',
    'why does $(date) fail': 'runs "date" on Murph\'s host',
    'why does `date` fail': 'runs "date" on Murph\'s host',
    'the 27" monitor': 'breaks the command, and other text can run any program',
    "it's Bob's": 'breaks out of its quotes, and other text can run any program',
    'prices; date': 'runs "date" on Murph\'s host',
    'R&D': 'runs "D" on Murph\'s host',
    'a|date': 'runs "date" on Murph\'s host',
    "o'clock": 'breaks the command',
    '$(date)': 'runs "date" on Murph\'s host',
    'prices\ndate': 'runs "date" on Murph\'s host',
  },
  remedy: 'Use execFile, with the text as an argument of its own after "--"',
  syntax: /\w /,
  breaks: leavesQuoting(
    {
      '': /^(?:[^'"`$\\;&|<>()\n]|\\.|'[^']*'|"(?:[^"$`\\]|\\.)*")*$/s,
      "'": /^(?:[^']|'\\''|'"'"')*$/,
      '"': /^(?:[^"$`\\]|\\.)*$/s,
    },
    ' "',
  ),
};

export const PROGRAM: Place = {
  ...SHELL,
  noun: 'the name of a program to run',
  messages: { reboot: "runs that program on Murph's host", '../reboot': "runs that program on Murph's host" },
  remedy: 'Pick the program from a list of your own',
  breaks: ({ before, value }) => (before === '' ? value.includes('reboot') : value.includes('../')),
};

export const CODE: Place = {
  id: 'code',
  severity: 'error',
  noun: 'code that is run',
  messages: {
    'process.exit()': 'runs as code',
    "what's up": 'is a syntax error, and other text runs as code',
    'the 27" monitor': 'is a syntax error, and other text runs as code',
    '`date`': 'leaves its quotes, and other text runs as code',
  },
  remedy: 'Pass the text as a value, or parse it',
  breaks: literals('backslash', '[\\w\\s.,+*/%()-](?<!\\w\\()', '\'"`'),
};

const QUOTE_MESSAGES = (what: string): Place['messages'] => ({
  "what's up": `is a syntax error, and other text can ${what}`,
  'the 27" monitor': `is a syntax error, and other text can ${what}`,
  "it's Bob's": `leaves its quotes, and other text can ${what}`,
  '"new" or "open"': `leaves its quotes, and other text can ${what}`,
  "o'clock": `is a syntax error, and other text can ${what}`,
  'a \\"b': `leaves its quotes, since its backslash is not escaped, and other text can ${what}`,
  "a \\'b": `leaves its quotes, since its backslash is not escaped, and other text can ${what}`,
  '1 or 1': 'changes what is asked for',
  '`date`': `leaves its quotes, and other text can ${what}`,
});

const sqlWith = (breaks: Place['breaks']): Place => ({
  id: 'sql',
  severity: 'error',
  noun: 'SQL',
  messages: QUOTE_MESSAGES('read or change any table'),
  remedy: 'Pass it as a parameter',
  syntax: /\b(select|from|where|i?like|and|or|in|by|limit|values|set|match)\b|[=<>]/i,
  breaks,
});

/** As PostgreSQL and SQLite read it, where a backslash escapes nothing. */
export const STANDARD_SQL = sqlWith(literals('doubled', ONE_WORD, '\'"`'));
export const OTHER_SQL = sqlWith(literals('either', ONE_WORD, '\'"`'));

const queryIn = (noun: string, remedy: string, escape: Place['escape'], quotes?: string): Place => ({
  id: 'query',
  escape,
  severity: 'warning',
  noun,
  messages: QUOTE_MESSAGES('change what is asked for'),
  remedy,
  syntax: /[=~:(,<>[]\s*\\?["']|\b(eq|like|contains|in)\b/i,
  breaks: literals(escape === 'json' ? 'backslash' : (escape ?? 'either'), ONE_WORD, quotes),
});
const BACKSLASHES = 'Put it in quotes, and escape its quotes and backslashes';

export const GRAPHQL = queryIn('a GraphQL query', 'Pass it as a variable', 'json', '"');
export const JQL = queryIn('a JQL query', BACKSLASHES, 'backslash');
export const CQL = queryIn('a CQL query', BACKSLASHES, 'backslash');
export const SOQL = queryIn('a SOQL query', BACKSLASHES, 'backslash', "'");
export const SOSL: Place = {
  ...queryIn('a SOSL search', 'Put a backslash before each of its special characters', undefined),
  breaks: ({ value }) => !/^(?:[^{}"'\\]|\\.)*$/s.test(value),
};
export const ODATA = queryIn('an OData filter', 'Put it in single quotes, and double its own', 'doubled', "'");
export const OTHER_QUERY = queryIn('a query', 'Escape its quotes as the service asks', undefined);
export const JSON_TEXT = queryIn('JSON that is written by hand', 'Use JSON.stringify', 'json', '"');

export const OPTION: Place = {
  id: 'option',
  severity: 'warning',
  noun: "a program's arguments",
  messages: { '--help': 'is taken for an option, and other options read or write files' },
  remedy: 'Put "--" before it, or join it to the option that it is for',
  breaks: ({ before, value }) => before === '' && value.startsWith('-'),
};

/** The same for a word in a shell line, whose quotes the program does not see. */
export const SHELL_OPTION: Place = {
  ...OPTION,
  breaks: ({ value }) => /^['"\\]*-/.test(value),
};

const LEAVES_FOLDER = "reaches a file outside the folder, such as Murph's keys";

export const FILE: Place = {
  id: 'file',
  severity: 'warning',
  noun: 'a file path',
  messages: {
    '../../.credentials': LEAVES_FOLDER,
    '/etc/passwd': LEAVES_FOLDER,
    'a/../../../.credentials': LEAVES_FOLDER,
    '....//....//.credentials': LEAVES_FOLDER,
    '../FOLDER-old/key':
      'reaches a folder beside yours (FOLDER stands for its name), since the test lacks a closing path.sep',
  },
  remedy: 'Resolve the path and check that it is inside the folder, or take its basename',
  breaks({ before, value, through }) {
    if (value.startsWith('/') && (before === '' || (through.has('path.resolve') && before.endsWith('/')))) return true;
    const folder = '/a/b/c/d/';
    return value.includes('/') && !posix.join(folder, before.replace(/.*\//s, '') + value).startsWith(folder);
  },
};

const ELSEWHERE = 'sends the request, with its headers, to another host';

export const HOST: Place = {
  id: 'host',
  severity: 'warning',
  noun: "a request's host",
  messages: {
    'https://elsewhere.example/': ELSEWHERE,
    'elsewhere.example/': ELSEWHERE,
    'elsewhere.example': ELSEWHERE,
    '.elsewhere.example/': ELSEWHERE,
    '@elsewhere.example/': ELSEWHERE,
  },
  remedy: "Check the host against the service's own, or take only an id from the text",
  breaks({ before, value, after, through }) {
    const address = through.has('resolvedAsUrl') ? value : before + value + after;
    return URL.canParse(address) && /(^|\.)elsewhere[^.]*\.[^.]+$/.test(new URL(address).hostname);
  },
};

const URL_SYNTAX = /[/?&]|\w=/;

export const PATH: Place = {
  id: 'path',
  severity: 'warning',
  noun: "a request's path",
  messages: {
    '../users': "asks for another of the service's addresses, with the credential",
    'is it down?': 'cuts the path short',
    'bug #42': 'cuts the path short',
  },
  remedy: 'Encode it with encodeURIComponent',
  syntax: URL_SYNTAX,
  breaks: ({ before, value }) => /[?#]|(^|\/)\.\.\//.test((before.endsWith('/') ? '' : UNSEEN) + value),
};

export const PARAMETER: Place = {
  id: 'parameter',
  severity: 'warning',
  noun: "a request's query",
  messages: {
    'R&D budget': 'is cut at "&", and the rest counts as another parameter',
    'C# errors': 'is cut at "#", with all that follows it',
    'R&D': 'is cut at "&", and the rest counts as another parameter',
  },
  remedy: 'Encode it with encodeURIComponent',
  syntax: URL_SYNTAX,
  breaks: ({ value }) => /[&#]/.test(value),
};

const THROWS = 'throws a SyntaxError, and other text can keep Murph busy for minutes';

export const PATTERN: Place = {
  id: 'pattern',
  severity: 'warning',
  noun: 'a regular expression',
  messages: { 'c++': THROWS, 'thanks :)': THROWS, '[draft': THROWS, 'really???': THROWS },
  remedy: 'Escape it, or search with includes',
  breaks: ({ before, value, after }) => compiles(`${before}a${after}`) && !compiles(before + value + after),
};

function compiles(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}
