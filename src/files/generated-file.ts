import { SourceFile, type Span } from './source-file';
import type { MappedSource, Original, SourceMap } from './source-map';

export interface Mapping extends Original {
  /** Where it starts in the generated text. */
  readonly offset: number;
}

/** Why a file's source map cannot be used. */
export type MapProblem = 'invalid' | 'too-large' | 'does-not-fit';

/** The output of a bundler or a compiler. The author changes it by building it again. */
export class GeneratedFile extends SourceFile {
  readonly map: SourceMap | undefined;
  readonly mapProblem: MapProblem | undefined;
  /** The stretches that are not library code. All of it, until it has been parsed. */
  ownCode: readonly Span[] = [this.span(0, this.text.length)];
  readonly #offsets: Int32Array;

  constructor(path: string, raw: string, map?: SourceMap | MapProblem) {
    super(path, raw);
    const offsets = typeof map === 'object' ? map.offsetsIn(this.lineStarts) : undefined;
    const fits = offsets !== undefined && startsTokens(offsets, this.text);
    this.map = fits ? (map as SourceMap) : undefined;
    this.mapProblem = typeof map === 'object' ? (fits ? undefined : 'does-not-fit') : map;
    this.#offsets = fits ? offsets : new Int32Array();
  }

  /** The last mapping that starts at or before an offset. */
  mappingAt(offset: number): Mapping | undefined {
    const index = this.#firstFrom(offset + 1) - 1;
    return index < 0 ? undefined : this.#mapping(index);
  }

  /** The mapping that tells where a span was written. One of the author's goes before one of an inlined library. */
  originalOf({ start, end }: Span): Mapping | undefined {
    let first: Mapping | undefined;
    for (const mapping of this.mappingsIn(start, end)) {
      if (!mapping.source.library) return mapping;
      first ??= mapping;
    }
    const before = this.mappingAt(start);
    return first ?? (before && this.#isOneToken(before.offset, start) ? before : undefined);
  }

  #isOneToken(start: number, inner: number): boolean {
    return start === inner || (/['"`}]/.test(this.text[start]!) && !/[;\n]/.test(this.text.slice(start, inner)));
  }

  *mappingsIn(start: number, end: number): Generator<Mapping> {
    for (let index = this.#firstFrom(start); this.#offsets[index]! < end; index++) yield this.#mapping(index);
  }

  /** Where a stretch came from: a file of the author's if any of it did, or else the library that it starts with. */
  sourceOf(start: number, end: number): MappedSource | undefined {
    let first: MappedSource | undefined;
    for (let index = this.#firstFrom(start); this.#offsets[index]! < end; index++) {
      const source = this.map!.sourceAt(index);
      if (!source.library) return source;
      first ??= source;
    }
    return first;
  }

  #mapping(index: number): Mapping {
    return { ...this.map!.originalAt(index), offset: this.#offsets[index]! };
  }

  #firstFrom(offset: number): number {
    let [low, high] = [0, this.#offsets.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#offsets[middle]! < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** A file without the libraries that are bundled into it. */
export function ownCodeOf(file: SourceFile): readonly Span[] {
  return file instanceof GeneratedFile ? file.ownCode : [file.span(0, file.text.length)];
}

/** A map holds no checksum. But once its file has been edited, segments point past the end of lines and into words. */
function startsTokens(offsets: Int32Array, text: string): boolean {
  return offsets.every((offset, index) => {
    const isInWord = isLetter(text.charCodeAt(offset)) && isLetter(text.charCodeAt(offset - 1));
    // Some tools map every character.
    return offset >= 0 && offset <= text.length && (!isInWord || offsets[index - 1] === offset - 1);
  });
}

function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}
