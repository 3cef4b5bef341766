import assert from 'node:assert/strict';
import fc from 'fast-check';
import { pointAfter } from '../../src/extension/edits';

const pointAt = (text: string, offset: number) => {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length - 1, character: lines.at(-1).length };
};

describe('a place on a stale card', () => {
  it('stays on its text through any edits around it', () => {
    const text = fc.string({ unit: fc.constantFrom('a', ' ', '\n'), maxLength: 12 });
    const change = fc.record({ isAbove: fc.boolean(), from: fc.nat(), length: fc.nat(6), typed: text });
    fc.assert(
      fc.property(text, text, fc.array(change), (above, below, changes) => {
        let source = `${above}X${below}`;
        const before = pointAt(source, above.length);
        const edits = changes.map(({ isAbove, from, length, typed }) => {
          const [low, high] = isAbove ? [0, source.indexOf('X')] : [source.indexOf('X') + 1, source.length];
          const start = low + (from % (high - low + 1));
          const end = Math.min(high, start + length);
          const range = { start: pointAt(source, start), end: pointAt(source, end) };
          source = source.slice(0, start) + typed + source.slice(end);
          return { range, text: typed };
        });
        assert.deepEqual(pointAfter(edits, before), pointAt(source, source.indexOf('X')));
      }),
      { seed: 1 },
    );
  });
});
