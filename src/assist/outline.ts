import { type Fields, outlineOf, valueOf } from '../evaluate';
import { contains, type Span } from '../files/source-file';
import { headOf } from '../plugin/members';
import { redactor } from '../plugin/secrets';
import { membersOf } from '../plugin/traces';
import { type Name, NOUNS } from './names';
import { intendedPlugin, kindOf, type Subject } from './subject';

export interface OutlineEntry {
  readonly kind: Name['kind'];
  readonly name: string;
  readonly detail: string;
  readonly at: Span;
  /** Inside `at`. */
  readonly nameAt: Span;
  readonly children: readonly OutlineEntry[];
}

/** The connectors, tools and sources that are defined in a module, in the order of its text. */
export function outline(subject: Subject): OutlineEntry[] {
  if (kindOf(subject) !== 'code') return [];
  const plugin = intendedPlugin(subject);
  const redact = redactor(plugin.sources.values());
  function entry(kind: Name['kind'], object: Fields, at?: Span, nameAt?: Span): OutlineEntry[] {
    if (at?.file.path !== subject.file.path) return [];
    const value = valueOf(object, kind === 'connector' ? 'id' : 'name');
    const name = (value && redact(outlineOf(value)).trim()) || '(no name)';
    return [
      {
        kind,
        name,
        detail: NOUNS[kind],
        at,
        nameAt: nameAt && contains(at, nameAt) ? nameAt : headOf(at),
        children: [],
      },
    ];
  }
  const inOrder = (first: OutlineEntry, second: OutlineEntry): number => first.at.start - second.at.start;

  return plugin.connectors
    .flatMap((connector) => {
      const { object } = connector;
      const members = membersOf(connector)
        .flatMap((member) => entry(member.kind, member.object, member.at, member.nameAt))
        .sort(inOrder);
      const at = [object.at, ...object.madeBy].find((each) => each?.file.path === subject.file.path);
      const [own] = entry('connector', object, at, valueOf(object, 'id')?.at);
      if (!own) return members;
      const isInside = (member: OutlineEntry): boolean => contains(own.at, member.at);
      return [{ ...own, children: members.filter(isInside) }, ...members.filter((member) => !isInside(member))];
    })
    .sort(inOrder);
}
