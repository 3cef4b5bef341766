import { resolve } from 'node:path';

/** A rule's page, as a native path. The pages ship beside `dist/`, where this code runs from, so they open offline. */
export function pageOf(rule: string): string {
  return resolve(__dirname, '../docs/rules', `${rule}.md`);
}
