import {
  describe,
  isNullish,
  isOpaque,
  type List,
  type Node,
  nodesAround,
  optionsOf,
  type Snapshot,
  spanOf,
} from '../evaluate';
import { contains, type Span, textOf } from '../files/source-file';
import { nodesAt } from '../fixes/code';
import { type Fix, insertAfter, insertBefore, replace, suggestion } from '../fixes/fix';
import { labelOf } from '../fixes/members';
import { indentAt } from '../fixes/style';
import { headOf } from '../plugin/members';
import type { Connector, Handler, Member, Plugin } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import { jsString } from '../templates';
import { capitalised } from '../text/words';
import type { Problem, Rule } from './rule';
import { checkShape, isMisspelt } from './support/shapes/check-shape';
import { ARTIFACT_SHAPE, ARTIFACT_TYPE_SYNONYMS } from './support/shapes/descriptors';

const THROWS = 'Murph throws while it plans the reply';

const LOST_IN_JSON: ReadonlyMap<string, string> = new Map([
  ['Response', 'Return its json() or text().'],
  ['Promise', 'Await it first.'],
  ['Map', 'Convert it with Object.fromEntries.'],
  ['Set', 'Spread it into an array.'],
]);

export const handlerResult: Rule = {
  id: 'handler-result',
  bearsOn: 'used',
  summary: '`execute` must return something that JSON can hold, and `retrieve` an array of artifacts.',
  *check(plugin) {
    for (const connector of plugin.connectors) {
      for (const member of membersOf(connector)) {
        const { handler } = member;
        if (!handler?.result) continue;
        yield* checkNothing(plugin, member, handler);
        yield* checkBigInt(member, handler.result);
        if (member.kind === 'source')
          for (const option of optionsOf(handler.result)) yield* checkArtifacts(plugin, connector, member, option);
        else yield* checkLost(member, handler.result);
      }
    }
  },
};

function handlerAt({ handler, nameAt }: Member): Span {
  return handler?.field.keyAt ?? nameAt;
}

function* checkNothing(plugin: Plugin, member: Member, { result, field }: Handler): Iterable<Problem> {
  const isSource = member.kind === 'source';
  const options = optionsOf(result!);
  const isNothing = (value: Snapshot): boolean =>
    isSource ? isNullish(value) : value.kind === 'known' && value.value === undefined;
  const always = options.every(isNothing);
  const nothing = options.find((option) => isNothing(option) && (always || isPlainExit(plugin, option)));
  if (!nothing) return;
  const exit =
    nothing.at && field.value.at && contains(field.value.at, nothing.at) && textOf(nothing.at) !== '}'
      ? nothing.at
      : undefined;
  yield {
    severity: isSource && always ? 'error' : 'warning',
    at: exit ?? handlerAt(member),
    related: nothing.at && !exit ? [{ at: headOf(nothing.at), message: 'Nothing is returned here' }] : [],
    message: `${capitalised(labelOf(member))} ${always ? 'returns' : 'can return'} ${describe(nothing)}, and then ${isSource ? `${THROWS}. Return [] for no artifacts` : 'Murph counts the call as failed. Return a result, even an empty one'}.`,
    fixes: () => [
      exit
        ? returnEmpty(plugin, exit, isSource ? '[]' : '{ results: [] }')
        : always
          ? returnLast(plugin, field.value.at)
          : undefined,
    ],
  };
}

/**
 * Whether a function plainly returns nothing on some path. An `undefined` from a lookup, or from the end of
 * a loop or a switch, mostly lies on a path that the code rules out in ways that we do not follow.
 */
function isPlainExit(plugin: Plugin, { at }: Snapshot): boolean {
  if (!at) return false;
  const text = textOf(at);
  if (text !== '}') {
    const isReturned = ['ReturnStatement', 'ArrowFunctionExpression'].includes(nodesAt(plugin, at)[1]?.type ?? '');
    return /^return\b/.test(text) || (isReturned && /^(?:null$|undefined$|console\.)/.test(text));
  }
  const parsed = plugin.parses.get(at.file.path);
  const [body] = parsed && 'program' in parsed ? nodesAround(parsed.program, at) : [];
  return body?.type === 'BlockStatement' && !endsInLoopOrSwitch(body);
}

