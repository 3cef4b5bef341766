/**
 * Partly known text is a plain string in which each unknown stretch, a hole, is one unlikely word. Being only letters
 * and digits, it passes unchanged through Node's URL, path and string functions. Its digits say which hole it is.
 */
export const HOLE = 'zqjjqz';
/** The group holds the digits. Case is ignored, as the text may have been through `toUpperCase`. */
export const HOLES = /zqj(\d*)jqz/gi;

export function numberedHole(digits: number | string): string {
  return `zqj${digits}jqz`;
}

/** A hole whose digits spell a short name, for `withLabels` to show. */
export function labelledHole(label = ''): string {
  const letters = /^[\w$]{1,60}$/.test(label) ? label : '';
  return numberedHole(letters.replace(/./g, (letter) => String(letter.charCodeAt(0)).padStart(3, '0')));
}

/** For people to read: `/tickets/{id}`, or `{…}` for a hole with no label. */
export function withLabels(text: string): string {
  const spell = (digits: string): string => digits.replace(/\d{3}/g, (code) => String.fromCharCode(Number(code)));
  return text.replace(HOLES, (_, digits: string) => `{${spell(digits) || '…'}}`);
}

export function hasHole(text: string): boolean {
  return text.search(HOLES) >= 0;
}

export function startsWithHole(text: string): boolean {
  return text.search(HOLES) === 0;
}

/** Nothing of it is known. */
export function isHole(text: string): boolean {
  return hasHole(text) && text.replace(HOLES, '').trim() === '';
}
