import { LRUCache } from 'lru-cache';

const MAX_CHARACTERS = 20_000;

/** For work on short texts that every keystroke would repeat. The results are shared, so nobody may change them. */
export function memoized<Result>(work: (text: string) => Result): (text: string) => Result {
  const recent = new LRUCache<string, [Result]>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 1,
  });
  return (text) => {
    let found = recent.get(text);
    if (!found) recent.set(text, (found = [work(text)]));
    return found[0];
  };
}
