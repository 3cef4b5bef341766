import type { Reference, Snapshot, Step } from '../evaluate';
import { hasHole, HOLE } from '../text/holes';
import { oncePer } from '../text/memoized';
import { type Classification, type Effect, shown } from './effect';
import { packageName } from './packages';

const MAX_FOLLOWERS = 32;

/** One call in a chain such as `client.tickets(7).comments.create(…)`. */
export interface Link {
  /** The property that is called: empty if the value itself is, and a hole if the key is not known. */
  readonly name: string;
  /** The properties that led to it since the call before. */
  readonly owners: readonly string[];
  readonly args: readonly Snapshot[];
  readonly isNew: boolean;
  /** What it is called on was awaited, iterated or handed to a callback since the call before. */
  readonly onResult: boolean;
}

/** A call, with the chain that it ends and the calls that are later made on its result, as in `request(…).end(body)`. */
export interface Chain {
  readonly module: string;
  readonly earlier: readonly Link[];
  readonly link: Link;
  readonly later: readonly Link[];
}

export const linksOf = oncePer(({ steps }: Reference): Link[] => {
  const links: Link[] = [];
  let names: string[] = [];
  let onResult = false;
  for (const step of steps) {
    if (step.kind === 'get') names.push(...(step.name === 'default' ? [] : [step.name ?? HOLE]));
    else if (step.kind === 'call' || step.kind === 'new') {
      links.push({ name: names.pop() ?? '', owners: names, args: step.args, isNew: step.kind === 'new', onResult });
      [names, onResult] = [[], false];
    } else onResult = links.length > 0;
  }
  return links;
});

/** The chain of each outside call of one run, in order. */
export function chainsOf(calls: readonly Reference[]): Chain[] {
  const followers = new Map<Step, Reference[]>();
  for (const call of calls) {
    for (const step of call.steps.slice(0, -1).filter(({ kind }) => kind === 'call')) {
      const known = followers.get(step) ?? [];
      if (known.length < MAX_FOLLOWERS) followers.set(step, [...known, call]);
    }
  }
  return calls.map((call) => {
    const links = linksOf(call);
    const later = (followers.get(call.steps.at(-1)!) ?? []).flatMap((each) => linksOf(each).slice(links.length));
    return { module: call.module, earlier: links.slice(0, -1), link: links.at(-1)!, later };
  });
}

/** An effect that is known only as a call into a package. */
export function packageEffect({ module, link }: Chain, verdict: Classification, label?: string): Effect {
  const names = label?.split('.') ?? [...link.owners.slice(-2), link.name];
  return {
    ...verdict,
    summary: `${packageName(module)} ${names.map(shown).join('.')}`.trim(),
    detail: { channel: 'package', module, name: hasHole(link.name) ? undefined : link.name },
  };
}
