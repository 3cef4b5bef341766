// Copies each package that has no dependencies into a plugin, where it counts as the author's own code, and compares the
// verdict with this Node's `import()`: first as it is, and then with one call of its top level spoilt at a time.
// Usage: tsx bench/corpus/top-levels.ts NODE_MODULES... [--list]. It runs the packages, so give it only ones that you trust.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { Workspace } from '../../src/check/workspace';
import { childrenOf, isFunction, type Node } from '../../src/evaluate';
import { disk } from '../../src/files/disk';
import { MODULE } from '../../test/support/plugin';
import { pluginStartingWith } from '../../test/support/top-levels';

const EDITS_PER_PACKAGE = 8;
const WRONG_ARGUMENTS = ['process.env.ACME_UNSET', 'null', "'a('", '-1', '{}'];

type Edit = { start: number; end: number; text: string };

function evaluate(code: string, cwd: string) {
  const args = ['--input-type=module', '-e', `${code}; process.exit()`];
  return spawnSync(process.execPath, args, { cwd, env: {}, encoding: 'utf8', timeout: 10_000 });
}

/** The plugin's folder, if the package loads by itself. */
function pluginFrom(modules: string, name: string): string | undefined {
  const folder = fs.realpathSync(path.join(modules, name));
  const { bin, dependencies, peerDependencies } = JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8'));
  if (bin || Object.keys({ ...dependencies, ...peerDependencies }).length > 0) return undefined;
  const { status, stdout } = evaluate(`await import('${name}'); console.log(import.meta.resolve('${name}'))`, modules);
  if (status !== 0 || !/^file:.*js\n$/.test(stdout)) return undefined;
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'murph-'));
  const entry = path.relative(folder, fileURLToPath(stdout.trim()));
  fs.cpSync(folder, `${root}/lib`, { recursive: true });
  for (const [file, text] of Object.entries(pluginStartingWith(`import '../lib/${entry}';`))) {
    fs.mkdirSync(path.dirname(`${root}/${file}`), { recursive: true });
    fs.writeFileSync(`${root}/${file}`, text);
  }
  return root;
}

/** A misspelt method, a wrong argument or a missing `new`, outside the functions that are only declared. */
function editsIn(node: Node, parent?: Node): Edit[] {
  if (isFunction(node) && parent?.type !== 'CallExpression') return [];
  const inner = childrenOf(node).flatMap((child) => editsIn(child, node));
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return inner;
  const { callee, start } = node;
  if (callee.type === 'Identifier' && callee.name === 'require') return inner;
  return [
    ...inner,
    ...(callee.type === 'MemberExpression' && !callee.computed
      ? [{ start: callee.end, end: callee.end, text: 'x' }]
      : []),
    ...(node.type === 'NewExpression' ? [{ start, end: start + 'new'.length, text: '' }] : []),
    ...node.arguments.flatMap(({ start, end }) => WRONG_ARGUMENTS.map((text) => ({ start, end, text }))),
  ];
}

const tally: Record<string, Record<string, number>> = {};

function judge(kind: string, root: string, label: string) {
  const loads = evaluate(`await import('./${MODULE}')`, root).status === 0;
  const report = new Workspace(disk).check(root);
  const counts = (tally[`${kind}, ${loads ? 'loads' : 'throws'}`] ??= { yes: 0, unknown: 0, no: 0 });
  counts[report.loads]++;
  if (process.argv.includes('--list') && loads !== (report.loads === 'yes'))
    console.log(`${label}: ${report.loads}. ${report.reasons[0]?.message ?? ''}`);
  return report;
}

for (const modules of process.argv.slice(2).filter((each) => each !== '--list')) {
  for (const manifest of fs.globSync(['*/package.json', '@*/*/package.json'], { cwd: modules }).sort()) {
    const name = path.dirname(manifest);
    const root = pluginFrom(modules, name);
    if (!root) continue;
    const { loads, plugin } = judge('unchanged', root, name);
    const edits = [...plugin.parses.values()]
      .filter(({ file }) => loads === 'yes' && file.path.includes('/lib/'))
      .flatMap((parsed) =>
        'program' in parsed ? editsIn(parsed.program).map((edit) => ({ ...edit, file: parsed.file })) : [],
      );
    const count = Math.min(edits.length, EDITS_PER_PACKAGE);
    const [chosen] = fc.sample(fc.shuffledSubarray(edits, { minLength: count, maxLength: count }), {
      seed: 1,
      numRuns: 1,
    });
    for (const { file, start, end, text } of chosen) {
      const before = file.text.slice(0, start);
      fs.writeFileSync(file.path, before + text + file.text.slice(end));
      judge('spoilt', root, `${name} ${JSON.stringify(`${before.slice(-50)}«${text}»`)}`);
      fs.writeFileSync(file.path, file.raw);
    }
    fs.rmSync(root, { recursive: true });
  }
}
console.table(tally);
