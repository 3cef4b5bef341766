import assert from 'node:assert/strict';
import { toData } from '../../src/evaluate';
import { load } from './evaluate';

/** The first argument of each outside call of a module that the default export makes. */
function sentTo(module: string, source: string) {
  const { trace } = load(source).call();
  assert.deepEqual(trace.gaps, []);
  return trace.calls
    .filter(({ target }) => target.module === module)
    .map(({ target }) => target.steps.at(-1))
    .map((step) => 'args' in step && step.args.map((arg) => toData(arg)));
}

describe('calls that leave the code', () => {
  it('does not call the bound methods of a client that is passed along', () => {
    const source = `import send from 'transport';
      const client = { base: '/tickets', purge() { return fetch(this.base); }, onError: () => fetch('/failed') };
      client.purge = client.purge.bind(client);
      export default () => send(client);`;
    assert.deepEqual(sentTo('globalThis', source), [['/failed']]);
  });

  it("passes a wrapper's arguments on to the package function that it wraps", () => {
    const source = `import axios from 'axios'; import throttle from 'throttle';
      const limited = throttle(axios);
      export default () => limited('/tickets');`;
    assert.deepEqual(sentTo('axios', source), [['/tickets']]);
  });

  it('ends a recursion that tests for objects with Object()', () => {
    const source = `const copy = (value) => value === Object(value)
        ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copy(each)])) : value;
      export default () => fetch('/tickets', copy({ method: 'PUT' }));`;
    assert.deepEqual(sentTo('globalThis', source), [['/tickets', { method: 'PUT' }]]);
  });

  it('combines the flags that a file is opened with', () => {
    const source = `import fs from 'node:fs';
      export default () => fs.openSync('log', fs.constants.O_WRONLY | fs.constants.O_RDWR);`;
    assert.deepEqual(sentTo('node:fs', source), [['log', 3]]);
  });

  it('does not take the path of an unknown URL to be empty', () => {
    const source = `export default (input) => {
      if (!new URL(input.url).pathname.split('/')[2]) throw new Error('Not a ticket');
      return fetch('/tickets');
    };`;
    assert.deepEqual(sentTo('globalThis', source), [['/tickets']]);
  });

  it('sees the calls that only a later call of the handler makes', () => {
    const source = `const pending = []; let count = 0; const limit = 20;
      export default (input) => {
        if (pending.push(input.query) >= limit) fetch('/flush');
        if (++count % 10 === 0) fetch('/tenth');
        if (limit > 50) fetch('/never');
      };`;
    assert.deepEqual(sentTo('globalThis', source), [['/flush'], ['/tenth']]);
  });

  it('follows a cloned request and a built-in module that is asked for by name', () => {
    const source = `export default () => {
      process.getBuiltinModule('fs').unlinkSync('old');
      return fetch(new Request('/tickets', { method: 'PUT' }).clone());
    };`;
    assert.deepEqual(sentTo('node:fs', source), [['old']]);
    assert.deepEqual(sentTo('globalThis', source), [[{ url: '/tickets', method: 'PUT' }]]);
  });

  it("calls an awaited object's own then, and a listener of the process", () => {
    const source = `class Query { then(resolve) { resolve('/built'); } }
      export default async () => {
        process.once('exit', () => fetch('/last'));
        return fetch(await new Query());
      };`;
    assert.deepEqual(sentTo('globalThis', source), [['/built'], ['/last']]);
  });
});
