/** The three questions that the card panel answers, in its order. */
export const TOPICS = {
  loads: 'Does it load?',
  safe: 'Is it safe to host?',
  used: 'Will Murph use it?',
} as const;

export type Topic = keyof typeof TOPICS;

/** How good an answer is, worst first. */
export const LEVELS = ['no', 'warning', 'unknown', 'yes'] as const;

export type Level = (typeof LEVELS)[number];

export function worstFirst(first: { level: Level }, second: { level: Level }): number {
  return LEVELS.indexOf(first.level) - LEVELS.indexOf(second.level);
}

export function worstLevel(items: readonly { level: Level }[]): Level {
  return LEVELS.find((level) => items.some((item) => item.level === level)) ?? 'yes';
}
