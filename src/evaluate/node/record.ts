// What the Nodes that Murph runs on have, whichever Node runs the checker. scripts/record-node.mjs writes the record.
//
// An owner is a built-in that has members, named as code would reach it: `Math`, `Date.prototype`, `node:fs`. Its members
// are one line of words. A word is a name, then `*` if it is enumerable, then `:type` or `=Owner` unless it is a function.
import recorded from './recorded.json';

/** Something that only some of the recorded Nodes have. */
export interface NodeFeature {
  /** `Error.isError`, `node:zlib.zstdCompress`, `(language).using`. */
  readonly name: string;
  readonly versions: readonly string[];
}

export interface RecordedMember {
  readonly type: 'function' | 'getter' | 'object' | 'string' | 'number' | 'boolean' | 'any';
  readonly isEnumerable: boolean;
  /** The name that it goes by, and under which its own members are recorded, if it has any. */
  readonly name: string;
  /** Missing when every Node has it. */
  readonly feature?: NodeFeature;
}

export type LanguageFeature =
  'using' | 'regExpModifiers' | 'repeatedGroupNames' | 'typeScript' | 'webAssembly' | 'requireModule';

/** Oldest first. */
export const NODE_VERSIONS: readonly string[] = recorded.versions;

const LINES: Readonly<Record<string, string>> = recorded.members;
const PARENTS: Readonly<Record<string, string>> = recorded.parents;
const WORD = /^([^*:=]+)(\*?)(?::(\w+)|=(.+))?$/;

const parsed = new Map<string, Map<string, RecordedMember>>();
let features: Map<string, NodeFeature> | undefined;

function featureNamed(name: string): NodeFeature | undefined {
  features ??= new Map(
    Object.entries(recorded.only).flatMap(([list, names]) => {
      const versions = list.split(' ');
      return names.split(' ').map((each) => [each, { name: each, versions }]);
    }),
  );
  return features.get(name);
}

function parseMember(owner: string, word: string): [string, RecordedMember] {
  const [, key = '', star, type, alias] = WORD.exec(word)!;
  const member: RecordedMember = {
    type: (type as RecordedMember['type']) ?? (!alias || isFunction(alias) ? 'function' : 'object'),
    isEnumerable: star !== '',
    name: alias ?? (owner === 'globalThis' ? key : `${owner}.${key}`),
    feature: featureNamed(`${owner}.${key}`),
  };
  return [key, member];
}

export function isOwner(name: string): boolean {
  return Object.hasOwn(LINES, name);
}

/** The own members that an owner has on any of the Nodes. */
export function membersOf(owner: string): ReadonlyMap<string, RecordedMember> | undefined {
  if (!parsed.has(owner) && isOwner(owner)) {
    const words = LINES[owner]!.split(' ').filter(Boolean);
    parsed.set(owner, new Map(words.map((word) => parseMember(owner, word))));
  }
  return parsed.get(owner);
}

/** A well-known symbol is recorded as `@@iterator`. */
export function recordedMember(owner: string, key: string | symbol): RecordedMember | undefined {
  return membersOf(owner)?.get(typeof key === 'string' ? key : (key.description ?? '').replace(/^\w+\./, '@@'));
}

/** The owner that is this one's prototype. */
export function parentOf(owner: string): string | undefined {
  if (owner === 'Object.prototype') return undefined;
  return Object.hasOwn(PARENTS, owner) ? PARENTS[owner] : 'Object.prototype';
}

export function isFunction(owner: string): boolean {
  const parent = parentOf(owner);
  return parent === 'Function.prototype' || (parent !== undefined && isFunction(parent));
}

export function inheritedMember(owner: string | undefined, key: string): RecordedMember | undefined {
  return owner === undefined ? undefined : (recordedMember(owner, key) ?? inheritedMember(parentOf(owner), key));
}

export function isGlobalName(name: string): boolean {
  return recordedMember('globalThis', name) !== undefined;
}

export function globalNames(): string[] {
  return [...membersOf('globalThis')!.keys()];
}

/** The built-in module that a specifier names. A few exist only with the `node:` prefix. */
export function builtInModule(specifier: string): RecordedMember | undefined {
  const hasPrefix = specifier.startsWith('node:');
  const module = recordedMember('(modules)', hasPrefix ? specifier.slice('node:'.length) : specifier);
  return hasPrefix || module?.isEnumerable ? module : undefined;
}

/** Missing when every Node has it. */
export function languageFeature(name: LanguageFeature): NodeFeature | undefined {
  return recordedMember('(language)', name)!.feature;
}

/** OpenSSL takes a name in either case, and a digest's also as `SHA-256` or `SHA2-256`. */
export function hasAlgorithm(kind: 'digests' | 'ciphers', name: string): boolean {
  const plain = (text: string): string =>
    kind === 'ciphers' ? text : text.replace(/^sha2?-(?=\d)/, 'sha').replace(/^shake-/, 'shake');
  return recordedMember(`(${kind})`, plain(name.toLowerCase())) !== undefined;
}
