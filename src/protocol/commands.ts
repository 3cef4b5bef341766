/** The commands that package.json contributes. */
export const COMMANDS = {
  debug: 'murph.debug',
  explainReplies: 'murph.explainReplies',
  forgetCredentials: 'murph.forgetCredentials',
  getStarted: 'murph.getStarted',
  install: 'murph.install',
  newPlugin: 'murph.newPlugin',
  openManual: 'murph.openManual',
  pack: 'murph.pack',
  previewCard: 'murph.previewCard',
  restartServer: 'murph.restartServer',
  run: 'murph.run',
} as const;
