import { type SourceFile, type Span, textOf } from '../../files/source-file';
import { isFunction, type Node, nodesAround, type Parsed, spanOf } from '../syntax/parse';

const ONE_COMMENT = /^(?:\/\/.*|\/\*(?:(?!\*\/)[^])*\*\/)$/;
const LINE_BREAK = /[\n\r\u2028\u2029]/;

/** The stretch of a file's earlier text that was replaced. */
interface Edit extends Span {
  readonly growth: number;
}

/** Finds the spans of an earlier load in the files as they are now. */
export class Relocation {
  readonly #edits = new Map<SourceFile, Edit | undefined>();

  constructor(
    private readonly sources: ReadonlyMap<string, SourceFile>,
    private readonly parses: ReadonlyMap<string, Parsed>,
  ) {}

  fileOf(file: SourceFile): SourceFile | undefined {
    return this.#editOf(file)?.file;
  }

  /** Whether the code there is as it was, though a comment in it may have changed. */
  isUnedited({ file, start, end }: Span): boolean {
    const edit = this.#editOf(file);
    return edit !== undefined && (end <= edit.start || start >= edit.end || this.#isInComment(edit, file));
  }

  #isInComment({ file, start, end, growth }: Edit, before: SourceFile): boolean {
    const parsed = this.parses.get(file.path);
    const comments = parsed && 'program' in parsed ? parsed.comments : [];
    const comment = comments.find((each) => each.start + 2 <= start && end + growth <= each.end);
    if (!comment) return false;
    // A line break in a comment can end a statement.
    const [was, is] = [before.text.slice(comment.start, comment.end - growth), textOf(comment)];
    return ONE_COMMENT.test(was) && LINE_BREAK.test(was) === LINE_BREAK.test(is);
  }

  /** The syntax that stands where an unedited node stood. */
  nodeOf(node: Node, at: Span): Node | undefined {
    const moved = this.of(at);
    if (moved === at) return node;
    return moved && this.#nodesAround(moved).find(({ type }) => type === node.type);
  }

  /** The outermost function that holds all that has changed in one of these earlier files. */
  editedFunction(earlier: readonly SourceFile[]): Span | undefined {
    const changed = earlier.find((file) => this.fileOf(file)?.text !== file.text);
    const edit = changed && this.#editOf(changed);
    const node = edit && this.#nodesAround(edit.file.span(edit.start, edit.end + edit.growth)).findLast(isFunction);
    return node && spanOf(edit.file, node);
  }

  #nodesAround(at: Span): Node[] {
    const parsed = this.parses.get(at.file.path);
    return parsed && 'program' in parsed ? nodesAround(parsed.program, at) : [];
  }

  /** Nothing, if the span begins or ends in text that was replaced. */
  of(span: Span): Span | undefined {
    const edit = this.#editOf(span.file);
    return edit && (edit.file === span.file ? span : shifted(span, edit));
  }

  #editOf(file: SourceFile): Edit | undefined {
    let edit = this.#edits.get(file);
    if (!edit) this.#edits.set(file, (edit = editOf(file, this.sources.get(file.path))));
    return edit;
  }
}

function shifted({ start, end }: Span, edit: Edit): Span | undefined {
  if (end <= edit.start) return edit.file.span(start, end);
  if (start >= edit.end) return edit.file.span(start + edit.growth, end + edit.growth);
  return start <= edit.start && end >= edit.end ? edit.file.span(start, end + edit.growth) : undefined;
}

/** Strings compare much faster than their characters one by one. */
const BLOCK = 128;

/** All changes count as one, from the first to the last. */
function editOf({ text: before }: SourceFile, file: SourceFile | undefined): Edit | undefined {
  if (!file) return undefined;
  const after = file.text;
  const shorter = Math.min(before.length, after.length);
  let start = before === after ? shorter : 0;
  while (start + BLOCK <= shorter && before.slice(start, start + BLOCK) === after.slice(start, start + BLOCK))
    start += BLOCK;
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  const growth = after.length - before.length;
  let end = before.length;
  while (
    before.length - end + BLOCK <= shorter - start &&
    before.slice(end - BLOCK, end) === after.slice(end - BLOCK + growth, end + growth)
  )
    end -= BLOCK;
  while (before.length - end < shorter - start && before.charCodeAt(end - 1) === after.charCodeAt(end - 1 + growth))
    end--;
  return { file, start, end, growth };
}
