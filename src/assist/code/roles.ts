import { type Fields, optionsOf, type Snapshot } from '../../evaluate';
import type { Span } from '../../files/source-file';
import { ARTIFACT_FIELDS, CONNECTOR_FIELDS, type FieldFacts, SOURCE_FIELDS, TOOL_FIELDS } from '../../murph/fields';
import type { Connector, Member, Plugin } from '../../plugin/model';
import { membersOf } from '../../plugin/traces';
import { touches } from '../subject';
import { INPUT_KEYWORDS, NESTED_KEYWORDS, PASSED_INPUTS } from './schema-keywords';
import type { Site } from './site';

/** An object of the author's, and what Murph takes it for. */
export interface Role {
  readonly object: Fields;
  readonly facts: FieldFacts;
  readonly connector: Connector;
}

/** A key of such an object. */
export interface Slot extends Role {
  readonly key: string;
}

/** Where the key or value at a site ends up. An object that is spread or shared ends up in several places. */
export function slotsAt(plugin: Plugin, site: Site): Slot[] {
  const slots: Slot[] = [];
  function search(role: Role): void {
    for (const [key, { keyAt, value }] of role.object.fields) {
      const isHere = site.kind === 'key' ? isAt(keyAt, site) : holds(value, site);
      if (isHere) slots.push({ ...role, key });
    }
  }
  for (const connector of plugin.connectors) visitDescriptors(connector, search);
  if (slots.length > 0) return slots;
  for (const { connector, member } of membersAround(plugin, site.at)) {
    if (member.kind === 'source')
      for (const object of objectsIn(member.handler?.result, 'list'))
        search({ object, facts: ARTIFACT_FIELDS, connector });
    if (slots.length > 0) break;
  }
  return slots;
}

export function isAt(span: Span | undefined, { at }: Site): boolean {
  return span?.start === at.start && span.end === at.end && span.file.path === at.file.path;
}

function holds(value: Snapshot, site: Site): boolean {
  if (value.kind === 'choice') return value.options.some((option) => holds(option, site));
  if (value.kind === 'list') return value.items.some((item) => item.value.kind !== 'list' && holds(item.value, site));
  return value.kind === 'known' && isAt(value.at, site);
}

/** The tools and sources whose handlers may reach a place: those that it is written in, or else all of them. */
export function membersAround({ connectors }: Plugin, at: Span): { connector: Connector; member: Member }[] {
  const all = connectors.flatMap((connector) => membersOf(connector).map((member) => ({ connector, member })));
  const around = all.filter(({ member }) =>
    [member.at, member.handler?.field.value.at].some((span) => touches(span, at)),
  );
  return around.length > 0 ? around : all;
}

/** The objects that a value may be or, for `list`, may hold. */
export function objectsIn(value: Snapshot | undefined, kind: 'object' | 'list' = 'object'): Fields[] {
  const options = value ? optionsOf(value) : [];
  if (kind === 'object') return options.filter((option) => option.kind === 'fields');
  return options.flatMap((list) =>
    list.kind === 'list' ? [...list.items.map((item) => item.value), list.rest].flatMap((each) => objectsIn(each)) : [],
  );
}

export function objectsAt(object: Fields, key: string, kind?: 'object' | 'list'): Fields[] {
  return objectsIn(object.fields.get(key)?.value, kind);
}

function visitDescriptors(connector: Connector, visit: (role: Role) => void): void {
  function descriptor(object: Fields, facts: FieldFacts): void {
    visit({ object, facts, connector });
    for (const key in facts) {
      const { type, fields } = facts[key]!;
      if (type === 'object' && fields) for (const inner of objectsAt(object, key)) descriptor(inner, fields);
    }
  }
  // Schemas share parts, so a small graph of them could be a huge tree.
  const seen = new Set<Fields>();
  function schema(object: Fields, facts: FieldFacts): void {
    if (seen.has(object)) return;
    seen.add(object);
    visit({ object, facts, connector });
    const inner = [
      ...objectsAt(object, 'items'),
      ...objectsAt(object, 'additionalProperties'),
      ...['anyOf', 'oneOf', 'allOf'].flatMap((key) => objectsAt(object, key, 'list')),
    ];
    for (const properties of objectsAt(object, 'properties')) {
      if (facts === INPUT_KEYWORDS) visit({ object: properties, facts: PASSED_INPUTS, connector });
      for (const { value } of properties.fields.values()) inner.push(...objectsIn(value));
    }
    for (const each of inner) schema(each, NESTED_KEYWORDS);
  }

  descriptor(connector.object, CONNECTOR_FIELDS);
  for (const { object } of connector.sources) descriptor(object, SOURCE_FIELDS);
  for (const { object } of connector.tools) {
    descriptor(object, TOOL_FIELDS);
    for (const input of objectsAt(object, 'inputSchema')) schema(input, INPUT_KEYWORDS);
  }
}
