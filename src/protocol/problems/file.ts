export const fileProblemTexts = {
  'attachment-missing': {
    status: 404,
    en: 'An attachment is no longer there. Remove it and attach the file again.',
    zh: '有附件已不存在。请移除后重新添加该文件。',
  },
  'attachment-quota': {
    status: 413,
    en: '{name} would take attachments past their limit of {megabytes} MB. Raise the limit in Settings, or delete old chats.',
    zh: '添加 {name} 会使附件超出 {megabytes} MB 的额度。请在设置中提高额度，或删除旧对话。',
  },
  'attachment-unreadable': { en: '{name} cannot be attached: {detail}', zh: '无法添加 {name}：{detail}' },
  'attachment-too-large': { en: '{name} is larger than the limit of {megabytes} MB.', zh: '{name} 超过了 {megabytes} MB 的上限。' },
  'attachment-protected': {
    en: '{name} is among keys or Protean’s own data, and cannot be attached.',
    zh: '{name} 位于密钥或 Protean 自身数据的存放处，不能作为附件。',
  },
  'too-many-attachments': {
    en: '{name} was left out: a message holds at most {most} files.',
    zh: '未添加 {name}：每条消息最多 {most} 个文件。',
  },
  'not-a-file': { en: '{name} is missing, or is not a file.', zh: '{name} 不存在，或不是文件。' },
  'attachment-empty': { en: '{name} is empty.', zh: '{name} 是空文件。' },
  'image-unreadable': {
    en: '{name} is damaged, or in a format that cannot be read on this computer. Save it as JPEG or PNG.',
    zh: '{name} 已损坏，或这台电脑无法读取它的格式。请另存为 JPEG 或 PNG。',
  },
  'image-too-large': {
    en: '{name} has more than 268 million pixels. Scale it down first.',
    zh: '{name} 超过 2.68 亿像素，请先缩小。',
  },

  'document-too-large': {
    status: 413,
    en: '{name} is larger than the limit of {limit} MB. Split it into smaller files.',
    zh: '{name} 超过了 {limit} MB 的上限，请拆分成较小的文件。',
  },
  'document-expands': {
    status: 413,
    en: '{name} unpacks to more than the limit of {limit} MB. Split it into smaller files.',
    zh: '{name} 解压后超过了 {limit} MB 的上限，请拆分成较小的文件。',
  },
  'document-too-slow': {
    en: '{name} took longer than the limit of {seconds} seconds. Split it into smaller files.',
    zh: '处理 {name} 超过了 {seconds} 秒的时限，请拆分成较小的文件。',
  },
  'document-too-complex': {
    en: '{name} needs more than the limit of {limit} MB of memory. Split it into smaller files.',
    zh: '处理 {name} 所需的内存超过了 {limit} MB 的上限，请拆分成较小的文件。',
  },
  'document-process-failed': {
    en: 'The process that handles {name} ended unexpectedly ({detail}). Try again, and restart Protean if it happens with other files too.',
    zh: '处理 {name} 的进程意外退出（{detail}）。请重试；如果其他文件也这样，请重启 Protean。',
  },
  'document-encrypted': {
    en: '{name} is protected by a password. Save a copy without the password, and use that.',
    zh: '{name} 有密码保护。请另存一份不带密码的副本后再用。',
  },
  'document-damaged': {
    en: '{name} is damaged, incomplete or not what its name says. Download or save it again.',
    zh: '{name} 已损坏、不完整，或内容与扩展名不符。请重新下载或保存。',
  },
  'document-scanned': {
    en: '{name} is a scan, with no text to read. Choose a model that can see images, or run text recognition (OCR) on it.',
    zh: '{name} 是扫描件，没有可读取的文字。请换一个能看图的模型，或先对它做文字识别（OCR）。',
  },
  'document-old-format': {
    en: '{name} is in the Office 97–2003 format. Save it as .docx, .xlsx or .pptx first.',
    zh: '{name} 是 Office 97–2003 格式。请先另存为 .docx、.xlsx 或 .pptx。',
  },
  'text-encoding': {
    en: '{name} is text in an encoding that Protean cannot tell. Open it in the program that made it, and save it as UTF-8.',
    zh: '{name} 是文本，但 Protean 无法确定它的编码。请用生成它的程序打开，另存为 UTF-8。',
  },
  'document-unsupported': {
    en: '{name} is not text, nor a PDF, Word, Excel or PowerPoint file. Convert it to one of those, or unpack it if it is an archive.',
    zh: '{name} 不是文本，也不是 PDF、Word、Excel 或 PowerPoint 文件。请先转换格式；如果是压缩包，请先解压。',
  },
  'document-page-missing': { en: '{name} ends at page {pages}.', zh: '{name} 只有 {pages} 页。' },
  'file-not-opened': {
    en: 'No program on this computer opened {name}. Download it instead.',
    zh: '这台电脑上没有能打开 {name} 的程序，请改为下载。',
  },
  'file-gone': {
    status: 404,
    en: '{name} is no longer there. It was moved, deleted or undone.',
    zh: '{name} 已不在原处，可能已被移动、删除或撤销。',
  },
} as const;
