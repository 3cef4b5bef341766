import { type Effect, READ, type Classification, WRITE, unknown } from '../effect';
import { HOLE, shown } from '../../text/holes';

const TOKEN = /"""[^]*?(?:(?<!\\)"""|$)|"(?:\\.|[^"\\\n])*"?|#[^\n\r]*|[A-Za-z_]\w*|[{}():\uE000]/g;
const OPENING =
  /^(?:\s|#[^\n\r]*[\n\r]|\uE000[\uE100-\uE17F]*(?![\uE100-\uE17F]))*(?:(?:query|mutation|subscription)\b\s*(?:[\w\uE000-\uE17F]+\s*)?[({@]|fragment\s+\w+\s+on\b|\{\s*(?:#|\.\.\.|[A-Za-z_]\w*\s*(?:[({},\w]|:\s*\w+\s*[({])))/;

interface Operation {
  readonly type: string;
  name?: string;
  field?: string;
}

export function looksLikeGraphql(text: string): boolean {
  return OPENING.test(text);
}

/** Only the operations' own keywords count. With `operationName`, only the operation that the server will run. */
export function classifyGraphql(document: string, operationName?: string): Effect {
  const all = operationsOf(document);
  const chosen = all.filter(({ name }) => name !== undefined && name === operationName);
  const operations = chosen.length > 0 ? chosen : all;
  const mutation = operations.find(({ type }) => type === 'mutation');
  if (mutation) return effect(WRITE, mutation);
  const query = operations.find(({ type }) => type === 'query' || type === 'subscription');
  if (query && operations.every(({ type }) => type !== HOLE)) return effect(READ, query);
  return effect(unknown('its GraphQL operation is not known'), { type: 'GraphQL' });
}

function effect(verdict: Classification, { type, name, field }: Operation): Effect {
  return { ...verdict, summary: `${type} ${shown(field ?? name ?? '')}`.trim(), detail: { channel: 'graphql' } };
}

function operationsOf(document: string): Operation[] {
  const operations: Operation[] = [];
  let [braces, parentheses, previous] = [0, 0, ''];
  let current: Operation | undefined;
  for (const [token] of document.matchAll(TOKEN)) {
    if (token[0] === '"' || token[0] === '#') continue;
    if (token === '(' || token === ')') parentheses += token === '(' ? 1 : -1;
    else if (parentheses > 0) continue;
    else if (token === '}') {
      if (--braces === 0) current = undefined;
    } else if (braces === 0 && !current) {
      // A hole between definitions is a fragment. One that a selection follows stands for the keyword.
      if (/^(query|mutation|subscription|fragment)$/.test(token)) current = { type: token };
      else if (token !== HOLE) current = { type: previous === HOLE ? HOLE : token === '{' ? 'query' : '' };
      if (current) operations.push(current);
    } else if (current && /^\w/.test(token)) {
      if (braces === 0) current.name ??= token;
      else if (braces === 1 && (current.field === undefined || previous === ':')) current.field = token;
    }
    if (token === '{' && parentheses === 0) braces++;
    previous = token;
  }
  return operations;
}
