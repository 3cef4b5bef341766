/** The commands that package.json contributes. */
export const COMMANDS = {
  newPlugin: 'murph.newPlugin',
  previewCard: 'murph.previewCard',
  restartServer: 'murph.restartServer',
} as const;
