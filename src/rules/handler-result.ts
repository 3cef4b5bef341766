import { describe, isNullish, optionsOf } from '../evaluate/inspect';
import type { List, Snapshot } from '../evaluate/snapshot';
import { spanOf } from '../evaluate/syntax/parse';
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
import { checkShape, isMisspelt } from './shapes/check-shape';
import { ARTIFACT_SHAPE } from './shapes/descriptors';

const THROWS = 'Murph throws while it plans the reply';

export const handlerResult: Rule = {
  id: 'handler-result',
  summary: '`execute` must return something, and `retrieve` an array of artifacts.',
  *check(plugin) {
    for (const connector of plugin.connectors) {
      for (const member of membersOf(connector)) {
        const { handler } = member;
        if (!handler?.result) continue;
        yield* checkNothing(plugin, member, handler);
        if (member.kind === 'source')
          for (const option of optionsOf(handler.result)) yield* checkArtifacts(plugin, connector, member, option);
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
  const nothing = options.find((option) => isNothing(option) && (always || isOwnExit(plugin, option, field.value.at)));
  if (!nothing) return;
  const exit =
    nothing.at && field.value.at && contains(field.value.at, nothing.at) && textOf(nothing.at) !== '}'
      ? nothing.at
      : undefined;
  yield {
    severity: isSource && always ? 'error' : 'warning',
    at: exit ?? handlerAt(member),
    message: `${capitalised(labelOf(member))} ${always ? 'returns' : 'can return'} ${describe(nothing)}, and then ${isSource ? `${THROWS}. Return [] for no artifacts` : 'Murph counts the call as failed. Return a result, even an empty one'}.`,
    fixes: () => [exit ? returnEmpty(exit, isSource ? '[]' : '{ results: [] }') : returnLast(plugin, field.value.at)],
  };
}

/**
 * Whether the handler itself returns nothing on some path. An `undefined` from a lookup, or from the end of
 * a loop or a switch, mostly lies on a path that the code rules out in ways that we do not follow.
 */
function isOwnExit(plugin: Plugin, { at }: Snapshot, handler: Span | undefined): boolean {
  if (!at || !handler || !contains(handler, at)) return false;
  if (textOf(at) !== '}')
    return (
      /^return\b/.test(textOf(at)) ||
      (nodesAt(plugin, at)[1]?.type === 'ReturnStatement' && /^(?:null|undefined)$/.test(textOf(at)))
    );
  const last = lastStatement(plugin, handler);
  return at.end === handler.end && !/^(?:For|While|DoWhile|Switch)/.test(last?.type ?? '');
}

function lastStatement(plugin: Plugin, handler: Span | undefined): ReturnType<typeof nodesAt>[number] | undefined {
  const [node] = nodesAt(plugin, handler);
  return node && 'params' in node && node.body?.type === 'BlockStatement' ? node.body.body.at(-1) : undefined;
}

function returnEmpty(exit: Span, empty: string): Fix | undefined {
  const text = textOf(exit);
  if (/^(?:null|undefined)$/.test(text)) return suggestion(`Return ${empty}`, replace(exit, empty));
  return /^return\b/.test(text)
    ? suggestion(`Return ${empty}`, replace(exit, text.replace('return', `return ${empty}`)))
    : undefined;
}

function returnLast(plugin: Plugin, handler: Span | undefined): Fix | undefined {
  const last = lastStatement(plugin, handler);
  if (last?.type === 'ExpressionStatement')
    return suggestion('Return the last expression', insertBefore(spanOf(handler!.file, last), 'return '));
  const id = last?.type === 'VariableDeclaration' ? last.declarations.at(-1)!.id : undefined;
  if (id?.type !== 'Identifier') return undefined;
  const at = spanOf(handler!.file, last!);
  return suggestion(`Return ${id.name}`, insertAfter(at, `\n${indentAt(at)}return ${id.name};`));
}

function* checkArtifacts(plugin: Plugin, connector: Connector, source: Member, result: Snapshot): Iterable<Problem> {
  const at = (value: Snapshot): Span => headOf(value.at ?? handlerAt(source));
  const isWrong =
    (result.kind === 'fields' && !result.open) ||
    result.kind === 'text' ||
    result.kind === 'json' ||
    (result.kind === 'known' && Boolean(result.value));
  if (isWrong) {
    const isArtifact = result.kind === 'fields' && result.fields.has('source');
    const fixes = (): (Fix | undefined)[] =>
      isArtifact && result.at
        ? [suggestion('Put it in an array', insertBefore(result.at, '['), insertAfter(result.at, ']'))]
        : [unwrapList(plugin, result)];
    const message = `${capitalised(labelOf(source))} returns ${describe(result)}, not an array of artifacts${isArtifact ? '' : `, so ${THROWS}`}.`;
    yield { severity: isArtifact ? 'warning' : 'error', at: at(result), message, fixes };
  }
  for (const item of result.kind === 'list' ? itemsOf(result) : []) {
    if (item.kind === 'fields' && !item.className) yield* checkArtifact(plugin, connector, item, at(item));
    else if (item.kind !== 'unknown' && item.kind !== 'reference' && item.kind !== 'list') {
      const advice = item.kind === 'fields' && item.className === 'Promise' ? ' Wait for them with Promise.all.' : '';
      yield {
        severity: 'error',
        at: at(item),
        message: `The result of ${labelOf(source)} holds ${describe(item)}, not an artifact, so ${THROWS}.${advice}`,
      };
    }
  }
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
  });
  const lacksSource = !object.fields.has('source') && !isMisspelt('source', object, ARTIFACT_SHAPE);
  return problems.map((problem) =>
    lacksSource && problem.message.includes('"source"') ? { ...problem, severity: 'error' } : problem,
  );
}

/** `{ results: list }` becomes `list`. */
function unwrapList(plugin: Plugin, { at }: Snapshot): Fix | undefined {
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
