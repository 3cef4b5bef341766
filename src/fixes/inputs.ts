import { knownString, valueOf } from '../evaluate';
import type { Member, Plugin } from '../plugin/model';
import { propertiesOf, schemaOf } from '../plugin/usage';
import { renameKey, replaceString } from './code';
import type { Change } from './fix';
import { changeKey } from './reads';

/** Renames an input in the schema, and wherever the tools that share that schema read it. */
export function renameInput(plugin: Plugin, tool: Member, old: string, name: string): Change[] | undefined {
  const field = propertiesOf(tool)!.fields.get(old)!;
  const sharing = plugin.connectors
    .flatMap((connector) => connector.tools)
    .filter((other) => propertiesOf(other)?.fields.get(old)?.keyAt?.start === field.keyAt?.start);
  const edits = sharing.flatMap((each) => {
    const required = valueOf(schemaOf(each), 'required');
    const mentions = required?.kind === 'list' ? required.items.filter((item) => knownString(item.value) === old) : [];
    const reads =
      each.handler?.trace.reads.filter(({ path }) => path.length === 2 && path[0] === 'input' && path[1] === old) ?? [];
    return [
      ...mentions.map((item) => replaceString(item.value, name)),
      ...reads.map((read) => changeKey(plugin, read, name)),
    ];
  });
  const changes = [renameKey(plugin, field, name), ...edits];
  return changes.every((change) => change !== undefined) ? changes : undefined;
}
