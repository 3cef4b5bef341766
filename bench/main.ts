// Measures the kit beside its peers, in one run. Name parts to run only those: npm run bench -- typing one
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { name, version } from '../package.json';
import { huge, many, one } from './cold';
import { row } from './figures';
import { assistance, large, memory, typing } from './typing';
import { foreign, window } from './window';
import { PROJECT } from './workspace';

function size() {
  row(
    'The `.vsix`',
    `${Math.round(fs.statSync(path.join(PROJECT, `${name}-${version}.vsix`)).size / 1000)} kB`,
    '',
    '',
  );
}

const PARTS = { typing, large, assistance, one, many, huge, memory, window, foreign, size };

async function main(wanted: string[]) {
  const unknown = wanted.find((part) => !(part in PARTS));
  if (unknown) throw new Error(`There is no part "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}.`);
  console.log(`${os.availableParallelism()} cores (${os.cpus()[0].model}), Node ${process.version}\n`);
  row('Work', 'The kit', 'Peers', "The peer's time over ours");
  row('---', '---', '---', '---');
  for (const part of wanted.length > 0 ? wanted : Object.keys(PARTS)) await PARTS[part]();
}

void main(process.argv.slice(2));
