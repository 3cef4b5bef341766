import { PLACEHOLDER_URL } from './connector';
import { variableFor } from './credential';
import { envRead, jsString } from './literals';
import type { Identity } from './members';

/** A whole channel module. Its id must be the manifest's. */
export function channelModule({ id, name }: Identity): string {
  return `const ID = ${jsString(id)};
const NAME = ${jsString(name)};
const BASE_URL = ${envRead(variableFor(id, 'BASE_URL'))} || '${PLACEHOLDER_URL}';

// A channel is the one kind of module that may write. List it under capabilities.channels.
export default {
  id: ID,
  displayName: NAME,
  runtime: {
    id: ID,
    displayName: NAME,
    capabilities: ['event_ingress', 'thread_fetch', 'reply_post'],

    /** Turns an event of the service into a task, or into null to ignore it. */
    normalizeEvent(event) {
      if (typeof event.text !== 'string') return null;
      return {
        id: \`\${ID}:\${event.id}\`,
        source: \`\${ID}_event\`,
        workspaceId: event.teamId,
        thread: { provider: ID, channelId: event.channelId, threadTs: event.threadId ?? event.id },
        triggerMessage: toMessage(event),
        receivedAt: new Date().toISOString(),
      };
    },

    async fetchThread(workspace, thread) {
      const response = await callThread(thread, 'GET');
      const { messages } = await response.json();
      return messages.map(toMessage);
    },

    async postReply(workspace, thread, text) {
      await callThread(thread, 'POST', JSON.stringify({ text }));
    },
  },
};

function toMessage({ id, text, userId }) {
  return { provider: ID, messageId: id, ts: id, text, userId };
}

async function callThread({ threadTs }, method, body) {
  const response = await fetch(\`\${BASE_URL}/threads/\${encodeURIComponent(threadTs)}/messages\`, {
    method,
    body,
    headers: { authorization: \`Bearer \${${envRead(variableFor(id, 'BOT_TOKEN'))}}\`, 'content-type': 'application/json' },
    signal: AbortSignal.timeout(10_000),
  });
  if (!response.ok) throw new Error(\`\${NAME} answered \${response.status}\`);
  return response;
}
`;
}
