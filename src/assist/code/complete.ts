import type { Node } from '../../evaluate';
import type { Span } from '../../files/source-file';
import { restyle } from '../../fixes/style';
import { loadPlugin } from '../../plugin/load';
import { jsString } from '../../templates';
import { factOf, keySuggestions, type Suggestion, valueSuggestion, wrapped } from '../help';
import { runAround, type Subject } from '../subject';
import { isPlain, memberInsertion, valuesFor } from './insertions';
import { meaningOf } from './meaning';
import { MARKER, probeAt } from './probe';
import type { Readable } from './reads';
import type { Slot } from './roles';
import { membersIn, type Site, siteAt } from './site';

const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

export function completeCode(subject: Subject, offset: number): Suggestion[] {
  const { file, root, parses } = subject;
  const word = runAround(file, offset, /[\p{ID_Continue}$]/u);
  const { files, syntax, marker } = probeAt(subject, word);
  const site = siteAt(syntax, marker);
  // Right after a closing quote the author has just finished something.
  if (!site || (!site.isString && /['"`]/.test(file.text[word.start - 1] ?? ''))) return [];
  const meaning = meaningOf(subject, files, loadPlugin(files, root, parses, 'on-demand'), syntax, site);
  if (!meaning) return [];

  const at = site.isString ? contentOf(site, marker, word) : word;
  if ('readables' in meaning) return reads(meaning.readables, site, at);
  return site.kind === 'key' ? keys(meaning.slots, site, at) : values(meaning.slots, site, at);
}

/** The text between the quotes, in the author's file. A string that is not closed yet ends with the word. */
function contentOf({ at }: Site, marker: Span, word: Span): Span {
  const { text } = at.file;
  const isClosed = at.end > marker.end && text[at.end - 1] === text[at.start];
  return word.file.span(
    word.start - (marker.start - at.start - 1),
    word.end + (isClosed ? at.end - 1 - marker.end : 0),
  );
}

function reads(readables: ReadonlyMap<string, Readable>, { siblings, isString }: Site, word: Span): Suggestion[] {
  const { file, start, end } = word;
  // The dot is replaced too, as JavaScript's own suggestions do it: an editor ranks those first that match more text.
  const dot = isString ? '' : (/\??\.$/.exec(file.text.slice(Math.max(0, start - 2), start))?.[0] ?? '');
  const at = file.span(start - dot.length, end);
  function textFor(key: string): string | undefined {
    if (isString ? isPlain(key) : IDENTIFIER.test(key)) return dot + key;
    return dot ? `${dot === '.' ? '' : dot}[${restyle(jsString(key), file)}]` : undefined;
  }
  return [...readables].flatMap(([label, { summary, doc, neverPassed }]): Suggestion | [] => {
    const before = neverPassed || siblings.includes(label) ? undefined : textFor(label);
    return before ? { at, label, kind: 'key', detail: summary, doc, insert: { before } } : [];
  });
}

function keys(slots: readonly Slot[], site: Site, at: Span): Suggestion[] {
  const [, member, container] = site.nodes as [Node, Node, Node];
  const [slot] = slots as [Slot];
  // An object that is spread into both tools and sources can only hold what both have.
  const shapes = [...new Set(slots.map(({ facts }) => facts))];
  const facts = Object.fromEntries(Object.entries(slot.facts).filter(([key]) => shapes.every((shape) => key in shape)));
  const hasValue =
    site.isString || member.type === 'MemberExpression' || /^\s*[:(=]/.test(at.file.text.slice(at.end, at.end + 40));
  if (hasValue) return keySuggestions(facts, site.siblings, { at }, (key) => ({ before: key }));

  const isClass = container.type === 'ClassBody';
  const style = { isClass, quote: restyle("''", at.file)[0]! };
  const comma = isClass || /^[ \t]*[,}]/.test(at.file.text.slice(at.end, at.end + 40)) ? '' : ',';
  const commaAt = isClass ? undefined : missingComma(membersIn(container), member, at);
  const inherited = [...slot.object.fields.keys()].filter((key) => key !== MARKER);
  return keySuggestions(facts, site.siblings, { at, commaAt }, (key, fact) =>
    wrapped('', memberInsertion(slot, key, fact, style), comma),
  ).sort((first, second) => Number(inherited.includes(first.label)) - Number(inherited.includes(second.label)));
}

/** Offsets before the cursor are the same in the probe and in the author's file. */
function missingComma(members: readonly Node[], member: Node, { file, start }: Span): Span | undefined {
  const end = members[members.indexOf(member) - 1]?.end;
  const isMissing = end !== undefined && end < start && !/[,)]/.test(withoutComments(file.text.slice(end, start)));
  return isMissing ? file.span(end, end) : undefined;
}

function withoutComments(text: string): string {
  return text.replace(/\/\/.*|\/\*[^]*?\*\//g, '');
}

function values(slots: readonly Slot[], { isString, siblings, nodes }: Site, at: Span): Suggestion[] {
  const [slot] = slots as [Slot];
  const fact = factOf(slot.facts, slot.key);
  if (!fact || (isString && fact.type === 'boolean')) return [];
  const quote = isString || fact.type === 'boolean' ? '' : restyle("''", at.file)[0]!;
  const needsBrackets = fact.type === 'strings' && !isString && nodes[1]?.type !== 'ArrayExpression';
  return valuesFor(slot, slot.key)
    .filter((value) => isPlain(value) && !siblings.includes(value))
    .map((value) => {
      const literal = quote + value + quote;
      return valueSuggestion(at, value, fact.doc, needsBrackets ? `[${literal}]` : literal);
    });
}
