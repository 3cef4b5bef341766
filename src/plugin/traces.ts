import type { Trace } from '../evaluate';
import { spanKey } from '../files/source-file';
import { oncePer } from '../text/memoized';
import type { Connector, Handler, LoadedPlugin, Member, Plugin } from './model';

export function membersOf({ tools, sources }: Connector): Member[] {
  return [...sources, ...tools];
}

export function handlersOf(connector: Connector): Handler[] {
  return [...membersOf(connector).map((member) => member.handler), connector.isConfigured].filter(
    (handler) => handler !== undefined,
  );
}

interface Owner {
  readonly member?: Member;
  /** Other members have the same text as their handler. */
  readonly isShared: boolean;
}

const owners = new WeakMap<Plugin, Map<Handler | undefined, Owner>>();

export function ownerOf(plugin: Plugin, handler: Handler): Owner {
  if (!owners.has(plugin)) {
    const members = plugin.connectors.flatMap(membersOf);
    const keys = members.map((member) => member.handler?.field.at && spanKey(member.handler.field.at));
    const users = new Map<string | undefined, number>();
    for (const key of keys) if (key) users.set(key, (users.get(key) ?? 0) + 1);
    const isShared = (index: number): boolean => (users.get(keys[index]) ?? 0) > 1;
    owners.set(
      plugin,
      new Map(members.map((member, index) => [member.handler, { member, isShared: isShared(index) }])),
    );
  }
  return owners.get(plugin)!.get(handler) ?? { isShared: false };
}

export interface Run {
  readonly trace: Trace;
  /** It happens while Murph imports the module, not when it calls a function later. */
  readonly isLoading: boolean;
}

/** Everything that was evaluated. */
export const runsOf = oncePer<LoadedPlugin, readonly Run[]>(listRuns);

function listRuns({ modules, connectors }: LoadedPlugin): Run[] {
  const later = [
    ...connectors.flatMap(handlersOf).map((handler) => handler.trace),
    ...modules.flatMap((module) => module.channelTraces),
  ];
  return [
    ...modules.map(({ trace }) => ({ trace, isLoading: true })),
    ...later.map((trace) => ({ trace, isLoading: false })),
  ];
}
