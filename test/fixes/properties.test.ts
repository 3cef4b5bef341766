import assert from 'node:assert/strict';
import fc from 'fast-check';
import { fixAll } from '../../src/check/fix-all';
import type { Finding } from '../../src/check/report';
import { applied, check, type Files, filesAt, ROOT, withReasons } from '../support/plugin';
import { SAMPLES } from './samples';

/** Ways to save a module that must not change what a fix does. */
const FORMS: Record<string, (text: string) => string> = {
  crlf: (text) => text.replace(/\r?\n/g, '\r\n'),
  bom: (text) => (/^[\uFEFF#]/.test(text) ? text : `\uFEFF${text}`),
  tabs: (text) => text.replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2)),
  emoji: (text) => (/^[\uFEFF#]/.test(text) ? text : `/* 🎉 é */ ${text}`),
  commented: (text) => text.replace(/([,{[])$/gm, '$1 // kept, {'),
};

function inForm(files: Files, form: string): Files {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, /\.[cm]js$/.test(path) ? FORMS[form](text) : text]),
  );
}

const sameAs = (finding: Finding) => (other: Finding) =>
  other.rule === finding.rule && other.message === finding.message;
const errorsOf = (findings: readonly Finding[]) => findings.filter(({ severity }) => severity === 'error');

/** What is wrong with the fixes of a plugin's findings. */
function faultsOfFixes(name: string, files: Files): string[] {
  const before = check(files);
  // Mending what hid part of the plugin may uncover more, but a fix must never break the syntax.
  const mayUncover =
    !before.plugin.isWhole ||
    before.plugin.connectors.length === 0 ||
    before.findings.some(({ rule, blocksLoad }) => blocksLoad && rule === 'descriptor-shape');
  return before.findings.flatMap((finding) =>
    finding.fixes().flatMap((fix) => {
      const asGiven = applied(files, fix);
      const result = /say why$/.test(fix.title) ? withReasons(asGiven) : asGiven;
      const isOpen = result === asGiven || check(asGiven).findings.some(sameAs(finding));
      const after = check(result).findings;
      const added = errorsOf(after).filter(
        ({ rule }) =>
          !errorsOf(before.findings).some((old) => old.rule === rule) && (!mayUncover || rule.endsWith('-syntax')),
      );
      const modules = Object.keys(files).filter((path) => /\.[cm]js$/.test(path));
      return [
        after.filter(sameAs(finding)).length >= before.findings.filter(sameAs(finding)).length && 'the finding stays',
        !isOpen && 'silences the finding before the author gives a reason',
        fix.safe && !finding.safeFix() && 'is safe, but its rule does not say that it has safe fixes',
        ...added.map(({ message }) => `adds ${message}`),
        modules.some((path) => files[path].includes('\r\n') && /(?<!\r)\n/.test(result[path])) && 'mixes line endings',
        modules.some((path) => files[path].startsWith('\uFEFF') && !result[path].startsWith('\uFEFF')) &&
          'drops the byte order mark',
      ].flatMap((fault) => (fault ? `${name}: ${fix.title}: ${fault}` : []));
    }),
  );
}

describe('every fix', () => {
  it('removes its finding and adds no error', () => {
    assert.deepEqual(
      SAMPLES.flatMap(([name, files]) => faultsOfFixes(name, files)),
      [],
    );
  }).timeout(120_000);

  it('does so however the module is saved', () => {
    const property = fc.property(
      fc.integer({ min: 0, max: SAMPLES.length - 1 }),
      fc.constantFrom(...Object.keys(FORMS)),
      (index, form) => {
        const [name, files] = SAMPLES[index];
        assert.deepEqual(faultsOfFixes(`${name} (${form})`, inForm(files, form)), []);
      },
    );
    fc.assert(property, { seed: 7, numRuns: 250, endOnFailure: true, unbiased: true });
  });
});

describe('fixing all', () => {
  it('changes nothing the second time, and keeps every write in view', () => {
    const writes = (files: Files) =>
      check(files).findings.filter(({ rule }) => /^(?:write-side-effect|tool-not-read-only)$/.test(rule)).length;
    for (const [name, files] of SAMPLES) {
      const changed = [...fixAll(filesAt(files), ROOT)].map(([path, text]) => [path.slice(ROOT.length + 1), text]);
      if (changed.length === 0) continue;
      const result = { ...files, ...Object.fromEntries(changed) };
      assert.equal(fixAll(filesAt(result), ROOT).size, 0, name);
      assert.ok(writes(result) >= writes(files), name);
    }
  });
});
