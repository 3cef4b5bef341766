import recorded from './recorded.json';

/** What exists in Node 22, where Murph runs, whichever Node runs the checker. */
export const GLOBAL_NAMES: ReadonlySet<string> = new Set(recorded.globals.split(' '));

export const NODE_VERSION: string = recorded.version;

const members = nameSets(recorded.members);
const moduleExports = nameSets(recorded.modules);

function nameSets(table: Readonly<Record<string, string>>): (key: string) => ReadonlySet<string> | undefined {
  const sets = new Map<string, Set<string>>();
  return (key) => {
    if (!sets.has(key) && Object.hasOwn(table, key)) sets.set(key, new Set(table[key]!.split(' ')));
    return sets.get(key);
  };
}

/** `owner` is a name such as `Object` or `Array.prototype`. */
export function hasBuiltInMember(owner: string, key: string): boolean {
  return members(owner)?.has(key) ?? false;
}

/** The exports of a built-in module, or nothing if the specifier names none. A few exist only with the `node:` prefix. */
export function builtInExports(specifier: string): ReadonlySet<string> | undefined {
  return moduleExports(specifier) ?? (specifier.startsWith('node:') ? moduleExports(specifier.slice(5)) : undefined);
}
