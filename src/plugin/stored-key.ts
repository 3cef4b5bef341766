// Whether a connector finds a key that was typed into Connect, however its code goes through Murph's file.
import { type Provenance, type Snapshot, visitSnapshots } from '../evaluate';
import { CREDENTIALS_FILE } from '../murph/layout';
import type { Connector, LoadedPlugin } from './model';
import { membersOf } from './traces';

/** Something from Murph's file of keys that reaches an outside call. Handlers are asked in turn, until one has it. */
export function usedFromStore({ modules }: LoadedPlugin, connector: Connector): Provenance | undefined {
  for (const run of [...modules, ...membersOf(connector).flatMap(({ handler }) => handler ?? [])]) {
    const given = run.trace.calls.flatMap(({ target }) =>
      target.steps.flatMap((step): readonly Snapshot[] => ('args' in step ? step.args : [])),
    );
    let found: Provenance | undefined;
    visitSnapshots(given, (value) => {
      const provenance = value.kind === 'unknown' ? value.provenance : undefined;
      if (provenance?.source[0] === 'file' && provenance.source[1] === CREDENTIALS_FILE) found ??= provenance;
    });
    if (found) return found;
  }
  return undefined;
}

/** Evaluates the plugin again, with a file that holds a key for each of these entries. */
export function findsKeyAmong(
  plugin: LoadedPlugin,
  connector: Connector,
  entries: readonly { provider: string; key: string }[],
): boolean {
  const data = { version: 1, credentials: entries.map((entry) => ({ ...entry, value: null })) };
  const connected = plugin.assuming({ name: CREDENTIALS_FILE, data });
  const same = connected.connectors.find(({ id }) => id === connector.id);
  return !same || usedFromStore(connected, same) !== undefined;
}
