import { distance } from 'fastest-levenshtein';
import { optionsOf, type Read } from '../evaluate';
import { replaceString, replaceValue } from '../fixes/code';
import { suggestion } from '../fixes/fix';
import { changeKey } from '../fixes/reads';
import {
  envKeyOf,
  isPathCredential,
  looksLikeSecret,
  readsStoredCredential,
  variableReads,
  workingTraces,
} from '../plugin/credential-use';
import type { Connector, Plugin } from '../plugin/model';
import { jsString } from '../templates';
import { closest, quote } from '../text/words';
import { connectorAt, valueAt } from './support/judge';
import type { Problem, Rule } from './rule';

export const envKeyMismatch: Rule = {
  id: 'env-key-mismatch',
  bearsOn: 'used',
  summary: '`envKey` must name the variable that the code really reads.',
  check: (plugin) =>
    plugin.connectors.flatMap((connector) => [...valueForName(plugin, connector), ...otherVariable(plugin, connector)]),
};

function* valueForName(plugin: Plugin, connector: Connector): Iterable<Problem> {
  const field = connector.credential?.fields.get('envKey');
  const [usual, ...others] = field ? optionsOf(field.value) : [];
  const variable = others
    .map((option) => (option.kind === 'unknown' && option.path?.[0] === 'env' ? option.path[1] : undefined))
    .find(Boolean);
  if (!variable || (usual!.kind === 'known' && usual!.value && !looksLikeSecret(variable))) return;
  yield {
    severity: 'warning',
    at: valueAt(connector.credential, 'envKey', connectorAt(connector)),
    message: `envKey must be the variable's name, not its value. Murph would show the value of ${variable} on its admin page, and never count the connector as connected.`,
    fixes: () => [suggestion(`Change to ${quote(variable)}`, replaceValue(plugin, field!, jsString(variable)))],
  };
}

function isTypo(name: string, envKey: string): boolean {
  return distance(name, envKey) === 1 && !/\d$/.test(name) && !/\d$/.test(envKey);
}

function* otherVariable(plugin: Plugin, connector: Connector): Iterable<Problem> {
  const envKey = envKeyOf(connector);
  if (envKey === undefined) return;
  const traces = workingTraces(plugin, connector);
  const neighbours = new Set(plugin.connectors.map(envKeyOf));
  const isRival = ({ path: [, name = ''] }: Read): boolean => {
    if (neighbours.has(name) || (/CLIENT_(?:ID|SECRET)$/.test(name) && readsStoredCredential(traces))) return false;
    return (
      closest(name, [envKey]) !== undefined ||
      envKey.endsWith(`_${name}`) ||
      name.endsWith(`_${envKey}`) ||
      (isPathCredential(connector) ? /DIR|PATH|FOLDER|VAULT|ROOT|FILE/.test(name) : looksLikeSecret(name))
    );
  };
  const mayRead = (reads: readonly Read[]): boolean => reads.some(({ path }) => path[1] === envKey || path[1] === '*');
  const working = variableReads(traces);
  const configuring = variableReads(connector.isConfigured ? [connector.isConfigured.trace] : []);
  const rivals = [working, configuring].flatMap((reads) => (mayRead(reads) ? [] : reads.filter(isRival)));
  // A second secret is common, but a handler that has only a near miss of envKey has a typo.
  for (const reads of mayRead(working) ? traces.map((trace) => variableReads([trace])) : []) {
    if (!mayRead(reads)) rivals.push(...reads.filter(({ path }) => isTypo(path[1]!, envKey)));
  }
  const [first] = rivals;
  if (!first) return;
  const name = first.path[1]!;
  const same = rivals.filter(({ path }) => path[1] === name);
  const keyAt = valueAt(connector.credential, 'envKey', connectorAt(connector));
  // If no code agrees with envKey, then envKey is the odd one out.
  const isKeyAlone = !mayRead(working) && !mayRead(configuring);
  const changeReads = (): ReturnType<typeof suggestion> =>
    suggestion(`Read ${quote(envKey)} instead`, ...same.map((read) => changeKey(plugin, read, envKey)));
  yield {
    severity: 'warning',
    at: isKeyAlone ? keyAt : first.keyAt,
    message: `envKey is ${quote(envKey)}, but ${working.includes(first) ? 'the code' : 'isConfigured'} reads ${quote(name)}. Murph goes by envKey to say Connected and to enable tools, so the two must agree.`,
    related: [isKeyAlone ? { at: first.keyAt, message: `${name} is read here` } : { at: keyAt, message: 'envKey' }],
    fixes: () => [
      isKeyAlone
        ? suggestion(
            `Change envKey to ${quote(name)}`,
            replaceString(connector.credential!.fields.get('envKey')!.value, name),
          )
        : undefined,
      changeReads(),
    ],
  };
}
