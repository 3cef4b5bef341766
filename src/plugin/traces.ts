import type { Trace } from '../evaluate/trace';
import type { Connector, Handler, Member, Plugin } from './model';

export function membersOf({ tools, sources }: Connector): Member[] {
  return [...sources, ...tools];
}

export function handlersOf(connector: Connector): Handler[] {
  return [...membersOf(connector).map((member) => member.handler), connector.isConfigured].filter(
    (handler) => handler !== undefined,
  );
}

export interface Run {
  readonly trace: Trace;
  /** It happens while Murph imports the module, not when it calls a function later. */
  readonly isLoading: boolean;
}

/** Everything that was evaluated. */
export function runsOf({ modules, connectors }: Plugin): Run[] {
  const later = [
    ...connectors.flatMap(handlersOf).map((handler) => handler.trace),
    ...modules.flatMap((module) => module.channelTraces),
  ];
  return [
    ...modules.map(({ trace }) => ({ trace, isLoading: true })),
    ...later.map((trace) => ({ trace, isLoading: false })),
  ];
}
