import { labelOf } from '../../fixes/members';
import type { Connector, Handler, ListedModule, Member, Plugin } from '../../plugin/model';
import { membersOf } from '../../plugin/traces';
import { oncePer } from '../../text/memoized';
import { listOf, quote } from '../../text/words';

const MAX_NAMED = 5;

/** Code of a connector that Murph runs: a module's top level, a tool, a context source or `isConfigured`. */
export interface Subject {
  /** `the tool "acme.search"` */
  readonly label: string;
  readonly run: Handler | ListedModule;
  readonly connector?: Connector;
  readonly member?: Member;
}

export const subjectsOf = oncePer<Plugin, readonly Subject[]>(({ modules, connectors }) => [
  ...modules
    .filter(({ listed }) => listed.capability === 'integrations')
    .map((run) => ({ label: "the connector's top level", run })),
  ...connectors.flatMap((connector): Subject[] => [
    ...membersOf(connector).flatMap((member) =>
      member.handler ? { label: labelOf(member), run: member.handler, connector, member } : [],
    ),
    ...(connector.isConfigured
      ? [{ label: "the connector's isConfigured", run: connector.isConfigured, connector }]
      : []),
  ]),
]);

/** `the context source "a" and the tools "b" and "c"` */
export function namesOf(subjects: readonly Subject[]): string {
  const named = subjects.slice(0, MAX_NAMED);
  const isNamedTool = ({ member }: Subject): boolean => member?.kind === 'tool' && member.name !== undefined;
  const tools = named.filter(isNamedTool).map(({ member }) => quote(member!.name!));
  const words = [
    ...new Set(named.filter((subject) => !isNamedTool(subject)).map(({ label }) => label)),
    ...tools.map((name, index) => (index > 0 ? name : `the ${tools.length > 1 ? 'tools' : 'tool'} ${name}`)),
  ];
  return listOf(subjects.length > MAX_NAMED ? [...words, `${subjects.length - MAX_NAMED} more`] : words, 'and');
}
