import { argumentValues } from '../../../values/callable';
import { stringOf } from '../../../values/value';
import type { BuiltInRow } from './row';

/** The evaluator has models of these, which take any arguments. A trial with made-up ones shows nothing about them. */
export const MODELLED_ROWS: readonly BuiltInRow[] = [
  {
    names: `
      Object.{keys values entries assign hasOwn getPrototypeOf getOwnPropertyNames getOwnPropertySymbols
        getOwnPropertyDescriptor getOwnPropertyDescriptors}`,
    kind: 'safe',
    takes: ['any'],
    loads: "Object.keys('text')",
    throws: "Object.entries(JSON.parse(process.env.ACME_TEAMS ?? 'null'))",
  },
  {
    names: 'Object.create',
    kind: 'safe',
    takes: ['prototype'],
    loads: 'Object.create(null)',
    throws: "Object.create('Base')",
  },
  {
    names: '{Object Reflect}.setPrototypeOf',
    kind: 'safe',
    takes: ['any', 'prototype'],
    loads: 'Object.setPrototypeOf({}, null)',
    throws: 'Object.setPrototypeOf({}, {}.prototype)',
  },
  {
    names: '{Object Reflect}.defineProperty',
    kind: 'safe',
    takes: ['object', 'any?', 'object'],
    loads: "Object.defineProperty(() => {}, 'id', { value: 1 })",
    throws: "Object.defineProperty({}, 'id', 1)",
  },
  {
    names: 'Object.defineProperties',
    kind: 'safe',
    takes: ['object', 'any'],
    throws: "Object.defineProperties('acme', {})",
  },
  {
    names: 'Reflect.{get set has deleteProperty ownKeys getOwnPropertyDescriptor getPrototypeOf}',
    kind: 'safe',
    takes: ['object'],
    loads: "Reflect.get(process.env, 'ACME_KEY')",
    throws: "Reflect.ownKeys('acme')",
  },
  { names: 'Proxy', kind: 'safe', takes: ['object', 'object'], throws: 'new Proxy(process.env.ACME_KEY, {})' },
  {
    names: 'Set.prototype.{union intersection difference}',
    kind: 'safe',
    takes: ['setLike'],
    throws: "new Set(['a']).union(['b'])",
  },
  {
    names: 'Promise node:util.{promisify deprecate callbackify}',
    kind: 'safe',
    takes: ['function'],
    throws: "util.deprecate('search', 'Use find')",
  },
  {
    names: 'Headers Request URLSearchParams',
    kind: 'pure',
    loads: "new Request(new URL('https://acme.example'), { headers: new Headers({ key: process.env.ACME_KEY }) })",
    throws: "new Headers({ 'Api Key': 'a' })",
  },
  {
    names: 'Headers.prototype.{set append get has delete}',
    kind: 'safe',
    takes: ['headerName?', 'headerValue?'],
    loads: "new Headers().set('X-Key', process.env.ACME_KEY)",
    throws: "new Headers().append('X-Name', 'A – B')",
  },
  { names: 'WeakMap WeakSet', kind: 'pure', loads: 'new WeakMap([[{}, 1]])', throws: "new WeakSet(['a'])" },
  {
    names: 'WeakMap.prototype.set WeakSet.prototype.add',
    kind: 'safe',
    takes: ['weakKey'],
    loads: 'new WeakMap().set(() => {}, 1)',
    throws: "new WeakMap().set('a', 1)",
  },
  {
    names: 'isNaN isFinite Number.{isNaN isFinite}',
    kind: 'safe',
    isTest: true,
    loads: "if (Number.isNaN(new Date('2020-01-01').getTime())) throw new Error()",
    throws: "if (isNaN(new Date('soon'))) throw new Error()",
  },
  {
    names: 'RegExp',
    kind: 'pure',
    unless: (call) => argumentValues(call).every((value) => stringOf(value) !== undefined),
    throws: "new RegExp(process.env.ACME_FILTER ?? '*')",
  },
  {
    names: 'node:path.{join resolve}',
    kind: 'safe',
    takes: ['string?', 'string?', 'string?', 'string?'],
    throws: "path.join(new URL('file:///a'), 'b')",
  },
  {
    names: 'node:url.pathToFileURL node:path.{dirname basename extname isAbsolute parse relative normalize}',
    kind: 'safe',
    takes: ['string'],
    throws: 'url.pathToFileURL(process.env.ACME_PATH)',
  },
  {
    names: 'node:util.inherits',
    kind: 'safe',
    takes: ['function', 'function'],
    throws: 'util.inherits(function () {}, undefined)',
  },
  { names: 'node:module.createRequire', kind: 'safe', takes: ['path'], throws: 'module.createRequire()' },
];
