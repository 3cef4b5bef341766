// Records the globals and built-in modules of the Node that Murph runs on, so that verdicts do not depend on the checker's Node.
// Run it with Node 22: node scripts/record-node.mjs
import fs from 'node:fs';
import { builtinModules } from 'node:module';

if (!process.version.startsWith('v22.')) throw new Error(`Murph runs on Node 22, and this is ${process.version}.`);

const names = (object) => Object.getOwnPropertyNames(object).sort().join(' ');
const globalNames = names(globalThis);

const modules = {};
for (const name of [...builtinModules, 'node:sea', 'node:sqlite', 'node:test', 'node:test/reporters']) {
  modules[name] = Object.keys(await import(name.startsWith('node:') ? name : `node:${name}`)).join(' ');
}

const members = { process: Object.keys(process).sort().join(' ') };
const MODELLED =
  'Array Boolean Date Error Function Headers Iterator JSON Map Math Number Object Promise Reflect RegExp Set String Symbol URL URLSearchParams FormData Request';
for (const name of MODELLED.split(' ')) {
  members[name] = names(globalThis[name]);
  if (globalThis[name].prototype) members[`${name}.prototype`] = names(globalThis[name].prototype);
}

// These inherit most of what they have.
for (const name of 'AbortController AbortSignal BigInt crypto Intl performance TextDecoder TextEncoder Uint8Array'.split(
  ' ',
)) {
  const owners = [];
  for (
    let each = globalThis[name];
    each !== Object.prototype && each !== Function.prototype;
    each = Object.getPrototypeOf(each)
  )
    owners.push(each);
  members[name] = owners.map(names).join(' ');
}

const file = new URL('../src/evaluate/node/recorded.json', import.meta.url);
fs.writeFileSync(
  file,
  `${JSON.stringify({ version: process.version, globals: globalNames, members, modules }, null, 1)}\n`,
);
