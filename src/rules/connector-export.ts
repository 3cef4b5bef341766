import { fieldsOf } from '../evaluate';
import { findNodeAtOffset } from 'jsonc-parser';
import { jsonMember, jsonSpan } from '../files/json';
import { type Change, replace, suggestion } from '../fixes/fix';
import { listInManifest, removeJson } from '../fixes/json';
import { NAMED_EXPORTS } from '../murph/connector';
import type { ListedModule, Plugin } from '../plugin/model';
import { quote } from '../text/words';
import { checkExport } from './support/exports';
import { REFUSES, refusal } from './support/judge';
import type { Rule } from './rule';

export const connectorExport: Rule = {
  id: 'connector-export',
  summary: 'A connector module must export an object, as `default` or as `integration`.',
  *check(plugin) {
    for (const module of plugin.modules.filter(({ listed }) => listed.capability === 'integrations')) {
      if (module.exported || !fieldsOf(module.exports?.fields.get(NAMED_EXPORTS.channels)?.value))
        yield* checkExport(plugin, module, 'connector');
      else {
        yield refusal({
          at: module.listed.at,
          message: `${quote(module.listed.written)} exports a channel and no connector, so ${REFUSES}. List it under "channels".`,
          fixes: () => [suggestion('List it under "channels"', moveToChannels(plugin, module))],
        });
      }
    }
  },
};

function moveToChannels(plugin: Plugin, { listed }: ListedModule): Change[] | undefined {
  const { file, tree } = plugin.manifest;
  const entry = tree && findNodeAtOffset(tree, listed.at.start);
  const property = entry?.parent?.parent;
  if (!entry || !property) return undefined;
  if (entry.parent!.children!.length === 1 && !jsonMember(property.parent, 'channels'))
    return [replace(jsonSpan(file, property.children![0]!), '"channels"')];
  const added = listInManifest(plugin, 'channels', [listed.path]);
  return added && [...removeJson(file, entry), ...added];
}
