import { describe, ParseCache, spanOf, valueOf } from '../evaluate';
import { overlay } from '../files/memory';
import { contains, spanKey } from '../files/source-file';
import { loadPlugin } from '../plugin/load';
import { objectOf } from '../plugin/members';
import type { Connector, Entry, Member, Plugin } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import { quote } from '../text/words';
import { applyFixes } from './apply';
import { nodesAt, removeCode } from './code';
import { type Change, type Fix, suggestion } from './fix';

/** Takes an entry out of its list, if there is a piece of text that puts in this one and no other: its literal, call or table row. */
export function removeEntry(plugin: Plugin, connector: Connector, entry: Entry): Change[] | undefined {
  const members = membersOf(connector);
  const others = [...connector.entries.tool, ...connector.entries.source].filter((other) => other !== entry);
  const isOwn = entry.at && !others.some((other) => other.at && spanKey(other.at) === spanKey(entry.at!));
  const sparesOthers = (changes: readonly Change[]): boolean =>
    changes.every(
      (change) =>
        change.kind !== 'edit' || !members.some((other) => other.item !== entry && contains(change.at, other.nameAt)),
    );
  const own = members.find((member) => member.item === entry)?.at;
  const [, row] = nodesAt(plugin, own);
  const places = [
    own,
    isOwn ? entry.at : undefined,
    row?.type === 'ArrayExpression' ? spanOf(own!.file, row) : undefined,
  ];
  return places
    .map((at) => removeCode(plugin, at))
    .find((changes) => changes && sparesOthers(changes) && removesOnly(plugin, entry, changes));
}

/** Code may find its tools by position, so the only way to know what an edit does is to try it. */
function removesOnly(plugin: Plugin, entry: Entry, changes: readonly Change[]): boolean {
  const edited = overlay(plugin.files, applyFixes(plugin.files, [{ title: '', safe: false, changes }]));
  const namesIn = ({ connectors }: Plugin): string[] =>
    connectors
      .flatMap(({ entries }) => [...entries.tool, ...entries.source])
      .filter((each) => each !== entry)
      .map(({ value }) => describe(valueOf(objectOf(value), 'name') ?? value));
  const [before, after] = [namesIn(plugin), namesIn(loadPlugin(edited, plugin.root, new ParseCache(), 'on-demand'))];
  // One piece of text may have put in several versions of the entry.
  const versions = entry.alternative?.choice.kind === 'choice' ? entry.alternative.choice.options.length - 1 : 0;
  return (
    after.length <= before.length &&
    after.length >= before.length - versions &&
    after.every((name) => before.includes(name))
  );
}

export function removeMember(plugin: Plugin, connector: Connector, member: Member): Fix | undefined {
  return suggestion(`Remove ${labelOf(member)}`, removeEntry(plugin, connector, member.item));
}

/** `the tool "acme.search"` */
export function labelOf({ kind, name }: Member): string {
  const noun = kind === 'tool' ? 'tool' : 'context source';
  return name === undefined ? `this ${noun}` : `the ${noun} ${quote(name)}`;
}
