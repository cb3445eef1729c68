/** Failures of the knowledge base. */
export const knowledgeProblemTexts = {
  'knowledge-missing': {
    status: 404,
    en: '“{id}” is not in the knowledge base. It may have been removed.',
    zh: '知识库中没有“{id}”，它可能已被移除。',
  },
  'knowledge-gone': { en: 'There is no file or folder at {path}.', zh: '{path} 处没有文件或文件夹。' },
  'knowledge-protected': {
    status: 403,
    en: '{path} holds keys, the system’s internals or Protean’s own data, and is never read.',
    zh: '{path} 存放着密钥、系统内部信息或 Protean 自己的数据，不会被读取。',
  },
  'knowledge-folder-large': {
    en: '{path} holds more than {limit} documents or folders. Add smaller folders.',
    zh: '{path} 中的文档或文件夹超过 {limit} 个，请添加较小的文件夹。',
  },
  'knowledge-text-long': {
    status: 413,
    en: 'The text of “{name}” is longer than {limit} characters. Split it.',
    zh: '“{name}”的文字超过 {limit} 个字符，请拆分后再添加。',
  },
  'knowledge-page-failed': { status: 424, en: '{host} answered with HTTP {status}.', zh: '{host} 返回了 HTTP {status}。' },
  'knowledge-not-note': {
    en: 'Only notes are edited here. Change a file where it is, and it is read again.',
    zh: '这里只能编辑笔记。文件请在原处修改，修改后会重新读取。',
  },
  'knowledge-in-folder': {
    en: 'This file came with its folder. Remove the folder, or move the file out of it.',
    zh: '这个文件是随文件夹添加的。请移除该文件夹，或把文件移出去。',
  },
  'knowledge-stopped': { status: 409, en: 'Stopped. What was read so far is kept.', zh: '已停止，已读取的内容会保留。' },
  'embedding-failed': {
    status: 424,
    en: 'The embedding model {model} gave no usable answer ({detail}). Search by words still works.',
    zh: '嵌入模型 {model} 没有返回可用的结果（{detail}）。仍可按字词搜索。',
  },
} as const;
