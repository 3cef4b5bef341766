import type { ValidateFunction } from 'ajv';
import { describe, type Field, type Fields, knownString, type Snapshot } from '../../../evaluate';
import { type Span, textOf } from '../../../files/source-file';
import { addProperty, renameKey, replaceString, replaceValue } from '../../../fixes/code';
import { type Fix, replace, suggestion } from '../../../fixes/fix';
import type { FieldFact, FieldFacts } from '../../../murph/fields';
import { headOf } from '../../../plugin/members';
import type { Plugin } from '../../../plugin/model';
import { jsString } from '../../../templates';
import { capitalised, closest, didYouMean, listOf, quote } from '../../../text/words';
import type { Problem } from '../../rule';
import { validate, type Violation } from './validate';

export interface Shape {
  readonly validator: ValidateFunction;
  readonly facts: FieldFacts;
  /** What authors call a field when they guess, or know it from another framework. */
  readonly synonyms?: Readonly<Record<string, string>>;
  /** Keys that other rules answer for. */
  readonly skipped?: readonly string[];
}

export interface Subject {
  readonly object: Fields;
  /** `the tool "acme.search"` */
  readonly label: string;
  /** Where to report what it lacks. */
  readonly at: Span;
  /** Says what is wrong with a key that is neither Murph's nor misspelt, if anything. */
  strayKey?(key: string, field: Field): Problem | undefined;
  /** Code for a missing field, where there is an obvious start. */
  proposal?(key: string): string | undefined;
  /** The value that a field was most likely meant to have, where its spelling does not tell. */
  likelyValue?(key: string, written: string): string | undefined;
}

const TYPE_NAMES: Record<FieldFact['type'], string> = {
  string: 'a string',
  boolean: 'true or false',
  number: 'a number',
  strings: 'an array of strings',
  function: 'a function',
  object: 'an object',
  objects: 'an array',
};

/** The field that a key which Murph does not know was meant to be. */
function meantBy(
  key: string,
  object: Fields,
  { facts, synonyms = {} }: Pick<Shape, 'facts' | 'synonyms'>,
): string | undefined {
  if (Object.hasOwn(facts, key)) return undefined;
  const meant = (Object.hasOwn(synonyms, key) ? synonyms[key] : undefined) ?? closest(key, Object.keys(facts));
  return meant !== undefined && !object.fields.has(meant) ? meant : undefined;
}

export function isMisspelt(wanted: string, object: Fields, shape: Pick<Shape, 'facts' | 'synonyms'>): boolean {
  return [...object.fields.keys()].some((key) => meantBy(key, object, shape) === wanted);
}

export function checkShape(plugin: Plugin, shape: Shape, subject: Subject): Problem[] {
  return validate(shape.validator, subject.object, 3).flatMap((violation) => {
    const { error, path } = violation;
    const key: string =
      error.params.missingProperty ?? error.params.additionalProperty ?? path.findLast((each) => !/^\d+$/.test(each));
    if (shape.skipped?.includes(path[0] ?? key)) return [];
    const isAboutKeys = error.keyword === 'required' || error.keyword === 'additionalProperties';
    const isNested = path.length > (isAboutKeys ? 0 : 1) && shape.facts[path[0]!]?.fields;
    const own: Shape = isNested ? { ...shape, facts: shape.facts[path[0]!]!.fields!, synonyms: {} } : shape;
    if (!isAboutKeys) return wrongValue(plugin, key, own.facts[key]!, violation, subject);
    const object = violation.value as Fields;
    return (error.keyword === 'required' ? missingKey : unknownKey)(plugin, own, { ...subject, object }, key) ?? [];
  });
}

function missingKey(
  plugin: Plugin,
  shape: Shape,
  { object, label, at, proposal }: Subject,
  key: string,
): Problem | undefined {
  if (isMisspelt(key, object, shape)) return undefined;
  return {
    severity: 'warning',
    at,
    message: `${capitalised(label)} has no "${key}", so ${shape.facts[key]!.whenMissing}.`,
    fixes() {
      const code = proposal?.(key);
      const before = Object.keys(shape.facts).slice(0, Object.keys(shape.facts).indexOf(key));
      return code === undefined || object.fields.has(key)
        ? []
        : [suggestion(`Add "${key}"`, addProperty(plugin, object, key, code, before))];
    },
  };
}

