import type { JobSkill } from '../job';
import type { Handler } from './connectors';

/** The chat service that a trial pretends to be in. */
export const CHANNEL = 'slack';
export const WORKSPACE_ID = '00000000-0000-4000-8000-000000000000';

export interface Scene {
  readonly message: string;
  readonly enabled: readonly Handler[];
  readonly available: readonly Handler[];
  readonly skills: readonly JobSkill[];
}

/** Made-up values in the shapes of `EXECUTE_CONTEXT` and `RETRIEVE_ARGUMENT`. */
export function argumentsFor({ message, enabled, available, skills }: Scene): { execute: object; retrieve: object } {
  const now = new Date();
  const [receivedAt, ts, userId] = [now.toISOString(), (now.getTime() / 1000).toFixed(6), 'U0AUTHOR'];
  const namesOf = (kind: Handler['kind']): string[] =>
    enabled.filter((each) => each.kind === kind).map(({ name }) => name);
  const enabledContextSources = namesOf('source');

  const workspace = {
    id: WORKSPACE_ID,
    provider: CHANNEL,
    externalWorkspaceId: 'T0TRIAL',
    name: 'Trial workspace',
    botUserId: 'U0MURPH',
    installedAt: receivedAt,
  };
  const ref = { provider: CHANNEL, channelId: 'C0TRIAL', threadTs: ts };
  const triggerMessage = { provider: CHANNEL, text: message, ts, messageId: ts, userId };
  const task = {
    id: 'trial',
    source: `${CHANNEL}_event`,
    workspaceId: workspace.externalWorkspaceId,
    thread: ref,
    triggerMessage,
    actorUserId: userId,
    receivedAt,
  };
  const workspaceMemory = {
    workspaceId: WORKSPACE_ID,
    channelMappings: [],
    escalationRules: [],
    enabledOptionalTools: namesOf('tool'),
    enabledContextSources,
    enabledPlugins: [],
    confirmedChannels: [],
  };
  const threadMemory = {
    workspaceId: WORKSPACE_ID,
    channelId: ref.channelId,
    threadTs: ts,
    linkedArtifacts: [],
    openQuestions: [],
    blockerNotes: [],
  };
  const context = {
    workspaceId: WORKSPACE_ID,
    task,
    thread: { ref, latestMessage: message, recentMessages: [triggerMessage], participants: [userId] },
    memory: { workspace: workspaceMemory, thread: threadMemory },
    skills,
    availableTools: available.map(
      ({ name, descriptor: { description, sideEffectClass, retrievalEligible = false } }) => ({
        name,
        description,
        sideEffectClass,
        retrievalEligible,
      }),
    ),
    linkedArtifacts: [],
    sourceIndexHints: [],
  };
  return {
    execute: { workspace, task, workspaceMemory },
    retrieve: { workspace, task, context, enabledContextSources, maxOptionalSources: 0 },
  };
}
