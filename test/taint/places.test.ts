import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import * as places from '../../src/taint/places';
import { matchingText } from '../../src/taint/samples';
import { runs } from '../support/random';

const { SHELL, PROGRAM, CODE, STANDARD_SQL, OTHER_SQL, GRAPHQL, JQL, CQL, SOQL, ODATA, OTHER_QUERY } = places;
const { JSON_TEXT, OPTION, SHELL_OPTION, FILE, HOST, PATH, PARAMETER, PATTERN } = places;

const same = (text) => text;
const words = (text) => text.replace(/\W/g, '');
const doubled = (text) => text.replaceAll("'", "''");
const backslashed = (text) => text.replace(/["'\\]/g, '\\$&');
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** A place, the text around the value, the ways to make it safe there, and the ways that do not. */
const EXAMPLES = [
  [SHELL, 'grep @ notes', [shellQuoted, words], [same, JSON.stringify, encodeURIComponent]],
  [SHELL, 'grep "@" notes', [(text) => text.replace(/["$`\\]/g, '\\$&')], [same, backslashed, shellQuoted]],
  [SHELL, "grep '@' notes", [(text) => text.replaceAll("'", '')], [same, doubled, backslashed]],
  [PROGRAM, '@', [() => 'ls'], [same, words]],
  [CODE, 'find(@)', [JSON.stringify], [same]],
  [STANDARD_SQL, "a = '@'", [doubled], [same, backslashed, (text) => text.replace("'", "''")]],
  [STANDARD_SQL, 'a = @', [(text) => `'${doubled(text)}'`, words], [same, doubled]],
  [OTHER_SQL, "a = '@'", [doubled, backslashed], [same]],
  [GRAPHQL, '{ a(b: @) }', [JSON.stringify], [same, backslashed]],
  [JQL, 'text ~ "@"', [backslashed], [same, doubled]],
  [CQL, "text ~ '@'", [backslashed], [same, doubled]],
  [SOQL, "Name = '@'", [backslashed], [same, doubled]],
  [places.SOSL, 'FIND {@}', [backslashed], [same]],
  [ODATA, "Name eq '@'", [doubled], [same, backslashed]],
  [OTHER_QUERY, "name contains '@'", [doubled, backslashed], [same]],
  [JSON_TEXT, '{"a": @}', [JSON.stringify], [same]],
  [OPTION, '@', [(text) => `./${text}`], [same, encodeURIComponent]],
  [SHELL_OPTION, 'cat @', [(text) => shellQuoted(`./${text}`)], [shellQuoted, JSON.stringify]],
  [FILE, '/notes/@.md', [encodeURIComponent], [same, (text) => text.replaceAll('../', '')]],
  [HOST, 'https://@.acme.com/', [words], [same]],
  [PATH, 'https://acme.com/a/@', [encodeURIComponent], [same, encodeURI]],
  [PARAMETER, 'https://acme.com/?q=@', [encodeURIComponent], [same, encodeURI]],
  [PATTERN, '^@', [(text) => text.replace(/\W/g, '\\$&')], [same, backslashed]],
] as const;

function breaks(place, text, value) {
  const [before, after] = text.split('@');
  return place.breaks({ before, value, after, through: new Set() });
}

describe('the places that text can reach', () => {
  for (const [place, text, safe, unsafe] of EXAMPLES) {
    it(`${place.noun}: ${text}`, () => {
      const isBroken = (clean) => Object.keys(place.messages).some((message) => breaks(place, text, clean(message)));
      assert.deepEqual([...safe, ...unsafe].map(isBroken), [...safe.map(() => false), ...unsafe.map(() => true)]);
    });
  }

  it('all have an example', () => {
    const without = Object.entries(places).filter(
      ([, place]) => typeof place === 'object' && !EXAMPLES.some(([each]) => each === place),
    );
    assert.deepEqual(without, []);
  });

  it('pass only what a real shell reads as one quoted word', function () {
    const text = fc.string({ unit: fc.constantFrom(...'z \'"\\$`'), maxLength: 5 });
    fc.assert(
      fc.property(fc.constantFrom("'@'", '"@"'), text, (quoted, value) => {
        fc.pre(!breaks(SHELL, quoted, value));
        const line = `set -u; set -- ${quoted.replace('@', () => value)}; printf %s $#`;
        assert.equal(spawnSync('sh', ['-c', line], { encoding: 'utf8' }).stdout, '1');
      }),
      runs(40),
    );
  });
});

describe('a sample for a pattern', () => {
  for (const [pattern, expected] of [
    [/ticket (\S+)/, "ticket what's"],
    [/^(?:id|key):(?<value>[^,]{2,}),\d{2}$/, "id:what's,11"],
    [/\b[A-Z]{2,10}-\d+\b/, 'AA-1'],
    [/(?<=#)(\d+|".*")/, `"what's"`],
  ] as const)
    it(String(pattern), () => assert.equal(matchingText(pattern, "what's"), expected));
});
