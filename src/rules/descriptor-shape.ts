import { checkMemberLists } from './member-lists';
import type { Rule } from './rule';

export const descriptorShape: Rule = {
  id: 'descriptor-shape',
  summary: 'Connectors, credentials, tools and sources must have the keys, types and values that Murph reads.',
  check: (plugin) => plugin.connectors.flatMap((connector) => [...checkMemberLists(plugin, connector)]),
};
