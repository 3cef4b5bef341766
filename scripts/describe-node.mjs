// Prints what the running Node has, for record-node.mjs. src/evaluate/node/record.ts explains the notation.
import { getCiphers, getHashes } from 'node:crypto';
import fs from 'node:fs';
import { builtinModules, createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

/** Their members depend on the machine or on how the process was started, so they are left unknown. */
const UNRECORDED =
  /\.(_\w*|constants|codes|globalAgent|STATUS_CODES|asyncWrapProviders|resourceLimits)$|^process\.(?!hrtime|memoryUsage)|^node:(constants|_|(cluster|inspector|repl|test|util\.inspect)\.)/;
const SYMBOL_NAMES = new Map(
  Object.getOwnPropertyNames(Symbol)
    .filter((name) => typeof Symbol[name] === 'symbol')
    .map((name) => [Symbol[name], `@@${name}`]),
);
const MAX_DEPTH = 2;

const require = createRequire(import.meta.url);
const specifiers = [...new Set([...builtinModules, 'node:sea', 'node:sqlite', 'node:test', 'node:test/reporters'])];
const withPrefix = (specifier) => `node:${specifier.replace('node:', '')}`;

const isPrototype = (name) => name.endsWith('.prototype');
const keysOf = (object) =>
  Reflect.ownKeys(object).filter((key) => (typeof key === 'string' ? /^[\w$]+$/.test(key) : SYMBOL_NAMES.has(key)));

/** The objects whose members are recorded, each with the first name that it was found under. */
const owners = new Map();

function hasMembers(value) {
  if (typeof value !== 'function') return typeof value === 'object' && value !== null && !Array.isArray(value);
  const isClass = /^[A-Z]/.test(value.name) && value.prototype;
  return isClass || keysOf(value).some((key) => !['name', 'length', 'prototype', 'caller', 'arguments'].includes(key));
}

/** Level by level, so that an object gets its shortest name. */
function collect(roots) {
  for (let [level, depth] = [roots, 0]; level.length > 0; depth++) {
    const added = level.filter(
      ([name, value]) => !UNRECORDED.test(name) && !owners.has(value) && owners.set(value, name),
    );
    level = added
      .filter(([name]) => !isPrototype(name))
      .flatMap(([name, object]) =>
        Object.getOwnPropertyNames(object)
          .filter((key) => key === 'prototype' || (depth < MAX_DEPTH && !['caller', 'arguments'].includes(key)))
          .filter((key) => (key === 'prototype' ? object.prototype : hasMembers(valueOf(object, key))))
          .map((key) => [name === 'globalThis' ? key : `${name}.${key}`, object[key]]),
      );
  }
}

function valueOf(object, key) {
  try {
    return object[key];
  } catch {
    return undefined;
  }
}

function describeMember(owner, object, holder, key) {
  const { get, enumerable } = Object.getOwnPropertyDescriptor(holder, key);
  const mark = enumerable && holder === object ? '*' : '';
  if (get && isPrototype(owner)) return `${mark}:getter`;
  const value = valueOf(object, key);
  const usualName = owner === 'globalThis' ? key : `${owner}.${String(key)}`;
  if (owners.has(value) && owners.get(value) !== usualName) return `${mark}=${owners.get(value)}`;
  if (typeof value === 'function') return mark;
  return `${mark}:${value != null && ['object', 'string', 'number', 'boolean'].includes(typeof value) ? typeof value : 'any'}`;
}

collect([
  ['globalThis', globalThis],
  ['TypedArray', Object.getPrototypeOf(Uint8Array)],
]);
// `sys` is a retired name of `util`.
collect(
  specifiers.filter((specifier) => specifier !== 'sys').map((specifier) => [withPrefix(specifier), require(specifier)]),
);

const members = {};
const parents = {};
for (const [object, owner] of owners) {
  members[owner] = Object.create(null);
  let holder = object;
  // A prototype that has no name counts as part of the object.
  do {
    for (const key of keysOf(holder))
      members[owner][SYMBOL_NAMES.get(key) ?? key] ??= describeMember(owner, object, holder, key);
    holder = Object.getPrototypeOf(holder);
  } while (holder && !owners.has(holder));
  if (holder && holder !== Object.prototype) parents[owner] = owners.get(holder);
}

async function loads(name, text, load = (file) => import(pathToFileURL(file))) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'describe-node-'));
  try {
    fs.writeFileSync(path.join(folder, name), text);
    await load(path.join(folder, name));
    return true;
  } catch {
    return false;
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

const language = {
  using: await loads('a.mjs', '{ using a = null; }'),
  regExpModifiers: await loads('a.mjs', '/(?i:a)/'),
  repeatedGroupNames: await loads('a.mjs', '/(?<a>a)|(?<a>b)/'),
  typeScript: await loads('a.mts', 'export const a: number = 1;'),
  webAssembly: await loads('a.wasm', '\0asm\x01\0\0\0'),
  requireModule: await loads('a.mjs', 'export const a = 1;', require),
};

const listed = (names) => Object.fromEntries(names.map((name) => [name, '']));
members['(language)'] = listed(Object.keys(language).filter((name) => language[name]));
members['(digests)'] = listed(getHashes().map((name) => name.toLowerCase()));
members['(ciphers)'] = listed(getCiphers().map((name) => name.toLowerCase()));
members['(modules)'] = Object.fromEntries(
  specifiers.map((specifier) => {
    const owner = owners.get(require(specifier)) ?? withPrefix(specifier);
    return [specifier.replace('node:', ''), `${specifier.startsWith('node:') ? '' : '*'}=${owner}`];
  }),
);

console.log(JSON.stringify({ version: process.versions.node, members, parents }));
