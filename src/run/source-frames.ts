import { GeneratedFile } from '../files/generated-file';
import { fromNative, toNative } from '../files/native-path';
import type { Plugin } from '../plugin/model';
import type { NativeFrame } from './frames';

/** A frame of a stack as it would be with no build step. The child reads no map, so it runs just as Murph does. */
export function frameInSource(plugins: readonly Plugin[], frame: NativeFrame): NativeFrame {
  const path = fromNative(frame.path);
  for (const { parses, files, builtFrom } of plugins) {
    for (const { file } of parses.values()) {
      if (!(file instanceof GeneratedFile) || files.realPath(file.path) !== path) continue;
      const offset = file.offsetAt({ line: frame.line - 1, character: frame.column - 1 });
      const mapping = file.mappingAt(offset);
      if (!mapping || mapping.offset < file.lineSpan(frame.line - 1).start) return frame;
      if (mapping.source.library)
        return { path: toNative(mapping.source.path), line: mapping.line + 1, column: mapping.character + 1 };
      const at = builtFrom.locate(file.span(mapping.offset, mapping.offset + 1));
      if (at.file === file) return frame;
      const { line, character } = at.file.positionAt(at.start);
      const name = isWrittenIn(at.file.text, frame.name) ? frame.name : undefined;
      return { name, path: toNative(files.realPath(at.file.path)), line: line + 1, column: character + 1 };
    }
  }
  return frame;
}

/** A name that a minifier made up would only mislead. */
function isWrittenIn(text: string, name = ''): boolean {
  const own = name.split(/[. ]/).at(-1)!;
  return own.length > 2 && text.includes(own);
}
