import { type Chain, packageEffect } from '../chains';
import { type Effect, explained, likelyWrite } from '../effect';
import { isRequest, requestEffects } from '../http/clients';
import { among, is } from '../lexicon';
import { senseOf, wordsOf } from '../names';
import { decide } from '../rows';
import { carriedEffects } from './carried';
import { CALL_ROWS, callOf } from './rows';

const DATE_METHOD = /^[gs]et(UTC)?(Time|Date|Day|Month|FullYear|Hours|Minutes|Seconds)$/;

/** A call on a client of a database or a service. What was decided earlier in its chain stands for the rest of it. */
export function serviceEffects(chain: Chain): Effect[] {
  const { module, earlier, link } = chain;
  if (earlier[0]?.args.some((arg) => arg.kind === 'known' && arg.value === ':memory:')) return [];
  const isDataMethod = is(link.name, 'dataMethod', 'plumbing') || DATE_METHOD.test(link.name);
  let decided: Effect | undefined;
  let isOnData = false;
  for (const [index, each] of earlier.entries()) {
    const next = earlier[index + 1] ?? link;
    const [effect] = linkEffects({ module, earlier: earlier.slice(0, index), link: each, later: [next] });
    if (effect && effect.nature !== 'unknown') decided = effect;
    if (decided && next.onResult) isOnData = true;
    // A call whose name has no verb, or a function that converts, gives data too.
    const [verb] = index === 0 && each.owners.length === 0 ? wordsOf(each.name) : [];
    const converts = is(verb, 'converter') || verb === 'split';
    if (!decided && isDataMethod && ((effect && next.onResult) || converts)) return [];
  }
  if (!decided) return linkEffects(chain);
  // `.update(…).eq(…).select()` is one write.
  if (decided.detail.channel === 'sql' || (isOnData ? isDataMethod : decided.nature === 'write')) return [];
  // A record that was fetched is closed or removed by the same words as a connection.
  const isRecord =
    link.owners.length === 0 && !among(wordsOf(decided.summary), 'stream') && !decided.summary.endsWith('find');
  if (isOnData && isRecord && /^(destroy|close)$/.test(link.name))
    return [packageEffect(chain, likelyWrite(`its name says "${link.name}"`))];
  const sense = senseOf(link.name);
  if (!isOnData && (is(sense?.word, 'refinement') || (/^(set|add)/.test(link.name) && chain.later.length > 0)))
    return [];
  return linkEffects(chain).filter(
    ({ nature }) => nature === 'write' || (isOnData && nature === 'read' && sense?.plain),
  );
}

function linkEffects(chain: Chain): Effect[] {
  if (isRequest(chain)) return requestEffects(chain);
  const call = callOf(chain);
  const carried = carriedEffects(chain, call);
  if (carried.length > 0) return carried;
  const { verdict, word } = decide(CALL_ROWS, call)!;
  return verdict === 'nothing' ? [] : [packageEffect(chain, explained({ verdict, word }))];
}
