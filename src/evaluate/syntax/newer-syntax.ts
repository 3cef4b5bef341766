import type { LanguageFeature } from '../node/record';

const MODIFIER = /(?<!\\)\(\?(?=[ims-]{1,7}:)[ims-]+:/g;
const REPEATED_NAME = /\(\?<(\w+)>(?=.{0,400}\|.{0,400}\(\?<\1>)/g;
const USING = /\busing\s+[\w$]+\s*(?:=|of\b)/;

/** A quick test of a file's text, which spares most files a walk of their syntax. */
export function mayHaveNewerSyntax(text: string): boolean {
  return (text.includes('(?') && regExpFeature(text) !== undefined) || (text.includes('using') && USING.test(text));
}

export function regExpFeature(pattern: string): LanguageFeature | undefined {
  if (pattern.search(MODIFIER) >= 0) return 'regExpModifiers';
  return pattern.search(REPEATED_NAME) >= 0 ? 'repeatedGroupNames' : undefined;
}

/** Whether a Node with those features takes the pattern, told in a way that any Node can. */
export function isValidRegExp(pattern: string, flags: string): boolean {
  try {
    return Boolean(new RegExp(pattern.replace(MODIFIER, '(?:').replace(REPEATED_NAME, '('), flags));
  } catch {
    return false;
  }
}
