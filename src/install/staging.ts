import fs from 'node:fs';
import path from 'node:path';
import { toNative } from '../files/native-path';
import { relative } from '../files/paths';
import { type Fingerprint, hashOf, isCounted } from './receipt';
import { inTurns } from './turns';

/** In the home, so that a rename reaches `plugins`, but outside it, where every folder counts as a plugin. */
const KIT_FOLDER = '.murph-kit';
const STAGE_NAME = /^stage-(\d+)-/;

/** The native path of a note on the plugin in that folder, which has to outlast its copies. */
export function noteFile(home: string, folder: string, topic: 'reloaded' | 'stale'): string {
  return path.join(toNative(home), KIT_FOLDER, topic, `${encodeURIComponent(relative(home, folder))}.json`);
}

interface Copy {
  readonly folder: string;
  readonly files: Fingerprint;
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

  /** Gives the copy's fingerprint. `earlier` is a copy that this one will replace for good. */
  async fill(files: ReadonlyMap<string, string>, earlier?: Copy, signal?: AbortSignal): Promise<Fingerprint> {
    const [hashes, made] = [new Map<string, string>(), new Set<string>()];
    const add = ([name, source]: readonly [string, string]): void => {
      const stats = fs.statSync(toNative(source));
      // A pipe or a socket is nothing to copy, and opening it could block for ever.
      if (!stats.isFile() || !isCounted(path.basename(name))) return;
      const [target, bytes] = [path.join(this.copy, name), fs.readFileSync(toNative(source))];
      const folder = path.dirname(target);
      if (!made.has(folder)) fs.mkdirSync(folder, { recursive: true });
      made.add(folder);
      hashes.set(name, hashOf(bytes));
      // Packages are most of a copy and seldom change, and a link is far cheaper to make and to remove than a file.
      const isSame = name.startsWith('node_modules/') && earlier?.files.get(name) === hashes.get(name);
      if (isSame && link(path.join(earlier!.folder, name), target)) return;
      fs.writeFileSync(target, bytes, { mode: stats.mode });
    };
    await inTurns(files, add, signal);
    return hashes;
  }

  /** Synchronous, so that nothing of ours comes between the two renames. Gives where the old copy was kept, if it was. */
  swapInto(target: string, keepsOld: boolean): string | undefined {
    fs.mkdirSync(path.dirname(target), { recursive: true });
    if (!exists(target)) return void fs.renameSync(this.copy, target);
    const old = path.join(this.#folder, 'old');
    fs.writeFileSync(path.join(this.#folder, 'target'), target);
    if (keepsOld) fs.writeFileSync(path.join(this.#folder, 'keep'), '');
    fs.renameSync(target, old);
    fs.renameSync(this.copy, target);
    return settle(this.#kit, this.#folder);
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

function settle(kit: string, stage: string): string | undefined {
  const old = path.join(stage, 'old');
  let keptAt: string | undefined;
  if (exists(old)) {
    const target = fs.readFileSync(path.join(stage, 'target'), 'utf8');
    if (!exists(target)) fs.renameSync(old, target);
    else if (exists(path.join(stage, 'keep'))) {
      keptAt = path.join(kit, 'replaced', `${path.basename(target)}-${new Date().toISOString().replace(/[:.]/g, '-')}`);
      fs.mkdirSync(path.dirname(keptAt), { recursive: true });
      fs.renameSync(old, keptAt);
    }
    // It goes before `target` does, which says what it is.
    else fs.rmSync(old, { recursive: true, force: true, maxRetries: 5 });
  }
  fs.rmSync(stage, { recursive: true, force: true, maxRetries: 5 });
  if (exists(kit) && fs.readdirSync(kit).length === 0) fs.rmdirSync(kit);
  return keptAt;
}

/** A link counts, even one that leads nowhere. */
export function exists(file: string): boolean {
  return fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
