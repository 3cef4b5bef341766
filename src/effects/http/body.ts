import type { Snapshot } from '../../evaluate';
import { HOLES } from '../../text/holes';
import { looksLikeGraphql } from '../languages/graphql';
import { looksLikeSql } from '../languages/sql';
import { fieldsOf, oneOf, snapshotOf, structuresOf, textsOf } from '../values';

const STRING_OR_HOLE = new RegExp(String.raw`"(?:\\[^]|[^"\\])*"?|${HOLES.source}`, 'g');
const EMBEDDED_REQUEST = /^(GET|HEAD|POST|PUT|PATCH|DELETE) (\S+)/gm;
const XML_OPERATION = /<(?:\w+:)?Body\b[^<>]*>\s*<(?:\w+:)?(\w+)|<methodName>([\w.]+)</;

/** A body in any wire form as the structure that it stands for, so that one set of rules reads them all. */
export function parseBody(body: Snapshot | undefined): Snapshot | undefined {
  return oneOf(
    structuresOf(body).flatMap((option): Snapshot[] =>
      option.kind === 'fields' || option.kind === 'list' || option.kind === 'unknown'
        ? [option]
        : textsOf(option).map((text) => ({ ...parseText(text), at: option.at })),
    ),
  );
}

function parseText(text: string): Snapshot {
  const json = /^\s*[{[]/.test(text) ? parseJson(text) : undefined;
  if (json !== undefined) return snapshotOf(json);
  if (looksLikeGraphql(text) || looksLikeSql(text)) return snapshotOf({ query: text });
  const operation = text.trimStart().startsWith('<') ? XML_OPERATION.exec(text) : null;
  if (operation) return snapshotOf({ operation: operation[1] ?? operation[2] });
  if (text.trimStart().startsWith('--')) {
    const requests = Array.from(text.matchAll(EMBEDDED_REQUEST), ([, method, url]) => ({ method, url }));
    if (requests.length > 0) return snapshotOf({ requests });
  }
  return /^[\w.[\]%-]+=/.test(text) ? parseQuery(text) : snapshotOf(text);
}

export function parseQuery(text: string): Snapshot {
  const values = new Map<string, Snapshot[]>();
  for (const [key, value] of new URLSearchParams(text)) {
    if (!values.has(key)) values.set(key, []);
    values.get(key)!.push(snapshotOf(value));
  }
  return fieldsOf(Array.from(values, ([key, options]) => [key, oneOf(options)!]));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(STRING_OR_HOLE, (part) => (part.startsWith('"') ? part : `"${part}"`)));
  } catch {
    return undefined;
  }
}