function unknownKey(plugin: Plugin, shape: Shape, subject: Subject, key: string): Problem | undefined {
  const field = subject.object.fields.get(key)!;
  const meant = meantBy(key, subject.object, shape);
  if (meant !== undefined && shape.skipped?.includes(meant)) return undefined;
  const whenMissing = meant && shape.facts[meant]!.whenMissing;
  // A helper that the author's own code uses may be called anything.
  if (meant === undefined || (!whenMissing && isUsedByAuthor(plugin, key))) return subject.strayKey?.(key, field);
  return {
    severity: 'warning',
    at: field.keyAt ?? subject.at,
    message: `Murph does not read ${quote(key)}${whenMissing ? `, so ${whenMissing}` : ''}.${didYouMean(meant)}`,
    fixes: () => [suggestion(`Change to "${meant}"`, renameKey(plugin, field, meant))],
  };
}

const usedKeys = new WeakMap<Plugin, Set<string>>();

/** Whether the code reads a property of this name anywhere, by a dot or by destructuring. */
export function isUsedByAuthor(plugin: Plugin, key: string): boolean {
  let keys = usedKeys.get(plugin);
  if (!keys) {
    const reads = [...plugin.parses.values()].flatMap(
      ({ file }) => file.text.match(/(?<=\.)[\w$]+(?![\w$]|\s*=[^=])|(?<=[{,]\s{0,40})[\w$]+(?=\s*[,}=])/g) ?? [],
    );
    usedKeys.set(plugin, (keys = new Set(reads)));
  }
  return keys.has(key);
}

function wrongValue(
  plugin: Plugin,
  key: string,
  fact: FieldFact,
  { value, field, path }: Violation,
  subject: Subject,
): Problem {
  const at = headOf((value.kind === 'known' ? value.at : undefined) ?? field?.at ?? subject.at);
  const isItem = /^\d+$/.test(path.at(-1)!);
  const text = knownString(value);
  if (fact.values && text !== undefined && (fact.type === 'string' || isItem)) {
    const meant = closestValue(text, fact.values) ?? subject.likelyValue?.(key, text);
    return {
      severity: 'warning',
      at,
      message: `${quote(text)} is not a value of "${key}" that Murph knows.${didYouMean(meant) || ` Use ${listOf(fact.values.map(quote), 'or')}.`}`,
      fixes: () =>
        (meant ? [meant] : fact.values!).map((each) => suggestion(`Change to "${each}"`, replaceString(value, each))),
    };
  }
  return {
    severity: 'warning',
    at,
    message: `"${key}" must be ${TYPE_NAMES[fact.type]}, but ${isItem ? 'holds' : 'is'} ${describe(value)}. Murph does not check this, and will not do what is meant.`,
    fixes: () => (isItem || !field ? [] : [convert(plugin, fact, field, value)]),
  };
}

/** Also finds `auto_send_low_risk` for `auto`. */
export function closestValue(text: string, values: readonly string[]): string | undefined {
  const lower = text.toLowerCase();
  const extended = values.filter(
    (each) => lower.length > 2 && (each.startsWith(lower) || each.endsWith(`_${lower}`) || lower.startsWith(each)),
  );
  return closest(text, values) ?? (extended.length === 1 ? extended[0] : undefined);
}

function convert(plugin: Plugin, { type, fields }: FieldFact, field: Field, value: Snapshot): Fix | undefined {
  const text = knownString(value);
  if (type === 'boolean' && (text === 'true' || text === 'false'))
    return suggestion(`Change to ${text}`, replaceValue(plugin, field, text));
  if (text === undefined || !value.at) return undefined;
  if (type === 'strings') return suggestion('Put it in an array', replace(value.at, `[${textOf(value.at)}]`));
  return fields?.profile
    ? suggestion('Make it the profile', replaceValue(plugin, field, `{ profile: ${jsString(text)} }`))
    : undefined;
}
