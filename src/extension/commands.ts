/** The commands that package.json contributes. */
export const COMMANDS = {
  previewCard: 'murph.previewCard',
  restartServer: 'murph.restartServer',
} as const;
