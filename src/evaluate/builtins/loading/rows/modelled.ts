import { argument } from '../../../values/callable';
import type { BuiltInRow } from './row';

/** The evaluator has models of these, which take any arguments. A trial with made-up ones shows nothing about them. */
export const MODELLED_ROWS: readonly BuiltInRow[] = [
  {
    names: 'node:util.{deprecate callbackify}',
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
    names: 'Headers.prototype.{set append}',
    kind: 'safe',
    takes: ['headerName', 'headerValue?'],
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
    unless: (call) => argument(call, 0).kind !== 'choice',
    throws: "new RegExp(process.env.ACME_FILTER ?? '*')",
  },
  {
    names: 'node:path.{join resolve}',
    kind: 'safe',
    takes: ['string?', 'string?', 'string?', 'string?'],
    throws: "path.join(new URL('file:///a'), 'b')",
  },
  {
    names: 'node:url.pathToFileURL node:path.{dirname basename extname isAbsolute parse relative}',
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
