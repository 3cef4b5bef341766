import { type Effect, unknown } from './effect';
import { senseOf, wordsOf } from './names';

const ASKING_VERB = /^(get|find|lookup|search|list|retrieve|query|check|verify|validate)$/;

/**
 * A POST with no sign of writing is presumed to write. If it is all that a handler does, and the author's function
 * for it is named as a question, the two signs disagree and it cannot be told. A name never makes it a read.
 */
export function weighedByCallers(effect: Effect, callerNames: readonly string[]): Effect {
  const saysWrite = (name: string): boolean => !/post$/i.test(name) && senseOf(name)?.nature === 'write';
  if (!effect.presumed || callerNames.some(saysWrite)) return effect;
  const asker = callerNames.find((name) => ASKING_VERB.test(wordsOf(name)[0] ?? '') && wordsOf(name).length > 1);
  return asker
    ? { ...effect, ...unknown(`${asker} is named as a read, but nothing in the path or body of its POST shows that`) }
    : effect;
}
