import type { Fault, Trace } from '../evaluate';
import { spanKey } from '../files/source-file';
import type { LoadedPlugin, NodeDifference, Plugin } from './model';
import { runsOf } from './traces';

interface Variant {
  readonly plugin: LoadedPlugin;
  /** The Nodes on which the code takes this course. */
  readonly versions: readonly string[];
  readonly faults: ReadonlyMap<string, { readonly fault: Fault; readonly isLoading: boolean }>;
}

/**
 * Evaluates a plugin for each of the Nodes that its code can tell apart. Most code uses nothing in which they differ, and is
 * evaluated once. The model is that of the Node on which it fares best, with what fails on the others beside it.
 */
export function acrossNodes(
  versions: readonly string[],
  load: (version: string) => LoadedPlugin,
  withHandlers: boolean,
): Plugin {
  const variants: Variant[] = [];
  for (let pending = versions; pending.length > 0;) {
    const variant = variantOf(load(pending[0]!), pending, withHandlers);
    variants.push(variant);
    pending = pending.filter((version) => !variant.versions.includes(version));
  }
  const best = variants.reduce((first, second) => (troubleOf(second) < troubleOf(first) ? second : first));
  const differences = new Map<string, NodeDifference>();
  for (const variant of variants) {
    for (const [key, found] of variant.faults) {
      if (best.faults.has(key)) continue;
      differences.set(key, { ...found, versions: [...(differences.get(key)?.versions ?? []), ...variant.versions] });
    }
  }
  return { ...best.plugin, nodeDifferences: [...differences.values()] };
}

function variantOf(plugin: LoadedPlugin, candidates: readonly string[], withHandlers: boolean): Variant {
  const [version = ''] = candidates;
  const runs = withHandlers ? runsOf(plugin) : plugin.modules.map(({ trace }) => ({ trace, isLoading: true }));
  const features = new Set(runs.flatMap(({ trace }) => trace.nodeFeatures.map(({ feature }) => feature.versions)));
  const isAlike = (other: string): boolean =>
    [...features].every((having) => having.includes(other) === having.includes(version));
  const faultsIn = (trace: Trace, isLoading: boolean): [string, { fault: Fault; isLoading: boolean }][] =>
    trace.faults.map((fault) => [`${isLoading} ${fault.kind} ${spanKey(fault.chain.at(-1)!)}`, { fault, isLoading }]);
  return {
    plugin,
    versions: candidates.filter(isAlike),
    faults: new Map(runs.flatMap(({ trace, isLoading }) => faultsIn(trace, isLoading))),
  };
}

/** Any refusal outweighs all other faults, so the best variant is refused only if every one is. */
function troubleOf({ faults }: Variant): number {
  const all = [...faults.values()];
  const refusals = all.filter(({ fault, isLoading }) => isLoading && fault.certain);
  const ofVersion = all.filter(({ fault }) => fault.kind === 'node-version');
  return refusals.length * 1e6 + ofVersion.length * 1e3 + all.length;
}
