import { type Node, type OutsideCall, spanOf, type Trace } from '../../evaluate';
import { isSameSpan, type Span, textOf } from '../../files/source-file';
import { nodesAt } from '../../fixes/code';
import type { Member, Plugin } from '../../plugin/model';
import { namesLanguage, placeOfUse, type Reach, reaching, sinksOf, type Witness, witnessOf } from '../../taint';
import { type ChatText, chatTextAt } from './chat-text';

/** Chat text that reaches a place without being made safe for it. */
export interface UnsafeInput {
  readonly reach: Reach;
  readonly text: ChatText;
  readonly witness: Witness;
  readonly chain: readonly Span[];
  /** The expression that puts it into the place's text. */
  readonly cause: Span;
  readonly readAt?: Span;
}

interface Judged {
  readonly reach: Reach;
  readonly witness: Witness;
}

/** A remembered handler keeps its calls and uses, and so their verdicts. */
const verdicts = new WeakMap<object, readonly Judged[]>();

export function unsafeInputsOf(plugin: Plugin, member: Member, { calls, uses }: Trace): UnsafeInput[] {
  const found: UnsafeInput[] = [];
  const add = (key: object, chain: readonly Span[], find: () => Reach[], call?: OutsideCall): void => {
    let judged = verdicts.get(key);
    if (!judged) verdicts.set(key, (judged = judge(member, find())));
    for (const { reach, witness } of judged) {
      const text = chatTextAt(member, reach.hole.provenance.source);
      if (!text || isMeantAsQuery(reach, text)) continue;
      const now = (at: Span): Span | undefined =>
        call ? call.inputSpans![call.target.inputSpans!.findIndex((each) => isSameSpan(each, at))] : at;
      const { readAt } = reach.hole.provenance;
      const cause = causeOf(plugin, reach, chain.at(-1)!, now);
      found.push({ reach, text, witness, chain, cause, readAt: readAt && now(readAt) });
    }
  };
  for (const call of calls) {
    const { target, chain, inputSpans } = call;
    if (inputSpans) add(target, chain, () => sinksOf(target, isTagged(chain.at(-1)!)), call);
  }
  for (const use of uses) {
    const place = placeOfUse(use);
    if (place) add(use, use.chain, () => reaching(place, use.value, -1));
  }
  return found;
}

function isTagged({ file, end }: Span): boolean {
  return file.text[end - 1] === '`';
}

/** The schema is asked afterwards, since it can change while the handler does not. */
function judge(member: Member, reaches: readonly Reach[]): Judged[] {
  return reaches.flatMap((reach) => {
    const witness = witnessOf(reach, chatTextAt(member, reach.hole.provenance.source)?.first);
    return witness ? [{ reach, witness }] : [];
  });
}

/** An input such as `jql`, sent whole to a service that only searches with it. */
function isMeantAsQuery({ place, hole }: Reach, { input }: ChatText): boolean {
  return place.id === 'query' && input !== undefined && (hole.before.trim() === '' || namesLanguage(input));
}

function causeOf(plugin: Plugin, reach: Reach, call: Span, now: (at: Span) => Span | undefined): Span {
  const { place, hole } = reach;
  const inserted = hole.insertions.flatMap(({ at, index }) => {
    const span = now(at);
    const [node] = nodesAt(plugin, span);
    const operand = node && operandAt(node, index);
    return span && operand ? [{ at: spanOf(span.file, operand), own: literalsOf(node).join('x') }] : [];
  });
  const best = inserted.find(({ own }) => place.syntax?.test(own) ?? true) ?? inserted.at(-1);
  const made = hole.insertions.map(({ at }) => now(at)).find((at) => at && textOf(at).endsWith(')'));
  return best?.at ?? made ?? argumentOf(plugin, reach, call);
}

/** `index` counts the pieces that the evaluator joined: for a template, its texts and its expressions in turn. */
function operandAt(node: Node, index: number): Node | undefined {
  if (node.type === 'TaggedTemplateExpression') return operandAt(node.quasi, index);
  if (node.type === 'TemplateLiteral') return node.expressions[(index - 1) / 2];
  if (node.type !== 'BinaryExpression' && node.type !== 'AssignmentExpression') return undefined;
  return [node.left, node.right][index];
}

function literalsOf(node: Node): string[] {
  if (node.type === 'TaggedTemplateExpression') return literalsOf(node.quasi);
  if (node.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.raw);
  if (node.type === 'Literal') return [String(node.value)];
  const isJoin = node.type === 'BinaryExpression' || node.type === 'AssignmentExpression';
  return isJoin ? [node.left, node.right].flatMap(literalsOf) : [];
}

function argumentOf(plugin: Plugin, { argument, item, place }: Reach, call: Span): Span {
  const [node] = nodesAt(plugin, call);
  const args = node?.type === 'CallExpression' || node?.type === 'NewExpression' ? (node.arguments as Node[]) : [];
  // Of `Function`'s arguments, the code is the last.
  const given = argument === undefined ? undefined : args.at(argument < 0 && place.id !== 'code' ? 0 : argument);
  const isPlainList =
    given?.type === 'ArrayExpression' && given.elements.every((each) => each?.type !== 'SpreadElement');
  const exact = (isPlainList && item !== undefined ? given.elements[item] : undefined) ?? given;
  return exact ? spanOf(call.file, exact) : call;
}
