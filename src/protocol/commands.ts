/** The commands that package.json contributes. */
export const COMMANDS = {
  explainReplies: 'murph.explainReplies',
  forgetCredentials: 'murph.forgetCredentials',
  install: 'murph.install',
  newPlugin: 'murph.newPlugin',
  pack: 'murph.pack',
  previewCard: 'murph.previewCard',
  restartServer: 'murph.restartServer',
  run: 'murph.run',
} as const;
