/** Which plugin has which names, among plugins that may be installed together, and who has asked about which. */
export class NameIndex {
  readonly #holders = new Map<string, Set<string>>();
  readonly #askers = new Map<string, Set<string>>();
  readonly #entries = new Map<string, { held: ReadonlySet<string>; asked: ReadonlySet<string> }>();

  /** Sorted, so that a message does not depend on the order of checking. */
  holders(key: string): string[] {
    return [...(this.#holders.get(key) ?? [])].sort();
  }

  has(root: string): boolean {
    return this.#entries.has(root);
  }

  /** Replaces a plugin's entry, or removes it. Gives the other plugins for which an answer has changed. */
  update(root: string, entry?: { held: ReadonlySet<string>; asked: ReadonlySet<string> }): string[] {
    const old = this.#entries.get(root);
    if (entry) this.#entries.set(root, entry);
    else this.#entries.delete(root);
    move(this.#askers, root, old?.asked, entry?.asked);
    const changed = move(this.#holders, root, old?.held, entry?.held);
    return changed.flatMap((key) => [...(this.#askers.get(key) ?? [])]).filter((other) => other !== root);
  }
}

function move(
  index: Map<string, Set<string>>,
  root: string,
  before: ReadonlySet<string> = new Set(),
  after: ReadonlySet<string> = new Set(),
): string[] {
  const removed = [...before].filter((key) => !after.has(key));
  const added = [...after].filter((key) => !before.has(key));
  for (const key of removed) if (index.get(key)!.delete(root) && index.get(key)!.size === 0) index.delete(key);
  for (const key of added) index.set(key, (index.get(key) ?? new Set<string>()).add(root));
  return [...removed, ...added];
}
