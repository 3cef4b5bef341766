import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { toNative } from './native-path';

/** Writes texts to the disk, making folders as needed. Nothing is written if a file would lose bytes or is read-only. */
export function saveTexts(texts: ReadonlyMap<string, string>): void {
  const files = Array.from(texts, ([corePath, text]) => ({ file: toNative(corePath), text }));
  for (const { file } of files.filter((each) => fs.existsSync(each.file))) {
    fs.accessSync(file, fs.constants.W_OK);
    if (!isUtf8(fs.readFileSync(file))) throw new Error(`${file} is not UTF-8, so changing it would lose text.`);
  }
  for (const { file, text } of files) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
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
