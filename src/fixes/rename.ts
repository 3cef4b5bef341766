import { usualOf } from '../evaluate/inspect';
import type { Known, Snapshot } from '../evaluate/snapshot';
import { type Span, spanKey, textOf } from '../files/source-file';
import type { Connector, Member, Plugin } from '../plugin/model';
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

/** Each place where a skill names a tool or source: in `contextSourceNames`, and in its instructions. */
export function mentionsOf({ skills }: Plugin, { kind, name }: Member): Span[] {
  if (!name) return [];
  return skills.flatMap((skill) => {
    const listed =
      kind === 'source'
        ? (skillLine(skill, 'contextSourceNames')?.items ?? []).filter((item) => item.text === name)
        : [];
    const { file, header } = skill;
    // A name without a dot is also a plain word.
    const words = name.includes('.') ? [...file.text.matchAll(/[\w-]+(?:\.[\w-]+)+/g)] : [];
    const inBody = words.filter((word) => word[0] === name && word.index > (header?.end ?? 0));
    return [...listed.map((item) => item.at), ...inBody.map(({ index }) => file.span(index, index + name.length))];
  });
}

/** Changes only the part that differs, which may lie in one piece of a name that is put together. */
function rewrite(
  value: Snapshot | undefined,
  old: string,
  name: string,
  sharedWith: readonly (Snapshot | undefined)[],
): Change | undefined {
  const whole = writtenAt(value);
  const dot = old.indexOf('.') + 1;
  const [at, text] = whole
    ? [whole, name]
    : [old.slice(0, dot) === name.slice(0, dot) ? writtenAt(value, dot) : undefined, name.slice(dot)];
  const overlaps = (other: Snapshot | undefined): boolean =>
    other?.kind === 'known' &&
    other !== value &&
    (other.pieces ?? []).some(
      (piece) => piece.at?.file === at?.file && piece.at!.start <= at!.start && at!.end <= piece.at!.end,
    );
  if (!at || sharedWith.some(overlaps)) return undefined;
  // An unquoted key of a table needs quotes for a dot.
  const isBareKey =
    !/['"`}.]/.test(at.file.text[at.start - 1] ?? '') && /^\s*[:(]/.test(at.file.text.slice(at.end, at.end + 4));
  return replace(at, isBareKey && /\W/.test(text) ? `'${text}'` : text);
}

/** `name` must be free of quotes, backslashes and line breaks. */
export function renameMember(
  plugin: Plugin,
  connector: Connector,
  member: Member,
  name: string,
  withMentions = true,
): Change[] | undefined {
  const edit =
    member.name === undefined
      ? undefined
      : rewrite(nameOf(member), member.name, name, membersOf(connector).map(nameOf));
  return edit && [edit, ...(withMentions ? mentionsOf(plugin, member) : []).map((at) => replace(at, name))];
}

/** Everywhere that a connector's id is written: itself, the names that carry it as a prefix, and those names in skills. */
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
  const spans = [own, ...(prefixes as Span[]), ...mentions, ...uses(plugin, id)];
  return [...new Map(spans.map((span) => [spanKey(span), span])).values()];
}

/** Code that looks up the connector's stored credential, or marks its artifacts, by the id. */
function uses({ parses }: Plugin, id: string): Span[] {
  return [...parses.values()].flatMap(({ file }) =>
    [...file.text.matchAll(/(?:\bprovider\s*[=!]==?|\bsource\s*:)\s*(['"`])([\w.-]+)\1/dg)]
      .filter((match) => match[2] === id)
      .map((match) => file.span(...match.indices![2]!)),
  );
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
