import type { Range } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { fromNative, toNative } from '../files/native-path';
import type { Span } from '../files/source-file';

/** The core's path for a URI, or nothing if it is not a file's. */
export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? fromNative(parsed.fsPath) : undefined;
}

export function uriOf(path: string): string {
  return URI.file(toNative(path)).toString();
}

export function rangeOf({ file, start, end }: Span): Range {
  return { start: file.positionAt(start), end: file.positionAt(end) };
}
