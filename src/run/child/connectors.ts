import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { NAMED_EXPORTS } from '../../murph/connector';
import type { HandlerKind } from '../../protocol/run';
import { describeThrown, report } from './events';

/** A real tool, source or connector. Murph checks next to nothing of it, so neither is anything assumed here. */
export type Descriptor = Readonly<Record<string, unknown>>;

export interface Handler {
  readonly kind: HandlerKind;
  readonly name: string;
  readonly descriptor: Descriptor;
}

/** Imports the modules as Murph does. Nothing, if one of them fails. */
export async function loadHandlers(modules: readonly string[]): Promise<Handler[] | undefined> {
  const handlers: Handler[] = [];
  for (const path of modules) {
    try {
      const exports = (await import(`${pathToFileURL(path)}?v=1`)) as Descriptor;
      const connector = exports.default ?? exports[NAMED_EXPORTS.integrations];
      if (typeof connector !== 'object' || connector === null) throw new TypeError('It exports no connector object');
      handlers.push(...handlersOf(connector as Descriptor));
    } catch (error) {
      const message = `${basename(path)} failed to load, so Murph would refuse the plugin.`;
      report({ kind: 'remark', severity: 'error', message, thrown: describeThrown(error) });
      return undefined;
    }
  }
  return handlers;
}

function handlersOf(connector: Descriptor): Handler[] {
  const listed = (kind: HandlerKind, list: unknown): Handler[] =>
    [...((list ?? []) as Descriptor[])].map((descriptor) => ({ kind, name: String(descriptor.name), descriptor }));
  return [
    ...listed('tool', connector.tools),
    ...listed('source', connector.contextSources),
    ...(connector.isConfigured
      ? [{ kind: 'isConfigured', name: String(connector.id), descriptor: connector } as const]
      : []),
  ];
}
