import { completeCode } from './code/complete';
import { hoverCode } from './code/hover';
import type { Hover, Suggestion } from './help';
import { completeManifest, hoverManifest } from './manifest';
import { hoverName } from './names';
import { completeSkill, hoverSkill } from './skill';
import { kindOf, type Subject } from './subject';

const COMPLETERS = { code: completeCode, manifest: completeManifest, skill: completeSkill };
const EXPLAINERS = { code: hoverCode, manifest: hoverManifest, skill: hoverSkill };

/** The characters after which suggestions are welcome unasked. */
export const TRIGGERS = { code: ['.', "'", '"'], manifest: ['"', '/'], skill: [' ', '['] };

/** What can be written at an offset, the likeliest first. `trigger` is the character that prompted the question. */
export function complete(subject: Subject, offset: number, trigger?: string): Suggestion[] {
  const kind = kindOf(subject);
  return kind && (!trigger || TRIGGERS[kind].includes(trigger)) ? COMPLETERS[kind](subject, offset) : [];
}

export function hover(subject: Subject, offset: number): Hover | undefined {
  const kind = kindOf(subject);
  return kind && (hoverName(subject, offset) ?? EXPLAINERS[kind](subject, offset));
}
