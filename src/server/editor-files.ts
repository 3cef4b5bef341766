import { TextDocument } from 'vscode-languageserver-textdocument';
import { type FileSystem, MAX_FILE_BYTES, type ReadFailure } from '../files/file-system';
import { basename, dirname, join } from '../files/paths';
import { HeldDisk } from './held-disk';
import { uriOf } from './places';

const BOM = '\uFEFF';
/** What Node makes of the first two bytes of a UTF-16 file. */
const UTF16_START = '\uFFFD\uFFFD';

/**
 * The files on disk, with the author's unsaved edits. A document with no file does not count: an editor reports the
 * tab of a deleted file just as it does a new one.
 */
export class EditorFiles implements FileSystem {
  readonly disk = new HeldDisk();
  readonly #open = new Map<string, TextDocument>();
  /** The path that a document was opened by, for each that differs from its real one. */
  readonly #openedAs = new Map<string, string>();

  read(path: string): string | ReadFailure {
    const document = this.documentAt(path);
    const saved = this.disk.read(this.#openedAs.get(path) ?? path);
    if (!document || (typeof saved !== 'string' && saved.problem !== 'too-large')) return saved;
    const text = document.getText();
    if (Buffer.byteLength(text) > MAX_FILE_BYTES) return { problem: 'too-large' };
    return typeof saved === 'string' ? inSavedForm(text, saved) : text;
  }

  list(path: string): ReturnType<FileSystem['list']> {
    return this.disk.list(path);
  }

  realPath(path: string): string {
    return this.disk.realPath(path);
  }

  documentAt(path: string): TextDocument | undefined {
    return this.#open.get(path) ?? this.#open.get(this.#openedAs.get(path) ?? path);
  }

  get openPaths(): Iterable<string> {
    return this.#open.keys();
  }

  /** The client's own spelling for an open document, since clients differ in what they escape. */
  uriOf(path: string): string {
    return this.documentAt(path)?.uri ?? uriOf(path);
  }

  /** A path and, if it differs, its real one: Node follows links, so an import may reach the file by either. */
  namesOf(path: string): string[] {
    const real = this.realPath(path);
    // A path that is gone has no real name of its own.
    return [...new Set([path, real === path ? join(this.realPath(dirname(path)), basename(path)) : real])];
  }

  open(path: string, document: TextDocument): void {
    this.#open.set(path, document);
    for (const name of this.namesOf(path).slice(1)) this.#openedAs.set(name, path);
    this.disk.refresh(path);
  }

  /** Takes over the saved line endings, since Neovim reports no edit when the author changes them. */
  saved(path: string): void {
    this.disk.refresh(path);
    const [document, saved] = [this.documentAt(path), this.disk.read(path)];
    if (!document || typeof saved !== 'string') return;
    const text = saved.startsWith(BOM) && !document.getText().startsWith(BOM) ? saved.slice(1) : saved;
    if (withLf(text) === withLf(document.getText())) TextDocument.update(document, [{ text }], document.version);
  }

  close(path: string): void {
    this.#open.delete(path);
    for (const [real, opened] of this.#openedAs) if (opened === path) this.#openedAs.delete(real);
  }

  /** Takes in a change on disk at or under `path`. */
  refresh(path: string): void {
    this.disk.refresh(path);
  }
}

/** An editor hides a file's encoding, byte order mark and mixed line endings, and Murph trips over all three. */
function inSavedForm(text: string, saved: string): string {
  if (saved.startsWith(UTF16_START)) return saved;
  const marked = saved.startsWith(BOM) && !text.startsWith(BOM) ? BOM + text : text;
  // Saving evens out the line endings, so the mixture counts only until there is something to save.
  const isMixed = saved.includes('\r') && /\r(?!\n)|(?<!\r)\n/.test(saved);
  return isMixed && withLf(saved) === withLf(marked) ? saved : marked;
}

function withLf(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
