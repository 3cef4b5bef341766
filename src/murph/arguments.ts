/** Something that Murph 0.4.0 passes to a handler. */
export interface ArgumentFact {
  readonly type: 'string' | 'number' | 'list' | 'object';
  readonly doc: string;
  readonly optional?: boolean;
  /** Declared in Murph's types, but never passed to a plugin. */
  readonly neverPassed?: boolean;
  /** All the fields of the object, or of each item of the list. Missing where they are not fixed. */
  readonly fields?: ArgumentFacts;
  /** Each item of the list is a string. */
  readonly holdsText?: boolean;
}

export type ArgumentFacts = Readonly<Record<string, ArgumentFact>>;

const text = (doc: string): ArgumentFact => ({ type: 'string', doc });
const list = (doc: string, fields?: ArgumentFacts): ArgumentFact => ({ type: 'list', doc, fields });
const texts = (doc: string): ArgumentFact => ({ type: 'list', doc, holdsText: true });
const object = (doc: string, fields?: ArgumentFacts): ArgumentFact => ({ type: 'object', doc, fields });
const optional = (fact: ArgumentFact): ArgumentFact => ({ ...fact, optional: true });

const provider = text('The chat service, such as `slack`.');
const botRole = optional(text('Which of the bots was addressed.'));
const botInstallationId = optional(text("The id of that bot's installation."));
const targetUserId = optional(text('The user on whose behalf Murph replies.'));

const WORKSPACE = object('The chat workspace that Murph is replying in.', {
  id: text("Murph's own id for the workspace."),
  provider,
  externalWorkspaceId: text("The chat service's id for the workspace."),
  name: text("The workspace's name."),
  botUserId: optional(text("The bot's user id in the chat service.")),
  installedAt: optional(text('When it was connected, in ISO 8601.')),
});

const THREAD_REF = object('Where the thread is. It holds no text.', {
  channelId: text("The chat room's id."),
  threadTs: text("The thread's id in the chat service."),
  provider: optional(provider),
  botRole,
  botInstallationId,
  threadChannelId: optional(text('The id of the thread, where the service treats it as a room.')),
  rootMessageId: optional(text('The id of the first message.')),
});

const MESSAGE: ArgumentFacts = {
  provider,
  text: text('What was written.'),
  ts: text("The chat service's timestamp."),
  messageId: text("The message's id."),
  userId: optional(text("The author's user id.")),
  authorId: optional(text("The author's id.")),
  createdAt: optional(text('When it was written.')),
};

const TASK = object('The event that Murph is answering. It has **no** `text`.', {
  id: text("The task's id."),
  source: text('What started it, such as `slack_event`.'),
  workspaceId: text("The chat service's id for the workspace, which is not `workspace.id`."),
  thread: THREAD_REF,
  receivedAt: text('When it arrived, in ISO 8601.'),
  triggerMessage: optional(object('The message that started it.', MESSAGE)),
  botRole,
  botInstallationId,
  sessionId: optional(text("The session's id.")),
  conversationKind: optional(text('Whether it is a direct message or a room.')),
  targetUserId,
  actorUserId: optional(text('The user who wrote the message.')),
  rawEventId: optional(text("The chat service's id for the event.")),
  eventType: optional(text("The chat service's type for the event.")),
  dedupeKey: optional(text('Marks repeated deliveries of one event.')),
});

const WORKSPACE_MEMORY = object("The workspace's settings.", {
  workspaceId: text("Murph's own id for the workspace."),
  channelMappings: list('Notes on chat rooms.'),
  escalationRules: list('When to hand over to a person.'),
  enabledOptionalTools: texts('The names of the tools that are enabled.'),
  enabledContextSources: texts('The names of the context sources that are enabled.'),
  enabledPlugins: texts('The ids of the plugins that are enabled.'),
  confirmedChannels: optional(list('The rooms that Murph may watch.')),
});

/** The second argument of `execute`. It carries no credential. */
export const EXECUTE_CONTEXT: ArgumentFacts = {
  workspace: WORKSPACE,
  task: optional(TASK),
  workspaceMemory: optional(WORKSPACE_MEMORY),
  session: {
    ...optional(object("Declared in Murph's types, but never passed: `context.session.mode` throws.")),
    neverPassed: true,
  },
};

/** The only argument of `retrieve`. */
export const RETRIEVE_ARGUMENT: ArgumentFacts = {
  workspace: WORKSPACE,
  task: TASK,
  context: object('What Murph has gathered so far.', {
    workspaceId: text("Murph's own id for the workspace."),
    task: TASK,
    thread: object('The conversation.', {
      ref: THREAD_REF,
      latestMessage: text('The text of the latest message. This is what to search for.'),
      recentMessages: list("The thread's latest messages.", MESSAGE),
      participants: texts('The ids of those who took part.'),
    }),
    memory: object('What Murph remembers.', {
      workspace: WORKSPACE_MEMORY,
      thread: optional(object('What it remembers of this thread.')),
      user: optional(object("The target user's preferences.")),
    }),
    skills: list('The skills that were selected.'),
    availableTools: list('The tools that Murph has.'),
    linkedArtifacts: list('Links that were attached to this thread earlier.'),
    targetUserId,
    sourceIndexHints: optional(list("Matches in Murph's index of its built-in sources.")),
  }),
  enabledContextSources: texts('The names of the context sources that are enabled.'),
  maxOptionalSources: { type: 'number', doc: 'How many sources Murph runs that no skill names: always 0.' },
};

/** Where each handler finds what was asked, starting from its argument. */
export const QUESTION_PATHS = {
  retrieve: ['context', 'thread', 'latestMessage'],
  execute: ['task', 'triggerMessage', 'text'],
} as const;
