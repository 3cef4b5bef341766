import type { InputField } from '../../protocol/run';
import type { InputDraft } from '../../protocol/run-panel';

/** `field` is the one to mend. */
export type Reading = { readonly value: unknown } | { readonly fault: string; readonly field?: string };

/** A string stands in its control as it is. Everything else stands as JSON. */
function textOf({ type }: InputField, value: unknown): string {
  return value === undefined ? '' : type === 'string' ? String(value) : JSON.stringify(value);
}

export function firstDraft(fields: readonly InputField[] | undefined): InputDraft {
  if (!fields) return { json: '{}' };
  return {
    fields: Object.fromEntries(fields.map((field) => [field.name, field.required ? textOf(field, field.default) : ''])),
  };
}

/** An empty control leaves its property out. The real schema judges the rest, when it runs. */
export function readInput(draft: InputDraft, fields: readonly InputField[] = [], mustBeWhole = true): Reading {
  if ('json' in draft) return parse(draft.json);
  const entries: [string, unknown][] = [];
  for (const { name, type, required } of fields) {
    const text = textIn(draft, name);
    if (text === '' && required && mustBeWhole) return { fault: `${name} is required.`, field: name };
    if (text === '') continue;
    const read = type === 'string' ? { value: text } : parse(text);
    if ('fault' in read || (type === 'number' && typeof read.value !== 'number'))
      return { fault: `${name} must be ${type === 'number' ? 'a number' : 'valid JSON'}.`, field: name };
    entries.push([name, read.value]);
  }
  return { value: Object.fromEntries(entries) };
}

export function textIn({ fields }: Extract<InputDraft, { fields: unknown }>, name: string): string {
  return Object.hasOwn(fields, name) ? fields[name]! : '';
}

/** The same input in the other form, unless something of it would be lost. */
export function switched(
  draft: InputDraft,
  fields: readonly InputField[],
): InputDraft | { fault: string; field?: string } {
  const read = readInput(draft, fields, false);
  if ('fault' in read) return read;
  if ('fields' in draft) return { json: JSON.stringify(read.value, null, 2) };
  const given = new Map(Object.entries(Object(read.value)));
  const form = {
    fields: Object.fromEntries(fields.map((field) => [field.name, textOf(field, given.get(field.name))])),
  };
  const back = readInput(form, fields, false);
  const sorted = (value: unknown): string => JSON.stringify(Object.entries(Object(value)).sort());
  const isOffered = ({ name, type, choices = [true, false] }: InputField): boolean =>
    !/^(choice|boolean)$/.test(type) ||
    !given.has(name) ||
    choices.some((each) => JSON.stringify(each) === form.fields[name]);
  const isKept = 'value' in back && read.value?.constructor === Object && sorted(back.value) === sorted(read.value);
  return isKept && fields.every(isOffered) ? form : { fault: 'The form cannot hold this input, so it stays JSON.' };
}

function parse(text: string): Reading {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { fault: `This is not valid JSON. ${(error as Error).message}` };
  }
}
