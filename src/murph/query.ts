// How Murph makes the `query` of each search tool, from the model's wording and the artifacts of the turn.

/** A longer title is no query, unless it names a version or carries the test mark. */
const MAX_TITLE_LENGTH = 100;
const MAX_WORDS = 8;
const MAX_TITLES = 6;

const STOP_WORDS: ReadonlySet<string> = new Set(
  `about also and any anything are before brief can confirm could decide does escalate escalated escalating exec for
  from full give have how just know land latest like need picture should that team the there this track want what when
  where whether with work would you`.split(/\s+/),
);

/** Tools of these names have a profile without declaring one. Murph's other such names are taken by its own tools. */
const PROFILES_BY_NAME: ReadonlyMap<string, string> = new Map([
  ['linear_search_issues', 'work_item'],
  ['gmail.search', 'email_thread'],
  ['granola.search', 'team_discussion'],
]);

const VERSION = /\bv\d+(?:\.\d+){1,2}\b/gi;
/** In order of preference. */
const WORK_ITEM_KEYS = [/\bMUR-\d+\b/gi, /\bF\d+\b/g];
const ISSUE_NUMBER = /#\d+\b/g;
const TEST_MARK = '[TEST]';

export interface Query {
  readonly text: string;
  /** `key` is a term such as `MUR-7`, `F7`, `#7` or `[TEST]`. */
  readonly from: 'words' | 'title' | 'version' | 'key';
  /** The index of the artifact that it was taken from. Missing when it comes from the wording. */
  readonly artifact?: number;
}

export interface ArtifactText {
  readonly title: string;
  readonly text: string;
}

/** What a query can be chosen from. Each list is in Murph's order of preference. */
export interface Candidates {
  readonly titles: readonly Query[];
  readonly versions: readonly Query[];
  readonly words: Query;
  readonly all: readonly Query[];
}

export function profileOf(tool: string | undefined, declared: unknown): unknown {
  return declared ?? PROFILES_BY_NAME.get(tool ?? '') ?? 'generic';
}

export function queryFor(profile: unknown, { titles, versions, words, all }: Candidates): Query {
  const [version] = versions;
  switch (profile) {
    case 'work_item':
      return version ?? WORK_ITEM_KEYS.flatMap((key) => all.filter(({ text }) => text.search(key) >= 0))[0] ?? words;
    case 'title_keywords':
      return (
        titles.find(({ text }) => text.includes(TEST_MARK)) ??
        titles.find(({ text }) => /\bv\d/i.test(text)) ??
        titles[0] ??
        version ??
        words
      );
    case 'code_review':
    case 'email_thread':
    case 'team_discussion':
      return version ?? all[0] ?? words;
    default:
      return all[0] ?? words;
  }
}

export function candidatesFrom(wording: string, artifacts: readonly ArtifactText[]): Candidates {
  const passages = [
    { text: wording, artifact: undefined },
    ...artifacts.map(({ title, text }, artifact) => ({ text: `${title}\n${text}`, artifact })),
  ];
  const find = (pattern: RegExp, from: Query['from']): Query[] =>
    passages.flatMap(({ text, artifact }) =>
      (text.match(pattern) ?? []).map((term) => ({ text: term, from, artifact })),
    );
  const prefixed = (prefix: string, query: Query): Query => ({ ...query, text: `${prefix} ${query.text}` });

  const namesMurph = passages.some(({ text }) => /\bmurph\b/i.test(text));
  const versions = distinct(find(VERSION, 'version').map((each) => (namesMurph ? prefixed('Murph', each) : each)));
  const marks = find(/\[TEST\]/gi, 'key').map((mark) => ({ ...mark, text: TEST_MARK }));
  const titles = usableTitles(artifacts, distinct([...versions, ...marks]));
  const words = wordsOf(wording || passages.map(({ text }) => text).join('\n'));
  const all = distinct<Query>([
    ...titles,
    ...versions.flatMap((version) => (marks.length > 0 ? [prefixed(TEST_MARK, version), version] : [version])),
    ...[...WORK_ITEM_KEYS, ISSUE_NUMBER].flatMap((key) => find(key, 'key')),
    ...marks,
    { text: longWords(words).join(' '), from: 'words' },
  ]);
  return { titles, versions, words: { text: words, from: 'words' }, all };
}

/** Those that hold one of the favoured terms come first, whatever their length and number. */
function usableTitles(artifacts: readonly ArtifactText[], favoured: readonly Query[]): Query[] {
  const titles = distinct(
    artifacts.map(({ title }, artifact): Query => ({ text: oneLine(title), from: 'title', artifact })),
  );
  const isFavoured = ({ text }: Query): boolean =>
    favoured.some((term) => text.toLowerCase().includes(term.text.toLowerCase()));
  const first = titles.filter(isFavoured);
  const others = titles.filter((title) => !isFavoured(title) && title.text.length <= MAX_TITLE_LENGTH);
  return [...first, ...others].slice(0, Math.max(first.length, MAX_TITLES));
}

/** Where only stop words and short ones are left, it is the whole text without its punctuation. */
function wordsOf(text: string): string {
  const plain = oneLine(
    text
      .replace(/<@[A-Z0-9]+(?:\|[^>]+)?>/g, ' ')
      .replace(/<#[A-Z0-9]+(?:\|([^>]+))?>/g, ' $1 ')
      .replace(/https?:\/\/\S+|[^\p{L}\p{N}_-]/gu, ' '),
  );
  const telling = longWords(plain).filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  return telling.slice(0, MAX_WORDS).join(' ') || plain;
}

function longWords(text: string): string[] {
  const words = text.match(/[\p{L}\p{N}][\p{L}\p{N}_-]{2,}/gu) ?? [];
  return distinct(words.map((word) => ({ text: word }))).map((word) => word.text);
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The first of those that differ only in letter case, and none that is empty. */
function distinct<Item extends { readonly text: string }>(items: readonly Item[]): Item[] {
  const seen = new Set(['']);
  return items.filter(({ text }) => !seen.has(text.toLowerCase()) && seen.add(text.toLowerCase()));
}

/** Which query a profile gets, for authors. */
export function describeQuery(profile: unknown): string {
  const title = "title of the turn's first artifact, from whichever plugin";
  const otherwise = 'Only a turn with no artifacts gives it a term or the words of the question.';
  switch (profile) {
    case 'work_item':
      return "The question's words, unless the question or an artifact has a version (v1.2) or a key (MUR-7, F7).";
    case 'title_keywords':
      return `The ${title}; a title with a version (v2) goes first. ${otherwise}`;
    case 'code_review':
    case 'email_thread':
    case 'team_discussion':
      return `A version (v1.2) from the question or an artifact, else the ${title}. ${otherwise}`;
    default:
      return `The ${title}. ${otherwise}`;
  }
}

/** Murph's index of those services matches almost any message, and a match takes the place of the search. */
export const TOOLS_SELDOM_RUN =
  'Where GitHub, Notion or Linear is connected, tools seldom run, while context sources always do.';
export const SOURCES_ALWAYS_RUN =
  'For every message, also where a connected GitHub, Notion or Linear keeps tools from running.';
