import { type Known, type Snapshot, usualOf } from '../evaluate';
import { contains, type SourceFile, type Span, spanKey, textOf } from '../files/source-file';
import { placesOf } from '../plugin/members';
import type { Connector, Member, Plugin, Skill } from '../plugin/model';
import { skillLine } from '../plugin/skill';
import { membersOf } from '../plugin/traces';
import { isStringLiteral } from './code';
import { type Change, replace } from './fix';

/** Where the characters from `from` to `to` of a known string are written, if that is in one place and without escapes. */
export function writtenAt(value: Snapshot | undefined, from = 0, to = Infinity): Span | undefined {
  if (value?.kind !== 'known' || typeof value.value !== 'string') return undefined;
  const end = Math.min(to, value.value.length);
  let offset = 0;
  for (const piece of value.pieces ?? [value]) {
    const text = String(piece.value);
    const start = contentStart(piece, text);
    if (start !== undefined && from >= offset && end <= offset + text.length)
      return piece.at!.file.span(start + from - offset, start + end - offset);
    offset += text.length;
  }
  return undefined;
}

function contentStart({ at }: Known, text: string): number | undefined {
  if (!at) return undefined;
  const written = textOf(at);
  // A piece of a template may come with the marks around it.
  const index = written.indexOf(text, isStringLiteral(at) ? 1 : 0);
  return index >= 0 && index <= 1 && written.length - text.length <= 3 ? at.start + index : undefined;
}

function nameOf({ object }: Member): Snapshot | undefined {
  const field = object.fields.get('name');
  return field && usualOf(field.value);
}

/** Each other place that names a tool or source: a skill's `contextSourceNames` and text, and comparisons in code. */
export function mentionsOf(plugin: Plugin, member: Member): Span[] {
  const { kind, name } = member;
  if (!name) return [];
  const listed = plugin.skills
    .flatMap((skill) => (kind === 'source' && skillLine(skill, 'contextSourceNames')?.items) || [])
    .flatMap((item) => (item.text === name ? item.at : []));
  const namesakes = plugin.connectors.flatMap(membersOf).filter((other) => other.name === name);
  // A name without a dot is also a plain word, and one that a tool and a source share may mean either.
  if (!name.includes('.') || namesakes.some((other) => other.kind !== kind)) return listed;
  const definitions = namesakes.map((each) => writtenAt(nameOf(each)));
  return [
    ...listed,
    ...plugin.skills.flatMap((skill) => find(skill.file, name).filter((at) => isProse(at, skill))),
    ...stringsEqualTo(plugin, name).filter(
      (at) => isCompared(at) && !definitions.some((each) => each && contains(each, at)),
    ),
  ];
}

function find(file: SourceFile, text: string): Span[] {
  const spans: Span[] = [];
  for (let start = -1; (start = file.text.indexOf(text, start + 1)) >= 0;)
    spans.push(file.span(start, start + text.length));
  return spans;
}

/** How far around a name to look for the address that it may be a part of. */
const MAX_ADDRESS = 300;

