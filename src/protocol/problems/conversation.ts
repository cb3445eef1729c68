export const conversationProblemTexts = {
  'queue-full': {
    status: 409,
    en: '{most} messages are waiting already. Remove one, or let the chat catch up.',
    zh: '已有 {most} 条消息在等待。请移除一条，或等对话处理完。',
  },
  'already-delivered': { status: 409, en: 'That message has already been sent.', zh: '这条消息已经发出。' },
  'chat-temporary': { en: 'A temporary chat cannot be named, pinned or put in a project.', zh: '临时对话不能命名、置顶或加入项目。' },
  'chat-delegated': {
    status: 409,
    en: 'This is a sub-agent’s chat. Write in the chat that it works for.',
    zh: '这是子智能体的对话。请在它所属的对话中发言。',
  },
  'budget-spent': {
    en: 'Stopped because the budget of {most} tokens is spent. Send a message to go on.',
    zh: '已用完 {most} 个 token 的预算，因此停止。发送一条消息即可继续。',
  },
  'step-unchecked': {
    en: 'The checker gave no verdict, so the step may or may not be done.',
    zh: '检查者没有给出结论，无法确定这一步是否完成。',
  },
  'out-of-time': { en: 'Stopped at the time limit of {seconds} seconds.', zh: '已达到 {seconds} 秒的时限，因此停止。' },
  'command-unavailable': { en: '/{name} does not apply here right now.', zh: '/{name} 目前在这里不可用。' },
  'project-missing': { status: 404, en: 'There is no such project. It may have been deleted.', zh: '这个项目不存在，可能已被删除。' },
  'project-full': {
    en: '{name} was not added: a project holds at most {most} files. Put more in its workspace folder.',
    zh: '未添加 {name}：一个项目最多包含 {most} 个文件。更多文件请放在它的工作文件夹中。',
  },
} as const;
