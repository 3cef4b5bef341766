import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import { disk } from '../files/disk';
import { type FileSystem, MAX_FILE_BYTES } from '../files/file-system';
import { toNative } from '../files/native-path';
import { isInside, join } from '../files/paths';

const MAX_ANSWERS = 2000;
const MAX_CHARACTERS = 4 * MAX_FILE_BYTES;

type FileOperation = keyof FileSystem;
type Reply<Q extends FileOperation> = ReturnType<FileSystem[Q]>;

interface Answer {
  readonly question: FileOperation;
  readonly path: string;
  stamp: string;
  reply: Reply<FileOperation>;
}

/**
 * The disk, with the answers for the open plugins kept so that a keystroke reads nothing.
 * Background work is not kept, so memory follows what is open and not the size of the workspace.
 */
export class HeldDisk implements FileSystem {
  readonly #answers = new LRUCache<string, Answer>({
    max: MAX_ANSWERS,
    maxSize: MAX_CHARACTERS,
    sizeCalculation: ({ reply }) => 1 + (typeof reply === 'string' ? reply.length : 0),
  });
  #holding = false;

  read(path: string): Reply<'read'> {
    return this.#ask('read', path);
  }

  list(path: string): Reply<'list'> {
    return this.#ask('list', path);
  }

  realPath(path: string): string {
    return this.#ask('realPath', path);
  }

  /** Keeps the answers to all that `work` asks. */
  hold<T>(work: () => T): T {
    const before = this.#holding;
    this.#holding = true;
    try {
      return work();
    } finally {
      this.#holding = before;
    }
  }

  release(): void {
    this.#answers.clear();
  }

  /** Asks again whatever a change at `path` bears on. The answers stay held, so that `poll` goes on covering them. */
  refresh(path: string): void {
    for (const answer of this.#answers.values()) {
      const isAbove = answer.question === 'list' && isInside(answer.path, path);
      if (isInside(path, answer.path) || (isAbove && stampOf(answer.path) !== answer.stamp)) renew(answer);
    }
  }

  /**
   * Gives, for one held answer at a time, the paths that have changed. An editor's watcher misses much: files
   * outside the workspace, behind links or in excluded folders. Some editors have no watcher at all.
   */
  *poll(): Generator<string[]> {
    for (const answer of [...this.#answers.values()]) {
      const { path, reply: before, stamp } = answer;
      if (stampOf(path) === stamp) {
        yield [];
        continue;
      }
      const after = renew(answer);
      if (before instanceof Map && after instanceof Map) {
        const names = [...new Set([...before.keys(), ...after.keys()])];
        yield names
          .filter((name) => !isDeepStrictEqual(before.get(name), after.get(name)))
          .map((name) => join(path, name));
      } else yield isDeepStrictEqual(before, after) ? [] : [path];
    }
  }

  #ask<Q extends FileOperation>(question: Q, path: string): Reply<Q> {
    const key = `${question} ${path}`;
    let answer = this.#answers.get(key);
    if (!answer && !this.#holding) return disk[question](path) as Reply<Q>;
    if (!answer) {
      answer = { question, path, stamp: '', reply: undefined };
      renew(answer);
      this.#answers.set(key, answer);
    }
    return answer.reply as Reply<Q>;
  }
}

/** The stamp comes first: a write between the two is then seen by the next poll. */
function renew(answer: Answer): Reply<FileOperation> {
  answer.stamp = stampOf(answer.path);
  return (answer.reply = disk[answer.question](answer.path));
}

function stampOf(path: string): string {
  try {
    const stats = fs.statSync(toNative(path), { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : 'missing';
  } catch {
    return 'unreadable';
  }
}
