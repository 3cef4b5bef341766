import { isGuard, type Snapshot } from '../evaluate';
import { type Hole, holesIn } from './holes';
import { languageOf } from './languages';
import { HOST, PARAMETER, PATH } from './places';
import type { Reach } from './reach';
import { decodeQuery } from './replay';

/** A request's address. `hasBase`: the client puts a base in front of it. */
export function addressSinks(address: Snapshot | undefined, hasBase: boolean, argument?: number): Reach[] {
  return holesIn(address).flatMap((hole): Reach[] => {
    const { before, provenance } = hole;
    if (before.includes('#')) return [];
    const inQuery = /[?&](?:([^=&?]*)=)?([^&]*)$/.exec(before);
    if (inQuery) return [{ place: PARAMETER, hole, argument }, ...inParameter(hole, inQuery[1] ?? '', inQuery[2]!)];
    const replacesBase = provenance.treatments.some((each) => !isGuard(each) && each.name === 'resolvedAsUrl');
    const isHost = replacesBase || (before === '' && !hasBase) || /^\w+:\/\/[^/]*$/.test(before);
    // Text that follows a host with no slash is mostly meant as the path.
    const mayBePath = !isHost || (/\w$/.test(before) && !replacesBase);
    return [
      ...(isHost ? [{ place: HOST, hole, argument }] : []),
      ...(mayBePath ? [{ place: PATH, hole, argument }] : []),
    ];
  });
}

/** The name of a host, given apart from the rest of the address. */
export function hostSinks(host: Snapshot | undefined): Reach[] {
  return holesIn(host).map((hole) => ({ place: HOST, hole: { ...hole, before: `https://${hole.before}` } }));
}

/** A parameter's value, as the service reads it, may be in a language of its own. */
function inParameter(hole: Hole, name: string, start: string): Reach[] {
  const { provenance, before, after } = hole;
  const treatments = [...provenance.treatments, { name: 'decodedAsQuery', args: [] }];
  const inner = {
    ...hole,
    provenance: { ...provenance, treatments },
    before: decodeQuery(start),
    after: decodeQuery(after.replace(/&.*/s, '')),
  };
  const place = name ? languageOf(inner, decodeQuery(name), before) : undefined;
  return place ? [{ place, hole: inner }] : [];
}
