import { type Node, type Read, spanOf } from '../evaluate';
import { contains, type Span, textOf } from '../files/source-file';
import { QUESTION_PATHS } from '../murph/arguments';
import type { Handler, Plugin } from '../plugin/model';
import { nodesAt } from './code';
import { type Change, type Fix, insertBefore, replace, suggestion } from './fix';

/** What authors guess that the text of the message is called. */
export const QUESTION_WORD =
  /^(?:text|query|message|content|prompt|question|body|title|summary|description|input|(?:thread|message)Text|latestMessage)$/;

export function parametersOf(plugin: Plugin, at: Span | undefined): readonly Node[] {
  const [node] = nodesAt(plugin, at);
  return node && 'params' in node ? node.params : [];
}

/** Replaces the whole access with the thread's latest message, where the handler's argument is in reach. */
export function readQuestion(plugin: Plugin, { role, field }: Handler, { chain, path }: Read): Fix | undefined {
  const { file } = chain.at(-1)!;
  const [member, outer, outermost] = nodesAt(plugin, chain.at(-1)).filter(({ type }) => type !== 'ChainExpression');
  if (member?.type !== 'MemberExpression') return undefined;
  // In `task.message?.text`, both keys are the guess.
  const goesOn =
    outer?.type === 'MemberExpression' &&
    outer.object === member &&
    !(outermost?.type === 'CallExpression' && outermost.callee === outer);
  if (goesOn && !QUESTION_WORD.test(textOf(spanOf(file, outer.property)))) return undefined;
  const access = spanOf(file, goesOn ? outer : member);

  const handlerAt = field.value.at;
  const fix = (...changes: Change[]): Fix | undefined => suggestion("Read the thread's latest message", changes);
  const parameter =
    handlerAt && contains(handlerAt, access) && role === 'retrieve' ? parametersOf(plugin, handlerAt)[0] : undefined;
  const latest = QUESTION_PATHS.retrieve.join('.');
  if (parameter?.type === 'Identifier') return fix(replace(access, `${parameter.name}.${latest}`));
  if (parameter?.type === 'ObjectPattern' && parameter.properties[0]) {
    const hasContext = parameter.properties.some((each) => textOf(spanOf(file, each)) === 'context');
    if (hasContext) return fix(replace(access, latest));
    if (!/\bcontext\b/.test(textOf(handlerAt!)))
      return fix(replace(access, latest), insertBefore(spanOf(file, parameter.properties[0]), 'context, '));
  }
  const object = textOf(spanOf(file, member.object));
  if (path.length === 2 && role === 'retrieve') return fix(replace(access, `${object}.${latest}`));
  return path.at(-2) === 'task'
    ? fix(replace(access, `${object}${member.optional ? '?' : ''}.triggerMessage?.text`))
    : undefined;
}
