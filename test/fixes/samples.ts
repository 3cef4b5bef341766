import { RULES } from '../../src/rules';
import { readCases } from '../support/cases';
import type { Files } from '../support/plugin';
import { exampleOf } from '../support/reference';
import { MISTAKES } from './mistakes';

export type Sample = [name: string, files: Files];

/** Each rule's wrong example and each single mistake. A new rule's page puts it here. */
export const MISTAKE_SAMPLES: Sample[] = [
  ...RULES.map(({ id }): Sample => [`docs/${id}`, exampleOf(id, 'Wrong')]),
  ...MISTAKES.map(({ name, files }): Sample => [name, files]),
];

export const SAMPLES: Sample[] = [
  ...['loader', 'effects', 'rules', 'hosting']
    .flatMap(readCases)
    .filter(({ foreign }) => !foreign)
    .map(({ name, files }): Sample => [name, files]),
  ...MISTAKE_SAMPLES,
];
