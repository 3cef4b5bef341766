import type { FileSystem, ReadFailure } from './file-system';

/** A view of files that remembers how each was when it was first read. */
export class FirstReads {
  readonly files: FileSystem;
  readonly #seen = new Map<string, string | ReadFailure>();

  constructor(private readonly base: FileSystem) {
    this.files = {
      list: (path) => base.list(path),
      realPath: (path) => base.realPath(path),
      read: (path) => this.#seen.get(path) ?? this.#seen.set(path, base.read(path)).get(path)!,
    };
  }

  hasChanged(path: string): boolean {
    return JSON.stringify(this.files.read(path)) !== JSON.stringify(this.base.read(path));
  }
}
