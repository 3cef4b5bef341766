// Records what the Nodes that Murph runs on have, so that a verdict does not depend on the checker's own Node.
// Give it their executables: node scripts/record-node.mjs path/to/22.13/bin/node … path/to/24.16/bin/node
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

const DESCRIBE = fileURLToPath(new URL('describe-node.mjs', import.meta.url));
const RECORD = new URL('../src/evaluate/node/recorded.json', import.meta.url);

const nodes = process.argv
  .slice(2)
  .map((node) => JSON.parse(execFileSync(node, [DESCRIBE], { env: {}, stdio: 'pipe', maxBuffer: 2 ** 24 })))
  .sort((a, b) => a.version.localeCompare(b.version, 'en', { numeric: true }));
if (nodes.length === 0) throw new Error('Give the executables of the Nodes to record.');

const versionsWith = (has) =>
  nodes
    .filter(has)
    .map(({ version }) => version)
    .join(' ');

const members = {};
const only = {};
for (const owner of new Set(nodes.flatMap((node) => Object.keys(node.members)).sort())) {
  // Where Nodes differ on what a member is, the oldest is kept.
  const described = Object.assign({}, ...nodes.toReversed().map((node) => node.members[owner]));
  const names = Object.keys(described).sort();
  members[owner] = names.map((name) => name + described[name]).join(' ');
  for (const name of names) {
    const versions = versionsWith((node) => Object.hasOwn(node.members[owner] ?? {}, name));
    if (versions !== versionsWith((node) => owner in node.members)) (only[versions] ??= []).push(`${owner}.${name}`);
  }
}

const record = {
  versions: nodes.map(({ version }) => version),
  only: Object.fromEntries(Object.entries(only).map(([versions, names]) => [versions, names.join(' ')])),
  parents: Object.assign({}, ...nodes.toReversed().map(({ parents }) => parents)),
  members,
};
fs.writeFileSync(RECORD, `${JSON.stringify(record, null, 1)}\n`);
