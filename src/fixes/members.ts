import { contains, spanKey } from '../files/source-file';
import type { Connector, Entry, Member, Plugin } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import { quote } from '../text/words';
import { removeCode } from './code';
import { type Change, type Fix, suggestion } from './fix';

/** Takes an entry out of its list, if there is a piece of text that puts in this one and no other. */
export function removeEntry(plugin: Plugin, connector: Connector, entry: Entry): Change[] | undefined {
  const members = membersOf(connector);
  const others = [...connector.entries.tool, ...connector.entries.source].filter((other) => other !== entry);
  const isOwn = entry.at && !others.some((other) => other.at && spanKey(other.at) === spanKey(entry.at!));
  const sparesOthers = (changes: readonly Change[]): boolean =>
    changes.every(
      (change) =>
        change.kind !== 'edit' || !members.some((other) => other.item !== entry && contains(change.at, other.nameAt)),
    );
  const places = [members.find((member) => member.item === entry)?.at, isOwn ? entry.at : undefined];
  return places.map((at) => removeCode(plugin, at)).find((changes) => changes && sparesOthers(changes));
}

export function removeMember(plugin: Plugin, connector: Connector, member: Member): Fix | undefined {
  return suggestion(`Remove ${labelOf(member)}`, removeEntry(plugin, connector, member.item));
}

/** `the tool "acme.search"` */
export function labelOf({ kind, name }: Member): string {
  const noun = kind === 'tool' ? 'tool' : 'context source';
  return name === undefined ? `this ${noun}` : `the ${noun} ${quote(name)}`;
}
