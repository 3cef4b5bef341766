import fc from 'fast-check';
import type { Files } from './plugin';

const TYPED = [
  '',
  'x',
  ' ',
  '\n',
  '.',
  ',',
  ';',
  "'",
  '`',
  '(',
  ')',
  '{',
  '}',
  '[',
  ']',
  '...',
  '?.',
  '!',
  'await ',
  'null',
  'this',
  '=> ',
  '// ',
  '🎉',
];
const TOKEN = /[\w$]+|'[^'\n]*'/g;

/** An edit of any file. Swapping two words or lines mostly keeps the syntax, so the evaluator sees odd programs. */
export const anyEdit = fc
  .record({
    kind: fc.constantFrom('type', 'word', 'word', 'drop line', 'copy line'),
    file: fc.nat(),
    at: fc.nat(),
    other: fc.nat(),
  })
  .map(({ kind, file, at, other }) => (files: Files): Files => {
    const paths = Object.keys(files).flatMap((path) => (/js$/.test(path) ? [path, path, path] : path));
    const path = paths[file % paths.length];
    const text = files[path];
    const [lines, words] = [text.split('\n'), [...text.matchAll(TOKEN)]];
    const splice = (start, length, typed) => text.slice(0, start) + typed + text.slice(start + length);
    const word = words[at % words.length];
    const edited =
      kind === 'drop line'
        ? lines.toSpliced(at % lines.length, 1).join('\n')
        : kind === 'copy line'
          ? lines.toSpliced(at % lines.length, 0, lines[other % lines.length]).join('\n')
          : kind === 'word' && word
            ? splice(word.index, word[0].length, words[other % words.length][0])
            : splice(at % (text.length + 1), other % 5 ? 0 : other % 7, TYPED[other % TYPED.length]);
    return { ...files, [path]: edited };
  });
