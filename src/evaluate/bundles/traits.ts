// What survives a minifier and still says whose code something is: properties, globals and texts.
import type { ESTree } from 'meriyah';
import { nameOf } from '../syntax/declarations';
import type { Node } from '../syntax/parse';
import { type Observer, outerReferences } from './references';

/** A way out of the process. */
export type Reach = 'network' | 'process' | 'files';

export type Sign = 'setting' | 'address' | 'statement' | 'description';

export interface Traits {
  readonly references: readonly ESTree.Identifier[];
  /** Words of code that has to serve any caller on any platform. */
  readonly idioms: ReadonlySet<string>;
  /** Signs of code that is written for one service. */
  readonly signs: ReadonlySet<Sign>;
  readonly reach: ReadonlySet<Reach>;
  /** It has a key that only Murph knows. */
  readonly isForMurph: boolean;
  /** The environment variables that it reads, other than the platform's. */
  readonly settings: ReadonlySet<string>;
  readonly throws: boolean;
  readonly hasFunction: boolean;
}

const IDIOMS = {
  property: `prototype call apply constructor defineProperty defineProperties getPrototypeOf setPrototypeOf __proto__
    getOwnPropertyDescriptor getOwnPropertyNames getOwnPropertySymbols hasOwnProperty toStringTag iterator asyncIterator
    captureStackTrace charCodeAt codePointAt fromCharCode byteLength subarray nextTick emit removeListener
    removeEventListener aborted emitWarning valueOf`,
  global: `arguments Symbol Reflect Proxy WeakMap WeakSet TypeError RangeError SyntaxError ArrayBuffer Uint8Array DataView
    Function globalThis global self window document navigator Deno Bun define ReadableStream Request Response Blob`,
  text: `function symbol bigint boolean undefined u`,
};
const MURPH_KEY = /^(?:sideEffectClass|isConfigured|credentialKind|credentialLabel|contextSources|retrievalEligible)$/;
const REACH_OF_MODULE: ReadonlyMap<string, Reach> = new Map([
  ...['http', 'https', 'http2', 'net', 'tls', 'dgram', 'sqlite'].map((name) => [name, 'network'] as const),
  ['child_process', 'process'],
  ['fs', 'files'],
  ['fs/promises', 'files'],
]);
const GLOBAL_OBJECT = /^(?:globalThis|global|self|window)$/;
const GLOBAL_CLIENT = /^(?:fetch|WebSocket)$/;
/** Variables that libraries read to learn where they run. */
const PLATFORM_VARIABLE = /^(?:NODE_|DEBUG|NO_|FORCE_|TERM|CI$|PATH|HOME|USER|LOGNAME|OSTYPE|TZ|LANG)|PROXY$|[a-z]/;
const ADDRESS = /^https?:\/\/\w|^\/[a-z][\w-]+(?:[/?]|$)|^Bearer /;
const STATEMENT = /^\s*(?:select\s[^]*\sfrom|insert into|delete from|update\s+\S+\s+set|(?:query|mutation)\b[^.]*\{)/i;
const MAX_TEXT_LENGTH = 2_000;

let idioms: Record<keyof typeof IDIOMS, ReadonlySet<string>> | undefined;

export function reachOfModule(specifier: string): Reach | undefined {
  return REACH_OF_MODULE.get(specifier.startsWith('node:') ? specifier.slice('node:'.length) : specifier);
}

/** The name in `process.env.NAME`, unless it is one of the platform's. `…` if the name is computed. */
export function settingReadBy(node: Node): string | undefined {
  if (node.type !== 'MemberExpression' || node.object.type !== 'MemberExpression') return undefined;
  const { object, property } = node.object;
  if (property.type !== 'Identifier' || property.name !== 'env') return undefined;
  if (object.type !== 'Identifier' || !object.name.startsWith('process')) return undefined;
  if (node.computed && node.property.type !== 'Literal') return '…';
  const name = String(nameOf(node.property as ESTree.Identifier));
  return PLATFORM_VARIABLE.test(name) ? undefined : name;
}

export function traitsOf(root: Node | undefined): Traits {
  const words = (text: string): Set<string> => new Set(text.split(/\s+/));
  const known = (idioms ??= {
    property: words(IDIOMS.property),
    global: words(IDIOMS.global),
    text: words(IDIOMS.text),
  });
  const traits = {
    idioms: new Set<string>(),
    signs: new Set<Sign>(),
    reach: new Set<Reach>(),
    isForMurph: false,
    settings: new Set<string>(),
    throws: false,
    hasFunction: false,
  };
  function noteText(text: string): void {
    if (text.length <= 'node:child_process'.length) {
      if (known.text.has(text)) traits.idioms.add(text);
      const reach = reachOfModule(text);
      if (reach) traits.reach.add(reach);
    }
    if (text.length < 4 || text.length > MAX_TEXT_LENGTH) return;
    if (ADDRESS.test(text)) traits.signs.add('address');
    else if (text.length > 12 && STATEMENT.test(text)) traits.signs.add('statement');
  }
  function noteKey({ key, value }: ESTree.Property): void {
    if (key.type !== 'Identifier') return;
    if (key.name === 'description' && /Literal$/.test(value.type)) traits.signs.add('description');
    else if (key.name.length > 11 && MURPH_KEY.test(key.name)) traits.isForMurph = true;
  }
  const observe: Observer = (node) => {
    if (node.type === 'MemberExpression') {
      const name = !node.computed && node.property.type === 'Identifier' ? node.property.name : '';
      if (known.property.has(name)) traits.idioms.add(name);
      else if (name === 'describe') traits.signs.add('description');
      else if (name === 'fetch' && node.object.type === 'Identifier' && GLOBAL_OBJECT.test(node.object.name))
        traits.reach.add('network');
      else if (settingReadBy(node)) traits.settings.add(settingReadBy(node)!);
    } else if (node.type === 'Literal') {
      if (typeof node.value === 'string') noteText(node.value);
    } else if (node.type === 'TemplateElement') noteText(node.value.raw);
    else if (node.type === 'Property') noteKey(node);
    else if (node.type === 'ThrowStatement') traits.throws = true;
    else if (node.type !== 'ImportExpression') traits.hasFunction = true;
    // What is imported by a computed name may be anything.
    else if (node.source.type !== 'Literal') traits.reach.add('network');
  };
  const references = outerReferences(root, observe);
  for (const { name } of references) {
    if (name.length < 3) continue;
    if (known.global.has(name)) traits.idioms.add(name);
    else if (GLOBAL_CLIENT.test(name)) traits.reach.add('network');
  }
  if (traits.settings.size > 0) traits.signs.add('setting');
  return { ...traits, references };
}
