/** Remembers what `load` gave for `ttl` milliseconds. A failure is not remembered. */
export function cached(ttl, load) {
  const entries = new Map();
  return async (key) => {
    const hit = entries.get(key);
    if (hit && Date.now() - hit.at < ttl) return hit.value;
    const value = await load(key);
    entries.set(key, { at: Date.now(), value });
    return value;
  };
}
