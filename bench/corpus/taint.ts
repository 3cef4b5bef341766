// Counts the findings of unsafe-input and secret-leak in folders of plugins, and prints a sample to be read and labelled.
// Usage: tsx bench/corpus/taint.ts PLUGINS... [--held-out] [--sample N]
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Workspace } from '../../src/check/workspace';
import { disk } from '../../src/files/disk';
import { textOf } from '../../src/files/source-file';
import { row } from '../figures';
import { isHeldOut } from './writes';

const RULES = ['unsafe-input', 'secret-leak'];
/** So that one careless service does not fill the sample. */
const MAX_OF_A_PLUGIN = 2;

function findingsIn(folder: string) {
  const { findings, plugin } = new Workspace(disk).check(folder);
  const found = findings
    .filter(({ rule }) => RULES.includes(rule))
    .map(({ at, message }) => {
      const { line } = at.file.positionAt(at.start);
      const place = `${path.basename(folder)}:${line + 1}`;
      const kind = /goes into (.+?) without|is (in|written|sent) .*?(result|artifact|error|log|service)/.exec(message);
      const code = textOf(at.file.lineSpan(line)).trim();
      const order = createHash('sha256').update(`${place}:${at.start}`).digest('hex');
      return { folder, place, kind: kind[1] ?? `secret in ${kind[3]}`, code, cause: textOf(at), message, order };
    });
  return { tools: plugin.connectors.flatMap(({ tools }) => tools).length, found };
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'held-out': { type: 'boolean', default: false }, sample: { type: 'string', default: '0' } },
});
const plugins = positionals
  .flatMap((folder) => fs.readdirSync(folder).map((name) => path.resolve(folder, name)))
  .filter((folder) => isHeldOut(path.basename(folder)) === values['held-out'])
  .map(findingsIn)
  .filter(({ tools }) => tools > 0);
const all = plugins.flatMap(({ found }) => found).sort((a, b) => a.order.localeCompare(b.order));

console.log(`${plugins.length} plugins, ${plugins.reduce((sum, { tools }) => sum + tools, 0)} tools`);
row('Kind', 'Findings', 'Plugins');
for (const kind of new Set(all.map((each) => each.kind).sort())) {
  const ofKind = all.filter((each) => each.kind === kind);
  row(kind, String(ofKind.length), String(new Set(ofKind.map(({ folder }) => folder)).size));
  const isEarly = (each: (typeof all)[0]) =>
    ofKind.filter(({ folder }) => folder === each.folder).indexOf(each) < MAX_OF_A_PLUGIN;
  for (const { place, cause, code, message } of ofKind.filter(isEarly).slice(0, Number(values.sample)))
    console.log(`  ${place} ${message.split(' ')[0]} «${cause.slice(0, 50)}» ${code.slice(0, 170)}`);
}
