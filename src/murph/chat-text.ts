/** Where each handler's last argument holds what people wrote, with the indexes of lists left out. */
export const CHAT_TEXT_PATHS: Readonly<Record<'retrieve' | 'execute', readonly string[]>> = {
  retrieve: [
    'context.thread.latestMessage',
    'context.thread.recentMessages.text',
    'context.task.triggerMessage.text',
    'task.triggerMessage.text',
  ],
  execute: ['task.triggerMessage.text'],
};
