import type { InstallRecord, Reloaded } from '../../protocol/install';

const NEXT_STEPS: Record<Exclude<Reloaded['verdict'], 'loaded'>, string> = {
  down: 'Start Murph.',
  slow: "Wait a moment, then look at Murph's admin page.",
  'not-murph': 'Check the setting murph.url.',
  'not-listed': 'Set murph.home to the home that Murph uses.',
  failed: 'Mend the plugin, then install it again.',
  error: "Look in Murph's log.",
  cancelled: 'Install again to hear what Murph says.',
};

/** What to do next, and then why. The folders involved, and whatever needs no action, are left to the log. */
export function installNotice(name: string, { files, murph, cards, needsRestart, remarks }: InstallRecord): string {
  const messagesOf = (some: InstallRecord['remarks']): string[] => some.map(({ message }) => message);
  if (files === 'declined') return [`Run "Murph: Install and Reload" for ${name}.`, ...messagesOf(remarks)].join(' ');
  if (!murph) return [NEXT_STEPS.failed, ...messagesOf(remarks.slice(0, 2))].join(' ');
  const faults = messagesOf(remarks.filter(({ severity }) => severity !== 'info'));
  if (murph !== 'loaded') return [NEXT_STEPS[murph], `${name} is in the Murph home.`, ...faults].join(' ');
  if (needsRestart.length > 0)
    return ['Restart Murph.', `It loaded only part of the new ${name}.`, ...faults].join(' ');
  const step = cards.some(({ status }) => status !== 'connected')
    ? `Connect ${name} on Murph's admin page.`
    : `Try ${name} in chat.`;
  return [step, 'Murph loaded it.', ...faults].join(' ');
}
