import assert from 'node:assert/strict';
import fc from 'fast-check';
import { viewOf } from '../../src/presentation/view';
import { REAL_PLUGINS } from '../support/connectors';
import { anyEdit } from '../support/edits';
import { applied, check, type Files } from '../support/plugin';
import { runs } from '../support/random';

/** Checks, draws the card and applies every fix. A rule that crashes is caught, so its finding is looked for. */
function exercise(files: Files) {
  const report = check(files);
  viewOf(report, true);
  for (const { message, at, fixes } of report.findings) {
    assert.doesNotMatch(message, /report this as a bug|\[object Object\]/);
    assert.ok(0 <= at.start && at.start <= at.end && at.end <= at.file.text.length, message);
    for (const fix of fixes()) applied(files, fix);
  }
  return report;
}

describe('real plugins never crash the checker or its fixes', () => {
  it('at prefixes of any file, every one of them in a longer hunt', () => {
    const stride = Math.ceil(11 / runs(1).numRuns);
    for (const files of REAL_PLUGINS) {
      for (const [path, text] of Object.entries(files)) {
        for (let length = 0; length < text.length; length += stride) {
          const { findings } = exercise({ ...files, [path]: text.slice(0, length) });
          assert.ok(findings.filter(({ rule }) => rule.endsWith('-syntax')).length <= 1, `${path} at ${length}`);
        }
      }
    }
  });

  it('after random edits', () => {
    const edits = fc.array(anyEdit, { minLength: 1, maxLength: 3 });
    const property = fc.property(fc.constantFrom(...REAL_PLUGINS), edits, (files, all) => {
      exercise(all.reduce((edited, edit) => edit(edited), files));
    });
    fc.assert(property, { ...runs(1000), unbiased: true });
  });
});
