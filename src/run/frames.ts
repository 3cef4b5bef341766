import path from 'node:path';
import { fileURLToPath } from 'node:url';

export interface NativeFrame {
  readonly name?: string;
  readonly path: string;
  readonly line: number;
  readonly column: number;
}

const NAMED = /^\s+at (?:async )?(.*?) \((.+):(\d+):(\d+)\)$/;
const NAMELESS = /^\s+at (?:async )?()((?:file:|\/|[a-z]:\\).*):(\d+):(\d+)$/i;
const MAX_LINE_LENGTH = 2000;

/** The frames of a V8 stack that lie in files. */
export function framesIn(stack: string): NativeFrame[] {
  return stack.split('\n').flatMap((text) => {
    const found = text.length > MAX_LINE_LENGTH ? null : (NAMELESS.exec(text) ?? NAMED.exec(text));
    const [, name, place = '', line, column] = found ?? [];
    const file = place.startsWith('file:///') && URL.canParse(place) ? fileURLToPath(place) : place;
    return path.isAbsolute(file)
      ? { name: name || undefined, path: file, line: Number(line), column: Number(column) }
      : [];
  });
}
