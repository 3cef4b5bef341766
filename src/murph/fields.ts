import {
  ARTIFACT_TYPES,
  AUTH_TYPES,
  CREDENTIAL_KINDS,
  DISTRIBUTIONS,
  KNOWLEDGE_DOMAINS,
  READ_CLASS,
  RETRIEVAL_PROFILES,
  SESSION_MODES,
} from './connector';
import { describeQuery, TOOLS_SELDOM_RUN } from './query';
import { RESULT_LIMIT, SEARCH_LIMIT, SOURCE_TIMEOUT_MS } from './running';

/** A key that an author writes, with what Murph 0.4.0 really does with it. Validation, completion and hover all read this. */
export interface FieldFact {
  readonly type: 'string' | 'boolean' | 'number' | 'strings' | 'function' | 'object' | 'objects';
  readonly doc: string;
  /** What goes wrong without it. Missing for an optional field. */
  readonly whenMissing?: string;
  /** The only values that work. */
  readonly values?: readonly string[];
  /** Values in common use. Others work too. */
  readonly suggestions?: readonly string[];
  /** The fields of the object, or of each object in the list. */
  readonly fields?: FieldFacts;
}

export type FieldFacts = Readonly<Record<string, FieldFact>>;

const knowledgeDomains: FieldFact = {
  type: 'strings',
  suggestions: KNOWLEDGE_DOMAINS,
  doc: 'Free-text topics. They describe it to Murph, but never make it run.',
};

export const CREDENTIAL_FIELDS: FieldFacts = {
  authType: {
    type: 'string',
    values: AUTH_TYPES,
    whenMissing: 'the card falls back to "API key"',
    doc: 'How the card offers to connect: a key dialog, a link to `installPath`, or a path dialog. Murph has no OAuth flow of its own.',
  },
  credentialKind: {
    type: 'string',
    values: Object.values(CREDENTIAL_KINDS),
    whenMissing: 'Murph cannot find a key stored by Connect',
    doc: 'The kind under which Connect stores the credential. It must go with `authType`.',
  },
  envKey: {
    type: 'string',
    whenMissing: 'no variable can connect it, and the Connect dialog says "undefined"',
    doc: 'The card says Connected while this variable is set and not blank. A key typed into Connect is **not** put into it.',
  },
  credentialLabel: {
    type: 'string',
    whenMissing: 'the Connect dialog asks for an "API key", whatever it needs',
    doc: 'The label of the field in the Connect dialog. By default, "API key".',
  },
  installPath: {
    type: 'string',
    doc: 'For `oauth`, Connect is a link to this with `?workspaceId=…` appended, which breaks a URL that has a query. Other auth types ignore it.',
  },
};

