import assert from 'node:assert/strict';
import fc from 'fast-check';
import { complete, hover } from '../../src/assist';
import { definition, references } from '../../src/assist/names';
import { outline } from '../../src/assist/outline';
import { contains } from '../../src/files/source-file';
import { scaffold } from '../../src/templates';
import { readCases } from '../support/cases';
import { MODULE } from '../support/plugin';
import { CURSOR, labels, unmark } from './marked';

const SCAFFOLD = Object.fromEntries(scaffold({ id: 'acme', name: 'Acme', authType: 'api_key' }));

describe('help in text as it is being typed', () => {
  it('never fails, and replaces only text at the cursor', function () {
    this.timeout(60_000);
    const plugins = [SCAFFOLD, ...readCases('loader').map(({ files }) => files)].filter(
      (files) => 'plugin.json' in files,
    );
    const typed = fc.constantFrom(
      '',
      '.',
      '{',
      '}',
      '(',
      '[',
      "'",
      '"',
      '`',
      ',',
      ':',
      '=>',
      '...',
      '/*',
      '\n',
      'async ',
    );
    const damage = fc.tuple(fc.nat(), fc.oneof(fc.nat(30), fc.constant(Infinity)), typed);
    fc.assert(
      fc.property(fc.constantFrom(...plugins), fc.nat(), damage, (files, pick, [place, cut, text]) => {
        const [name, old] = Object.entries(files)[pick % Object.keys(files).length];
        const at = place % (old.length + 1);
        const { subject, offset } = unmark({
          ...files,
          [name]: old.slice(0, at) + text + CURSOR + old.slice(at + cut),
        });
        for (const { at: replaced } of complete(subject, offset)) {
          assert.ok(replaced.start <= offset && offset <= replaced.end);
          assert.doesNotMatch(subject.file.text.slice(replaced.start, replaced.end), /\n/);
        }
        hover(subject, offset);
        definition(subject, offset);
        references(subject, offset);
        for (const entry of outline(subject)) assert.ok(contains(entry.at, entry.nameAt));
      }),
      { seed: 4, numRuns: 600 },
    );
  });

  it('offers each key of the scaffold when the module is typed from the top, with nothing closed', () => {
    const text = SCAFFOLD[MODULE];
    const [start, end] = [text.indexOf('export default'), text.indexOf('\n};')];
    const keys = [...text.matchAll(/(?<=^ +)\w+(?=: )|(?<=input\.|context\.|thread\.)\w+/gm)].filter(
      ({ index }) => index > start && index < end,
    );
    assert.ok(keys.length > 30);
    const missed = keys.filter(
      ({ 0: key, index }) => !labels({ ...SCAFFOLD, [MODULE]: text.slice(0, index) + CURSOR }).includes(key),
    );
    assert.deepEqual(
      missed.map(([key]) => key),
      [],
    );
  });
});
