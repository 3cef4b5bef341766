import { knownString, optionsOf, outlineOf, type Read, type Snapshot, type Trace, truthOf, valueOf } from '../evaluate';
import { CREDENTIALS_FILE } from '../murph/layout';
import type { Connector, Plugin } from './model';
import { handlersOf, membersOf } from './traces';
import { kindOfName } from './variable-names';

const NOT_THE_CONNECTORS = /^(?:MURPH_|NODE_|XDG_|npm_|(?:HOME|USER|PATH|PWD|TZ|CI|DEBUG|USERPROFILE)$)/;

export function envKeyOf({ credential }: Connector): string | undefined {
  return knownString(valueOf(credential, 'envKey'));
}

export function isPathCredential({ credential }: Connector): boolean {
  return (
    knownString(valueOf(credential, 'credentialKind')) === 'config_path' ||
    knownString(valueOf(credential, 'authType')) === 'path'
  );
}

/** Connect is then only a link, so no key is ever typed in. */
function connectsByLink({ credential }: Connector): boolean {
  const link = valueOf(credential, 'installPath');
  return knownString(valueOf(credential, 'authType')) === 'oauth' && link !== undefined && truthOf(link) === true;
}

export function variableReads(traces: readonly Trace[]): Read[] {
  const found: Read[] = [];
  for (const { reads } of traces)
    for (const read of reads)
      if (read.path[0] === 'env' && read.path.length === 2 && !NOT_THE_CONNECTORS.test(read.path[1]!)) found.push(read);
  return found;
}

export function looksLikeSecret(variable: string): boolean {
  return kindOfName(variable) === 'secret';
}

/** What a connector's tools and sources run on: their own code, and whatever was set up while loading. */
export function workingTraces({ modules }: Plugin, connector: Connector): Trace[] {
  const loading = modules.filter(({ listed }) => listed.capability === 'integrations');
  return [...loading, ...membersOf(connector).flatMap(({ handler }) => handler ?? [])].map(({ trace }) => trace);
}

export function allTraces(plugin: Plugin, connector: Connector): Trace[] {
  return [...new Set([...workingTraces(plugin, connector), ...handlersOf(connector).map(({ trace }) => trace)])];
}

function mentionsStore(path: Snapshot): boolean {
  return optionsOf(path).some(
    (option) =>
      outlineOf(option).includes(CREDENTIALS_FILE) ||
      outlineOf(option).includes('MURPH_CREDENTIALS_PATH') ||
      (option.kind === 'text' && option.parts.some((part) => typeof part !== 'string' && mentionsStore(part))),
  );
}

/** Whether the code opens the file in which Connect stores keys. */
export function readsStoredCredential(traces: readonly Trace[]): boolean {
  return traces.some(
    ({ fileReads, reads }) =>
      fileReads.some(mentionsStore) || reads.some(({ path }) => path[1] === 'MURPH_CREDENTIALS_PATH'),
  );
}

/** The reads of the connector's variable, if the code has no other way to a key that was typed into Connect. */
export function readsInPlaceOfStoredKey(plugin: Plugin, connector: Connector): Read[] {
  const envKey = envKeyOf(connector);
  if (!plugin.isWhole || !envKey || isPathCredential(connector) || connectsByLink(connector)) return [];
  const readsIn = (traces: readonly Trace[]): Read[] => variableReads(traces).filter(({ path }) => path[1] === envKey);
  const [working, all] = [workingTraces(plugin, connector), allTraces(plugin, connector)];
  // A reader that only isConfigured calls is of no help, but one that is there must not be added again.
  const hasReader = readsStoredCredential(working) || (readsStoredCredential(all) && readsIn(working).length === 0);
  return hasReader ? [] : readsIn(all);
}
