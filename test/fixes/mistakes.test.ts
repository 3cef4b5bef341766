import assert from 'node:assert/strict';
import { fixed, marks } from '../support/plugin';
import { MISTAKES } from './mistakes';

describe('a mistake is reported once, on the text to change, and mended', () => {
  for (const { name, rule, files, mark, fix, gives } of MISTAKES) {
    it(name, () => {
      assert.deepEqual(marks(files, rule), [mark]);
      if (!fix) return;
      const changed = Object.entries(fixed(files, rule, fix)).flatMap(([path, text]) =>
        text === files[path] ? [] : text,
      );
      assert.ok(
        changed.some((text) => text.includes(gives)),
        `${JSON.stringify(gives)} is not in:\n${changed.join('\n')}`,
      );
    });
  }
});
