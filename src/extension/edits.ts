import type { Point } from '../protocol/view';

/** A change to a document, in the positions of the text just before it. */
export interface Edit {
  readonly range: { readonly start: Point; readonly end: Point };
  readonly text: string;
}

/** Where a point is after these edits. One inside replaced text goes to the start of the replacement. */
export function pointAfter(edits: readonly Edit[], point: Point): Point {
  return edits.reduce(moved, point);
}

function moved(point: Point, { range: { start, end }, text }: Edit): Point {
  if (isBefore(point, start)) return point;
  if (isBefore(point, end)) return start;
  const lines = text.split('\n');
  const line = point.line - end.line + start.line + lines.length - 1;
  if (point.line > end.line) return { line, character: point.character };
  const newEnd = (lines.length === 1 ? start.character : 0) + lines.at(-1)!.length;
  return { line, character: newEnd + point.character - end.character };
}

function isBefore(first: Point, second: Point): boolean {
  return first.line < second.line || (first.line === second.line && first.character < second.character);
}
