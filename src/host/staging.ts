import fs from 'node:fs';
import path from 'node:path';
import { toNative } from '../files/native-path';

/** In the home, so that a rename reaches `plugins`, but outside it, where every folder counts as a plugin. */
export const KIT_FOLDER = '.murph-kit';
const STAGE_NAME = /^stage-(\d+)-/;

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

  async fill(files: ReadonlyMap<string, string>, signal?: AbortSignal): Promise<void> {
    for (const [name, source] of files) {
      signal?.throwIfAborted();
      // A pipe or a socket is nothing to copy, and opening it could block for ever.
      if (!fs.statSync(toNative(source)).isFile()) continue;
      const target = path.join(this.copy, name);
      await fs.promises.mkdir(path.dirname(target), { recursive: true });
      await fs.promises.copyFile(toNative(source), target);
    }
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
