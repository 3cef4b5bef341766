import assert from 'node:assert/strict';
import { textOf } from '../../src/files/source-file';
import { findPlugins } from '../../src/plugin/discover';
import { type Case, readCases } from '../support/cases';
import { check, filesAt, ROOT } from '../support/plugin';

function verify({ files, loads, cards, cause, on, expect = [], forbid = [], onlyErrors, quiet, foreign }: Case) {
  assert.deepEqual(findPlugins(filesAt(files), ROOT), foreign ? [] : [ROOT]);
  if (foreign) return;
  const report = check(files);
  const listing = report.findings.map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`).join('\n');
  if (loads !== undefined) assert.equal(report.loads, loads ? 'yes' : 'no', listing);
  if (cards)
    assert.deepEqual(
      report.cards,
      cards.map((card) => ({ ...card, status: 'disconnected', canDisconnect: false, metadata: {} })),
    );
  if (cause) {
    const blamed = report.findings.filter(
      ({ blocksLoad, severity, rule }) => blocksLoad && severity === 'error' && cause.includes(rule),
    );
    const lines = blamed.map(({ at }) => textOf(at.file.lineSpan(at.file.positionAt(at.start).line)));
    assert.ok(
      lines.some((line) => line.includes(on ?? '')),
      listing,
    );
  }
  for (const rule of expect)
    assert.ok(
      report.findings.some((finding) => finding.rule === rule),
      `${rule} is missing from:\n${listing}`,
    );
  const unwanted = report.findings.filter(
    ({ rule, severity }) =>
      forbid.includes(rule) ||
      (quiet && severity !== 'info') ||
      (onlyErrors && severity === 'error' && !onlyErrors.includes(rule)),
  );
  assert.deepEqual(
    unwanted.map(({ rule, message }) => `${rule}: ${message}`),
    [],
  );
}

for (const set of ['loader', 'effects', 'hosting', 'taint']) {
  describe(`the ${set} cases`, () => {
    for (const each of readCases(set)) it(each.name, () => verify(each));
  });
}

describe('a write class is blamed where it is written', () => {
  for (const { name, files } of readCases('loader').filter((each) => each.name.startsWith('styles/'))) {
    it(name, () => {
      const path = Object.keys(files).findLast((each) => /['"]read['"]/.test(files[each]));
      const mutated = files[path].replace(/(['"])read\1(?![^]*['"]read['"])/, '$1write$1');
      verify({ name, files: { ...files, [path]: mutated }, loads: false, cause: ['tool-not-read-only'], on: 'write' });
    });
  }
});
