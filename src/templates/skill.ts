import { oneLine } from './literals';

export interface SkillOptions {
  readonly name: string;
  readonly description: string;
  readonly sourceNames: readonly string[];
}

/** A whole skill. Murph selects it for every thread, and so runs its sources. */
export function skillFile({ name, description, sourceNames }: SkillOptions): string {
  return `---
name: ${oneLine(name)}
description: ${oneLine(description)}
contextSourceNames: [${sourceNames.map(oneLine).join(', ')}]
groundingPolicy: prefer_search
---

Base your answer on what the sources return, and link to what you use.
If they return nothing that bears on the question, say so instead of guessing.
`;
}