export const TOOL_FIELDS: FieldFacts = {
  name: {
    type: 'string',
    whenMissing: 'Murph registers it as "undefined"',
    doc: "Must be new among Murph's tools and all plugins'. Start it with the connector's id. Workspaces enable tools by name, so keep it stable.",
  },
  description: {
    type: 'string',
    whenMissing: 'Murph lists it with none',
    doc: "What the tool does. The model never sees a plugin's tools.",
  },
  sideEffectClass: {
    type: 'string',
    values: [READ_CLASS],
    whenMissing: 'Murph refuses the plugin',
    doc: "Must be `'read'`, or Murph refuses the whole plugin. Murph trusts the word and never looks at the code.",
  },
  retrievalEligible: {
    type: 'boolean',
    doc: `Murph calls a tool only when it searches everything, and only if this is \`true\`, \`inputSchema\` has a \`query\` property, and nothing else is required. ${TOOLS_SELDOM_RUN}`,
  },
  retrieval: {
    type: 'object',
    doc: 'Its `profile` decides which query the tool gets. Without one, that is mostly the title of an artifact, and not the question.',
    fields: {
      profile: {
        type: 'string',
        suggestions: RETRIEVAL_PROFILES,
        doc: [
          'Decides which query the tool gets.\n',
          `- \`work_item\`: ${describeQuery('work_item')}`,
          `- \`generic\`, or an unknown profile: ${describeQuery('generic')}`,
          `- \`title_keywords\`: ${describeQuery('title_keywords')}`,
          `- \`code_review\`, \`email_thread\`, \`team_discussion\`: ${describeQuery('code_review')}`,
        ].join('\n'),
      },
      queryHints: { type: 'object', doc: 'Free-form hints, kept with the profile.' },
    },
  },
  inputSchema: {
    type: 'object',
    doc: `A JSON Schema. Murph reads \`properties.query\` and \`required\` to decide whether to call the tool, then always passes \`{ query, limit: ${SEARCH_LIMIT} }\` unchecked.`,
  },
  knowledgeDomains,
  optional: {
    type: 'boolean',
    doc: 'Marks the tool as not essential. It does not stop the tool from running while disconnected.',
  },
  sessionModes: {
    type: 'strings',
    values: SESSION_MODES,
    doc: 'The session modes in which the tool may run. Missing or empty means all.',
  },
  requiresWorkspaceEnablement: {
    type: 'boolean',
    doc: 'If `true`, the tool runs only while the connector has a credential. Otherwise it runs even while disconnected.',
  },
  supportsDryRun: { type: 'boolean', doc: 'Has no effect on a read tool.' },
  execute: {
    type: 'function',
    whenMissing: 'every call of it fails',
    doc: `Called as \`execute(input, context)\`, with no time limit. Returning \`undefined\` fails the call, and JSON beyond ${RESULT_LIMIT} characters is cut.`,
  },
};

export const SOURCE_FIELDS: FieldFacts = {
  name: {
    type: 'string',
    whenMissing: 'no skill can name it',
    doc: "Must be new among Murph's context sources and all plugins'. The source runs **only** if a selected skill lists this in `contextSourceNames`.",
  },
  description: { type: 'string', whenMissing: 'Murph lists it with none', doc: 'What the source adds.' },
  optional: {
    type: 'boolean',
    doc: 'By default `true`. Setting it to `false` does not make the source run; only a skill does.',
  },
  knowledgeDomains,
  retrieve: {
    type: 'function',
    whenMissing: 'it silently adds nothing',
    doc: `Called with \`{ workspace, task, context }\`; returns an array of artifacts. After ${SOURCE_TIMEOUT_MS} ms, or on any error, it counts as empty and nothing is logged.`,
  },
};

export const CONNECTOR_FIELDS: FieldFacts = {
  id: {
    type: 'string',
    whenMissing: 'Murph refuses the plugin',
    doc: "Must be new among Murph's connectors and all plugins'. Stored credentials are keyed by it. It need not equal the manifest's id.",
  },
  name: {
    type: 'string',
    whenMissing: 'its card has no title',
    doc: 'The title of the card and of the Connect dialog.',
  },
  description: { type: 'string', whenMissing: 'its Connect dialog has no text', doc: 'Shown in the Connect dialog.' },
  distributions: {
    type: 'strings',
    values: DISTRIBUTIONS,
    doc: "By default `['team']`. Murph runs as `team`: without it there is no card.",
  },
  credential: {
    type: 'object',
    fields: CREDENTIAL_FIELDS,
    whenMissing: 'Murph refuses the plugin',
    doc: 'How the card connects. It is required, even for a source that needs no key.',
  },
  contextSources: {
    type: 'objects',
    fields: SOURCE_FIELDS,
    doc: `Sources of grounding artifacts. Each runs only if a skill names it. ${TOOLS_SELDOM_RUN}`,
  },
  tools: {
    type: 'objects',
    fields: TOOL_FIELDS,
    doc: `Read-only tools. Murph calls only those that its search can use. ${TOOLS_SELDOM_RUN}`,
  },
  isConfigured: {
    type: 'function',
    doc: 'Declared to return a boolean, synchronously. Murph 0.4.0 never calls it: "Connected" means a stored key, or `envKey` being set.',
  },
};

