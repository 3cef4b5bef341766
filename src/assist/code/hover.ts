import { factOf, fieldHover, heading, type Hover, paragraphs, valuesOf } from '../help';
import type { Subject } from '../subject';
import { wordAt } from './meaning';
import { NEVER_PASSED, PASSED_INPUTS } from './schema-keywords';

export function hoverCode(subject: Subject, offset: number): Hover | undefined {
  const found = wordAt(subject, offset);
  if (!found?.meaning) return undefined;
  const { site, word, meaning } = found;
  const { at } = site;
  if ('readables' in meaning) {
    const readable = meaning.readables.get(word);
    return readable && { at, markdown: paragraphs(heading(word, readable.summary), readable.doc) };
  }
  const { key, facts } = meaning.slots[0]!;
  const fact = factOf(facts, key);
  if (facts === PASSED_INPUTS && site.kind === 'key')
    return { at, markdown: paragraphs(heading(key, 'input'), fact?.doc ?? NEVER_PASSED) };
  return fact && (site.kind === 'key' || valuesOf(fact).length > 0) ? fieldHover(at, key, fact) : undefined;
}
