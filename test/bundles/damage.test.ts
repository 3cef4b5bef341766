import assert from 'node:assert/strict';
import fs from 'node:fs';
import fc from 'fast-check';
import { useScratch } from '../cli/harness';
import { MODULE } from '../support/plugin';
import { runs } from '../support/random';
import { banner, buildPlugin, checkFolder, SOURCE } from './project';

describe('a damaged build', () => {
  const at = useScratch();

  for (const minify of [false, true]) {
    it(`crashes no rule, puts every place inside its file and offers no edit of the bundle (minify: ${minify})`, () => {
      const module = "import axios from 'axios'; import { Pool } from 'pg';";
      const tool = "sideEffectClass: 'Read',\nexecute: () => axios.delete('https://acme.example/' + new Pool().name),";
      buildPlugin(at(), { module, tool }, { banner, sourcemap: true, minify });
      const damage = fc.record({
        name: fc.constantFrom(MODULE, `${MODULE}.map`, SOURCE),
        share: fc.nat(1000),
        length: fc.nat(60),
        text: fc.constantFrom('', '\n', ';', ',', 'A', '"', '// node_modules/a/b.js\n'),
      });
      const property = fc.property(damage, ({ name, share, length, text }) => {
        const whole = fs.readFileSync(at(name), 'utf8');
        const start = Math.floor((whole.length * share) / 1000);
        fs.writeFileSync(at(name), whole.slice(0, start) + text + whole.slice(start + length));
        const { findings } = checkFolder(at());
        fs.writeFileSync(at(name), whole);
        for (const { at: place, message, fixes } of findings) {
          assert.doesNotMatch(message, /report this as a bug/);
          assert.ok(place.start >= 0 && place.start <= place.end && place.end <= place.file.text.length);
          const edited = fixes().flatMap(({ changes }) => changes.map((change) => change.at?.file.path));
          assert.ok(!edited.some((path) => path?.endsWith(MODULE)));
        }
      });
      fc.assert(property, runs(40));
    });
  }
});
