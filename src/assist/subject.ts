import type { FileSystem } from '../files/file-system';
import { basename, dirname, isInside, join } from '../files/paths';
import type { SourceFile, Span } from '../files/source-file';
import { MANIFEST_FILE } from '../murph/layout';
import { loadPlugin } from '../plugin/load';
import { readManifest } from '../plugin/manifest';
import type { Plugin } from '../plugin/model';
import type { TolerantParses } from './code/tolerant-parses';

/** The file that the author is writing, and the plugin that it belongs to. */
export interface Subject {
  readonly files: FileSystem;
  readonly root: string;
  readonly file: SourceFile;
  readonly parses: TolerantParses;
  /** The plugin as Murph would load it now. Asking may cost a whole check. */
  checked(): Plugin;
}

export function kindOf({ files, root, file: { path } }: Subject): 'manifest' | 'skill' | 'code' | undefined {
  if (basename(path) === MANIFEST_FILE) return dirname(path) === root ? 'manifest' : undefined;
  if (/\.[cm]?js$/.test(path)) return 'code';
  const isSkill =
    (isInside(join(root, 'skills'), path) && /(?<!\/README)\.md$/i.test(path)) ||
    readManifest(files, root).paths.some((listed) => listed.capability === 'skills' && listed.path === path);
  return isSkill ? 'skill' : undefined;
}

export function syntaxErrorIn({ parses }: Plugin): Span | undefined {
  return [...parses.values()].find((parsed) => 'error' in parsed)?.at;
}

const intended = new WeakMap<Plugin, Plugin>();

/** The plugin as the author means it, even while a module is half typed. */
export function intendedPlugin({ files, root, parses, checked }: Subject): Plugin {
  const plugin = checked();
  if (!syntaxErrorIn(plugin)) return plugin;
  // The check stopped at the error, so it is not repeated when a file beyond it changes.
  const kept = intended.get(plugin);
  if (!kept || [...kept.sources.values()].some(({ path, raw }) => files.read(path) !== raw))
    intended.set(plugin, loadPlugin(files, root, parses, 'on-demand'));
  return intended.get(plugin)!;
}

/** Whether a cursor is in a span or at either end of it. */
export function touches(span: Span | undefined, { file, start }: Span): span is Span {
  return span !== undefined && span.start <= start && start <= span.end && span.file.path === file.path;
}

/** The run of characters around an offset, on its line, that each match a pattern. */
export function runAround(file: SourceFile, offset: number, character: RegExp): Span {
  const line = file.lineSpan(file.positionAt(offset).line);
  let [start, end] = [offset, offset];
  while (start > line.start && character.test(file.text[start - 1]!)) start--;
  while (end < line.end && character.test(file.text[end]!)) end++;
  return file.span(start, end);
}
