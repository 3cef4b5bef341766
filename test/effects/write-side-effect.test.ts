import assert from 'node:assert/strict';
import { textOf } from '../../src/files/source-file';
import { touchesOf } from '../../src/plugin/effects';
import { check, findingsOf, fixed, manifest, marks, MODULE, pluginOf } from '../support/plugin';

const RULE = 'write-side-effect';
const IGNORE = `// murph-kit-ignore ${RULE}: it only looks`;
const REQUEST = `function request(method, path) {
  return fetch('https://acme.example.com' + path, { method });
}`;

function connector(helpers: string, ...bodies: string[]) {
  const tools = bodies.map(
    (body, index) => `    {
      name: 'acme.tool${index}',
      sideEffectClass: 'read',
      async execute(input) {
        ${body}
      },
    },`,
  );
  return pluginOf(
    `${helpers}\nexport default {\n  id: 'acme',\n  credential: {},\n  tools: [\n${tools.join('\n')}\n  ],\n};\n`,
  );
}

describe(RULE, () => {
  const closing = connector(
    `${REQUEST}\nconst close = (id) => request('DELETE', '/tickets/' + id);`,
    "return request('GET', '/tickets');",
    'return close(input.id);',
  );

  it('blames only the tool that passes the method, and walks the chain to the real call', () => {
    assert.deepEqual(marks(closing, RULE), ['error: close(input.id)']);
    const [{ message, related }] = findingsOf(closing, RULE);
    assert.match(message, /^The tool "acme.tool1" writes: DELETE \/tickets\/\{id\}\./);
    assert.deepEqual(
      related.map(({ at }) => textOf(at).split('(')[0]),
      ['request', 'fetch'],
    );
  });

  it('offers to remove the tool, and never does so by itself', () => {
    assert.deepEqual(
      findingsOf(closing, RULE)[0]
        .fixes()
        .map(({ safe }) => safe),
      [false],
    );
    const removed = fixed(closing, RULE, /Remove/);
    assert.deepEqual(
      check(removed).plugin.connectors[0].tools.map(({ name }) => name),
      ['acme.tool0'],
    );
  });

  it("does not offer the class 'read' to a tool whose code writes", () => {
    const declared = { ...closing, [MODULE]: closing[MODULE].replaceAll("'read'", "'write'") };
    const offers = findingsOf(declared, 'tool-not-read-only').map((finding) =>
      finding.fixes().some(({ title }) => title.includes("'read'")),
    );
    assert.deepEqual(offers, [true, false]);
  });

  const offered = {
    'a write that is only inferred': ["return request('POST', '/tickets');", false],
    'a write in a timer': ["setTimeout(request, 5, 'PUT', '/seen'); return 1;", false],
    'a write under a comment with no reason': [`// murph-kit-ignore ${RULE}\nreturn request('PUT', '/seen');`, false],
    'a POST that is marked as a read': [`${IGNORE}\nreturn request('POST', '/people');`, true],
  };
  for (const [name, [body, isOffered]] of Object.entries(offered)) {
    it(`${isOffered ? 'offers' : 'does not offer'} the class 'read' for ${name}, and never applies it`, () => {
      const files = connector(REQUEST, body as string);
      for (const declaration of ["sideEffectClass: 'write',", "sideEffectClass: 'readonly',", '']) {
        const text = files[MODULE].replace("sideEffectClass: 'read',", declaration);
        const fixes = check({ ...files, [MODULE]: text })
          .findings.flatMap((finding) => finding.fixes())
          .filter(({ title }) => /['"]read['"]/.test(title));
        assert.deepEqual(
          fixes.map(({ safe }) => safe),
          isOffered ? [false] : [],
        );
      }
    });
  }

  it("keeps one tool's comment from excusing another that calls the same helper", () => {
    const helpers = `${REQUEST}\nconst people = () => request('POST', '/people');`;
    const files = connector(helpers, `${IGNORE}\nreturn people();`, 'return people(2);');
    assert.deepEqual(marks(files, RULE), ['warning: people(2)']);
  });

  it('reports a comment on a call that only reads', () => {
    const files = connector(REQUEST, `${IGNORE}\nreturn request('GET', '/people');`);
    assert.deepEqual(marks(files, 'ignore-comment'), [`warning: ${IGNORE}`]);
  });

  it("takes the same comment for a POST that is unverified by its helper's name", () => {
    const helpers = `${REQUEST}\nconst getLogo = () => request('POST', '/brand_logo');`;
    assert.deepEqual(marks(connector(helpers, 'return getLogo();'), 'unverified'), ['info: getLogo()']);
    const marked = connector(helpers, `${IGNORE}\nreturn getLogo();`);
    assert.deepEqual(
      [RULE, 'unverified', 'ignore-comment'].flatMap((rule) => marks(marked, rule)),
      [],
    );
  });

  for (const rule of [RULE, 'unverified']) {
    it(`takes a comment for ${rule} on a POST to a path that may be a noun`, () => {
      const call = "return request('POST', '/user_info');";
      assert.equal(marks(connector(REQUEST, call), 'unverified').length, 1);
      const marked = connector(REQUEST, `${IGNORE.replace(RULE, rule)}\n${call}`);
      assert.deepEqual(
        [RULE, 'unverified', 'ignore-comment'].flatMap((each) => marks(marked, each)),
        [],
      );
      const { plugin } = check(marked);
      assert.equal(touchesOf(plugin, plugin.connectors[0].tools[0]).line, 'Reads: POST acme.example.com/user_info');
    });
  }

  it('lets a comment for a write hide no code that could not be followed', () => {
    const files = connector(REQUEST, `${IGNORE}\nreturn eval(input.query);`);
    assert.equal(marks(files, 'unverified').length, 1);
  });

  it('says so when it cannot get past a throw', () => {
    const files = connector(REQUEST, "if (true) throw new Error('Later'); return request('PUT', '/tickets');");
    assert.deepEqual(marks(files, 'unverified'), ['info: execute']);
  });

  describe("a method of a subclass of a package's class", () => {
    const subclass = (members: string, base = 'Job') =>
      `import { Job } from 'jobs'; import { EventEmitter } from 'node:events';\n${REQUEST}\nclass Mine extends ${base} { ${members} }`;
    const PERFORM = "perform() { return request('PUT', '/seen'); }";
    const cases = {
      'that only the package can call': [subclass(PERFORM), ['info: perform']],
      'beside a constructor': [subclass(`constructor() { super(1); } ${PERFORM}`), ['info: perform']],
      'that hands on to the one it replaces': [subclass('send(a) { return super.send(a); }'), ['info: send']],
      'with a name that is used on other things': [
        subclass("all() { return new Map().set(1); } async set() { await request('PUT', '/a'); }"),
        ['info: set'],
      ],
      'that the plugin calls': [subclass('all() { return this.page(); } page() { return String(1); }'), []],
      'that is followed as a hook': [subclass('willSendRequest(request) { String(request); }'), []],
      'that calls nothing': [subclass('name() { return 1; }'), []],
      'whose base class calls no such method': [subclass(PERFORM, 'EventEmitter'), []],
    };
    for (const [name, [helpers, expected]] of Object.entries(cases)) {
      it(`is ${expected.length > 0 ? '' : 'not '}unverified: one ${name}`, () =>
        assert.deepEqual(marks(connector(helpers as string, 'return new Mine().all();'), 'unverified'), expected));
    }
  });

  it('lets a channel write', () => {
    const channel = "await fetch('https://acme.example.com/hooks', { method: 'PUT' });\nexport default { id: 'acme' };";
    assert.deepEqual(
      marks({ 'plugin.json': manifest({ channels: ['channel.mjs'] }), 'channel.mjs': channel }, RULE),
      [],
    );
  });

  it('sums up what a tool touches', () => {
    const { plugin } = check(
      connector(REQUEST, "await request('GET', '/tickets'); return request('POST', '/search');", 'return 1;'),
    );
    assert.deepEqual(
      plugin.connectors[0].tools.map((tool) => touchesOf(plugin, tool).line),
      ['Reads: GET acme.example.com/tickets, POST …/search', 'No outside calls found'],
    );
  });

  describe('an ignore comment below the handler', () => {
    const counts = {
      'on the call that gives the method and path': `${REQUEST}\nfunction helper() {\n${IGNORE}\nreturn request('POST', '/people'); }`,
      'on a call whose path is a constant': `const PEOPLE = 'https://acme.example.com/people';\nfunction helper() {\n${IGNORE}\nreturn fetch(PEOPLE, { method: 'POST' }); }`,
      'on a call whose method is fixed further down': `${REQUEST}\nconst post = (path) => request('POST', path);\nfunction helper(id) {\n${IGNORE}\nreturn post('/people/' + id); }`,
    };
    for (const [name, helpers] of Object.entries(counts)) {
      it(`counts ${name}`, () => {
        const files = connector(helpers, 'return helper(input.id);');
        assert.deepEqual([...marks(files, RULE), ...marks(files, 'ignore-comment')], []);
      });
    }

    const voids = {
      'on a shared helper': [REQUEST.replace('{\n', `{\n${IGNORE}\n`), "request('POST', '/people')"],
      'where the caller gives the path': [
        `${REQUEST}\nfunction post(path) {\n${IGNORE}\nreturn request('POST', path); }`,
        "post('/people')",
      ],
      'where the caller gives the method': [
        `${REQUEST}\nfunction people(method) {\n${IGNORE}\nreturn request(method, '/people'); }`,
        "people('DELETE')",
      ],
      'where the caller gives the operation': [
        `function graphql(query) {\n${IGNORE}\nreturn fetch('https://acme.example.com/graphql', { method: 'POST', body: JSON.stringify({ query }) }); }`,
        "graphql('mutation { star }')",
      ],
    };
    for (const [name, [helpers, call]] of Object.entries(voids)) {
      it(`has no effect ${name}`, () => {
        const files = connector(helpers, `return ${call};`);
        assert.deepEqual(
          findingsOf(files, RULE).map(({ at }) => textOf(at)),
          [call],
        );
        assert.deepEqual(marks(files, 'ignore-comment'), [`warning: ${IGNORE}`]);
      });
    }

    it('excuses its own call and not the next', () => {
      const helpers = `${REQUEST}\nasync function helper() {\n${IGNORE}\nawait request('POST', '/people');\nawait request('POST', '/visits'); }`;
      const found = findingsOf(connector(helpers, 'return helper();'), RULE);
      assert.deepEqual(
        found.map(({ message }) => /POST \S+/.exec(message)[0]),
        ['POST /visits,'],
      );
    });
  });
});
