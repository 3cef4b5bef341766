import { fieldsOf, isNullish, knownString, ParseCache, Program, valueOf } from '../evaluate';
import type { FileSystem } from '../files/file-system';
import { join } from '../files/paths';
import { SourceFile } from '../files/source-file';
import { HOME_CONNECTORS } from '../murph/layout';
import type { NameKind } from '../murph/names';
import { entriesOf, LIST_KEYS } from './members';

const READ_KEYS: ReadonlySet<string> = new Set([...HOME_CONNECTORS.exports, 'id', 'name', ...Object.values(LIST_KEYS)]);

/** Gives the module that has a name, among the connectors that lie in a home outside any plugin. Murph loads these first. */
export function looseHolders(files: FileSystem, home: string): (kind: NameKind, name: string) => string | undefined {
  const holders = new Map<string, string>();
  for (const path of looseModules(files, home)) {
    const program = new Program(join(home, HOME_CONNECTORS.folder), files, new ParseCache());
    const { exports } = program.load(path, new SourceFile(path, '').span(0, 0), READ_KEYS);
    const exported = HOME_CONNECTORS.exports.map((key) => valueOf(exports, key));
    const connector = fieldsOf(exported.find((value) => value && !isNullish(value)));
    holders.set(`connector ${knownString(valueOf(connector, 'id'))}`, path);
    for (const [kind, key] of Object.entries(LIST_KEYS))
      for (const { value } of entriesOf(connector?.fields.get(key)))
        holders.set(`${kind} ${knownString(valueOf(fieldsOf(value), 'name'))}`, path);
  }
  return (kind, name) => (name === 'undefined' ? undefined : holders.get(`${kind} ${name}`));
}

function looseModules(files: FileSystem, home: string): string[] {
  const { folder, extensions } = HOME_CONNECTORS;
  const parent = join(home, folder);
  return [...(files.list(parent) ?? [])].flatMap(([name, { kind, isLink }]) => {
    if (isLink) return [];
    if (kind !== 'folder') return extensions.some((each) => name.endsWith(each)) ? join(parent, name) : [];
    const index = extensions.map((each) => `index${each}`).find((each) => files.list(join(parent, name))?.has(each));
    return index ? join(parent, name, index) : [];
  });
}
