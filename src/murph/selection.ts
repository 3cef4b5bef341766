import { ALWAYS_ENABLED_SOURCE } from './running';

export interface SearchableTool {
  readonly retrievalEligible: unknown;
  /** The keys of `inputSchema.properties`, and its `required`. */
  readonly properties: readonly string[];
  readonly required: readonly string[];
}

export type SearchObstacle =
  | { readonly kind: 'not-eligible' | 'no-query' }
  | { readonly kind: 'requires-more'; readonly names: readonly string[] };

/** Why Murph's search passes a tool over. Nothing else ever calls a plugin's tool. */
export function searchObstacle({
  retrievalEligible,
  properties,
  required,
}: SearchableTool): SearchObstacle | undefined {
  if (retrievalEligible !== true) return { kind: 'not-eligible' };
  if (!properties.includes('query')) return { kind: 'no-query' };
  const names = required.filter((name) => name !== 'query');
  return names.length > 0 ? { kind: 'requires-more', names } : undefined;
}

/** Completes "never called, because…". */
export function explainObstacle(obstacle: SearchObstacle): string {
  if (obstacle.kind === 'requires-more')
    return `it requires ${obstacle.names.map((name) => JSON.stringify(name)).join(', ')}, and Murph can supply only "query"`;
  return obstacle.kind === 'no-query'
    ? 'its inputSchema has no "query" property'
    : 'it does not have retrievalEligible: true';
}

/** For `sessionModes` and `channelNames`: a missing or empty list allows everything. */
export function allows(list: readonly unknown[] | undefined, current: string): boolean {
  return !list?.length || list.includes(current);
}

export interface SkillConditions {
  readonly channelNames: readonly string[];
  readonly sessionModes: readonly string[];
  readonly contextSourceNames: readonly string[];
}

export interface Situation {
  readonly channel: string;
  readonly mode: string;
  isEnabled(source: string): boolean;
}

/** Why Murph does not select a skill, completing "because…". The topic of the thread plays no part. */
export function skillObstacle(
  { channelNames, sessionModes, contextSourceNames }: SkillConditions,
  { channel, mode, isEnabled }: Situation,
): string | undefined {
  if (!allows(channelNames, channel)) return `its channelNames leave out "${channel}"`;
  if (!allows(sessionModes, mode)) return `its sessionModes leave out "${mode}"`;
  const disabled = contextSourceNames.find((name) => name !== ALWAYS_ENABLED_SOURCE && !isEnabled(name));
  return disabled === undefined ? undefined : `it lists ${JSON.stringify(disabled)}, which is not enabled`;
}

/** The order of the skills in the prompt: by falling priority, then by name. */
export function inSkillOrder<Skill extends { readonly name: string; readonly priority: number }>(
  skills: readonly Skill[],
): Skill[] {
  return skills.toSorted((a, b) => b.priority - a.priority || a.name.localeCompare(b.name, 'en'));
}
