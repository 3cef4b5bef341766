import { assertEvaluatesTo, runInNode } from './in-node';
import { PROGRAMS } from './programs';

describe('the evaluator agrees with Node on', () => {
  let expected;
  before(() => (expected = runInNode(Object.values(PROGRAMS))));

  Object.entries(PROGRAMS).forEach(([name, text], index) => it(name, () => assertEvaluatesTo(text, expected[index])));
});
