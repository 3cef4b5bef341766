import type { Reference, Snapshot } from '../evaluate';
import { HOLE } from '../text/holes';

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

export function linksOf({ steps }: Reference): Link[] {
  const links: Link[] = [];
  let names: string[] = [];
  let onResult = false;
  for (const step of steps) {
    if (step.kind === 'get') names.push(step.name ?? HOLE);
    else if (step.kind === 'call' || step.kind === 'new') {
      const known = names.filter((name) => name !== 'default');
      links.push({
        name: known.at(-1) ?? '',
        owners: known.slice(0, -1),
        args: step.args,
        isNew: step.kind === 'new',
        onResult,
      });
      [names, onResult] = [[], false];
    } else onResult = links.length > 0;
  }
  return links;
}

/** A call, with the chain that it ends and the calls that are later made on its result. */
export interface Chain {
  readonly module: string;
  readonly earlier: readonly Link[];
  readonly link: Link;
  readonly later: readonly Link[];
}
