// Imports each case of test/cases/top-levels in real Nodes, on a host with no variables set, and writes down the outcome.
// npx tsx scripts/judge-top-levels.ts FOLDER NODE…, where the folder has the packages that the cases import installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../test/editor/harness/files';
import { readCases } from '../test/support/cases';
import { MODULE } from '../test/support/plugin';
import { pluginStartingWith } from '../test/support/top-levels';

const CASES = path.join(__dirname, '../test/cases/top-levels');
const IMPORT = `import('./${MODULE}').then(() => process.exit(0), () => process.exit(1))`;
const [folder = '', ...nodes] = process.argv.slice(2);

const outcomes = new Map<string, string>();
for (const { name, files } of readCases('top-levels').filter(({ node }) => !node)) {
  const cwd = fs.mkdtempSync(path.join(folder, 'case-'));
  writeFiles(cwd, pluginStartingWith(files['top.mjs']!));
  // On standard input, since `-e` would make Node's modules global.
  const options = { cwd, env: {}, input: IMPORT, timeout: 20_000 };
  const loaded = nodes.filter((node) => spawnSync(node, ['--input-type=module'], options).status === 0);
  outcomes.set(name, loaded.length === nodes.length ? 'loads' : loaded.length === 0 ? 'throws' : 'differs');
  fs.rmSync(cwd, { recursive: true });
}

for (const file of fs.readdirSync(CASES).map((name) => path.join(CASES, name))) {
  const judged = (_: string, name: string): string => `=== ${name}\nnode: "${outcomes.get(name)}"`;
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/^=== (.+)\nnode: null/gm, judged));
}
