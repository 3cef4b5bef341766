import fs from 'node:fs';
import path from 'node:path';
import { toNative } from '../files/native-path';
import { relative } from '../files/paths';
import { giveOwner } from '../files/save';
import type { Contents } from './contents';
import { type Fingerprint, hashOf, isCounted } from './receipt';
import { inTurns } from './turns';

/** In the home, so that a rename reaches `plugins`, but outside it, where every folder counts as a plugin. */
export const KIT_FOLDER = '.murph-kit';
const STAGE_NAME = /^stage-(\d+)-/;

/** The native path of a note on the plugin in that folder, which has to outlast its copies. */
export function noteFile(home: string, folder: string, topic: 'reloaded' | 'stale'): string {
  return path.join(toNative(home), KIT_FOLDER, topic, `${encodeURIComponent(relative(home, folder))}.json`);
}

/** The folder that a new copy will replace. */
interface Earlier {
  readonly folder: string;
  /** Given only for the kit's own, unedited copy, with which the new one may share files. */
  readonly files?: Fingerprint;
}

/** A new copy on its way into a home. All paths are native. */
export class Stage {
  readonly copy: string;
  readonly #folder: string;
  readonly #kit: string;

  constructor(home: string) {
    this.#kit = path.join(home, KIT_FOLDER);
    fs.mkdirSync(this.#kit, { recursive: true });
    this.#folder = fs.mkdtempSync(path.join(this.#kit, `stage-${process.pid}-`));
    this.copy = path.join(this.#folder, 'new');
  }

  /** Gives the copy's fingerprint. Nothing in it is open to more users than in the checkout, or in the earlier copy. */
  async fill({ files, folders }: Contents, earlier?: Earlier, signal?: AbortSignal): Promise<Fingerprint> {
    const [hashes, made] = [new Map<string, string>(), new Set<string>()];
    const earlierMode = (name: string): number | undefined => earlier && modeOf(path.join(earlier.folder, name));
    const add = ([name, source]: readonly [string, string]): void => {
      const stats = fs.statSync(toNative(source));
      // A pipe or a socket is nothing to copy, and opening it could block for ever.
      if (!stats.isFile() || !isCounted(path.basename(name))) return;
      const [target, bytes] = [path.join(this.copy, name), fs.readFileSync(toNative(source))];
      const folder = path.dirname(target);
      if (!made.has(folder)) fs.mkdirSync(folder, { recursive: true });
      made.add(folder);
      hashes.set(name, hashOf(bytes));
      const before = earlierMode(name);
      const mode = narrowed(stats.mode, before);
      // Packages are most of a copy and seldom change, and a link is far cheaper to make and to remove than a file.
      const isSame =
        name.startsWith('node_modules/') && earlier?.files?.get(name) === hashes.get(name) && mode === before;
      if (isSame && link(path.join(earlier!.folder, name), target)) return;
      fs.writeFileSync(target, bytes, { mode });
    };
    await inTurns(files, add, signal);
    for (const [name, source] of folders) {
      const target = path.join(this.copy, name);
      const mode = modeOf(target);
      if (mode) fs.chmodSync(target, narrowed(narrowed(mode, modeOf(toNative(source))), earlierMode(name)));
    }
    if (earlier) this.#keepOwner(fs.statSync(earlier.folder));
    return hashes;
  }

  /** After an install by root, Murph's user could otherwise no longer read the private files. */
  #keepOwner(owner: fs.Stats): void {
    const { uid, gid } = fs.statSync(this.copy);
    if ((uid === owner.uid && gid === owner.gid) || !giveOwner(this.copy, owner)) return;
    for (const name of fs.readdirSync(this.copy, { recursive: true, encoding: 'utf8' }))
      giveOwner(path.join(this.copy, name), owner);
  }

  /** Synchronous, so that nothing of ours comes between the two renames. The old copy goes to `keepAt`, if that is given. */
  swapInto(target: string, keepAt: string | undefined): void {
    if (!exists(target)) return move(this.copy, target);
    fs.writeFileSync(path.join(this.#folder, 'target'), target);
    if (keepAt) fs.writeFileSync(path.join(this.#folder, 'keep'), keepAt);
    fs.renameSync(target, path.join(this.#folder, 'old'));
    fs.renameSync(this.copy, target);
    settle(this.#kit, this.#folder);
  }

  /** Puts the old copy back if the swap did not finish. */
  discard(): void {
    settle(this.#kit, this.#folder);
  }
}

/** Finishes what a killed install left behind. */
export function recover(home: string): void {
  const kit = path.join(home, KIT_FOLDER);
  for (const name of exists(kit) ? fs.readdirSync(kit) : []) {
    const pid = Number(STAGE_NAME.exec(name)?.[1]);
    if (pid && !isRunning(pid)) settle(kit, path.join(kit, name));
  }
}

/** Some file systems have no hard links. */
function link(existing: string, target: string): boolean {
  try {
    fs.linkSync(existing, target);
    return true;
  } catch {
    return false;
  }
}

function modeOf(file: string): number | undefined {
  try {
    return fs.statSync(file).mode;
  } catch {
    // Also when a folder on the way has become a file.
    return undefined;
  }
}

/** Takes from a mode whatever rights `limit` withholds from the group and from others. */
function narrowed(mode: number, limit = mode): number {
  return mode & (limit | ~0o077);
}

export function move(from: string, to: string): void {
  fs.mkdirSync(path.dirname(to), { recursive: true });
  fs.renameSync(from, to);
}

function settle(kit: string, stage: string): void {
  const [old, keep] = [path.join(stage, 'old'), path.join(stage, 'keep')];
  if (exists(old)) {
    const target = fs.readFileSync(path.join(stage, 'target'), 'utf8');
    if (!exists(target)) fs.renameSync(old, target);
    // A stage that 0.1.0 left names no place.
    else if (exists(keep)) move(old, fs.readFileSync(keep, 'utf8') || path.join(kit, 'replaced', path.basename(stage)));
    // It goes before `target` does, which says what it is.
    else fs.rmSync(old, { recursive: true, force: true, maxRetries: 5 });
  }
  fs.rmSync(stage, { recursive: true, force: true, maxRetries: 5 });
  if (exists(kit) && fs.readdirSync(kit).length === 0) fs.rmdirSync(kit);
}

/** A link counts, even one that leads nowhere. */
export function exists(file: string): boolean {
  return fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
