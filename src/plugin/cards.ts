import { type Fields, isUsuallyThere, knownString, knownStrings, toData, valueOf } from '../evaluate';
import { RUNNING_DISTRIBUTION } from '../murph/connector';
import type { StatusEntry } from '../murph/status';
import { objectOf } from './members';
import type { Connector, Entry } from './model';

export function isCardHidden({ object }: Connector): boolean {
  const distributions = valueOf(object, 'distributions');
  // Murph calls `includes`, which a string has too.
  return (knownStrings(distributions) ?? knownString(distributions))?.includes(RUNNING_DISTRIBUTION) === false;
}

/** The connector's status entry when not connected, on a host with no variables set. */
export function cardOf({ object, credential, entries }: Connector): StatusEntry {
  return {
    provider: dataIn(object, 'id'),
    name: dataIn(object, 'name'),
    description: dataIn(object, 'description'),
    authType: dataIn(credential, 'authType'),
    credentialLabel: dataIn(credential, 'credentialLabel'),
    status: 'disconnected',
    envKey: dataIn(credential, 'envKey'),
    installPath: dataIn(credential, 'installPath'),
    tools: namesOf(entries.tool),
    contextSources: namesOf(entries.source),
    canDisconnect: false,
    metadata: {},
  };
}

export function hasCard(connector: Connector): boolean {
  return connector.presence !== 'rarely' && !isCardHidden(connector);
}

function dataIn(object: Fields | undefined, key: string): unknown {
  const value = valueOf(object, key);
  return value && toData(value);
}

function namesOf(entries: readonly Entry[]): unknown[] {
  return entries
    .filter(isUsuallyThere)
    .map(({ value }) =>
      value.kind === 'unknown' || value.kind === 'reference'
        ? toData(value)
        : (dataIn(objectOf(value), 'name') ?? null),
    );
}
