import { type FileLookUp, knownString, valueOf } from '../evaluate';
import { replaceString } from '../fixes/code';
import { addCredentialReader } from '../fixes/credential-reader';
import { suggestion } from '../fixes/fix';
import { CREDENTIALS_FILE } from '../murph/layout';
import { BUILT_IN_NAMES } from '../murph/names';
import {
  allTraces,
  envKeyOf,
  isPathCredential,
  readsInPlaceOfStoredKey,
  readsStoredCredential,
  workingTraces,
} from '../plugin/credential-use';
import { headOf } from '../plugin/members';
import type { Connector, Plugin } from '../plugin/model';
import { membersOf } from '../plugin/traces';
import { quote } from '../text/words';
import { connectorAt, valueAt } from './support/judge';
import type { Problem, Rule } from './rule';

export const storedCredentialUnread: Rule = {
  id: 'stored-credential-unread',
  bearsOn: 'used',
  summary: 'A key typed into Connect is stored in a file. Code that reads only the variable never sees it.',
  *check(plugin) {
    for (const connector of plugin.connectors) {
      yield* wrongLookUps(plugin, connector);
      yield* lookUpAtLoad(plugin, connector);
      const [envKey, reads] = [envKeyOf(connector), readsInPlaceOfStoredKey(plugin, connector)];
      if (!envKey || reads.length === 0) continue;
      yield {
        severity: 'info',
        at: valueAt(connector.credential, 'envKey', connectorAt(connector)),
        message: `The code reads only ${envKey}. Murph 0.4.0 does not put a key typed into Connect there, so the card would say Connected while the code has no key. Read the stored key too.`,
        related: [{ at: reads[0]!.keyAt, message: 'The variable is read here' }],
        fixes: () => [addCredentialReader(plugin, connector, envKey, reads)],
      };
    }
  },
};

/** Connect does not reload plugins, so a key that was read while loading stays as it was then. */
function lookUpAtLoad(plugin: Plugin, connector: Connector): Problem[] {
  const inHandlers = membersOf(connector).flatMap(({ handler }) => handler?.trace ?? []);
  if (!plugin.isWhole || inHandlers.length === 0 || readsStoredCredential(inHandlers)) return [];
  const lookUp = workingTraces(plugin, connector)
    .flatMap(({ fileLookUps }) => fileLookUps)
    .find(({ file, wanted }) => file === CREDENTIALS_FILE && knownString(wanted) === connector.id);
  if (!lookUp) return [];
  const message =
    'The stored key is read here, only while Murph loads the plugin. After a key is typed into Connect, the card would say Connected while the code has no key, until a restart. Read it when a tool or source is called.';
  return [{ severity: 'info', at: headOf(lookUp.chain[0]!), message }];
}

/** Connect stores a key under the connector's id, as its `provider`, and its `credentialKind`, as its `key`. */
function wrongLookUps(plugin: Plugin, connector: Connector): Problem[] {
  const lookUps = allTraces(plugin, connector)
    .flatMap(({ fileLookUps }) => fileLookUps)
    .filter(({ file }) => file === CREDENTIALS_FILE);
  if (lookUps.length === 0 || connector.id === undefined || isPathCredential(connector)) return [];
  const textOf = ({ wanted }: FileLookUp): string => knownString(wanted)!;
  const [providers, kinds] = ['provider', 'key'].map((name) => lookUps.filter(({ key }) => key === name)) as [
    FileLookUp[],
    FileLookUp[],
  ];
  const explain = (lookUp: FileLookUp, noun: string, right: string): Problem => ({
    severity: 'warning',
    at: lookUp.wanted.at ?? lookUp.chain.at(-1)!,
    message: `The stored key is looked up under the ${noun} ${quote(textOf(lookUp))}, but Connect stores it under ${quote(right)}. So the card would say Connected while the code has no key.`,
    fixes: () => [suggestion(`Look up ${quote(right)}`, replaceString(lookUp.wanted, right))],
  });

  if (providers.length > 0 && !providers.map(textOf).includes(connector.id)) {
    // A connector may work with the key of a built-in one, or of another in its plugin.
    const isBorrowed = (id: string): boolean =>
      BUILT_IN_NAMES.connector.has(id) ||
      BUILT_IN_NAMES.channel.has(id) ||
      plugin.connectors.some((other) => other.id === id);
    return providers.map(textOf).some(isBorrowed) ? [] : [explain(providers[0]!, 'id', connector.id)];
  }
  const kind = knownString(valueOf(connector.credential, 'credentialKind'));
  return kind && kinds.length > 0 && !kinds.map(textOf).includes(kind) ? [explain(kinds[0]!, 'kind', kind)] : [];
}
