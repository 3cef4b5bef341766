import type { Span } from '../files/source-file';
import type { FieldFact, FieldFacts } from '../murph/fields';
import { capitalised, listOf } from '../text/words';

export interface Suggestion {
  readonly label: string;
  readonly kind: 'key' | 'function' | 'value' | 'file';
  /** A few words to show beside the label. */
  readonly detail?: string;
  /** Markdown. */
  readonly doc?: string;
  /** The text that it replaces. */
  readonly at: Span;
  readonly insert: Insertion;
  /** Where a comma is missing before it. */
  readonly commaAt?: Span;
}

/** Text with at most one blank in it, where the cursor goes. A line break is followed by a tab for each level. */
export interface Insertion {
  readonly before: string;
  /** What the blank may hold, the likeliest first. */
  readonly choices?: readonly string[];
  /** Missing when there is no blank. */
  readonly after?: string;
}

export interface Hover {
  readonly at: Span;
  readonly markdown: string;
}

const TYPE_NAMES: Record<FieldFact['type'], string> = {
  string: 'string',
  boolean: 'boolean',
  number: 'number',
  strings: 'list of strings',
  function: 'function',
  object: 'object',
  objects: 'list of objects',
};

export function factOf<Fact>(facts: Readonly<Record<string, Fact>> | undefined, key: string): Fact | undefined {
  return facts && Object.hasOwn(facts, key) ? facts[key] : undefined;
}

export function valuesOf(fact: FieldFact | undefined): readonly string[] {
  return fact?.type === 'boolean' ? ['true', 'false'] : (fact?.values ?? fact?.suggestions ?? []);
}

function summaryOf({ type, whenMissing }: FieldFact): string {
  return `${TYPE_NAMES[type]}, ${whenMissing ? 'required' : 'optional'}`;
}

function docOf({ doc, whenMissing, values, suggestions }: FieldFact): string {
  const listed = listOf((values ?? suggestions ?? []).map(code), 'or');
  return paragraphs(
    doc,
    values && values.length > 1 && `Values: ${listed}.`,
    suggestions && `Common values: ${listed}.`,
    whenMissing && !doc.includes(whenMissing) && capitalised(`without it, ${whenMissing}.`),
  );
}

export function fieldHover(at: Span, key: string, fact: FieldFact): Hover {
  return { at, markdown: paragraphs(heading(key, summaryOf(fact)), docOf(fact)) };
}

/** The keys that are not yet written, the required ones first. */
export function keySuggestions(
  facts: FieldFacts,
  written: readonly string[],
  place: Pick<Suggestion, 'at' | 'commaAt'>,
  insertionFor: (key: string, fact: FieldFact) => Insertion,
): Suggestion[] {
  return Object.entries(facts)
    .filter(([key]) => !written.includes(key))
    .sort(([, first], [, second]) => Number(!first.whenMissing) - Number(!second.whenMissing))
    .map(([key, fact]) => ({
      ...place,
      label: key,
      kind: fact.type === 'function' ? 'function' : 'key',
      detail: summaryOf(fact),
      doc: docOf(fact),
      insert: insertionFor(key, fact),
    }));
}

export function valueSuggestion(at: Span, value: string, doc?: string, text = value): Suggestion {
  return { at, label: value, kind: 'value', doc, insert: { before: text } };
}

/** A blank between two texts. With a single choice there is nothing to ask. */
export function blank(before: string, choices: readonly string[], after: string): Insertion {
  return choices.length === 1 ? { before: before + choices[0] + after } : { before, choices, after };
}

export function wrapped(start: string, { before, choices, after }: Insertion, end: string): Insertion {
  return after === undefined
    ? { before: start + before + end }
    : { before: start + before, choices, after: after + end };
}

export function heading(name: string, summary: string): string {
  return `${code(name)} · ${summary}`;
}

export function paragraphs(...texts: readonly (string | false | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

function code(text: string): string {
  return `\`${text.replace(/[`\s]+/g, ' ')}\``;
}

/** The author's text, kept from becoming links, images or other Markdown. */
export function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#|~&!:@]/g, '\\$&');
}