function endsInLoopOrSwitch(node: Node | null | undefined): boolean {
  if (node?.type === 'BlockStatement') return endsInLoopOrSwitch(node.body.at(-1));
  if (node?.type === 'TryStatement') return endsInLoopOrSwitch(node.block);
  if (node?.type === 'IfStatement' && node.alternate) return [node.consequent, node.alternate].some(endsInLoopOrSwitch);
  return /^(?:For|While|DoWhile|Switch)/.test(node?.type ?? '');
}

function lastStatement(plugin: Plugin, handler: Span | undefined): ReturnType<typeof nodesAt>[number] | undefined {
  const [node] = nodesAt(plugin, handler);
  return node && 'params' in node && node.body?.type === 'BlockStatement' ? node.body.body.at(-1) : undefined;
}

function returnEmpty(plugin: Plugin, exit: Span, empty: string): Fix | undefined {
  const text = textOf(exit);
  if (/^(?:null|undefined)$/.test(text)) {
    const needsParentheses = empty.startsWith('{') && nodesAt(plugin, exit)[1]?.type === 'ArrowFunctionExpression';
    return suggestion(`Return ${empty}`, replace(exit, needsParentheses ? `(${empty})` : empty));
  }
  return /^return\b/.test(text)
    ? suggestion(`Return ${empty}`, replace(exit, text.replace('return', `return ${empty}`)))
    : undefined;
}

