import { gql, nodes, serviceKey } from '../lib/graphql.mjs';
import * as queries from '../lib/queries.mjs';

const DAY = 24 * 60 * 60 * 1000;

function stateOf({ name, enabled, rolloutPercent }) {
  if (!enabled) return `${name}: off`;
  return rolloutPercent < 100 ? `${name}: on for ${rolloutPercent}%` : `${name}: on`;
}

function defineTool(name, description, handlers) {
  return Object.freeze({
    name: `flagholm.${name}`,
    description,
    sideEffectClass: 'read',
    retrievalEligible: true,
    retrieval: { profile: 'generic' },
    requiresWorkspaceEnablement: true,
    knowledgeDomains: ['code', 'project'],
    inputSchema: {
      type: 'object',
      required: ['query'],
      properties: { query: { type: 'string' }, limit: { type: 'number' } },
    },
    ...handlers,
  });
}

const variablesOf = ({ query, limit = 5 }) => ({ text: query.trim(), first: Math.min(limit, 10) });

export default {
  id: 'flagholm',
  name: 'Flagholm',
  description: 'Feature flags, segments and their history.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'FLAGHOLM_SERVICE_KEY',
    credentialLabel: 'Service key',
  },
  tools: [
    defineTool('flags', 'Find feature flags and their state in each environment.', {
      async execute(input) {
        const { flags } = await gql(queries.FLAGS, variablesOf(input));
        return { flags: nodes(flags).map((flag) => ({ key: flag.key, state: flag.environments.map(stateOf) })) };
      },
    }),
    defineTool('segments', 'Find groups of users that flags can target.', {
      async execute(input) {
        const { segments } = await gql(queries.SEGMENTS, variablesOf(input));
        return { segments: nodes(segments) };
      },
    }),
    defineTool('history', 'Find who changed a flag in the last two weeks.', {
      async execute(input) {
        const since = new Date(Date.now() - 14 * DAY).toISOString();
        const { auditLog } = await gql(queries.HISTORY, { ...variablesOf(input), since });
        return {
          changes: nodes(auditLog).map(({ at, actor, summary }) => `${at} ${actor?.name ?? 'API'}: ${summary}`),
        };
      },
    }),
  ],
  contextSources: [
    {
      name: 'flagholm.flags_in_thread',
      description: 'Flags whose keys are written in backticks in the latest message.',
      optional: true,
      async retrieve({ context }) {
        const keys = Array.from(context.thread.latestMessage.matchAll(/`([\w.-]{3,60})`/g), (match) => match[1]);
        if (keys.length === 0) return [];
        const { flags } = await gql(queries.FLAGS_BY_KEY, { keys });
        return nodes(flags).map((flag) => ({
          id: `flagholm:flag:${flag.key}`,
          source: 'flagholm',
          type: 'other',
          title: flag.key,
          text: [flag.summary, ...flag.environments.map(stateOf)].join('\n'),
          url: flag.permalink,
        }));
      },
    },
  ],
  isConfigured() {
    return typeof serviceKey() === 'string';
  },
};
