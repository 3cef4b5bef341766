import assert from 'node:assert/strict';
import { chainsOf, classifyHttp, classifyShell } from '../../src/effects';
import { REQUEST_ROWS } from '../../src/effects/http/rows';
import { NAME_ROWS, senseOf } from '../../src/effects/names';
import { PROGRAMS } from '../../src/effects/process/programs';
import { decide } from '../../src/effects/rows';
import { CALL_ROWS, callOf } from '../../src/effects/sdk/rows';
import { check, pluginOf } from '../support/plugin';

function examples(title: string, rows: readonly { id: string; example: string }[], rowOf: (example: string) => string) {
  describe(title, () => {
    for (const { id, example } of rows) it(`${id} decides ${example}`, () => assert.equal(rowOf(example), id));
  });
}

examples('the rows for names', NAME_ROWS, (name) => senseOf(name)?.row);

examples('the rows for requests', REQUEST_ROWS, (example) => {
  const [, method, url, body] = /^(\S+) (\S+) ?(.*)$/.exec(example);
  // A segment in angle brackets was given by a person.
  return classifyHttp({ method, url: url.replace(/[<>]/g, ''), body, chosen: url.match(/(?<=<)\w+/g) ?? [] }).row;
});

examples("the rows for a client's calls", CALL_ROWS, (call) => {
  const { plugin } = check(
    pluginOf(`import AcmeSdk from 'acme-sdk';
      const client = new AcmeSdk();
      const sdk = () => client;
      export default { id: 'acme', credential: {}, tools: [{ name: 'acme.tool', execute: (input) => ${call} }] };`),
  );
  const chains = chainsOf(plugin.connectors[0].tools[0].handler.trace.calls.map(({ target }) => target));
  // An example with a chain is about one of its calls.
  return chains
    .map((chain) => decide(CALL_ROWS, callOf(chain)).id)
    .find((id) => CALL_ROWS.some((row) => row.id === id && row.example === call));
});

describe('the table of programs', () => {
  for (const { usually, writes, reads, readsUpTo, example } of PROGRAMS) {
    const exception = usually === 'read' ? writes && 'write' : (reads || readsUpTo !== undefined) && 'read';
    it(`${exception || usually}: ${example}`, () => assert.equal(classifyShell(example).nature, exception || usually));
  }
});
