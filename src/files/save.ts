import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { toNative } from './native-path';

/** Saves texts with `saveFiles`. Nothing is written if a file would lose bytes. */
export function saveTexts(texts: ReadonlyMap<string, string>): void {
  for (const file of Array.from(texts.keys(), (corePath) => toNative(corePath))) {
    if (fs.existsSync(file) && !isUtf8(fs.readFileSync(file)))
      throw new Error(`${file} is not UTF-8, so changing it would lose text.`);
  }
  saveFiles(new Map(Array.from(texts, ([corePath, text]) => [corePath, Buffer.from(text)])));
}

/**
 * Saves all of the files whole or none of them, making folders as needed. Each is first written beside its target, so
 * a full disk shows before any has changed. Modes, owners and links stay as they are.
 */
export function saveFiles(contents: ReadonlyMap<string, Buffer>): void {
  const drafts = Array.from(contents, ([corePath, bytes]) => new Draft(toNative(corePath), bytes));
  try {
    for (const draft of drafts) draft.prepare();
    for (const draft of drafts) draft.commit();
  } finally {
    for (const draft of drafts.reverse()) draft.cleanUp();
  }
}

/** A file's new content, on its way to the disk. */
class Draft {
  /** Behind any symbolic link. */
  readonly #target: string;
  readonly #file: string;
  readonly #old: fs.Stats | undefined;
  #madeFolder: string | undefined;
  /** A rename would part the target from its hard links, or from an owner that we cannot give the draft. */
  #isInPlace = false;
  #isCommitted = false;

  constructor(
    file: string,
    private readonly bytes: Buffer,
  ) {
    this.#old = fs.statSync(file, { throwIfNoEntry: false });
    this.#target = this.#old ? fs.realpathSync(file) : file;
    this.#file = path.join(path.dirname(this.#target), `.${path.basename(this.#target)}.${process.pid}.tmp`);
    if (this.#old) fs.accessSync(file, fs.constants.W_OK);
  }

  prepare(): void {
    const old = this.#old;
    this.#madeFolder = fs.mkdirSync(path.dirname(this.#target), { recursive: true });
    fs.writeFileSync(this.#file, this.bytes, { flag: 'wx', mode: old?.mode, flush: true });
    if (!old) return;
    this.#isInPlace = old.nlink > 1 || !giveOwner(this.#file, old);
    fs.chmodSync(this.#file, old.mode);
  }

  commit(): void {
    if (this.#isInPlace) {
      // The draft has shown that the content fits, and now gives up its room. The target is never cut short first.
      fs.rmSync(this.#file);
      fs.writeFileSync(this.#target, this.bytes, { flag: 'r+' });
      fs.truncateSync(this.#target, this.bytes.length);
    } else fs.renameSync(this.#file, this.#target);
    this.#isCommitted = true;
  }

  cleanUp(): void {
    if (this.#isCommitted) return;
    if (fs.existsSync(this.#file)) fs.rmSync(this.#file);
    if (this.#madeFolder) fs.rmSync(this.#madeFolder, { recursive: true });
  }
}

/** Says whether that was permitted. */
export function giveOwner(file: string, { uid, gid }: fs.Stats): boolean {
  try {
    fs.chownSync(file, uid, gid);
    return true;
  } catch {
    return false;
  }
}

/** Whether anything but an empty folder is at a path. */
export function isOccupied(corePath: string): boolean {
  const stats = fs.lstatSync(toNative(corePath), { throwIfNoEntry: false });
  return stats !== undefined && (!stats.isDirectory() || fs.readdirSync(toNative(corePath)).length > 0);
}

/** Writes texts by their paths in a folder, which must be empty or not exist. */
export function saveNewFolder(folder: string, texts: ReadonlyMap<string, string>): void {
  if (isOccupied(folder)) throw new Error(`${toNative(folder)} exists and is not an empty folder.`);
  saveTexts(new Map(Array.from(texts, ([name, text]) => [`${folder}/${name}`, text])));
}
