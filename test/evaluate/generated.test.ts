import fc from 'fast-check';
import { runs } from '../support/random';
import { assertEvaluatesTo, runInNode } from './in-node';

type Code = fc.Arbitrary<string>;

/** One of the forms, with each `§name` replaced by code of that kind. */
function forms(kinds: (name: string) => Code, depth: string, leaf: Code, texts: string[]): Code {
  const filled = texts.map((text) =>
    fc
      .tuple(...text.split(/§(\w+)/).map((piece, index) => (index % 2 ? kinds(piece) : fc.constant(piece))))
      .map((pieces) => `(${pieces.join('')})`),
  );
  return fc.oneof({ maxDepth: 5, depthIdentifier: depth }, leaf, ...filled);
}

const { object: connectorPart, list } = fc.letrec<Record<string, string>>((tie) => ({
  key: fc.constantFrom('id', 'name', 'description', 'profile'),
  flag: forms(tie, 'code', fc.constantFrom('true', 'false', '0', 'null'), [
    '§text.length > 4',
    "§text.includes('a')",
    "'§key' in §object",
    '§list.some((each) => each.name)',
    '!§flag',
    '§flag && §flag',
    '§text < §text',
  ]),
  text: forms(tie, 'code', fc.constantFrom("'acme'", "'Help desk'", "''", "'é_ü-1'", 'ID'), [
    '`${§text}.${§text}`',
    '§text + §list.length',
    '§text.toUpperCase()',
    "§text.replace(/[^a-z]+/gi, '_')",
    '§text.replace(/^./, (first) => first + §text)',
    "§text.split(/[ _.]/).reverse().join('-')",
    "§text.slice(1).padStart(3, '0')",
    '§flag ? §text : §text',
    '§text || §text',
    '§object.§key ?? §text',
    '(({ §key: found = §text }) => found)(§object)',
    'Object.keys(§object).sort().join()',
    '`${§list.at(-1)?.name}`',
    '(() => { switch (§text) { case ID: return §text; default: return §text; } })()',
    '(() => { try { if (§flag) throw new Error(§text); return §text; } catch ({ message }) { return message; } })()',
  ]),
  object: forms(tie, 'code', fc.constantFrom('({})', '({ name: ID })'), [
    '{ §key: §text, §key: §text }',
    '{ ...§object, §key: §text }',
    '{ §key: §text, ...§object, ...(§flag && §object) }',
    '{ [§text]: §text }',
    'Object.assign({}, §object, §object)',
    'Object.fromEntries(Object.entries(§object).filter(([, value]) => value))',
    '(({ §key: _, ...rest }) => rest)(§object)',
    '((made) => { made.§key = §text; if (§flag) delete made.§key; return made; })(§object)',
    '((made) => (made.§key ??= §text, made))(§object)',
    'new (class extends Named { §key = this.label + §text; })(§text)',
    'structuredClone(§object)',
    'JSON.parse(JSON.stringify(§object))',
    '§list.reduce((all, each) => ({ ...all, ...each }), §object)',
    'define(§text, §object)',
  ]),
  list: forms(tie, 'code', fc.constant('[]'), [
    '[§object, §object]',
    '[...§list, §object]',
    '§list.concat(§list)',
    '§list.map((each, index) => ({ ...each, §key: §text + index }))',
    '§list.filter((each) => each.§key)',
    '§list.flatMap((each) => (§flag ? [each, §object] : []))',
    '[§text, §text].map((name) => define(name))',
    '[...new Map(§list.map((each) => [each.name, each])).values()]',
    '§list.toSorted((a, b) => `${a.name}`.length - `${b.name}`.length)',
    '(() => { const all = []; for (const each of §list) { if (!each.§key) continue; all.unshift(each); } return all; })()',
    '[...(function* () { yield §object; yield* §list; })()]',
  ]),
}));

const connector = fc.tuple(connectorPart, list, list).map(
  ([base, tools, sources]) => `const ID = 'acme';
class Named { #label; constructor(label) { this.#label = label; } get label() { return this.#label; } }
function define(name, { description = name, ...rest } = {}) { return { name: \`\${ID}.\${name}\`, description, ...rest }; }
export default { ...${base}, tools: ${tools}, contextSources: await Promise.all(${sources}) };`,
);

describe('generated connectors', () => {
  it(`give the descriptor that import() gives on Node ${process.version}`, () => {
    const programs = fc.sample(connector, runs(400));
    runInNode(programs).forEach((expected, index) => assertEvaluatesTo(programs[index], expected));
  });
});
