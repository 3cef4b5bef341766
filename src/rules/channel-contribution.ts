import { checkContributions } from './support/contributions';
import type { Rule } from './rule';

export const channelContribution: Rule = {
  id: 'channel-contribution',
  bearsOn: 'loads',
  summary: 'A connector may not contribute a channel. That belongs in a channel module.',
  check: (plugin) =>
    checkContributions(plugin, 'channel', 'a channel', 'Put it in a module that is listed under "channels".'),
};
