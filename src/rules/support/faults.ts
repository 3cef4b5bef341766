import type { Fault, FaultKind } from '../../evaluate';
import type { Span } from '../../files/source-file';
import { headOf } from '../../plugin/members';
import type { Plugin } from '../../plugin/model';
import { runsOf } from '../../plugin/traces';
import { REFUSES } from './judge';
import type { Problem, Related } from '../rule';

/** What the evaluator saw go wrong, of one kind. Those on the manifest's own paths are left to `capability-path`. */
export function faultsOf(plugin: Plugin, kind: FaultKind, onManifest = false): { fault: Fault; isLoading: boolean }[] {
  return runsOf(plugin)
    .filter(({ trace }) => trace.faults.length > 0)
    .flatMap(({ trace, isLoading }) =>
      trace.faults
        .filter(
          (fault) =>
            fault.kind === kind &&
            (kind === 'import' && fault.chain.at(-1)!.file === plugin.manifest.file) === onManifest,
        )
        .map((fault) => ({ fault, isLoading })),
    );
}

export function callsLeadingTo(chain: readonly Span[]): Related[] {
  return chain.slice(0, -1).map((at) => ({ at: headOf(at), message: 'Reached from here' }));
}

/** A fault with its consequence, which depends on when it happens and how surely. */
export function problemOf({ message, certain, chain }: Fault, isLoading: boolean): Problem {
  const cause = /[.?]$/.test(message) ? message : `${message}.`;
  const place = { at: headOf(chain.at(-1)!), related: callsLeadingTo(chain) };
  if (!isLoading)
    return {
      ...place,
      severity: 'error',
      bearsOn: 'used',
      message: `${cause} The plugin loads, but this throws when Murph calls it.`,
    };
  if (certain) return { ...place, severity: 'error', load: 'refused', message: `${cause} ${REFUSES}.` };
  return {
    ...place,
    severity: 'warning',
    load: 'unknown',
    message: `${cause} If that happens while it loads, ${REFUSES}.`,
  };
}
