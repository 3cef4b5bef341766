import { toNative } from '../files/native-path';
import { effectsOf } from '../plugin/effects';
import type { Handler, ListedModule, Member, Plugin } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import type { Excuse } from './job';

/** The calls that ignore comments excuse, each for the handler that the checker found it in. */
export function excusesOf(plugin: Plugin): Excuse[] {
  const of = (subject: Member | Handler | ListedModule | undefined, by: string | undefined): Excuse[] =>
    (subject ? effectsOf(plugin, subject) : []).flatMap(({ detail, excusedAt, excusedOperations }) =>
      excusedAt.map(({ file, start, end }): Excuse => ({
        detail,
        operations: excusedOperations,
        by,
        path: toNative(plugin.files.realPath(file.path)),
        lines: [file.positionAt(start).line + 1, file.positionAt(end).line + 1],
      })),
    );
  return [
    ...plugin.modules.flatMap((module) => (module.listed.capability === 'integrations' ? of(module, undefined) : [])),
    ...plugin.connectors.flatMap((connector) => [
      ...membersOf(connector).flatMap((member) => of(member, member.name)),
      ...of(connector.isConfigured, connector.id),
    ]),
  ];
}
