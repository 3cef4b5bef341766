// Connect stores a key under the connector's id, as its `provider`, and its `credentialKind`, as its `key`.
import { type FileLookUp, knownString, valueOf } from '../../evaluate';
import { replaceString } from '../../fixes/code';
import { suggestion } from '../../fixes/fix';
import { CREDENTIALS_FILE } from '../../murph/layout';
import { BUILT_IN_NAMES } from '../../murph/names';
import { allTraces, isPathCredential, readsStoredCredential } from '../../plugin/credential-use';
import { headOf } from '../../plugin/members';
import type { Connector, Plugin } from '../../plugin/model';
import { findsKeyAmong, usedFromStore } from '../../plugin/stored-key';
import { quote } from '../../text/words';
import type { Problem } from '../rule';

const NO_KEY = 'So the card would say Connected while the code has no key.';
/** Without these, a file of that name may be another program's. */
const MURPHS_HOME = /MURPH_(?:HOME|CREDENTIALS_PATH)|\.murph\b/;

export function wrongLookUps(plugin: Plugin, connector: Connector): Problem[] {
  const { id } = connector;
  const traces = allTraces(plugin, connector);
  if (id === undefined || isPathCredential(connector) || !readsStoredCredential(traces)) return [];
  const kind = knownString(valueOf(connector.credential, 'credentialKind'));
  const lookUps = traces.flatMap(({ fileLookUps }) => fileLookUps).filter(({ file }) => file === CREDENTIALS_FILE);
  const providers = lookUps.filter(({ key }) => key === 'provider');
  const kinds = lookUps.filter(({ key }) => key === 'key');
  const hasId = providers.some((each) => textOf(each) === id);
  const wrongKind = kind && !kinds.some((each) => textOf(each) === kind) ? kinds[0] : undefined;
  // The usual reader is settled here, with no second evaluation.
  if (hasId && !wrongKind) return [];

  const texts = [...plugin.sources.values()].map(({ text }) => text);
  const others = lenders(plugin, connector).filter((other) => texts.some((text) => text.includes(other)));
  if (!hasId && providers.some((each) => others.includes(textOf(each)))) return [];
  const used = usedFromStore(plugin, connector);
  const entries = (hasId ? [id] : [id, ...others]).map((provider) => ({ provider, key: kind! }));
  if (used && (!kind || findsKeyAmong(plugin, connector, entries))) return [];

  if (!hasId && providers[0]) return [explain(providers[0], 'id', id)];
  if (wrongKind) return [explain(wrongKind, 'kind', kind!)];
  if (!used?.readAt || !plugin.isWhole || !texts.some((text) => MURPHS_HOME.test(text))) return [];
  const stored = `{ "credentials": [{ "provider": "${id}", "key": "${kind}", "value": … }] }`;
  const message = `Connect stores the key in this file as ${stored}, and the code does not find it there. ${NO_KEY}`;
  return [{ severity: 'warning', at: headOf(used.readAt), message }];
}

/** A connector may work with the key of a built-in one, or of another in its plugin. */
function lenders({ connectors }: Plugin, borrower: Connector): string[] {
  const neighbours = connectors.flatMap(({ id }) => (id === borrower.id ? [] : (id ?? [])));
  return [...BUILT_IN_NAMES.connector, ...BUILT_IN_NAMES.channel, ...neighbours];
}

function textOf({ wanted }: FileLookUp): string {
  return knownString(wanted)!;
}

function explain(lookUp: FileLookUp, noun: string, right: string): Problem {
  return {
    severity: 'warning',
    at: lookUp.wanted.at ?? lookUp.chain.at(-1)!,
    message: `The stored key is looked up under the ${noun} ${quote(textOf(lookUp))}, but Connect stores it under ${quote(right)}. ${NO_KEY}`,
    fixes: () => [suggestion(`Look up ${quote(right)}`, replaceString(lookUp.wanted, right))],
  };
}
