// Which query language a text is in, by the name that it is sent under and by how it reads.
import { looksLikeGraphql, looksLikeSql } from '../effects';
import { type Hole, UNSEEN } from './holes';
import { CQL, GRAPHQL, JQL, JSON_TEXT, ODATA, OTHER_QUERY, OTHER_SQL, type Place, SOQL, SOSL } from './places';

/** The name of a parameter, a field or a method that says the language. */
const BY_NAME: readonly (readonly [RegExp, Place])[] = [
  [/jql|^searchJira$/i, JQL],
  [/cql/i, CQL],
  [/^so[qs]l/i, SOQL],
  [/^\$filter$/, ODATA],
  [/^(sql(_?(text|query|statement))?|stmt|cypher)$/i, OTHER_SQL],
];
/** Names under which a text may be a query. Under any other it is data, however it reads. */
const MAY_BE_QUERY =
  /^(|q|\$?(search|where)\w*|\w*(query|filter|formula)(_?string|_?text|_?expression|_?by)?|statement|document|source|criteria|expression|body|[a-z]{1,3}ql)$/i;
const ODATA_TEXT = /\b(eq|ne|gt|ge|lt|le) '[^']*$|\b(contains|startswith|endswith)\([\w/()]+, ?'[^']*$/;
/** A comparison or a function's argument, up to the open quote of its value. */
const COMPARISON = /([\w}\])'"] ?(=~?|!=|~|<|>)|\b(contains|like)|[A-Z]{3}\()\s*\(?(["'])[^"']*$/;
const SALESFORCE = /jsforce|salesforce|\/services\/data\/|__c\b|\bFROM (Account|Case|Contact|Lead|Opportunity)\b/;

/** `service` is the package or the address that it goes to. */
export function languageOf({ before, after }: Hole, name: string, service: string): Place | undefined {
  const text = before + UNSEEN + after;
  if (/^\s*FIND \{[^}]*$/i.test(before)) return SOSL;
  const named = BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  if (named || !MAY_BE_QUERY.test(name) || before.trim() === '') return named;
  if (/^\s*\[?\s*\{\s*"/.test(text)) return JSON_TEXT;
  if (looksLikeGraphql(text)) return GRAPHQL;
  if (looksLikeSql(text)) return SALESFORCE.test(`${service} ${text}`) ? SOQL : OTHER_SQL;
  if (name === '' || name === 'body') return undefined;
  if (ODATA_TEXT.test(before)) return ODATA;
  return COMPARISON.test(before) ? OTHER_QUERY : undefined;
}

/** A name that says the language, as `jql` does. */
export function namesLanguage(name: string): boolean {
  return BY_NAME.some(([pattern]) => pattern.test(name)) || /filter/i.test(name);
}
