// What an author would want to know about a turn in which nothing failed.
import { RESULT_LIMIT } from '../../murph/running';
import { countResults, type JoinedResults, type Share } from '../../murph/search-result';
import { warning } from '../../protocol/remark';
import type { Remark } from '../../protocol/run';
import type { QueryOrigin } from '../../protocol/turn';
import { GET_THE_QUESTION, originWords } from '../../protocol/turn-wording';
import { grouped } from '../../protocol/wording';
import { listOf } from '../../text/words';
import type { Answer } from './call';

const MAX_NAMED = 6;

export function skippedRemarks(tools: readonly { readonly name: string }[]): Remark[] {
  return tools.length > 0 ? [warning(`Murph skipped ${named(tools.map(({ name }) => name))}.`)] : [];
}

/** One for each query that was taken from an artifact, however many tools got it. */
export function queryRemarks(queries: readonly { readonly text: string; readonly origin: QueryOrigin }[]): Remark[] {
  const borrowed = queries.filter(({ origin }) => origin.source !== undefined);
  return [...new Set(borrowed.map(({ text }) => text))].map((query) => {
    const origins = borrowed.filter(({ text }) => text === query).map(({ origin }) => origin);
    const remedy = origins.some(({ from, profile }) => from !== 'title' || profile === 'work_item')
      ? GET_THE_QUESTION.byMessage
      : GET_THE_QUESTION.byProfile;
    const tools = named(origins.map(({ tool }) => tool));
    return warning(
      `Murph asked ${tools} for ${JSON.stringify(query)}, which is ${originWords(origins[0]!)}. ${remedy}`,
    );
  });
}

export function cutRemarks({ json, shares }: JoinedResults): Remark[] {
  const fate = (kept: Share['kept'], words: string): string[] => {
    const names = shares.filter((share) => share.kept === kept).map(({ name }) => name);
    return names.length > 0 ? [`${words} ${named(names)}`] : [];
  };
  const losses = [...fate('short', 'only the start of'), ...fate('none', 'nothing of')];
  if (losses.length === 0) return [];
  return [
    warning(
      `The model reads ${losses.join(', and ')}: the results are ${grouped(json.length)} characters together, and Murph keeps ${grouped(RESULT_LIMIT)}. Return fewer or shorter results.`,
    ),
  ];
}

export function emptyRemarks(artifacts: number, answers: readonly Answer[]): Remark[] {
  const hasFound = (answer: Answer): boolean =>
    'result' in answer && answer.json !== undefined && countResults(JSON.parse(answer.json)) !== 0;
  return artifacts > 0 || answers.some(hasFound)
    ? []
    : [warning('No source or tool found anything, so the model has nothing from here to draft with.')];
}

function named(names: readonly string[]): string {
  const rest = names.length - MAX_NAMED;
  return listOf(rest > 1 ? [...names.slice(0, MAX_NAMED), `${rest} more`] : names, 'and');
}
