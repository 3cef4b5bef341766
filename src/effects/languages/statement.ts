import type { Snapshot } from '../../evaluate';
import type { Effect } from '../effect';
import { isHole } from '../../text/holes';
import { entriesOf, itemsOf, optionsOf, textsAt, textsOf } from '../values';
import { classifyGraphql, looksLikeGraphql } from './graphql';
import { classifySql, looksLikeSql } from './sql';

export type Language = 'sql' | 'graphql';

const SQL_KEY = /^(sql(_?(text|query|statement))?s?|stmt|cypher)$/i;
const STATEMENT_KEY = /^(q|query(_?(string|text))?|mutation|document|statements?|command)$/i;
const WRAPPER_KEY = /^(requests|batch|queries|operations|configuration|request_?body|resource|data)$/i;
const MAX_DEPTH = 4;

/** The SQL or GraphQL that the value is. Where the language is known, text in no known form is unknown, not ignored. */
export function statementsIn(value: Snapshot | undefined, language?: Language, operationName?: string): Effect[] {
  const texts = optionsOf(value)
    .filter(({ kind }) => !/^(fields|list|json|function)$/.test(kind))
    .flatMap(textsOf);
  return texts.flatMap((text) => {
    if (language === 'graphql' || looksLikeGraphql(text)) return [classifyGraphql(text, operationName)];
    return (language === 'sql' && text.trim() !== '') || looksLikeSql(text) ? [classifySql(text)] : [];
  });
}

/** The SQL or GraphQL under the usual keys of a request body or an options object, or of each in a list of them. */
export function statementsUnder(holder: Snapshot | undefined, language?: Language, depth = 0): Effect[] {
  if (depth > MAX_DEPTH) return [];
  const names = textsAt(holder, /^operationName$/);
  const operationName = names.length === 1 && !isHole(names[0]!) ? names[0] : undefined;
  return [
    ...itemsOf(holder).flatMap((item) => statementsUnder(item, language, depth + 1)),
    ...entriesOf(holder).flatMap(([key, value]) => {
      if (WRAPPER_KEY.test(key)) return statementsUnder(value, language, depth + 1);
      const isSql = SQL_KEY.test(key) || (key === 'text' && language === 'sql');
      if (!isSql && !STATEMENT_KEY.test(key)) return [];
      return [
        ...[value, ...itemsOf(value)].flatMap((each) => statementsIn(each, isSql ? 'sql' : language, operationName)),
        ...statementsUnder(value, language, depth + 1),
      ];
    }),
  ];
}
