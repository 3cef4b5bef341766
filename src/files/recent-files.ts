import { LRUCache } from 'lru-cache';
import { SourceFile } from './source-file';

const MAX_KEPT_CHARACTERS = 200_000;
const recent = new LRUCache<string, SourceFile>({
  maxSize: MAX_KEPT_CHARACTERS,
  sizeCalculation: ({ raw }) => raw.length + 1,
});

/** The same object while the text stays the same, so that what was worked out from it can be kept by its identity. */
export function sourceFile(path: string, raw: string): SourceFile {
  let file = recent.get(path);
  if (file?.raw !== raw) recent.set(path, (file = new SourceFile(path, raw)));
  return file;
}
