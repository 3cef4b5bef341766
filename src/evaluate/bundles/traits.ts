// What survives a minifier and still says whose code something is: properties, globals and texts.
import type { ESTree } from 'meriyah';
import { wordSet } from '../../text/words';
import { clientIn } from '../builtins/loading/clients';
import { nameOf } from '../syntax/declarations';
import type { Node } from '../syntax/parse';
import { stringIn } from './pieces';
import { type Observed, type Observer, outerReferences } from './references';

/** A way out of the process. */
export type Reach = 'network' | 'process' | 'files';

type Sign = 'setting' | 'address' | 'statement' | 'description';

export interface Traits {
  readonly references: readonly ESTree.Identifier[];
  /** Words of code that has to serve any caller on any platform. */
  readonly idioms: readonly string[];
  /** Signs of code that is written for one service. */
  readonly signs: readonly Sign[];
  readonly reach: readonly Reach[];
  /** It has a key that only Murph knows. */
  readonly isForMurph: boolean;
  /** The environment variables that it reads, other than the platform's. */
  readonly settings: readonly string[];
  /** The package whose own text it holds, for the few clients that are known by one. */
  readonly client?: string;
  readonly throws: boolean;
  readonly awaits: boolean;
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
const MURPH_KEYS = wordSet(
  'sideEffectClass isConfigured credentialKind credentialLabel contextSources retrievalEligible',
);
const REACH_OF_MODULE: ReadonlyMap<string, Reach> = new Map([
  ...['http', 'https', 'http2', 'net', 'tls', 'dgram', 'sqlite'].map((name) => [name, 'network'] as const),
  ['child_process', 'process'],
  ['fs', 'files'],
  ['fs/promises', 'files'],
]);
const GLOBAL_OBJECT = /^(?:globalThis|global|self|window)$/;
/** Variables that libraries read to learn where they run. */
const PLATFORM_VARIABLE = /^(?:NODE_|DEBUG|NO_|FORCE_|TERM|CI$|PATH|HOME|USER|LOGNAME|OSTYPE|TZ|LANG)|PROXY$|[a-z]/;
const ADDRESS = /^https?:\/\/\w|^\/[a-z][\w-]+(?:[/?]|$)|^Bearer /;
const STATEMENT = /^\s*(?:select\s[^]*\sfrom|insert into|delete from|update\s+\S+\s+set|(?:query|mutation)\b[^.]*\{)/i;
const MIN_SENTENCE_LENGTH = 13;
const MAX_TEXT_LENGTH = 2_000;

let idiomSets: Record<keyof typeof IDIOMS, ReadonlySet<string>> | undefined;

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
  return new TraitCollector(root);
}

class TraitCollector implements Traits, Observer {
  readonly references: readonly ESTree.Identifier[];
  readonly idioms: string[] = [];
  readonly signs: Sign[] = [];
  readonly reach: Reach[] = [];
  readonly settings: string[] = [];
  client: string | undefined;
  isForMurph = false;
  throws = false;
  awaits = false;
  hasFunction = false;
  readonly #known = (idiomSets ??= {
    property: wordSet(IDIOMS.property),
    global: wordSet(IDIOMS.global),
    text: wordSet(IDIOMS.text),
  });

  constructor(root: Node | undefined) {
    this.references = outerReferences(root, this);
    for (const { name } of this.references) {
      if (this.#known.global.has(name)) add(this.idioms, name);
      else if (name === 'fetch' || name === 'WebSocket') add(this.reach, 'network');
    }
    if (this.settings.length > 0) add(this.signs, 'setting');
  }

  observe(node: Observed): void {
    switch (node.type) {
      case 'MemberExpression':
        return this.#member(node);
      case 'CallExpression':
        return this.#call(node);
      case 'Literal':
        return typeof node.value === 'string' ? this.#text(node.value) : undefined;
      case 'TemplateElement':
        return this.#text(node.value.raw);
      case 'Property':
        return node.key.type === 'Identifier' ? this.#key(node.key.name, node.value) : undefined;
      case 'ImportExpression':
        // What is imported by a computed name may be anything.
        return stringIn(node.source) ? this.#loads(node.source) : add(this.reach, 'network');
      case 'ThrowStatement':
        this.throws = true;
        return;
      case 'AwaitExpression':
        this.awaits = true;
        return;
      default:
        this.hasFunction = true;
    }
  }

  #member(node: ESTree.MemberExpression): void {
    const { object, property, computed } = node;
    const name = !computed && property.type === 'Identifier' ? property.name : '';
    const setting = settingReadBy(node);
    if (setting) add(this.settings, setting);
    else if (this.#known.property.has(name)) add(this.idioms, name);
    else if (name === 'describe') add(this.signs, 'description');
    else if (name === 'fetch' && object.type === 'Identifier' && GLOBAL_OBJECT.test(object.name))
      add(this.reach, 'network');
  }

  /** `require` has lost its name, so any function that is given only a module's name may be it. */
  #call({ callee, arguments: args }: ESTree.CallExpression): void {
    if (args.length !== 1) return;
    const method = callee.type === 'MemberExpression' ? (callee.property as ESTree.Identifier).name : 'require';
    if (method === 'require' || method === 'getBuiltinModule') this.#loads(args[0]!);
  }

  #loads(specifier: Node): void {
    const reach = reachOfModule(stringIn(specifier) ?? '');
    if (reach) add(this.reach, reach);
  }

  #key(name: string, value: Node): void {
    if (name === 'description' && value.type.endsWith('Literal')) add(this.signs, 'description');
    else this.isForMurph ||= MURPH_KEYS.has(name);
  }

  #text(text: string): void {
    if (text.length > MAX_TEXT_LENGTH) return;
    if (text.length < MIN_SENTENCE_LENGTH && this.#known.text.has(text)) add(this.idioms, text);
    else if (ADDRESS.test(text)) add(this.signs, 'address');
    else if (text.length < MIN_SENTENCE_LENGTH) return;
    else if (STATEMENT.test(text)) add(this.signs, 'statement');
    else this.client ??= clientIn(text);
  }
}

function add<Item>(list: Item[], item: Item): void {
  if (!list.includes(item)) list.push(item);
}
