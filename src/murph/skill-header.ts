const FENCE = '\n---\n';

/** Where a skill's header ends, or nothing if Murph finds no closing fence and so refuses it. */
export function headerEnd(text: string): number | undefined {
  const afterOpening = text.startsWith('---\n') ? text.indexOf(FENCE, 4) : -1;
  const end = afterOpening >= 0 ? afterOpening : text.indexOf(FENCE);
  return end >= 0 ? end : undefined;
}

/** A header is not YAML: a value is a bracketed list, a number, or else the raw text. */
export function headerValue(raw: string): string | number | string[] {
  if (raw.startsWith('[') && raw.endsWith(']')) return listItems(raw).map(({ text }) => text);
  return raw !== '' && Number.isFinite(Number(raw)) ? Number(raw) : raw;
}

/** The items of a list field, each with its offset in `raw`. Only those in brackets lose their quotes. */
export function listItems(raw: string): { text: string; offset: number }[] {
  const bracketed = raw.startsWith('[') && raw.endsWith(']');
  if (!bracketed && Number.isFinite(Number(raw))) return [];
  return [...(bracketed ? raw.slice(1, -1) : raw).matchAll(/[^,]+/g)].flatMap(({ 0: part, index }) => {
    const text = bracketed ? part.trim().replace(/^['"]|['"]$/g, '') : part.trim();
    return text ? [{ text, offset: index + part.indexOf(text) + (bracketed ? 1 : 0) }] : [];
  });
}

const DEFAULT_PRIORITY = 10;

/** Anything but a number gives the default, except that a blank value counts as 0. */
export function priorityOf(raw: string | undefined): number {
  return Number.isFinite(Number(raw)) ? Number(raw) : DEFAULT_PRIORITY;
}
