import type { Span } from '../../files/source-file';
import { closest, didYouMean, quote } from '../../text/words';
import { membersOf, type NodeFeature } from '../node/record';
import { describeFeature } from '../node/versions';
import type { Value } from '../values/value';
import { chainOf } from './control';
import type { Failure, Machine } from './machine';

/** Whether the Node that is being evaluated for has a feature. The trace then shows that another Node may fare differently. */
export function hasFeature(machine: Machine, feature: NodeFeature | undefined): boolean {
  if (!feature) return true;
  machine.trace.nodeFeatures.push({ feature, chain: chainOf(machine.stack) });
  return feature.versions.includes(machine.surroundings.nodeVersion);
}

/** What reading a member gives on a Node that lacks it. */
export function lackedValue(feature: NodeFeature): Value {
  return { kind: 'primitive', value: undefined, lacks: feature };
}

export function featureFailure(feature: NodeFeature, errorName?: string): Failure {
  return { kind: 'node-version', message: describeFeature(feature), errorName };
}

/** A member that no Node has. */
export function missingValue(name: string, at: Span): Value {
  return { kind: 'primitive', value: undefined, at, lacks: { name, versions: [] } };
}

/** Why using a value fails: because this Node lacks it, or else as `message` says. */
export function failureOfUsing(machine: Machine, value: Value, message: string): Failure {
  const feature = value.kind === 'primitive' ? value.lacks : undefined;
  if (!feature) return { message };
  if (feature.versions.length > 0) return featureFailure(feature);
  const [, owner = '', key = ''] = /^(.*)\.(.*)$/.exec(feature.name)!;
  const shown = owner.startsWith('node:') ? quote(owner) : owner.replace('.prototype', '');
  const similar = closest(key, membersOf(owner)?.keys() ?? []);
  // In a handler, a plain exception is no fault.
  return {
    kind: machine.inHandler ? 'undefined-name' : 'throw',
    message: `${shown} has no ${quote(key)}.${didYouMean(similar)}`,
  };
}
