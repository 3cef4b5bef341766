import { createNotes, outline } from '../lib/notes.mjs';
import { personalToken } from '../lib/session.mjs';

const notes = createNotes({ host: 'api.huddlepen.example', token: personalToken });

const inputSchema = {
  type: 'object',
  properties: {
    query: { type: 'string', minLength: 1 },
    limit: { type: 'integer', minimum: 1, maximum: 20 },
  },
  required: ['query'],
};

const tools = [];

tools.push({
  name: 'huddlepen.decisions',
  description: 'What was decided about a topic, and in which meeting.',
  sideEffectClass: 'read',
  retrievalEligible: true,
  requiresWorkspaceEnablement: true,
  knowledgeDomains: ['meeting'],
  inputSchema,
  async execute(input) {
    const { query, limit } = input;
    const hits = await notes.search(query, { kinds: ['decision'], days: 365, size: limit });
    const byMeeting = {};
    for (const hit of hits) {
      (byMeeting[`${hit.meeting.title} (${hit.meeting.date})`] ??= []).push(hit.snippet);
    }
    return { decisions: byMeeting };
  },
});

tools.push({
  name: 'huddlepen.action_items',
  description: 'Open action items about a topic, with their owners.',
  sideEffectClass: 'read',
  retrievalEligible: true,
  requiresWorkspaceEnablement: true,
  knowledgeDomains: ['meeting', 'coordination'],
  inputSchema,
  async execute(input) {
    const hits = await notes.search(input.query, { kinds: ['action_item'], size: input.limit });
    const open = hits.filter((hit) => !hit.done);
    return { items: open.map((hit) => ({ what: hit.snippet, who: hit.owner?.name ?? 'unassigned', due: hit.due })) };
  },
});

async function retrieve({ context }) {
  const hits = await notes.search(context.thread.latestMessage, { kinds: ['note', 'decision'], days: 30, size: 6 });
  const meetings = [...new Map(hits.map((hit) => [hit.meeting.id, hit.meeting])).values()].slice(0, 2);
  return Promise.all(
    meetings.map(async (meeting) => {
      const { blocks } = await notes.notesOf(meeting.id);
      return {
        id: `huddlepen:meeting:${meeting.id}`,
        source: 'huddlepen',
        type: 'meeting_note',
        title: meeting.title,
        text: outline(blocks).join('\n').slice(0, 2000),
        url: meeting.link,
        metadata: { date: meeting.date },
      };
    }),
  );
}

export default {
  id: 'huddlepen',
  name: 'Huddlepen',
  description: 'Meeting notes, decisions and action items.',
  credential: {
    authType: 'api_key',
    credentialKind: 'api_key',
    envKey: 'HUDDLEPEN_TOKEN',
    credentialLabel: 'Personal token',
  },
  tools,
  contextSources: [
    { name: 'huddlepen.recent_meetings', description: 'Notes of recent meetings on the same topic.', retrieve },
  ],
  isConfigured: () => personalToken() !== undefined,
};
