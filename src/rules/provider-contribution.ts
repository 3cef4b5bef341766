import { checkContributions } from './support/contributions';
import type { Rule } from './rule';

export const providerContribution: Rule = {
  id: 'provider-contribution',
  bearsOn: 'loads',
  summary: 'A plugin may not contribute a model provider.',
  check: (plugin) =>
    checkContributions(plugin, 'provider', 'a model provider', 'Remove it, or rename it if it means something else.'),
};
