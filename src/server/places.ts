import type { Range } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { SHARE_PREFIX } from '../files/native-path';
import { resolve } from '../files/paths';
import type { Span } from '../files/source-file';

/** The core's path for a URI, or nothing if it is not a file's. */
export function pathOf(uri: string): string | undefined {
  const { scheme, authority, path } = URI.parse(uri);
  if (scheme !== 'file') return undefined;
  // Clients differ in the letter case of a drive.
  return resolve(
    authority ? SHARE_PREFIX + authority + path : path.replace(/^\/[A-Z]:/, (drive) => drive.toLowerCase()),
  );
}

export function uriOf(path: string): string {
  const [, authority = '', rest = path] = path.startsWith(SHARE_PREFIX)
    ? /^([^/]*)(.*)/s.exec(path.slice(SHARE_PREFIX.length))!
    : [];
  return URI.from({ scheme: 'file', authority, path: rest }).toString();
}

export function rangeOf({ file, start, end }: Span): Range {
  return { start: file.positionAt(start), end: file.positionAt(end) };
}
