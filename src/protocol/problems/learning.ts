/** Failures of memory, skills and the inbox. */
export const learningProblemTexts = {
  'edited-meanwhile': {
    status: 409,
    en: '{path} has changed since it was opened, so nothing was saved.',
    zh: '{path} 在打开后又有改动，因此未保存。',
  },
  'changed-since': {
    status: 409,
    en: '{path} has changed since then, so it was left as it is.',
    zh: '{path} 之后又有改动，因此保持不变。',
  },
  'text-too-long': { status: 413, en: '{path} may hold {limit} characters. Shorten it.', zh: '{path} 最多 {limit} 个字符，请缩短。' },
  'passage-missing': { status: 409, en: '{path} does not hold “{text}”.', zh: '{path} 中没有“{text}”。' },
  'passage-repeated': {
    status: 409,
    en: '{path} holds “{text}” more than once. Quote more of it.',
    zh: '{path} 中有多处“{text}”，请引用更完整的文字。',
  },
  'revision-missing': { status: 404, en: 'That change is no longer in the history.', zh: '历史记录中已没有这项改动。' },
  'proposal-missing': { status: 404, en: 'That proposal is no longer waiting.', zh: '这项提议已不在待处理列表中。' },
  'inbox-full': {
    status: 409,
    en: '{limit} proposals are waiting already. Settle some first.',
    zh: '已有 {limit} 项提议待处理，请先处理一些。',
  },
  'skill-missing': { status: 404, en: 'There is no skill “{name}”.', zh: '没有“{name}”这个技能。' },
  'skill-bad-name': {
    en: '“{name}” cannot name a skill. Use up to 64 letters, digits and hyphens.',
    zh: '“{name}”不能作为技能名称。请使用不超过 64 个字母、汉字、数字或连字符。',
  },
  'skill-malformed': {
    en: '{path} must start with a name and a description, between two lines of ---.',
    zh: '{path} 的开头必须有 name 和 description，写在两行 --- 之间。',
  },
  'skill-exists': { status: 409, en: 'There is a skill “{name}” already.', zh: '已经有“{name}”这个技能了。' },
  'skill-twice': {
    en: '{path} holds a second skill called “{name}”.',
    zh: '{path} 中的技能与另一个同名，都叫“{name}”。',
  },
  'skill-none': { en: '{path} holds no SKILL.md.', zh: '{path} 中没有 SKILL.md。' },
  'skill-offer-expired': { status: 410, en: 'That took too long. Choose the skill again.', zh: '等待太久了，请重新选择技能。' },
  'git-missing': {
    en: 'Git is not installed. Install it, or download the skill as a ZIP file.',
    zh: '没有安装 Git。请先安装，或将技能下载为 ZIP 文件。',
  },
  'git-address': {
    en: '{url} cannot be used. Give the repository’s https:// address, or clone it and import the folder.',
    zh: '无法使用 {url}。请改用仓库的 https:// 地址，或先克隆再导入文件夹。',
  },
  'git-failed': {
    en: '{url} could not be fetched ({detail}). Check the address, or download it as a ZIP file.',
    zh: '无法获取 {url}（{detail}）。请检查地址，或下载为 ZIP 文件。',
  },
} as const;
