/** The credential kind that Murph stores for each way of connecting. */
export const CREDENTIAL_KINDS = { api_key: 'api_key', oauth: 'oauth_bundle', path: 'config_path' } as const;
export type AuthType = keyof typeof CREDENTIAL_KINDS;
export const AUTH_TYPES = Object.keys(CREDENTIAL_KINDS) as AuthType[];

export const READ_CLASS = 'read';
export const WRITE_CLASSES = ['write', 'external_write'] as const;

export const SESSION_MODES = ['dry_run', 'manual_review', 'auto_send_low_risk'] as const;
export type SessionMode = (typeof SESSION_MODES)[number];

export const DISTRIBUTIONS = ['team', 'personal'] as const;
/** Murph 0.4.0 runs as this one, and it is a connector's default. */
export const RUNNING_DISTRIBUTION = 'team';

export const RETRIEVAL_PROFILES = [
  'title_keywords',
  'work_item',
  'code_review',
  'email_thread',
  'team_discussion',
  'generic',
] as const;

export const ARTIFACT_TYPES = [
  'document',
  'issue',
  'pull_request',
  'email',
  'event',
  'meeting_note',
  'transcript',
  'link',
  'memory',
  'file',
  'other',
] as const;

/** Free text; these are the ones that Murph's own sources use. */
export const KNOWLEDGE_DOMAINS = [
  'work_item',
  'project',
  'coordination',
  'team',
  'code',
  'documentation',
  'meeting',
  'email',
  'calendar',
  'customer',
  'web',
  'integration',
] as const;

/** Murph takes the default export, or else the one of this name. */
export const NAMED_EXPORTS = { integrations: 'integration', channels: 'channel' } as const;

/** A truthy `refused` property fails the load. The `ignored` ones, as properties or exports, do nothing. */
export const CONTRIBUTIONS = {
  channel: { refused: 'channelAdapter', ignored: ['channel', 'channels', 'channelAdapters', 'ingress'] },
  provider: { refused: 'provider', ignored: ['providers', 'modelProvider', 'modelProviders'] },
} as const;

export const CHANNEL_FUNCTIONS = ['normalizeEvent', 'fetchThread', 'postReply'] as const;
