import { type Node, nodesAround, spanOf } from '../evaluate/syntax/parse';
import type { Read } from '../evaluate/trace';
import { contains, type Span, spanKey, textOf } from '../files/source-file';
import { nodesAt } from '../fixes/code';
import { type Change, type Fix, insertBefore, replace, suggestion } from '../fixes/fix';
import { changeKey } from '../fixes/reads';
import { type ArgumentFacts, EXECUTE_CONTEXT, QUESTION_PATHS, RETRIEVE_ARGUMENT } from '../murph/arguments';
import type { Handler, Plugin } from '../plugin/model';
import { handlersOf } from '../plugin/traces';
import { closest, didYouMean, listOf, quote } from '../text/words';
import { callsLeadingTo } from './faults';
import type { Problem, Rule } from './rule';

const ARGUMENTS: Readonly<Record<string, { facts: ArgumentFacts; label: string }>> = {
  context: { facts: EXECUTE_CONTEXT, label: 'The second argument of execute' },
  request: { facts: RETRIEVE_ARGUMENT, label: 'The argument of retrieve' },
};
const QUESTION_WORD =
  /^(?:text|query|message|content|prompt|question|body|title|summary|description|input|(?:thread|message)Text|latestMessage)$/;
const CREDENTIAL_WORD = /credential|secret|token|api_?key|^(?:env|config|auth|settings)$/i;

/** The first key of a path that Murph does not pass. */
interface Miss {
  readonly index: number;
  readonly facts: ArgumentFacts;
}

export const handlerArgument: Rule = {
  id: 'handler-argument',
  summary: 'A handler should read only what Murph really passes to it.',
  *check(plugin) {
    const handlers = plugin.connectors.flatMap(handlersOf);
    const reads = (handler: Handler): Read[] =>
      handler.trace.reads.filter(({ path }) => Object.hasOwn(ARGUMENTS, path[0]!));
    // A helper that serves tools and sources alike may read what only one of them is given.
    const useful = new Set(
      handlers
        .flatMap(reads)
        .filter(({ path }) => !firstMiss(path))
        .map(({ keyAt, path }) => `${spanKey(keyAt)} ${path.at(-1)}`),
    );
    for (const handler of handlers) {
      yield* extraParameter(plugin, handler);
      const all = reads(handler);
      for (const read of all) {
        const miss = firstMiss(read.path);
        if (miss?.index !== read.path.length - 1) continue;
        const crash = all.find(
          ({ path, guarded }) =>
            !guarded && path.length === read.path.length + 1 && read.path.every((key, index) => key === path[index]),
        );
        const isHarmless =
          useful.has(`${spanKey(read.keyAt)} ${read.path.at(-1)}`) || miss.facts[read.path.at(-1)!]?.neverPassed;
        if (crash || !isHarmless) yield explain(plugin, handler, read, miss, crash, all);
      }
    }
  },
};

function firstMiss(path: readonly string[]): Miss | undefined {
  let facts: ArgumentFacts | undefined = ARGUMENTS[path[0]!]!.facts;
  for (let index = 1; facts && index < path.length; index++) {
    const key = path[index]!;
    if (key === '*' || key === 'then' || key in Object.prototype) return undefined;
    const fact: ArgumentFacts[string] | undefined = facts[key];
    if (!fact || fact.neverPassed) return { index, facts };
    if (fact.type === 'list' && !/^\d+$/.test(path[++index] ?? '')) return undefined;
    facts = fact.fields;
  }
  return undefined;
}

function explain(
  plugin: Plugin,
  handler: Handler,
  read: Read,
  { facts }: Miss,
  crash: Read | undefined,
  all: readonly Read[],
): Problem {
  const { path, keyAt } = read;
  const key = path.at(-1)!;
  const parent = path.findLast((each, index) => index > 0 && index < path.length - 1 && !/^\d+$/.test(each));
  const owner = parent ? `${/^\d+$/.test(path.at(-2)!) ? 'An item of ' : ''}"${parent}"` : ARGUMENTS[path[0]!]!.label;
  const fault = facts[key]?.neverPassed ? `Murph never passes ${quote(key)}` : `${owner} has no ${quote(key)}`;
  const similar = closest(key, Object.keys(facts)) ?? (QUESTION_WORD.test(key) && facts.text ? 'text' : undefined);
  const question =
    !similar && QUESTION_WORD.test(key) ? QUESTION_PATHS[handler.role as keyof typeof QUESTION_PATHS] : undefined;
  const advice =
    didYouMean(similar) ||
    (question ? ` The text of the message is in ${question.join('.')}.` : '') ||
    (CREDENTIAL_WORD.test(key) ? ' Murph passes no credential: read the stored key or the variable.' : '') ||
    (facts[key]
      ? ''
      : ` It has ${listOf(
          Object.keys(facts)
            .filter((each) => !facts[each]!.neverPassed)
            .slice(0, 8),
          'and',
        )}.`);
  return {
    severity: crash ? 'error' : hasWorkingFallback(plugin, read, all) ? 'info' : 'warning',
    at: keyAt,
    message: `${fault}, so ${crash ? `reading ${quote(crash.path.at(-1)!)} from it throws` : 'this is always undefined'}.${advice}`,
    related: callsLeadingTo(read.chain),
    fixes: () => [
      similar ? suggestion(`Read ${quote(similar)}`, changeKey(plugin, read, similar)) : undefined,
      question && readQuestion(plugin, handler, read),
      crash && facts[key] ? suggestion('Read it with "?."', makeOptional(crash)) : undefined,
    ],
  };
}

