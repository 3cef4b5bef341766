import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { fromNative, toNative } from '../../src/files/native-path';
import { applyFixes } from '../../src/fixes/apply';
import { rangeOf } from '../../src/server/places';
import { PROJECT, useScratch } from '../cli/harness';
import { writeFiles } from '../editor/harness/files';
import { MISTAKE_SAMPLES, type Sample, SAMPLES } from '../fixes/samples';
import { REAL_PLUGINS } from '../support/connectors';
import { check, type Files } from '../support/plugin';
import { type Client, useClients } from './client';

const EXPORT = 'export default connector;';
const TWINS = `const twin = (member) => ({ ...member, name: \`\${member.name}_again\` });
for (const list of [connector.tools, connector.contextSources]) if (Array.isArray(list)) list.push(...list.map(twin));
`;

const mapTexts = (files: Files, change: (text: string) => string): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text)]));

/** Gives each tool and source a twin, which shares its handler, its helpers and its schema. */
const withTwins = (files: Files) => mapTexts(files, (text) => text.replace(EXPORT, () => TWINS + EXPORT));

const titlesIn = (files: Files) => check(files).findings.flatMap((each) => each.fixes().map(({ title }) => title));

/** A pattern for the title of each fix that the source makes. */
function titlesInSource(): RegExp[] {
  const escaped = (text: string) => text.replace(/[^\w ]/g, '\\$&');
  const patternsOf = (node: ts.Node): string[] => {
    if (ts.isStringLiteralLike(node)) return [escaped(node.text)];
    if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(patternsOf);
    if (!ts.isTemplateExpression(node)) return [];
    return [
      [node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => escaped(text)).join('.*'),
    ];
  };
  const patterns = new Set<string>();
  const visit = (node: ts.Node) => {
    if (
      ts.isCallExpression(node) &&
      ts.isIdentifier(node.expression) &&
      /^(suggestion|safeFix)$/.test(node.expression.text)
    )
      for (const pattern of patternsOf(node.arguments[0])) patterns.add(pattern);
    ts.forEachChild(node, visit);
  };
  for (const file of ts.sys.readDirectory(path.join(PROJECT, 'src'), ['.ts'], [], ['rules', 'fixes']))
    visit(ts.createSourceFile(file, fs.readFileSync(file, 'utf8'), ts.ScriptTarget.Latest));
  return [...patterns].map((pattern) => new RegExp(`^${pattern}$`));
}

describe("every fix of every rule, through the language server's edits", () => {
  const start = useClients();
  const at = useScratch();
  const samples: Sample[] = [
    ...MISTAKE_SAMPLES.map(([name, files]): Sample => [name, withTwins(files)]),
    ...REAL_PLUGINS.map((files): Sample => [JSON.parse(files['plugin.json']).id, files]),
  ];

  before('adds a case for each fix that those do not show', function () {
    this.timeout(60_000);
    let unseen = titlesInSource();
    assert.ok(unseen.length > 50);
    for (const sample of [...samples, ...SAMPLES]) {
      const titles = titlesIn(sample[1]);
      const rest = unseen.filter((pattern) => !titles.some((title) => pattern.test(title)));
      if (rest.length < unseen.length && !samples.includes(sample)) samples.push(sample);
      if ((unseen = rest).length === 0) break;
    }
    assert.deepEqual(unseen, [], 'Add a case for these fixes to test/fixes/mistakes.ts.');
  });

  /** The text of each file after a code action, as an editor would have it once saved. The files are then put back. */
  async function outcomeOf(client: Client, { edit, command }) {
    const texts = new Map<string, string>();
    const before = new Map<string, string | undefined>();
    const read = (file: string) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined);
    for (const { textDocument, edits } of edit?.documentChanges ?? []) {
      const file = fileURLToPath(textDocument.uri);
      const [, mark, text] = /^(\uFEFF?)([^]*)$/.exec(read(file)!)!;
      before.set(file, mark + text);
      fs.writeFileSync(file, mark + TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits));
    }
    for (const file of command?.arguments.map((each) => toNative(each.path)) ?? [])
      if (!before.has(file)) before.set(file, read(file));
    if (command) await client.request('workspace/executeCommand', command);
    for (const [file, text] of before) {
      texts.set(fromNative(file), read(file)!);
      if (text === undefined) fs.rmSync(file);
      else fs.writeFileSync(file, text);
    }
    await client.saw(...before.keys());
    return texts;
  }

  for (const [form, eol] of Object.entries({ LF: '\n', CRLF: '\r\n' })) {
    it(`gives the same files as the core, with ${form}`, async () => {
      const client = await start([]);
      let compared = 0;
      for (const [index, [name, files]] of samples.entries()) {
        const root = at(String(index), 'acme');
        writeFiles(root, eol === '\n' ? files : mapTexts(files, (text) => text.replace(/\r?\n/g, eol)));
        const manifest = path.join(root, 'plugin.json');
        if (!fs.existsSync(manifest)) continue;
        await client.open(manifest);
        for (const finding of new Workspace(disk).check(fromNative(root)).findings) {
          const fixes = finding.fixes();
          if (fixes.length === 0) continue;
          const actions = await client.codeActions(toNative(finding.at.file.path), rangeOf(finding.at));
          for (const fix of fixes) {
            const expected = applyFixes(disk, [fix]);
            const outcomes = [];
            for (const action of actions.filter(({ title }) => title === fix.title))
              outcomes.push(await outcomeOf(client, action));
            // Findings that overlap may each have a fix of one title.
            const isSame = (texts) => [...expected].every(([file, text]) => texts.get(file) === text);
            assert.deepEqual(outcomes.find(isSame) ?? outcomes[0], expected, `${name}: ${fix.title}`);
            compared++;
          }
        }
        await client.close(manifest);
      }
      assert.ok(compared > samples.length);
    }).timeout(180_000);
  }
});
