import { type SourceFile, type Span, textOf } from '../files/source-file';
import { SKILL_FIELDS } from '../murph/fields';
import { BUILT_IN_NAMES } from '../murph/names';
import { listItems } from '../murph/skill-header';
import { readHeader } from '../plugin/skill';
import { descriptionOf } from './code/reads';
import {
  blank,
  factOf,
  fieldHover,
  heading,
  type Hover,
  keySuggestions,
  type Suggestion,
  valuesOf,
  valueSuggestion,
} from './help';
import { intendedPlugin, runAround, type Subject } from './subject';

const SOURCES_KEY = 'contextSourceNames';
const BUILT_IN = "Murph's own context source. The skill is selected only while it is enabled.";

interface HeaderSite {
  readonly header: string;
  /** The key of the line, and the text after its colon if the cursor is there. */
  readonly key: string;
  readonly value?: string;
  readonly hasColon: boolean;
  readonly word: Span;
}

/** Without a closing fence yet, the header is taken to end at the first blank line that is not the cursor's. */
function headerEndFor(file: SourceFile, offset: number): number {
  const fenced = readHeader(file).header?.end;
  if (fenced !== undefined || !file.text.startsWith('---')) return fenced ?? -1;
  const blanks = [...file.text.matchAll(/\n[ \t\r]*(?=\n)/g)];
  return (
    blanks.find(({ index, 0: line }) => offset <= index || offset > index + line.length)?.index ?? file.text.length
  );
}

function headerSiteAt(file: SourceFile, offset: number): HeaderSite | undefined {
  const end = headerEndFor(file, offset);
  const line = file.lineSpan(file.positionAt(offset).line);
  const text = textOf(line);
  if (offset > end || /^\s*[-#]/.test(text)) return undefined;
  const colon = text.indexOf(':');
  const isInValue = colon >= 0 && offset > line.start + colon;
  return {
    header: file.text.slice(0, line.start) + file.text.slice(line.end, end),
    key: text.slice(0, Math.max(colon, 0)).trim(),
    value: isInValue ? text.slice(colon + 1).trim() : undefined,
    hasColon: colon >= 0,
    word: runAround(file, offset, /[^\s,:[\]'"]/),
  };
}

export function completeSkill(subject: Subject, offset: number): Suggestion[] {
  const site = headerSiteAt(subject.file, offset);
  if (!site) return [];
  const { header, key, value, hasColon, word: at } = site;
  const before = subject.file.text.slice(subject.file.lineSpan(subject.file.positionAt(offset).line).start, at.start);
  if (value === undefined) {
    if (before.trim()) return [];
    const written = Array.from(header.matchAll(/^([^:\n]*):/gm), ([, name]) => name!.trim());
    return keySuggestions(SKILL_FIELDS, written, { at }, (name, fact) => {
      if (hasColon) return { before: name };
      const choices = name === SOURCES_KEY ? [...ownSources(subject).keys()] : valuesOf(fact);
      return fact.type === 'strings' ? blank(`${name}: [`, choices, ']') : blank(`${name}: `, choices, '');
    });
  }

  const fact = factOf(SKILL_FIELDS, key);
  // A list takes another item after a comma, and anything else only one value.
  if (!fact || !(fact.type === 'strings' ? /[:[,]\s*['"]?$/ : /:\s*$/).test(before)) return [];
  const docs =
    key === SOURCES_KEY
      ? [...ownSources(subject), ...Array.from(BUILT_IN_NAMES.source, (name) => [name, BUILT_IN] as const)]
      : valuesOf(fact).map((each) => [each, fact.doc] as const);
  const listed = listItems(value.replace(/^\[|\]$/g, '').replace(/['"]/g, '')).map(({ text }) => text);
  const space = before.endsWith(':') ? ' ' : '';
  return docs
    .filter(([name]) => name === textOf(at) || !listed.includes(name))
    .map(([name, doc]) => valueSuggestion(at, name, doc, space + name));
}

/** The plugin's context sources that a header can name, with their descriptions. */
function ownSources(subject: Subject): Map<string, string | undefined> {
  const plugin = intendedPlugin(subject);
  const sources = plugin.connectors.flatMap((connector) => connector.sources);
  return new Map(
    sources.flatMap(({ name, object }) =>
      name && !/[,\r\n]/.test(name) ? [[name, descriptionOf(plugin, object)]] : [],
    ),
  );
}

export function hoverSkill({ file }: Subject, offset: number): Hover | undefined {
  const site = headerSiteAt(file, offset);
  const fact = site && factOf(SKILL_FIELDS, site.key);
  if (!fact) return undefined;
  const { key, value, word: at } = site;
  if (key === SOURCES_KEY && BUILT_IN_NAMES.source.has(textOf(at)))
    return { at, markdown: `${heading(textOf(at), 'context source')}\n\n${BUILT_IN}` };
  const isExplained = value === undefined || valuesOf(fact).length > 0;
  return isExplained && at.start < at.end ? fieldHover(at, key, fact) : undefined;
}
