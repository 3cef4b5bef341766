import { HOLE } from '../../text/holes';

export interface ShellLine {
  /** Every simple command, also those in pipes, lists, groups and substitutions. */
  readonly commands: string[][];
  /** Where output is redirected to. */
  readonly outputs: string[];
}

const REDIRECTION = /(?:\d*|&)(>>|>\||>&|>|<<<|<<-?|<>|<&|<)/y;
const MAX_DEPTH = 16;

/** Splits a POSIX shell line. What the shell would expand becomes a hole. */
export function parseShell(text: string): ShellLine {
  const line: ShellLine = { commands: [], outputs: [] };
  readList(text, 0, '', line, 0);
  return line;
}

/** Reads commands up to `closer`, and returns the offset after it. */
function readList(text: string, from: number, closer: string, line: ShellLine, depth: number): number {
  if (depth > MAX_DEPTH) {
    line.commands.push([HOLE]);
    return text.length;
  }
  let words: string[] = [];
  let word: string | undefined;
  let redirection: string | undefined;
  let quoted = false;
  let index = from;
  const add = (part: string): void => void (word = (word ?? '') + part);
  const endWord = (): void => {
    if (word === undefined) return;
    if (redirection === undefined) words.push(word);
    else if (redirection.includes('>') && !(redirection === '>&' && /^(\d+|-)$/.test(word))) line.outputs.push(word);
    word = redirection = undefined;
  };
  const endCommand = (): void => {
    endWord();
    if (words.length > 0) line.commands.push(words);
    words = [];
  };
  const upTo = (mark: string): string => {
    const found = text.indexOf(mark, index);
    const skipped = text.slice(index, found < 0 ? undefined : found);
    index += skipped.length + 1;
    return skipped;
  };

  while (index < text.length) {
    REDIRECTION.lastIndex = index;
    const operator = quoted || (word !== undefined && /\d/.test(text[index]!)) ? null : REDIRECTION.exec(text);
    if (operator && text[REDIRECTION.lastIndex] !== '(') {
      endWord();
      [redirection, index] = [operator[1], REDIRECTION.lastIndex];
      continue;
    }
    const char = text[index++]!;
    if (char === closer && !quoted) break;
    if (char === '\\')
      add(quoted && !'"$`\\'.includes(text[index] ?? '') ? char : (text[index++] ?? '').replace('\n', ''));
    else if (char === '"') {
      quoted = !quoted;
      add('');
    } else if (char === '$' && text.startsWith('((', index)) {
      upTo('))');
      index++;
      add(HOLE);
    } else if (char === '`' || (text[index] === '(' && (char === '$' || (!quoted && '<>'.includes(char))))) {
      index =
        char === '`' ? readList(text, index, char, line, depth + 1) : readList(text, index + 1, ')', line, depth + 1);
      add(HOLE);
    } else if (char === '$' && /[\w{@*]/.test(text[index] ?? '')) add(HOLE);
    else if (quoted) add(char);
    else if (char === "'") add(upTo("'"));
    else if (char === '#' && word === undefined) {
      upTo('\n');
      endCommand();
    } else if (char === '(') {
      endCommand();
      index = readList(text, index, ')', line, depth + 1);
    } else if (';&|\n)'.includes(char)) endCommand();
    else if (/\s/.test(char)) endWord();
    else add(char);
  }
  endCommand();
  return index;
}
