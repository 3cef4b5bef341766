import assert from 'node:assert/strict';
import { complete, hover } from '../../src/assist';
import { TolerantParses } from '../../src/assist/code/tolerant-parses';
import { resolve } from '../../src/files/paths';
import { SourceFile, type Span } from '../../src/files/source-file';
import { check, type Files, filesAt, ROOT } from '../support/plugin';

export const CURSOR = '‸';

/** Takes the marks out of a sample: the cursor, and the «ranges» that are expected. */
export function unmark(sample: Files) {
  const files: Files = {};
  const ranges: string[] = [];
  let cursor: { name: string; offset: number } | undefined;
  for (const [name, marked] of Object.entries(sample)) {
    const offsetOf = (index: number) => marked.slice(0, index).replace(/[‸«»\uFEFF]/g, '').length;
    files[name] = marked.replace(/[‸«»]/g, '');
    if (marked.includes(CURSOR)) cursor = { name, offset: offsetOf(marked.indexOf(CURSOR)) };
    for (const { index, 0: text } of marked.matchAll(/«[^»]*»/g))
      ranges.push(`${name} ${offsetOf(index)}-${offsetOf(index + text.length)}`);
  }
  assert.ok(cursor, 'the sample has no cursor');
  const file = new SourceFile(resolve(ROOT, cursor.name), files[cursor.name]);
  let plugin;
  const checked = () => (plugin ??= check(files).plugin);
  const subject = { files: filesAt(files), root: ROOT, file, parses: new TolerantParses(), checked };
  return { files, subject, ...cursor, ranges: ranges.sort() };
}

export function rangesOf(spans: readonly Span[]) {
  return spans.map(({ file, start, end }) => `${file.path.slice(ROOT.length + 1)} ${start}-${end}`).sort();
}

export function labels(sample: Files, trigger?: string) {
  const { subject, offset } = unmark(sample);
  return complete(subject, offset, trigger).map(({ label }) => label);
}

/** The cursor's file after a suggestion is accepted. Its blank shows as the cursor, or as `<first|second>`. */
export function accepted(sample: Files, label: string) {
  const { subject, offset } = unmark(sample);
  const suggestion = complete(subject, offset).find((each) => each.label === label);
  assert.ok(suggestion, `${label} is not among ${labels(sample)}`);
  const { at, commaAt, insert } = suggestion;
  const blank =
    insert.after === undefined
      ? ''
      : (insert.choices?.length ? `<${insert.choices.join('|')}>` : CURSOR) + insert.after;
  const { text } = subject.file;
  const head = commaAt
    ? `${text.slice(0, commaAt.start)},${text.slice(commaAt.start, at.start)}`
    : text.slice(0, at.start);
  return head + insert.before + blank + text.slice(at.end);
}

/** The hover's text, after checking that it covers the marked range, or that there is none if nothing is marked. */
export function hovered(sample: Files) {
  const { subject, offset, ranges } = unmark(sample);
  const found = hover(subject, offset);
  assert.deepEqual(rangesOf(found ? [found.at] : []), ranges);
  return found?.markdown;
}
