import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { inTurns } from './turns';

/** Lies in an installed copy, and says what was in it then. */
export const RECEIPT_FILE = '.murph-kit-installed.json';
/** File managers leave these wherever they look. */
const LITTER = /^(\.DS_Store|Thumbs\.db)$/;

/** By relative path with forward slashes, a hash of each file. */
export type Fingerprint = ReadonlyMap<string, string>;

export function isCounted(fileName: string): boolean {
  return fileName !== RECEIPT_FILE && !LITTER.test(fileName);
}

export function hashOf(bytes: Buffer | string): string {
  return createHash('sha256').update(bytes).digest('base64url');
}

export async function fingerprintOf(folder: string, skipped?: RegExp): Promise<Fingerprint> {
  const hashes = new Map<string, string>();
  function* walk(prefix: string): Generator<[string, fs.Dirent]> {
    for (const entry of fs.readdirSync(path.join(folder, prefix), { withFileTypes: true })) {
      const name = prefix + entry.name;
      if (!isCounted(entry.name) || skipped?.test(entry.name)) continue;
      if (entry.isDirectory()) yield* walk(`${name}/`);
      else yield [name, entry];
    }
  }
  await inTurns(walk(''), ([name, entry]) => {
    const bytes = entry.isFile() ? fs.readFileSync(path.join(folder, name)) : 'not a file';
    hashes.set(name, hashOf(bytes));
  });
  return hashes;
}

export interface Receipt {
  /** The real path of the folder that it was copied from. */
  readonly source: string;
  readonly files: Fingerprint;
}

export function writeReceipt(file: string, { source, files }: Receipt): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `${JSON.stringify({ source, files: Object.fromEntries(files) }, null, 1)}\n`);
}

export function readReceipt(file: string): Receipt | undefined {
  try {
    const { source, files } = JSON.parse(fs.readFileSync(file, 'utf8')) as { source: string; files: object };
    return { source, files: new Map(Object.entries(files)) };
  } catch {
    return undefined;
  }
}

/** The files that were added, removed or changed. */
export function differences(before: Fingerprint, after: Fingerprint): string[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .sort();
}
