/**
 * Partly known text is a plain string in which each unknown stretch is a run of private-use characters, so that one
 * classifier serves both the checker and the run-time guard. The run spells the hole's label, unseen by word patterns.
 */
export const HOLE = '\uE000';
export const HOLES = /\uE000[\uE100-\uE17F]*/g;
const LABEL_OFFSET = 0xe100;
const MAX_NAME_LENGTH = 60;

export function hole(label = ''): string {
  const letters = /^[\w$]{1,30}$/.test(label) ? label : '';
  return HOLE + letters.replace(/./g, (letter) => String.fromCharCode(LABEL_OFFSET + letter.charCodeAt(0)));
}

export function hasHole(text: string): boolean {
  return text.includes(HOLE);
}

/** Nothing of it is known. */
export function isHole(text: string): boolean {
  return hasHole(text) && text.replace(HOLES, '').trim() === '';
}

/** A name or a path segment for a summary, with holes as `{id}`, and `{…}` for anything that could be a secret. */
export function shown(text: string): string {
  if (couldBeSecret(text.replace(HOLES, ''))) return '{…}';
  return text.replace(HOLES, (run) => {
    const label = run.slice(1).replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) - LABEL_OFFSET));
    return `{${label || '…'}}`;
  });
}

function couldBeSecret(text: string): boolean {
  if (text.length > MAX_NAME_LENGTH || /[^\w\u00C0-\uD7FF.:$@(){}~,+*/-]|@.*\./u.test(text)) return true;
  if (text.length >= 12 && text.replace(/\D/g, '').length >= 3) return true;
  return text.split(/[^A-Za-z\d]+/).some((run) => {
    if (run.length < 8) return false;
    // Names are made of a few words that can be spoken. Random text falls apart into short or unspeakable ones.
    const words = run.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
    const odd = (word: string): boolean => word.length > 17 || /^\d{5}|[^aeiouy\d]{6}/i.test(word);
    return run.length / words.length < 3.2 || words.some(odd) || /\d\D+\d/.test(run);
  });
}