export const ARTIFACT_FIELDS: FieldFacts = {
  id: {
    type: 'string',
    whenMissing: 'Murph cannot tell it from other artifacts',
    doc: 'Identifies the artifact among all that Murph has found.',
  },
  source: {
    type: 'string',
    whenMissing: 'Murph throws while it plans the reply',
    doc: "Where it comes from, usually the connector's id. Without it Murph throws while it plans the reply.",
  },
  type: {
    type: 'string',
    values: ARTIFACT_TYPES,
    whenMissing: 'the model is not told what it is',
    doc: 'What kind of thing it is.',
  },
  title: {
    type: 'string',
    whenMissing: 'Murph has nothing to cite it by',
    doc: 'Shown to the model. Murph may also use it as the query for search tools.',
  },
  text: {
    type: 'string',
    whenMissing: 'the model gets none of its content',
    doc: 'The content that grounds the reply. Keep it short.',
  },
  url: { type: 'string', doc: 'A stable link to it.' },
  metadata: { type: 'object', doc: 'Anything else, kept with the artifact.' },
};

export const MANIFEST_FIELDS: FieldFacts = {
  id: {
    type: 'string',
    whenMissing: 'Murph refuses the plugin',
    doc: "Names the plugin. A channel module's id must equal it; a connector's need not.",
  },
  name: {
    type: 'string',
    whenMissing: 'Murph refuses the plugin',
    doc: "Must not be blank. The card shows the connector's name, not this one.",
  },
  description: {
    type: 'string',
    whenMissing: 'Murph refuses the plugin',
    doc: "Must not be blank. The Connect dialog shows the connector's description, not this one.",
  },
  version: { type: 'string', doc: 'Reported in the plugin status. Ignored unless it is a string.' },
  capabilities: {
    type: 'object',
    whenMissing: 'Murph refuses the plugin',
    doc: 'Lists at least one file. Paths are relative to the plugin and may not leave it. Other keys are silently dropped.',
    fields: {
      integrations: {
        type: 'strings',
        doc: 'Connector modules. Each exports a connector as `default` or `integration`.',
      },
      skills: { type: 'strings', doc: 'Markdown skills. A context source runs only if a skill names it.' },
      channels: {
        type: 'strings',
        doc: 'Channel modules: the lawful place for messaging, and the only modules that may write.',
      },
    },
  },
};

export const SKILL_FIELDS: FieldFacts = {
  name: { type: 'string', doc: "Must be new among all plugins' skills. By default, the file's name without `.md`." },
  description: { type: 'string', doc: 'What the skill is for, on one line. Quotes stay part of the text.' },
  contextSourceNames: {
    type: 'strings',
    doc: 'The context sources to run. The skill is selected only if **every** one is enabled, so one typo switches it off.',
  },
  knowledgeDomains,
  channelNames: {
    type: 'strings',
    suggestions: ['slack', 'discord'],
    doc: 'Chat providers such as `slack`, not rooms. Empty means all.',
  },
  sessionModes: {
    type: 'strings',
    values: SESSION_MODES,
    doc: 'The session modes in which the skill is selected. Empty means all.',
  },
  groundingPolicy: {
    type: 'string',
    values: ['model_choice', 'prefer_search', 'required_when_no_artifacts'],
    doc: 'How strongly the model is pushed to search. Anything else silently becomes `model_choice`.',
  },
  priority: { type: 'number', doc: 'Higher comes first. By default 10, but 0 when blank.' },
  riskLevel: {
    type: 'string',
    values: ['low', 'medium', 'high'],
    doc: 'While a `high` skill is selected, no reply on any topic is sent automatically. Anything else silently becomes `low`.',
  },
};
