import { describeVersions, type Fault, NODE_VERSIONS } from '../evaluate';
import { nodesAt } from '../plugin/anchors';
import { headOf } from '../plugin/members';
import type { NodeDifference, Plugin } from '../plugin/model';
import { SETTINGS_FILE } from '../plugin/settings';
import { quote } from '../text/words';
import type { Problem, Rule } from './rule';
import { type UnmetEngine, unmetEngines } from './support/engines';
import { callsLeadingTo, faultsOf, problemOf } from './support/faults';
import { REFUSES } from './support/judge';

export const nodeVersion: Rule = {
  id: 'node-version',
  bearsOn: 'used',
  summary: 'Code must work on every Node that Murph runs on, or on the one that the settings name.',
  *check(plugin, { settings }) {
    for (const { fault, isLoading } of faultsOf(plugin, 'node-version')) {
      if (!isLoading && isFeatureTest(plugin, fault)) continue;
      const named = settings.node ? `, and ${SETTINGS_FILE} names Node ${settings.node.written}` : '';
      yield problemOf({ ...fault, message: fault.message + named }, isLoading);
    }
    for (const difference of plugin.nodeDifferences)
      if (difference.isLoading || !isFeatureTest(plugin, difference.fault))
        yield explain(difference, settings.node?.written);
    for (const unmet of unmetEngines(plugin, settings.node?.versions ?? NODE_VERSIONS))
      yield explainEngine(unmet, settings.node?.written);
  },
};

function explainEngine({ name, range, lacking, at, isLoading }: UnmetEngine, named: string | undefined): Problem {
  const consequence = isLoading ? 'Murph may refuse the plugin' : 'this may throw when Murph calls it';
  const remedy = named
    ? `${SETTINGS_FILE} names Node ${named}, so install an older release of it`
    : `Install an older release of it, or name your host's Node as "node" in ${SETTINGS_FILE}`;
  const message = `The package ${quote(name)} needs Node ${quote(range)}. On ${describeVersions(lacking)}, ${consequence}. ${remedy}.`;
  return { severity: 'warning', load: isLoading ? 'unknown' : undefined, at: headOf(at), message };
}

/** A `try` with nothing in it but the use of the feature asks whether it works. */
function isFeatureTest(plugin: Plugin, { chain }: Fault): boolean {
  const around = nodesAt(plugin, chain.at(-1)!);
  const index = around.findIndex((node) => node.type === 'TryStatement' || 'params' in node);
  const node = around[index];
  if (node?.type !== 'TryStatement' || node.block !== around[index - 1] || !node.handler) return false;
  return node.block.body.length <= 2 && !node.handler.body.body.some(({ type }) => type === 'ThrowStatement');
}

function explain({ fault, isLoading, versions }: NodeDifference, named: string | undefined): Problem {
  const cause = /[.?]$/.test(fault.message) ? fault.message : `${fault.message}.`;
  const refusal = fault.certain ? REFUSES : 'Murph may refuse the plugin for that';
  const consequence = isLoading ? refusal : 'this throws when Murph calls it';
  const remedy = named
    ? `Node ${named} may be among those. Do without it, or test for it first.`
    : `Murph runs on any Node from 22.13. Do without it, test for it first, or name your host's Node as "node" in ${SETTINGS_FILE}.`;
  const isUntold = fault.kind === 'unverified';
  return {
    severity: isUntold ? 'info' : 'warning',
    load: isLoading ? 'unknown' : undefined,
    at: headOf(fault.chain.at(-1)!),
    related: callsLeadingTo(fault.chain),
    message: isUntold
      ? `On ${describeVersions(versions)}, could not tell ${cause}`
      : `${cause} On ${describeVersions(versions)}, ${consequence}. ${remedy}`,
  };
}
