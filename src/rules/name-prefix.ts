import { suggestion } from '../fixes/fix';
import { freeName, renameMember, slugOf } from '../fixes/rename';
import { BUILT_IN_NAMES, isValidId } from '../murph/names';
import { membersOf } from '../plugin/traces';
import { quote } from '../text/words';
import type { Rule } from './rule';

export const namePrefix: Rule = {
  id: 'name-prefix',
  bearsOn: 'none',
  summary: "Tool and source names should start with the connector's id and a dot.",
  *check(plugin) {
    for (const connector of plugin.connectors) {
      const { id } = connector;
      // An id that has to change anyway is no measure for the names.
      if (!id || !isValidId(id) || BUILT_IN_NAMES.connector.has(id)) continue;
      const members = membersOf(connector);
      const prefixes = new Set(members.map(({ name }) => prefixOf(name ?? '')));
      for (const member of members) {
        const { name, kind, nameAt } = member;
        if (name === undefined || BUILT_IN_NAMES[kind].has(name) || name.startsWith(`${id}.`)) continue;
        const prefix = prefixOf(name);
        if (prefix && [id, plugin.manifest.id ?? id].some((each) => isShortFor(prefix, each))) continue;
        yield {
          // One prefix throughout keeps the names apart from other plugins', even if it is not the id.
          severity: prefix && prefixes.size === 1 && members.length > 1 ? 'info' : 'warning',
          at: nameAt,
          message: `${quote(name)} does not start with "${id}.". All plugins share one set of names, and Murph refuses the second plugin that uses one.`,
          fixes() {
            const wanted = `${id}.${slugOf(name.slice(prefix ? prefix.length + 1 : 0).replace(/[A-Z]/g, '_$&'))
              .replaceAll('-', '_')
              .replace(`${id}_`, '')}`;
            const free = freeName(
              wanted,
              (each) =>
                members.some((other) => other.kind === kind && other.name === each) || BUILT_IN_NAMES[kind].has(each),
            );
            return [suggestion(`Rename to ${quote(free)}`, renameMember(plugin, connector, member, free))];
          },
        };
      }
    }
  },
};

function prefixOf(name: string): string {
  return name.slice(0, Math.max(0, name.indexOf('.')));
}

/** `acme_crm`, `acme` and `crm` all stand for `acme-crm`. */
function isShortFor(prefix: string, id: string): boolean {
  const [short, long] = [prefix, id].map((each) => each.toLowerCase().replace(/[^a-z\d]/g, '')) as [string, string];
  return short.length > 1 && (long.includes(short) || short.includes(long));
}
