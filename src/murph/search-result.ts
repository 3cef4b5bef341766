// The one text that Murph's model gets back from a search.
import { RESULT_LIMIT } from './running';

/** The tool through which the model asks for a search, and the start of the id of each call that Murph then makes. */
export const SEARCH_TOOL = 'runtime.retrieve_all';
export const SEARCH_CALL_PREFIX = 'auto-retrieval:';

/** Murph's own tools that take part in a search. They come before those of any plugin. */
export const OWN_SEARCHES = 'Slack, GitHub, Notion, Linear';

/** What the model reads in place of a result. Most are errors that Murph's own code runs into. */
export const FAILURE_TEXTS = {
  noResult: "Cannot read properties of undefined (reading 'length')",
  noFunction: 'tool.execute is not a function',
  thrownIsNoError: 'Tool execution failed',
  titleIsNoText: 'value?.replace is not a function',
  noArtifact: (item: null | undefined) => `Cannot read properties of ${item} (reading 'title')`,
} as const;

export type ToolAnswer = { readonly name: string } & ({ readonly json: string } | { readonly error: unknown });

/** One tool's part of the joined results. */
export interface Share {
  readonly name: string;
  /** Where its entry starts, and how long that is with the id and name that Murph wraps it in. */
  readonly start: number;
  readonly length: number;
  /** `short`: the model reads the start of what it gave. `none`: not a character of it. */
  readonly kept: 'whole' | 'short' | 'none';
}

export interface JoinedResults {
  /** Each tool's result is cut already, and the whole is not. */
  readonly json: string;
  readonly shares: readonly Share[];
}

export function joinResults(requestFocus: string, answers: readonly ToolAnswer[]): JoinedResults {
  const opening = `{"requestFocus":${JSON.stringify(requestFocus)},"results":[`;
  const entries = answers.map(entryOf);
  let next = opening.length;
  const shares = entries.map(({ name, wrapping, content }): Share => {
    const [start, length] = [next, wrapping.length + content.length + '}'.length];
    next += length + ','.length;
    const room = RESULT_LIMIT - start - wrapping.length;
    return { name, start, length, kept: room <= 0 ? 'none' : room < content.length ? 'short' : 'whole' };
  });
  return { json: `${opening}${entries.map(({ wrapping, content }) => `${wrapping}${content}}`).join(',')}]}`, shares };
}

function entryOf(answer: ToolAnswer): { name: string; wrapping: string; content: string } {
  const { name } = answer;
  const head = JSON.stringify({ id: SEARCH_CALL_PREFIX + name, name, ok: 'json' in answer }).slice(0, -1);
  return 'json' in answer
    ? { name, wrapping: `${head},"output":`, content: cutToLimit(answer.json) }
    : { name, wrapping: `${head},"error":`, content: JSON.stringify(answer.error ?? '') };
}

/** JSON that is too long is replaced by an object that holds its start. A caller that masks text passes `startOf`. */
export function cutToLimit(json: string, startOf = (length: number): string => json.slice(0, length)): string {
  const text = startOf(RESULT_LIMIT);
  return json.length <= RESULT_LIMIT ? text : JSON.stringify({ truncated: true, text });
}

/** How many things a result lists: it is a list, or holds lists. Nothing, for a result of another shape. */
export function countResults(result: unknown): number | undefined {
  if (result === null) return 0;
  if (typeof result !== 'object') return undefined;
  const { results } = result as { results?: unknown };
  const list = [result, results].find(Array.isArray);
  const lists = list ? [list] : Object.values(result).filter(Array.isArray);
  return lists.length > 0 ? lists.reduce((count, { length }) => count + length, 0) : undefined;
}
