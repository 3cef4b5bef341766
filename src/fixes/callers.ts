import { type Node, nodesAround, type Read, spanOf } from '../evaluate';
import { type Span, spanKey, textOf } from '../files/source-file';
import type { Plugin } from '../plugin/model';
import { runsOf } from '../plugin/traces';

/**
 * Whether the code that makes a read only ever gets that argument of Murph's. A helper that is also called with an
 * object of the author's would break if it read another key.
 */
export function readsOnlyThat(plugin: Plugin, { keyAt, path }: Read): boolean {
  if (path[0] === 'env') return true;
  const chains = runsOf(plugin)
    .flatMap(({ trace }) => trace.reads)
    .filter((other) => spanKey(other.keyAt) === spanKey(keyAt) && other.path.join() === path.join())
    .flatMap(({ chain }) => chain);
  const known = new Set(chains.map(endOf));
  return [...new Map(chains.map((at) => [spanKey(at), at])).values()]
    .flatMap((at) => callsOfFunctionAround(plugin, at))
    .every((call) => known.has(endOf(call)));
}

function nodesIn({ parses }: Plugin, at: Span): Node[] {
  const parsed = parses.get(at.file.path);
  return parsed && 'program' in parsed ? nodesAround(parsed.program, at) : [];
}

/** The calls that name the function, to call it or to hand it on. A callback counts as part of the function around it. */
function callsOfFunctionAround(plugin: Plugin, at: Span): Span[] {
  const around = nodesIn(plugin, at);
  const index = around.findIndex((node, each) => 'params' in node && around[each + 1]?.type !== 'CallExpression');
  const [owner, holder] = [around[index], around[index + 1]];
  const isMethod = holder !== undefined && 'key' in holder;
  const id =
    owner?.type === 'FunctionDeclaration' ? owner.id : isMethod ? holder.key : holder && 'id' in holder && holder.id;
  if (!id) return [];
  const name = textOf(spanOf(at.file, id)).replace(/\W/g, '.');
  const use = new RegExp(`${isMethod ? '(?<=\\.)' : '(?<![\\w$.])'}${name}(?![\\w$])`, 'g');
  // A package may have a method of the same name, as a database's client has `execute`.
  const outside = isMethod ? runsOf(plugin).flatMap(({ trace }) => trace.calls.map(({ chain }) => chain.at(-1)!)) : [];
  const calls = [...plugin.parses.values()].flatMap(({ file }) =>
    [...file.text.matchAll(use)].flatMap(({ 0: text, index: start }) => {
      const call = nodesIn(plugin, file.span(start, start + text.length))[isMethod ? 2 : 1];
      return call?.type === 'CallExpression' ? spanOf(file, call) : [];
    }),
  );
  return calls.filter((call) => !outside.some((each) => endOf(each) === endOf(call)));
}

/** Calls that are chained start at one place, but each has its own end. */
function endOf({ file, end }: Span): string {
  return `${file.path}:${end}`;
}
