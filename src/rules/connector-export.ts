import { fieldsOf } from '../evaluate';
import { findNodeAtOffset } from 'jsonc-parser';
import { jsonMember, jsonSpan } from '../files/json';
import { nodesAt } from '../fixes/code';
import { type Change, replace, suggestion } from '../fixes/fix';
import { listInManifest, removeJson } from '../fixes/json';
import { NAMED_EXPORTS } from '../murph/connector';
import type { ListedModule, Plugin } from '../plugin/model';
import { quote } from '../text/words';
import { checkExport } from './support/exports';
import { REFUSES, refusal } from './support/judge';
import type { Problem, Rule } from './rule';

export const connectorExport: Rule = {
  id: 'connector-export',
  bearsOn: 'loads',
  summary: 'A connector module must export an object, as `default` or as `integration`.',
  *check(plugin) {
    yield* plugin.modules.flatMap((module) => checkThen(plugin, module));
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

/** Murph awaits the import, and `await` calls a `then` that it finds among the exports. */
function checkThen(plugin: Plugin, { exports, file }: ListedModule): Problem[] {
  const field = exports?.fields.get('then');
  if (field?.value.kind !== 'function') return [];
  const [node] = nodesAt(plugin, field.value.at);
  const cause = 'Node takes a module that exports a function named "then" for a promise, and Murph waits for it';
  const at = field.keyAt ?? file.lineSpan(0);
  if (node && 'params' in node && node.params.length === 0)
    return [refusal({ at, message: `${cause} for ever, so the plugin never loads. Rename the export.` })];
  const message = `${cause}. Unless the function hands back the module's exports, the plugin never loads. Rename the export.`;
  return [{ severity: 'warning', load: 'unknown', at, message }];
}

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
