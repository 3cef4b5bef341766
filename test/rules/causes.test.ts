import assert from 'node:assert/strict';
import { DiagnosticSeverity } from 'vscode-languageserver';
import { textOf } from '../../src/files/source-file';
import { murphKit, useScratch } from '../cli/harness';
import { eventually } from '../editor/harness/eventually';
import { writeFiles } from '../editor/harness/files';
import { uriOf, useClients } from '../server/client';
import { findingsOf, fixed, marks, MODULE, pluginOf, withReasons } from '../support/plugin';

const RULE = 'write-side-effect';
const IGNORE = `// murph-kit-ignore ${RULE}: it only looks`;
const HELPER = 'lib/http.mjs';

const request = (method: string) => `export function request(path) {
  return fetch('https://acme.example.com' + path, {
    method: '${method}',
    signal: AbortSignal.timeout(2000),
  });
}
`;

function connector(helper: string, ...bodies: string[]) {
  const tools = bodies.map(
    (body, index) => `    { name: 'acme.t${index}', sideEffectClass: 'read', async execute(input) {\n${body}\n    } },`,
  );
  const code = `import { request } from '../${HELPER}';
export default {\n  id: 'acme',\n  credential: {},\n  tools: [\n${tools.join('\n')}\n  ],\n};\n`;
  return pluginOf(code, { [HELPER]: helper });
}

const CALLS = ['tickets', 'people', 'teams'].map((path) => `return request('/${path}');`);

describe('one cause in a shared helper', () => {
  it('is one problem, on the cause, that names the handlers', () => {
    const files = connector(request('DELETE'), ...CALLS);
    assert.deepEqual(marks(files, RULE), ["error: 'DELETE'"]);
    const [{ message, members, related }] = findingsOf(files, RULE);
    assert.match(message, /^The tools "acme.t0", "acme.t1" and "acme.t2" write: DELETE \/tickets, DELETE \/people and/);
    assert.deepEqual(
      members.map(({ name }) => name),
      ['acme.t0', 'acme.t1', 'acme.t2'],
    );
    assert.deepEqual(
      related.map(({ at }) => `return ${textOf(at)};`),
      CALLS,
    );
  });

  it('is found in options that are put together before the call', () => {
    const helper = `export function request(path) {
      const init = { method: 'PUT' };
      return fetch('https://acme.example.com' + path, init);
    }`;
    const [{ at, related }, other] = findingsOf(connector(helper, ...CALLS), RULE);
    assert.deepEqual([textOf(at), textOf(related.at(-1).at).slice(0, 5), other], ["'PUT'", 'fetch', undefined]);
  });

  it('is the call that settles an inferred write, where a comment excuses it for all', () => {
    const helper = "export const request = () =>\nfetch('https://acme.example.com/visits', { method: 'POST' });";
    assert.deepEqual(
      findingsOf(connector(helper, ...CALLS), RULE).map(({ at }) => textOf(at).slice(0, 5)),
      ['fetch'],
    );
    const marked = connector(helper.replace('\n', `\n${IGNORE}\n`), ...CALLS);
    assert.deepEqual([...marks(marked, RULE), ...marks(marked, 'ignore-comment')], []);
  });

  it('is not one cause where each handler asks for the write', () => {
    const given = "export const request = (method) => fetch('https://acme.example.com/a', { method });";
    assert.equal(marks(connector(given, "return request('PUT');", "return request('PUT');"), RULE).length, 2);
    const named = `${request('DELETE').replace('export function request', 'function del')}export const request = { del };`;
    assert.equal(marks(connector(named, "return request.del('/a');", "return request.del('/b');"), RULE).length, 2);
  });

  it("keeps one handler's comment from silencing the others", () => {
    const files = connector(request('DELETE'), `${IGNORE}\n${CALLS[0]}`, CALLS[1], CALLS[2]);
    assert.deepEqual(
      findingsOf(files, RULE).map(({ members }) => members.map(({ name }) => name)),
      [['acme.t1', 'acme.t2']],
    );
    assert.deepEqual(marks(files, 'ignore-comment'), []);
  });

  it('takes no comment in a helper whose callers give the path', () => {
    const files = connector(request('DELETE').replace('    method', `${IGNORE}\n    method`), ...CALLS);
    assert.deepEqual(marks(files, RULE), ["error: 'DELETE'"]);
    assert.deepEqual(marks(files, 'ignore-comment'), [`warning: ${IGNORE}`]);
  });

  it('marks a call as a read for one handler at a time', () => {
    const helper = request('POST').replace("' + path", "/tickets'");
    const files = fixed(connector(helper, CALLS[0], CALLS[1]), RULE, /Mark.*acme.t1/);
    assert.deepEqual(marks(withReasons(files), RULE), ["warning: request('/tickets')"]);
  });

  describe('as users see it', () => {
    const start = useClients();
    const at = useScratch();

    async function typeDelete(...bodies: string[]) {
      writeFiles(at(), connector(request('GET'), ...bodies));
      const client = await start([at()]);
      await client.open(at(HELPER));
      await client.replace(at(HELPER), 'GET', 'DELETE');
      const shownIn = (file: string) =>
        client.pushes.findLast(({ uri }) => uri === uriOf(at(file)))?.diagnostics.filter(({ code }) => code === RULE);
      await eventually(() => assert.ok(shownIn(HELPER)?.length && shownIn(MODULE)?.length));
      return { client, inHelper: shownIn(HELPER), inModule: shownIn(MODULE) };
    }

    it('shows one error on the line typed, and hints with its fixes in the handlers', async () => {
      const { client, inHelper, inModule } = await typeDelete(...CALLS);
      assert.deepEqual(
        inHelper.map(({ severity, range }) => [severity, range]),
        [[DiagnosticSeverity.Error, client.rangeOf(at(HELPER), "'DELETE'")]],
      );
      assert.deepEqual(
        inModule.map(({ severity }) => severity),
        CALLS.map(() => DiagnosticSeverity.Hint),
      );
      const actions = await client.codeActions(at(MODULE), inModule[1].range);
      assert.ok(actions.some(({ title }) => title === 'Remove the tool "acme.t1"'));
    });

    it('marks the first line of the real call too when one handler reaches it', async () => {
      const { inHelper, inModule } = await typeDelete(CALLS[0]);
      assert.deepEqual(
        [...inModule, ...inHelper].map(({ severity }) => severity),
        [DiagnosticSeverity.Error, DiagnosticSeverity.Information],
      );
      const [{ message, range }] = inHelper;
      assert.deepEqual([message, range.start.line, range.end.line], ['DELETE /tickets happens here.', 1, 1]);
    });

    it('gives one finding on the command line, with the handlers as data', () => {
      writeFiles(at(), connector(request('DELETE'), ...CALLS));
      const [{ findings }] = JSON.parse(murphKit(at(), ['check', '--format', 'json']).stdout).plugins;
      assert.deepEqual(
        findings.filter(({ rule }) => rule === RULE).map(({ file, line, handlers }) => ({ file, line, handlers })),
        [{ file: HELPER, line: 3, handlers: ['acme.t0', 'acme.t1', 'acme.t2'] }],
      );
    });
  });
});
