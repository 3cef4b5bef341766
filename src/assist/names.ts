import { contains, type Span, spanKey } from '../files/source-file';
import { idOccurrences, mentionsOf, ownPartOf, writtenAt } from '../fixes/rename';
import { CONNECTOR_FIELDS, SOURCE_FIELDS, TOOL_FIELDS } from '../murph/fields';
import type { Connector, Member, Plugin } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import { wordAt } from './code/meaning';
import { descriptionOf } from './code/reads';
import { heading, type Hover, paragraphs } from './help';
import { intendedPlugin, kindOf, runAround, type Subject, touches } from './subject';

/** A connector's id, or the name of one of its tools or sources. */
export interface Name {
  readonly kind: 'connector' | Member['kind'];
  readonly text: string;
  readonly connector: Connector;
  readonly member?: Member;
  readonly definedAt: Span;
  /** The occurrence that the cursor is on. */
  readonly at: Span;
}

export const NOUNS = { connector: 'connector', tool: 'tool', source: 'context source' } as const;
const FACTS = { connector: CONNECTOR_FIELDS.id!, tool: TOOL_FIELDS.name!, source: SOURCE_FIELDS.name! };

export function nameAt(plugin: Plugin, cursor: Span): Name | undefined {
  const run = runAround(cursor.file, cursor.start, /[\w.-]/);
  const word = cursor.file.text.slice(run.start, run.end).replace(/^\.+|\.+$/g, '');
  for (const connector of plugin.connectors) {
    for (const member of membersOf(connector)) {
      const { kind, name: text } = member;
      // Searching for every member's mentions would take time by the square of their number.
      if (!text || !(text.includes(word) || touches(member.nameAt, cursor))) continue;
      if (text !== word && !touches(member.at, cursor) && !touches(member.nameAt, cursor)) continue;
      const own = ownPartOf(connector, member);
      const at = [own, ...(text === word ? mentionsOf(plugin, member) : [])].find((each) => touches(each, cursor));
      if (at) return { kind, text, connector, member, definedAt: own ?? member.nameAt, at };
    }
    const definedAt = writtenAt(connector.object.fields.get('id')?.value);
    if (!connector.id || !definedAt || !(touches(definedAt, cursor) || word.startsWith(connector.id))) continue;
    const at = (idOccurrences(plugin, connector) ?? [definedAt]).find((each) => touches(each, cursor));
    if (at) return { kind: 'connector', text: connector.id, connector, definedAt, at };
  }
  return undefined;
}

function find(subject: Subject, offset: number): { plugin: Plugin; name?: Name } {
  const plugin = intendedPlugin(subject);
  return { plugin, name: nameAt(plugin, subject.file.span(offset, offset)) };
}

/** From a name to where it is given, and from `input.key` to that key of the schema. */
export function definition(subject: Subject, offset: number): { from: Span; to: Span } | undefined {
  const { name } = find(subject, offset);
  if (name) return { from: name.at, to: name.definedAt };
  const found = kindOf(subject) === 'code' ? wordAt(subject, offset) : undefined;
  const to = found?.meaning && 'readables' in found.meaning && found.meaning.readables.get(found.word)?.declaredAt;
  return to ? { from: found.site.at, to } : undefined;
}

export function references(subject: Subject, offset: number, withDefinition = true): Span[] {
  const { plugin, name } = find(subject, offset);
  if (!name) return [];
  const { connector, member, definedAt } = name;
  const uses = member ? mentionsOf(plugin, member) : (idOccurrences(plugin, connector) ?? []);
  const others = uses.filter((at) => !contains(at, definedAt));
  return [...new Map([...(withDefinition ? [definedAt] : []), ...others].map((at) => [spanKey(at), at])).values()];
}

export function hoverName(subject: Subject, offset: number): Hover | undefined {
  if (kindOf(subject) === 'manifest') return undefined;
  const { plugin, name } = find(subject, offset);
  if (!name) return undefined;
  const { at, kind, text, connector, member } = name;
  const description = descriptionOf(plugin, (member ?? connector).object);
  return { at, markdown: paragraphs(heading(text, NOUNS[kind]), description, FACTS[kind].doc) };
}
