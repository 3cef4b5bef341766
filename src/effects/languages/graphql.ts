import { HOLE, HOLES, withLabels } from '../../text/holes';
import { type Effect, gravest, type Operation, READ, summaryOf, unknown, WRITE } from '../effect';

const TOKEN = /"""[^]*?(?:(?<!\\)"""|$)|"(?:\\.|[^"\\\n])*"?|#[^\n\r]*|[A-Za-z_]\w*|\.\.\.|[{}():@]/g;
const OPENING =
  /^(?:\s|#[^\n\r]*[\n\r])*(?:(?:query|mutation|subscription)\b\s*(?:\w+\s*)?[({@]|fragment\s+\w+\s+on\b|\{\s*(?:#|\.\.\.|[A-Za-z_]\w*\s*(?:[({},\w]|:\s*\w+\s*[({])))/;
export const UNKNOWN_OPERATION: Operation = {
  ...unknown('its GraphQL operation is not known'),
  kind: 'query',
  name: '{…}',
};

/** An operation or a fragment. */
interface Definition {
  readonly type: string;
  name?: string;
  /** The fields at its root, and the fragments that are spread there as `...Name`. */
  readonly selections: string[];
}

export function looksLikeGraphql(text: string): boolean {
  return OPENING.test(text) || OPENING.test(text.replace(HOLES, ''));
}

/** Only the operations' own keywords count. With `operationName`, only the operation that the server will run. */
export function classifyGraphql(document: string, operationName?: string): Effect {
  const all = definitionsOf(document);
  const runnable = all.filter(({ type }) => /^(query|mutation|subscription)$/.test(type) || type === HOLE);
  const chosen = runnable.filter(({ name }) => name !== undefined && name === operationName);
  const fragments = new Map(
    all.filter(({ type }) => type === 'fragment').map((each) => [`...${each.name}`, each.selections]),
  );
  const found = (chosen.length > 0 ? chosen : runnable).flatMap(({ type, name, selections }): Operation[] => {
    if (type === HOLE) return [UNKNOWN_OPERATION];
    return fieldsOf(selections.length > 0 ? selections : [HOLE], fragments).map((field) => ({
      ...(type === 'mutation' ? WRITE : READ),
      kind: type as 'query',
      name: withLabels(field),
      operationName: name,
    }));
  });
  const operations = found.length > 0 ? found : [UNKNOWN_OPERATION];
  const { nature, certain, reason } = gravest(operations)!;
  return {
    nature,
    certain,
    reason,
    summary: summaryOf(operations) || 'GraphQL',
    detail: { channel: 'graphql', operations },
  };
}

/** The selections with each fragment in place of its first spread. A server also runs it only once. */
function fieldsOf(selections: readonly string[], fragments: ReadonlyMap<string, readonly string[]>): string[] {
  const [queue, spread] = [[...selections], new Set<string>()];
  for (const selection of queue) {
    if (!selection.startsWith('...') || spread.has(selection)) continue;
    spread.add(selection);
    for (const inner of fragments.get(selection) ?? [HOLE]) queue.push(inner);
  }
  return queue.filter((field) => !field.startsWith('...'));
}

function definitionsOf(document: string): Definition[] {
  const definitions: Definition[] = [];
  /** For each open brace, whether it holds root fields, as that of an inline fragment at the root does. */
  const braces: boolean[] = [];
  let [parentheses, previous, isInline] = [0, '', false];
  let current: Definition | undefined;
  for (const token of document.replace(HOLES, ` ${HOLE} `).match(TOKEN) ?? []) {
    if (token[0] === '"' || token[0] === '#') continue;
    if (token === '(' || token === ')') parentheses += token === '(' ? 1 : -1;
    if (parentheses > 0 || token === ')') continue;
    // A hole between definitions is a fragment. One that a selection follows stands for the keyword.
    if (!current && token !== HOLE) {
      const type = /^(query|mutation|subscription|fragment)$/.test(token)
        ? token
        : previous === HOLE
          ? HOLE
          : token === '{'
            ? 'query'
            : '';
      definitions.push((current = { type, selections: [] }));
    } else if (current && /^\w/.test(token) && previous !== '@') {
      if (braces.length === 0) current.name ??= token;
      else if (previous === '...') isInline = token === 'on';
      if (braces.at(-1) && !isInline) {
        if (previous === ':') current.selections.pop();
        current.selections.push(previous === '...' ? `...${token}` : token);
      }
    }
    if (token === '{') braces.push(braces.length === 0 || (braces.at(-1)! && isInline));
    if (token === '}' && (braces.pop(), braces.length === 0)) current = undefined;
    if (token === '{' || token === '...') isInline = token === '...';
    previous = token;
  }
  return definitions;
}
