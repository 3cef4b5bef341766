import assert from 'node:assert/strict';
import { childrenOf, nodesAround, parseFile, type Syntax } from '../../src/evaluate';
import { SourceFile } from '../../src/files/source-file';

it('the nodes around a place are those that a search of every child finds', () => {
  const text = 'const [, a, , , b,,] = [,, 1, , [,], 2, `${x}${y}z`,,, 3];f(a,b);{}export { a, b as c };';
  const { program } = parseFile(new SourceFile('/a.mjs', text), 'module') as Syntax;
  const search = (node, start, end) => {
    const inner = childrenOf(node).findLast((child) => child.start <= start && end <= child.end);
    return inner ? [...search(inner, start, end), node] : [node];
  };
  for (let start = 0; start <= text.length; start++) {
    for (const end of [start, start + 1, start + 4])
      assert.deepEqual(nodesAround(program, { start, end }), search(program, start, end));
  }
});
