/** Failures of named agents and schedules. */
export const agentProblemTexts = {
  'agent-missing': {
    status: 404,
    en: 'There is no agent “{name}”. The agents are: {known}.',
    zh: '没有“{name}”这个智能体。现有的是：{known}。',
  },
  'agent-exists': {
    status: 409,
    en: 'There is an agent “{name}” already. Choose another name.',
    zh: '已有名为“{name}”的智能体，请换一个名称。',
  },
  'agent-is-preset': { en: '“{name}” comes with Protean, and cannot be deleted.', zh: '“{name}”是 Protean 自带的，无法删除。' },
  'agent-not-json': {
    en: '{path} is not valid JSON ({detail}). Use straight quotes, and write each backslash twice: "D:\\\\Files".',
    zh: '{path} 不是有效的 JSON（{detail}）。请使用英文引号，反斜杠要写两次："D:\\\\Files"。',
  },
  'agent-not-ak': {
    en: '{path} is not an agent file: it lacks "magic": "AIDKIT".',
    zh: '{path} 不是智能体文件：缺少 "magic": "AIDKIT"。',
  },
  'agent-too-new': {
    en: '{path} is in version {version} of the format. Protean reads version 1.',
    zh: '{path} 的格式版本是 {version}，Protean 只能读取版本 1。',
  },
  'agent-invalid': { en: '{path} needs mending: {detail}', zh: '{path} 需要修正：{detail}' },
  'schedule-missing': { status: 404, en: 'There is no schedule “{name}”.', zh: '没有“{name}”这个定时任务。' },
  'schedule-in-past': { en: 'That time has passed. Choose a later one.', zh: '这个时间已经过去，请选择更晚的时间。' },
  'schedule-too-often': {
    en: 'A task that uses the model runs at most once in {minutes} minutes.',
    zh: '使用模型的任务最多每 {minutes} 分钟运行一次。',
  },
  'schedule-busy': {
    status: 409,
    en: 'The last run of “{name}” is not over. Answer it or stop it first.',
    zh: '“{name}”的上一次运行还没有结束。请先回答或停止它。',
  },
  'schedules-full': {
    en: 'There are {limit} schedules, which is the limit. Delete one first.',
    zh: '定时任务已达上限 {limit} 个，请先删除一个。',
  },
  'unknown-zone': {
    en: '“{zone}” is not a time zone. Use a name such as Asia/Shanghai.',
    zh: '“{zone}”不是时区。请使用 Asia/Shanghai 这样的名称。',
  },
} as const;
