// Times a check after an edit in a bundle, beside a parse of it, and after an edit elsewhere, beside a plugin with no bundle.
// Usage: npx tsx bench/bundles/speed.ts [LIBRARIES…] [--keep FOLDER]
import fs from 'node:fs';
import path from 'node:path';
import { Workspace } from '../../src/check/workspace';
import { parseFile } from '../../src/evaluate';
import { disk } from '../../src/files/disk';
import { overlay } from '../../src/files/memory';
import { record } from '../../src/files/recording';
import { SourceFile } from '../../src/files/source-file';
import { percentile, row } from '../figures';
import { BUILDS } from './builds';
import { LIBRARIES } from './libraries';
import { MODULE, prepare, rootOf, runTrial } from './plugin';

/** The medians of works that take turns, in milliseconds. */
function timed(turns: number, ...works: ((turn: number) => unknown)[]) {
  const samples = works.map((): number[] => []);
  for (let turn = 0; turn < turns; turn++) {
    works.forEach((work, index) => {
      const start = performance.now();
      work(turn);
      samples[index].push(performance.now() - start);
    });
  }
  return samples.map((each) => percentile(each, 0.5));
}

/** Changes one word of a file and checks again, with the other files held in memory as the server holds them. */
function editor(root: string, name: string) {
  const [file, texts] = [path.join(root, name), new Map<string, string>()];
  const workspace = new Workspace(overlay(record(disk), texts));
  const text = fs.readFileSync(file, 'utf8');
  const start = text.lastIndexOf('tickets.');
  return (turn: number) => {
    texts.set(file, `${text.slice(0, start)}ticket${turn % 10}${text.slice(start + 'tickets'.length)}`);
    return workspace.check(root, true);
  };
}

async function main(folder: string, names: string[]) {
  row('Library', 'Build', 'Size', 'Parse', 'Edit in the bundle', 'Edit in another file', 'The same with no bundle');
  for (const name of names) {
    const plain = rootOf(folder, name, 'installed');
    await prepare(plain, LIBRARIES[name]);
    for (const build of ['esbuild', 'esbuild, minified, map', 'esbuild, minified']) {
      const root = rootOf(folder, name, build);
      await prepare(root, LIBRARIES[name], BUILDS[build]);
      const file = new SourceFile(MODULE, fs.readFileSync(path.join(root, MODULE), 'utf8'));
      const [parse, inBundle] = timed(21, () => parseFile(file, 'module'), editor(root, MODULE));
      const elsewhere = timed(201, editor(root, 'plugin.json'), editor(plain, 'plugin.json'));
      const times = [parse, inBundle, ...elsewhere].map((ms) => `${ms.toFixed(1)} ms`);
      row(name, build, `${Math.round(file.text.length / 1000)} kB`, ...times);
    }
  }
}

void runTrial(main, ['axios', 'aws-s3', 'openai', 'zod']);
