/** Each kind of name has its own registry, shared by the built-ins and all plugins. Letter case counts. */
export type NameKind = 'connector' | 'tool' | 'source' | 'skill' | 'channel';

export const ID_RULE = 'letters, digits, ".", "_" and "-", starting with a letter or digit';

export function isValidId(id: string): boolean {
  return /^[a-z0-9][a-z0-9._-]*$/i.test(id);
}

/** Names that Murph has registered before any plugin loads. */
export const BUILT_IN_NAMES: Record<NameKind, ReadonlySet<string>> = {
  connector: new Set(['github', 'notion', 'linear']),
  channel: new Set(['slack', 'discord']),
  skill: new Set(),
  source: new Set([
    'github.thread_search',
    'notion.thread_search',
    'linear.thread_search',
    'slack.thread_search',
    'discord.thread_search',
    'localfs.thread_search',
    'memory.linked_artifacts',
  ]),
  tool: new Set([
    'github.search',
    'github.read_issue',
    'github.read_pr',
    'notion.search',
    'notion.read_page',
    'linear.search_issues',
    'linear.read_issue',
    'slack.search',
    'slack.read_thread',
    'discord.search',
    'discord.read_thread',
    'channel.fetch_thread',
    'channel.post_reply',
    'channel.post_message',
    'session.get_active',
    'user.get_schedule',
    'user.get_preferences',
    'memory.thread.read',
    'memory.thread.write',
    'memory.thread.link_artifact',
    'memory.workspace.read',
    'reminder.schedule',
    'queue.enqueue',
    'queue.update',
    'web.search',
    'web.fetch',
    'fs.read',
    'shell.exec',
  ]),
};

/** Murph's own skills. The last three list sources that only a plugin can provide. */
export const BUILT_IN_SKILLS = [
  { name: 'github-code', priority: 105, contextSourceNames: ['github.thread_search'] },
  { name: 'notion-docs', priority: 120, contextSourceNames: ['notion.thread_search'] },
  { name: 'google-workspace', priority: 115, contextSourceNames: ['gmail.thread_search', 'calendar.upcoming_events'] },
  { name: 'granola-meetings', priority: 110, contextSourceNames: ['granola.thread_search'] },
  { name: 'obsidian-vault', priority: 108, contextSourceNames: ['obsidian.thread_search'] },
] as const;

/** A plugin's skill of one of these names loads, and silently replaces Murph's own. */
export const REPLACEABLE_SKILLS: ReadonlySet<string> = new Set(BUILT_IN_SKILLS.map(({ name }) => name));

/** Connector ids that load, with what leftover code in Murph then does. */
export const SPECIAL_IDS: ReadonlyMap<string, string> = new Map([
  ['granola', 'sends the key typed into Connect to the Granola service'],
  ['obsidian', 'treats the credential as its own Obsidian vault setting'],
]);