function returnLast(plugin: Plugin, handler: Span | undefined): Fix | undefined {
  const last = lastStatement(plugin, handler);
  if (last?.type === 'ExpressionStatement' && !/\.forEach\(|^console\./.test(textOf(spanOf(handler!.file, last))))
    return suggestion('Return the last expression', insertBefore(spanOf(handler!.file, last), 'return '));
  const id = last?.type === 'VariableDeclaration' ? last.declarations.at(-1)!.id : undefined;
  if (id?.type !== 'Identifier') return undefined;
  const at = spanOf(handler!.file, last!);
  return suggestion(`Return ${id.name}`, insertAfter(at, `\n${indentAt(at)}return ${id.name};`));
}

/** Murph takes a tool's result as JSON, in which these come out empty. */
function checkLost(tool: Member, result: Snapshot, depth = 2): Problem[] {
  const advice = 'className' in result && result.className ? LOST_IN_JSON.get(result.className) : undefined;
  if (advice) {
    const message = `The result of ${labelOf(tool)} has ${describe(result)}, which is {} in the JSON that Murph makes of it. ${advice}`;
    return [{ severity: 'warning', at: headOf(result.at ?? handlerAt(tool)), message }];
  }
  const isData = result.kind === 'fields' && !result.className && !result.fields.has('toJSON');
  const fields = isData ? [...result.fields.values()].filter(({ inherited, keyAt }) => keyAt && !inherited) : [];
  const parts = result.kind === 'list' ? itemsOf(result) : fields.map(({ value }) => value);
  return depth > 0 ? parts.flatMap((part) => checkLost(tool, part, depth - 1)) : [];
}

function checkBigInt(member: Member, result: Snapshot): Problem[] {
  const found = bigIntIn(result, 4);
  if (!found) return [];
  const consequence = member.kind === 'source' ? THROWS : 'Murph fails to pass the result on';
  const message = `The result of ${labelOf(member)} has a BigInt, which JSON cannot hold, so ${consequence}. Convert it with String or Number.`;
  return [{ severity: 'warning', at: headOf(found.at ?? handlerAt(member)), message }];
}

function bigIntIn(value: Snapshot, depth: number): Snapshot | undefined {
  if (value.kind === 'known') return typeof value.value === 'bigint' ? value : undefined;
  if (value.kind === 'unknown') return String(value.className) === 'BigInt' ? value : undefined;
  for (const part of depth > 0 ? partsInJson(value) : []) {
    const found = bigIntIn(part, depth - 1);
    if (found) return found;
  }
  return undefined;
}

function partsInJson(value: Snapshot): readonly Snapshot[] {
  if (value.kind === 'choice') return value.options;
  if (value.kind === 'list')
    return value.className ? [] : [...value.items.map((item) => item.value), ...(value.rest ? [value.rest] : [])];
  if (value.kind !== 'fields' || value.className || value.fields.has('toJSON')) return [];
  return [...value.fields.values()].flatMap((field) => (field.inherited ? [] : field.value));
}

function* checkArtifacts(plugin: Plugin, connector: Connector, source: Member, result: Snapshot): Iterable<Problem> {
  const at = (value: Snapshot): Span => headOf(value.at ?? handlerAt(source));
  const isWrong =
    (result.kind === 'fields' && !result.open) ||
    (result.kind === 'list' && result.className !== undefined) ||
    result.kind === 'text' ||
    result.kind === 'json' ||
    (result.kind === 'unknown' && (result.className !== undefined || result.type === 'string')) ||
    (result.kind === 'known' && Boolean(result.value));
  if (isWrong) {
    const isArtifact = result.kind === 'fields' && result.fields.has('source');
    const fixes = (): (Fix | undefined)[] =>
      isArtifact && result.at
        ? [suggestion('Put it in an array', insertBefore(result.at, '['), insertAfter(result.at, ']'))]
        : [unwrapList(plugin, result)];
    const message = `${capitalised(labelOf(source))} returns ${result.kind === 'unknown' && result.type ? 'a string' : describe(result)}, not an array of artifacts${isArtifact ? '' : `, so ${THROWS}`}. Return an array.`;
    return yield { severity: isArtifact ? 'warning' : 'error', at: at(result), message, fixes };
  }
  for (const item of result.kind === 'list' ? itemsOf(result) : []) {
    if (item.kind === 'fields' && !item.className) yield* checkArtifact(plugin, connector, item, at(item));
    else if (item.kind !== 'unknown' && item.kind !== 'reference') {
      const advice = adviceOn(item);
      yield {
        severity: 'error',
        at: at(item),
        message: `The result of ${labelOf(source)} holds ${describe(item)}, not an artifact, so ${THROWS}.${advice}`,
      };
    }
  }
}

function adviceOn(item: Snapshot): string {
  if (item.kind === 'list') return ' Join the lists with flat().';
  if (item.kind === 'fields' && item.className === 'Promise') return ' Wait for them with Promise.all.';
  return item.at && textOf(item.at) === '}' ? ' The function that ends here returns nothing.' : '';
}

/** A primitive counts only where the item can be nothing else: beside an artifact, it is mostly filtered out. */
function itemsOf({ items, rest }: List): Snapshot[] {
  return [...items.map((item) => item.value), ...(rest ? [rest] : [])].flatMap((value) =>
    value.kind === 'choice' ? value.options.filter((option) => option.kind === 'fields') : [value],
  );
}

function checkArtifact(
  plugin: Plugin,
  { id }: Connector,
  object: Extract<Snapshot, { kind: 'fields' }>,
  at: Span,
): Problem[] {
  const proposals: Record<string, string | undefined> = { source: id && jsString(id), type: "'document'" };
  const problems = checkShape(plugin, ARTIFACT_SHAPE, {
    object,
    label: 'this artifact',
    at,
    proposal: (key) => proposals[key],
    likelyValue: (_key, written) => ARTIFACT_TYPE_SYNONYMS.get(written.toLowerCase()),
  });
  const lacksSource = !object.fields.has('source') && !isMisspelt('source', object, ARTIFACT_SHAPE);
  return problems.map((problem) =>
    lacksSource && problem.message.includes('"source"') ? { ...problem, severity: 'error' } : problem,
  );
}

/** `{ results: list }` becomes `list`. */
function unwrapList(plugin: Plugin, result: Snapshot): Fix | undefined {
  const { at } = result;
  const [field] = result.kind === 'fields' ? result.fields.values() : [];
  if (!field || !optionsOf(field.value).some((option) => option.kind === 'list' || isOpaque(option))) return undefined;
  const [node] = nodesAt(plugin, at);
  const only = node?.type === 'ObjectExpression' && node.properties.length === 1 ? node.properties[0] : undefined;
  if (only?.type !== 'Property' || only.method) return undefined;
  const { file, start, end } = at!;
  return suggestion(
    'Return the array itself',
    replace(file.span(start, only.value.start!), ''),
    replace(file.span(only.value.end!, end), ''),
  );
}
