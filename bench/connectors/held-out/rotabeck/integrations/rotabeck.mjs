import { apiKey } from '../lib/config.mjs';
import { bestMatches, currentShift, listAll } from '../lib/rota.mjs';

function querySchema(hint) {
  return {
    type: 'object',
    additionalProperties: false,
    required: ['query'],
    properties: { query: { type: 'string', description: hint }, limit: { type: 'number' } },
  };
}

function whoIsOn(schedule) {
  const shift = currentShift(schedule);
  return shift ? `${shift.person.name} until ${shift.end}` : 'Nobody is on call';
}

async function matchingSchedules(text, limit) {
  return bestMatches(await listAll('schedules'), text, (row) => `${row.name} ${row.services.join(' ')}`, limit);
}

const connector = {
  id: 'rotabeck',
  name: 'Rotabeck',
  description: 'Who is on call, and for what.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'ROTABECK_API_KEY',
    credentialLabel: 'Read-only key',
  },
  isConfigured: () => !!apiKey(),
  tools: [
    {
      name: 'rotabeck.on_call',
      description: 'Who is on call now for a team or service.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      requiresWorkspaceEnablement: true,
      knowledgeDomains: ['team'],
      inputSchema: querySchema('A team or a service.'),
      async execute(input) {
        const schedules = await matchingSchedules(input.query, input.limit || 5);
        return { schedules: schedules.map((schedule) => ({ name: schedule.name, onCall: whoIsOn(schedule) })) };
      },
    },
    {
      name: 'rotabeck.escalation_paths',
      description: 'Who is paged next when the person on call does not answer.',
      sideEffectClass: 'read',
      retrievalEligible: true,
      requiresWorkspaceEnablement: true,
      knowledgeDomains: ['team', 'coordination'],
      inputSchema: querySchema('The name of a policy.'),
      async execute(input) {
        const policies = bestMatches(await listAll('policies'), input.query, (row) => row.name, input.limit || 5);
        return {
          policies: policies.map(({ name, steps }) => ({
            name,
            steps: steps.map((step, index) => `${index + 1}. ${step.target} after ${step.delay_minutes} min`),
          })),
        };
      },
    },
  ],
  contextSources: [
    {
      name: 'rotabeck.on_call_now',
      description: 'The people on call for the services that a message names.',
      knowledgeDomains: ['team'],
      async retrieve(request) {
        const schedules = await matchingSchedules(request.context.thread.latestMessage, 2);
        return schedules.map((schedule) => ({
          id: `rotabeck:${schedule.id}`,
          source: 'rotabeck',
          type: 'event',
          title: `On call: ${schedule.name}`,
          text: whoIsOn(schedule),
        }));
      },
    },
  ],
};

export default connector;
