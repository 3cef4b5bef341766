import { descendantsOf, isFunction, knownString, type Read, type Snapshot, spanOf, valueOf } from '../evaluate';
import { type Span, spanKey, textOf } from '../files/source-file';
import type { Member, Plugin } from '../plugin/model';
import { propertiesOf, schemaOf } from '../plugin/usage';
import { nodesAt, renameKey, replaceString } from './code';
import type { Change } from './fix';
import { changeKey } from './reads';
import { stringsEqualTo } from './rename';

/** Where a tool's code reads one of its inputs. `*` is a use of them all at once. */
export function readsOfInput({ handler }: Member, name: string): Read[] {
  return handler?.trace.reads.filter(({ path }) => path.length === 2 && path[0] === 'input' && path[1] === name) ?? [];
}

/** Renames an input in a tool's schema and code, and in every tool that shares any of that text. */
export function renameInput(plugin: Plugin, tool: Member, old: string, name: string): Change[] | undefined {
  const sharing = toolsSharing(plugin, tool, old);
  // Inputs that are passed on whole reach the service under their own names.
  if (sharing.some((each) => readsOfInput(each, '*').length > 0 || propertiesOf(each)?.fields.has(name)))
    return undefined;
  if (stringsEqualTo(plugin, old).some((at) => mayNameInput(plugin, at))) return undefined;
  if (sharing.flatMap((each) => readsOfInput(each, old)).some((read) => isAlsoAssigned(plugin, read))) return undefined;
  const changes = sharing.flatMap((each) => {
    const field = propertiesOf(each)?.fields.get(old);
    return [
      ...(field ? [renameKey(plugin, field, name)] : []),
      ...requirementsOf(each, old).map((value) => replaceString(value, name)),
      ...readsOfInput(each, old).map((read) => changeKey(plugin, read, name)),
    ];
  });
  return changes.every((change) => change !== undefined) ? changes : undefined;
}

/** `'q' in input` would go on asking for the old name, and a constant that holds the name may have other uses. */
function mayNameInput(plugin: Plugin, { file, start, end }: Span): boolean {
  const [, parent] = nodesAt(plugin, file.span(start - 1, end + 1));
  if (parent?.type === 'CallExpression') return /\bhasOwn/.test(textOf(spanOf(file, parent.callee)));
  return parent?.type === 'VariableDeclarator' || (parent?.type === 'BinaryExpression' && parent.operator === 'in');
}

/** A trace has only the reads, so `input.q = 'all'` would go on setting a key that nothing reads any more. */
function isAlsoAssigned(plugin: Plugin, { keyAt }: Read): boolean {
  const around = nodesAt(plugin, keyAt);
  const [member, owner] = [around[1], around.findLast(isFunction)];
  if (member?.type !== 'MemberExpression' || !owner) return false;
  const code = textOf(spanOf(keyAt.file, member)).replace('?.', '.');
  return descendantsOf(owner).some(
    (node) => node.type === 'AssignmentExpression' && textOf(spanOf(keyAt.file, node.left)) === code,
  );
}

function requirementsOf(tool: Member, input: string): Snapshot[] {
  const required = valueOf(schemaOf(tool), 'required');
  const values = required?.kind === 'list' ? required.items.map(({ value }) => value) : [];
  return values.filter((value) => knownString(value) === input);
}

/** The tool, those that declare, require or read the input in the same text as it does, and so on from them. */
export function toolsSharing({ connectors }: Plugin, tool: Member, input: string): Member[] {
  const placesOf = (each: Member): string[] =>
    [
      propertiesOf(each)?.fields.get(input)?.keyAt,
      ...requirementsOf(each, input).map(({ at }) => at),
      ...readsOfInput(each, input).map(({ keyAt }) => keyAt),
    ].flatMap((at: Span | undefined) => (at ? spanKey(at) : []));
  const places = new Map(connectors.flatMap(({ tools }) => tools).map((each) => [each, placesOf(each)]));
  const sharing = new Set([tool]);
  // A set's iterator takes in what is added on the way.
  for (const each of sharing)
    for (const [other, own] of places) if (own.some((place) => places.get(each)!.includes(place))) sharing.add(other);
  return [...sharing];
}
