import { isGuard, type Treatment } from '../evaluate';
import type { Reach } from './reach';
import { operationsIn, replay, unlessTooSlow } from './replay';
import { samplesFor } from './samples';

/** A message that gets past all that the code does to it, and breaks the place that it reaches. */
export interface Witness {
  readonly message: string;
  /** What would happen. */
  readonly outcome: string;
}

/** `first` is done to the message before the rest. Nothing, if the text is safe there. */
export function witnessOf({ place, hole }: Reach, first: readonly Treatment[] = []): Witness | undefined {
  const { before, after } = hole;
  const treatments = [...first, ...hole.provenance.treatments];
  const operations = operationsIn(treatments);
  const through = new Set(treatments.flatMap((each) => (isGuard(each) ? [] : each.name)));
  const messages = Object.keys(place.messages);
  const breaks = (result: unknown): boolean =>
    (typeof result === 'string' || Array.isArray(result)) &&
    place.breaks({ before, value: String(result), after, through });
  const search = (): Witness | undefined => {
    for (const message of samplesFor(messages, operations)) {
      if (!replay(message, treatments).some(breaks)) continue;
      return { message, outcome: place.messages[messages.find((each) => message.includes(each))!]! };
    }
    return undefined;
  };
  return unlessTooSlow(operations, search);
}
