import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { load } from './evaluate';
import { PROGRAMS } from './programs';

/** The default exports of the programs, as JSON, from a real Node. */
function runInNode(programs: string[]) {
  const script = `
    const programs = JSON.parse(require('fs').readFileSync(0, 'utf8'));
    Promise.all(programs.map((text) => import('data:text/javascript,' + encodeURIComponent(text))))
      .then((modules) => console.log(JSON.stringify(modules.map((module) => module.default))));`;
  return JSON.parse(
    execFileSync(process.execPath, ['-e', script], { input: JSON.stringify(programs), encoding: 'utf8' }),
  );
}

describe('the evaluator agrees with Node on', () => {
  let expected;
  before(() => (expected = runInNode(Object.values(PROGRAMS))));

  Object.entries(PROGRAMS).forEach(([name, text], index) =>
    it(name, () => {
      const { data, trace } = load(text);
      assert.deepEqual([...trace.faults.map((fault) => fault.message), ...trace.gaps.map((gap) => gap.reason)], []);
      assert.deepEqual(JSON.parse(JSON.stringify(data)), expected[index]);
    }),
  );
});
