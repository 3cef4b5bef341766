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

/** Does the work once for each object, and keeps the result for as long as that object lives. */
export function oncePer<Key extends object, Result extends object>(work: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (!result) results.set(key, (result = work(key)));
    return result;
  };
}
