import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { RULES } from '../../src/rules';
import { check } from '../support/plugin';
import { DOCS, exampleOf, pageOf } from '../support/reference';

/** Its examples are commands that make a link on disk: see `homes.test.ts`. */
const NOT_A_FILE_EXAMPLE = 'plugin-location';

describe('the rule reference', () => {
  it('has a page for each rule and no others', () => {
    assert.deepEqual(fs.readdirSync(path.join(DOCS, 'rules')).sort(), RULES.map(({ id }) => `${id}.md`).sort());
  });

  it("gives each rule's own summary, on its page and in the index", () => {
    const index = fs.readFileSync(path.join(DOCS, 'rules.md'), 'utf8');
    for (const { id, summary } of RULES) {
      assert.ok(pageOf(id).startsWith(`# ${id}\n\n${summary}\n`), id);
      assert.ok(index.includes(`| [${id}](rules/${id}.md) | ${summary} |`), id);
    }
  });

  for (const { id } of RULES.filter((rule) => rule.id !== NOT_A_FILE_EXAMPLE)) {
    it(`${id} reports its wrong example`, () =>
      assert.ok(check(exampleOf(id, 'Wrong')).findings.some(({ rule }) => rule === id)));

    it(`${id} has a right example with no findings at all`, () => {
      const { findings, loads } = check(exampleOf(id, 'Right'));
      assert.deepEqual([loads, ...findings.map(({ rule, message }) => `${rule}: ${message}`)], ['yes']);
    });
  }
});