/** A word of its own in a skill's description or instructions. In an address or a path it is the service's name, not ours. */
function isProse(at: Span, skill: Skill): boolean {
  const { file, start, end } = at;
  const [before, after] = [file.text.slice(Math.max(0, start - MAX_ADDRESS), start), file.text.slice(end, end + 2)];
  const isWord = !/[\w-]\.?$/.test(before.slice(-2)) && !/^\.?[\w-]/.test(after);
  const isInAddress = /[/\\@]|^mailto:/.test(before.split(/[\s`"<>()[\]]/).at(-1)!) || /^(?:[/\\@]|:\d)/.test(after);
  const description = skillLine(skill, 'description')?.valueAt;
  const isText = start > (skill.header?.end ?? 0) || (description !== undefined && contains(description, at));
  return isWord && isText && !isInAddress;
}

/** Any other string may be the service's own name for a method, as in `api('chat.search')`. */
function isCompared(at: Span): boolean {
  const [before, after] = around(at);
  return /(?:[=!]==?|\bcase|\.(?:includes|has)\()\s*$/.test(before) || /^\s*[=!]=/.test(after);
}

/** The code just before and after a string's quotes. */
function around({ file: { text }, start, end }: Span): [string, string] {
  return [text.slice(Math.max(0, start - 40), start - 1), text.slice(end + 1, end + 40)];
}

/** A stretch of a name that is written in one place, and that no other name is made from. */
interface Part {
  readonly at: Span;
  readonly before: string;
  readonly after: string;
}

function ownParts(connector: Connector, member: Member): Part[] {
  const [value, name] = [nameOf(member), member.name];
  if (value?.kind !== 'known' || name === undefined) return [];
  const others = [
    connector.object.fields.get('id')?.value,
    ...membersOf(connector)
      .filter((each) => each !== member)
      .map(nameOf),
  ];
  const shared = others.flatMap(placesOf);
  let offset = 0;
  return (value.pieces ?? [value]).flatMap((piece) => {
    const [from, to] = [offset, (offset += String(piece.value).length)];
    const at = from < to ? writtenAt(value, from, to) : undefined;
    const isOwn = at && !shared.some((other) => contains(other, piece.at!) && contains(piece.at!, other));
    return isOwn ? { at, before: name.slice(0, from), after: name.slice(to) } : [];
  });
}

/** The text that makes a member's name its own: all of it, or the last piece that no other name shares. */
export function ownPartOf(connector: Connector, member: Member): Span | undefined {
  return ownParts(connector, member).at(-1)?.at;
}

/** Changes only the part that differs, which may lie in one piece of a name that is put together. */
function rewrite(connector: Connector, member: Member, name: string): Change | undefined {
  const part = ownParts(connector, member).findLast(
    ({ before, after }) =>
      name.length > before.length + after.length && name.startsWith(before) && name.endsWith(after),
  );
  if (!part) return undefined;
  const { at, before, after } = part;
  const text = name.slice(before.length, name.length - after.length);
  // An unquoted key of a table needs quotes for a dot.
  const isBareKey =
    !/['"`}.]/.test(at.file.text[at.start - 1] ?? '') && /^\s*[:(]/.test(at.file.text.slice(at.end, at.end + 4));
  return replace(at, isBareKey && /\W|^\d/.test(text) ? `'${text}'` : text);
}

/** `name` must be free of quotes, backslashes and line breaks. */
export function renameMember(
  plugin: Plugin,
  connector: Connector,
  member: Member,
  name: string,
  withMentions = true,
): Change[] | undefined {
  const edit = rewrite(connector, member, name);
  return edit && [edit, ...(withMentions ? mentionsOf(plugin, member) : []).map((at) => replace(at, name))];
}

/** Everywhere that a connector's id is written: itself, the names and artifact ids that start with it, and those names in skills. */
export function idOccurrences(plugin: Plugin, connector: Connector): Span[] | undefined {
  const { id, object } = connector;
  const own = writtenAt(object.fields.get('id')?.value);
  if (!id || !own) return undefined;
  const prefixed = membersOf(connector).filter((member) => member.name?.startsWith(`${id}.`));
  const prefixes = prefixed.map((member) => writtenAt(nameOf(member), 0, id.length));
  if (prefixes.includes(undefined)) return undefined;
  const mentions = prefixed
    .flatMap((member) => mentionsOf(plugin, member))
    .map(({ file, start }) => file.span(start, start + id.length));
  const skills = skillsNamedAfter(plugin, id).map(({ at: { file, start } }) => file.span(start, start + id.length));
  const spans = [
    own,
    ...(prefixes as Span[]),
    ...mentions,
    ...skills,
    ...uses(plugin, id),
    ...artifactPrefixes(plugin, id),
  ];
  return [...new Map(spans.map((span) => [spanKey(span), span])).values()];
}

/** The skills whose header names them `acme` or `acme-…`, unless that is another connector's id, such as `acme-eu`. */
export function skillsNamedAfter({ skills, connectors }: Plugin, id: string): { skill: Skill; at: Span }[] {
  const longerIds = connectors.flatMap((other) => (other.id && other.id.length > id.length ? other.id : []));
  return skills.flatMap((skill) => {
    const startsWith = (prefix: string): boolean =>
      skill.name.startsWith(prefix) && /^[._-]?$/.test(skill.name.charAt(prefix.length));
    const at = skillLine(skill, 'name')?.valueAt;
    return at && textOf(at) === skill.name && startsWith(id) && !longerIds.some(startsWith) ? { skill, at } : [];
  });
}

/** The start of an artifact's id, as in `id: 'acme:' + item.id`. */
function artifactPrefixes({ parses }: Plugin, id: string): Span[] {
  return [...parses.values()]
    .flatMap(({ file }) => find(file, `${id}:`))
    .filter(({ file, start }) => /\bid\s*:\s*['"`]$/.test(file.text.slice(Math.max(0, start - 40), start)))
    .map(({ file, start }) => file.span(start, start + id.length));
}

/** Each string in the plugin's modules that is exactly this text, without its quotes. */
export function stringsEqualTo({ parses }: Plugin, text: string): Span[] {
  return [...parses.values()]
    .flatMap(({ file }) => find(file, text))
    .filter(({ file, start, end }) => start > 0 && isStringLiteral(file.span(start - 1, end + 1)));
}

/** Code that looks up the connector's stored credential, or marks its artifacts, by the id. */
function uses(plugin: Plugin, id: string): Span[] {
  const lead =
    /(?:\bprovider(?:_?id)?\s*(?:!==?|={1,3}|:)|\bsource\s*:|(?:credentials?|key|token|secret)(?:for)?\()\s*$/i;
  return stringsEqualTo(plugin, id).filter((at) => {
    const [before, after] = around(at);
    return lead.test(before) || /^\s*[=!]==?\s*[\w$?.]*\bprovider\b/.test(after);
  });
}

export function renameConnector(plugin: Plugin, connector: Connector, id: string): Change[] | undefined {
  return idOccurrences(plugin, connector)?.map((at) => replace(at, id));
}

/** `name`, or `name` with a number, whichever is first free. */
export function freeName(name: string, isTaken: (name: string) => boolean, separator = '_'): string {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}${separator}${number}`;
  return candidate;
}

/** The nearest valid id to some text. */
export function slugOf(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9._]+/g, '-')
    .replace(/^[^a-z0-9]+|-+$/g, '');
}