/** In `task.text ?? context.thread.latestMessage`, the first operand does no harm. */
function hasWorkingFallback({ parses }: Plugin, { keyAt }: Read, all: readonly Read[]): boolean {
  const parsed = parses.get(keyAt.file.path);
  const around = parsed && 'program' in parsed ? nodesAround(parsed.program, keyAt) : [];
  const end = around.findIndex((node) => /Statement|Declarat|Function/.test(node.type));
  const chain = around
    .slice(0, end)
    .findLast(
      (node) => (node.type === 'LogicalExpression' && node.operator !== '&&') || node.type === 'ArrayExpression',
    );
  const isLeaf = (read: Read): boolean =>
    !all.some(
      ({ path, keyAt: other }) =>
        other.start > read.keyAt.start && other.start <= read.keyAt.end + 2 && path.length > read.path.length,
    );
  return (
    chain !== undefined &&
    all.some((other) => contains(spanOf(keyAt.file, chain), other.keyAt) && !firstMiss(other.path) && isLeaf(other))
  );
}

function makeOptional({ keyAt }: Read): Change | undefined {
  const { file, start } = keyAt;
  return file.text[start - 1] === '.' ? insertBefore(file.span(start - 1, start), '?') : undefined;
}

/** Replaces the whole access with the thread's latest message, where the handler's argument is in reach. */
function readQuestion(plugin: Plugin, { role, field }: Handler, { chain, path }: Read): Fix | undefined {
  const access = chain.at(-1)!;
  const handlerAt = field.value.at;
  const [node] = nodesAt(plugin, access);
  const fix = (...changes: Change[]): Fix | undefined => suggestion("Read the thread's latest message", changes);
  const parameter =
    handlerAt && contains(handlerAt, access) && role === 'retrieve' ? parametersOf(plugin, handlerAt)[0] : undefined;
  const member = node?.type === 'ChainExpression' ? node.expression : node;
  if (member?.type !== 'MemberExpression') return undefined;
  const latest = QUESTION_PATHS.retrieve.join('.');
  if (parameter?.type === 'Identifier') return fix(replace(access, `${parameter.name}.${latest}`));
  if (parameter?.type === 'ObjectPattern' && parameter.properties[0]) {
    const hasContext = parameter.properties.some(
      (each) => each.type === 'Property' && textOf(spanOf(access.file, each)) === 'context',
    );
    const isNameFree = !/\bcontext\b/.test(textOf(handlerAt!));
    if (hasContext || isNameFree)
      return fix(
        replace(access, latest),
        ...(hasContext ? [] : [insertBefore(spanOf(access.file, parameter.properties[0]), 'context, ')]),
      );
  }
  const object = textOf(spanOf(access.file, member.object));
  if (path.length === 2 && role === 'retrieve') return fix(replace(access, `${object}.${latest}`));
  return path.at(-2) === 'task'
    ? fix(replace(access, `${object}${member.optional ? '?' : ''}.triggerMessage?.text`))
    : undefined;
}

function parametersOf(plugin: Plugin, at: Span): readonly Node[] {
  const [node] = nodesAt(plugin, at);
  return node && 'params' in node ? node.params : [];
}

/** `retrieve` gets one argument and `execute` two, whatever the function declares. */
function extraParameter(plugin: Plugin, { role, field }: Handler): Problem[] {
  const { at } = field.value;
  // Finding the node takes a walk from the top of the file, so first see whether there are enough commas.
  const count = role === 'execute' ? 2 : 1;
  const head =
    at && role !== 'isConfigured'
      ? at.file.text.slice(at.start, at.file.text.indexOf(')', at.start)).replace(/\{[^{}]*\}/g, '')
      : '';
  const extra = head.split(',').length > count ? parametersOf(plugin, at!)[count] : undefined;
  const isUsed =
    extra?.type === 'ObjectPattern' ||
    (extra?.type === 'Identifier' && at!.file.text.slice(extra.end, at!.end).includes(`${extra.name}.`));
  if (!isUsed || field.value.kind !== 'function' || !contains(field.at ?? at!, at!)) return [];
  const passed = role === 'execute' ? 'two arguments, input and context' : 'one argument, { workspace, task, context }';
  return [
    {
      severity: 'error',
      at: spanOf(at!.file, extra),
      message: `Murph passes ${role} only ${passed}. This one is undefined, so reading from it throws.`,
    },
  ];
}
