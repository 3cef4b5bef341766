import assert from 'node:assert/strict';
import fc from 'fast-check';
import { RETRIEVAL_PROFILES } from '../../src/murph/connector';
import { candidatesFrom, profileOf, queryFor } from '../../src/murph/query';
import { cutToLimit, joinResults } from '../../src/murph/search-result';

const SEEDED = { seed: 1, numRuns: 200 };

describe("a tool's query", () => {
  // The wording, the artifacts as "title | text", the profile, and the query with its origin.
  const ROWS: [string, string[], string, string][] = [
    ['<@U1|bob> ask in <#C1|ops> at https://a.example/x', [], 'generic', 'ask ops ← words'],
    [
      'one two three four five six seven eight nine',
      [],
      'work_item',
      'one two three four five six seven eight ← words',
    ],
    ['is it the team?', [], 'work_item', 'is it the team ← words'],
    ['is it the team?', [], 'generic', 'the team ← words'],
    ['order #48', [], 'generic', '#48 ← key'],
    ['order #48', [], 'title_keywords', 'order ← words'],
    ['F7 or mur-2', [], 'work_item', 'mur-2 ← key'],
    ['refunds', ['Other | Fixed in v1.2'], 'work_item', 'v1.2 ← version 0'],
    ['refunds', ['First |', 'MUR-7 Retry |'], 'work_item', 'MUR-7 Retry ← title 1'],
    ['refunds', [`${'x'.repeat(101)} |`, '  Two   words |'], 'odd', 'Two words ← title 1'],
    ['refunds', ['First |', 'API v2 |'], 'title_keywords', 'API v2 ← title 1'],
    ['[test] murph v0.4', [], 'generic', '[TEST] Murph v0.4 ← version'],
    ['refunds in v3.1', ['First |'], 'code_review', 'v3.1 ← version'],
  ];
  for (const [wording, given, profile, expected] of ROWS) {
    it(`${profile}: ${expected}`, () => {
      const artifacts = given.map((each) => ({ title: each.split('|')[0], text: each.split('|')[1] }));
      const { text, from, artifact = '' } = queryFor(profile, candidatesFrom(wording, artifacts));
      assert.equal(`${text} ← ${from} ${artifact}`.trim(), expected);
    });
  }

  it('follows the name of a tool with no profile', () => {
    assert.deepEqual(
      [profileOf('gmail.search', undefined), profileOf('gmail.search', 'generic')],
      ['email_thread', 'generic'],
    );
  });

  it('is found in the artifact that it is said to come from', () => {
    const text = fc
      .array(fc.constantFrom('refund', 'the', 'v1.2', 'MUR-7', 'F7', '#4', 'é'), { maxLength: 3 })
      .map((words) => words.join(' '));
    const artifacts = fc.array(fc.record({ title: text, text }), { maxLength: 3 });
    const property = fc.property(text, artifacts, fc.constantFrom(...RETRIEVAL_PROFILES), (wording, given, profile) => {
      const query = queryFor(profile, candidatesFrom(wording, given));
      const origin = query.artifact === undefined ? wording : Object.values(given[query.artifact]).join('\n');
      return query.from === 'words' || origin.includes(query.text);
    });
    fc.assert(property, SEEDED);
  });
});

describe("the tools' results together", () => {
  it('are JSON in which each share is its entry, and is kept as far as the cut leaves it', () => {
    const output = fc
      .tuple(fc.string({ minLength: 1, maxLength: 3 }), fc.nat(2500))
      .map(([text, times]) => `${text.repeat(times)}end`);
    const property = fc.property(fc.string(), fc.array(output, { maxLength: 5 }), (focus, outputs) => {
      const answers = outputs.map((each, index) => ({ name: `t${index}`, json: JSON.stringify(each) }));
      const { json, shares } = joinResults(focus, answers);
      const read = json.length > 4000 ? JSON.parse(cutToLimit(json)).text : cutToLimit(json);
      shares.forEach(({ start, length, kept }, index) => {
        assert.deepEqual(JSON.parse(json.slice(start, start + length)), JSON.parse(json).results[index]);
        const part = read.slice(start, start + length);
        assert.equal(kept, part.length >= length - 1 ? 'whole' : /"output":./.test(part) ? 'short' : 'none');
      });
    });
    fc.assert(property, SEEDED);
  });
});
