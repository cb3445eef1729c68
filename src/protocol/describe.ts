import type { Choice, Question } from './events.ts';
import type { Language, Phrase } from './language.ts';
import { isBrowsing } from './web.ts';

/** One that is answered by picking a `Choice`. */
export type ChoiceQuestion = Exclude<Question, { kind: 'form' }>;

/** Questions in words, shared by the interface and the terminal. */
export function describeQuestion(question: Question): Phrase {
  switch (question.kind) {
    case 'permission':
      return { en: 'Protean needs your permission', zh: 'Protean 需要你的许可' };
    case 'form':
      return { en: question.form.title, zh: question.form.title };
    case 'step-limit':
      return { en: `This has taken ${question.steps} steps so far. Continue?`, zh: `已经进行了 ${question.steps} 步。要继续吗？` };
    case 'repeating':
      return { en: 'The model keeps repeating the same step. Continue?', zh: '模型一直在重复同一步。要继续吗？' };
  }
}

export function isOnlyForChat(question: Question): boolean {
  return question.kind === 'permission' && question.requests.some(({ effect }) => effect.kind === 'desktop');
}

export function choicesFor(question: ChoiceQuestion): { choice: Choice; label: Phrase }[] {
  if (question.kind !== 'permission') {
    return [
      { choice: 'once', label: { en: 'Continue', zh: '继续' } },
      { choice: 'no', label: { en: 'Stop here', zh: '到此为止' } },
    ];
  }
  const browsing = { choice: 'browsing', label: { en: 'Allow any page in this chat', zh: '在此对话中允许所有网页' } } as const;
  const lasting: ReturnType<typeof choicesFor> = [
    { choice: 'chat', label: { en: 'Allow in this chat', zh: '在此对话中允许' } },
    ...(isOnlyForChat(question) ? [] : [{ choice: 'always', label: { en: 'Always allow', zh: '始终允许' } } as const]),
  ];
  return [
    { choice: 'once', label: { en: 'Allow once', zh: '允许一次' } },
    ...(question.requests.some(({ scope }) => scope) ? lasting : []),
    ...(question.requests.every(({ effect }) => isBrowsing(effect)) ? [browsing] : []),
    { choice: 'no', label: { en: 'Decline', zh: '拒绝' } },
  ];
}

const verbs: Record<string, Phrase> = {
  read: { en: 'Read', zh: '读取' },
  write: { en: 'Write', zh: '写入' },
  edit: { en: 'Edit', zh: '编辑' },
  document: { en: 'Create document', zh: '创建文档' },
  workbook: { en: 'Write workbook', zh: '写入工作簿' },
  move: { en: 'Move', zh: '移动' },
  copy: { en: 'Copy', zh: '复制' },
  delete: { en: 'Delete', zh: '删除' },
  zip: { en: 'Zip', zh: '压缩' },
  unzip: { en: 'Unzip', zh: '解压' },
  shell: { en: 'Run', zh: '运行' },
  code: { en: 'Run code', zh: '运行代码' },
  'process status': { en: 'Check command', zh: '查看命令' },
  'process wait': { en: 'Wait', zh: '等待' },
  'process stop': { en: 'Stop command', zh: '停止命令' },
  fetch: { en: 'Fetch', zh: '获取' },
  browser_open: { en: 'Open page', zh: '打开网页' },
  browser_look: { en: 'Look at page', zh: '查看网页' },
  browser_act: { en: 'Use page', zh: '操作网页' },
  'browser_act click': { en: 'Click on page', zh: '点击网页' },
  'browser_act type': { en: 'Type on page', zh: '在网页输入' },
  'browser_act scroll': { en: 'Scroll page', zh: '滚动网页' },
  'browser_act upload': { en: 'Upload to page', zh: '上传到网页' },
  search: { en: 'Search the web', zh: '搜索网页' },
  kb_search: { en: 'Search knowledge', zh: '搜索知识库' },
  kb_read: { en: 'Read knowledge', zh: '阅读知识库' },
  kb_add: { en: 'Add to knowledge', zh: '加入知识库' },
  kb_edit: { en: 'Edit note', zh: '编辑笔记' },
  kb_delete: { en: 'Remove from knowledge', zh: '从知识库移除' },
  chat_search: { en: 'Search past chats', zh: '搜索过往对话' },
  chat_read: { en: 'Read a past chat', zh: '阅读过往对话' },
  notify: { en: 'Send message', zh: '发送消息' },
  clipboard_read: { en: 'Read the clipboard', zh: '读取剪贴板' },
  clipboard_write: { en: 'Copy to the clipboard', zh: '写入剪贴板' },
  agent: { en: 'Agent', zh: '智能体' },
  schedule: { en: 'Schedule', zh: '定时任务' },
  desktop: { en: 'Use the mouse', zh: '操作鼠标' },
  'desktop screenshot': { en: 'Look at the screen', zh: '查看屏幕' },
  'desktop type': { en: 'Type', zh: '输入文字' },
  'desktop key': { en: 'Press keys', zh: '按键' },
  time: { en: 'Check the time', zh: '查看时间' },
  ask: { en: 'Ask', zh: '询问' },
  choices: { en: 'Ask', zh: '询问' },
  chart: { en: 'Draw chart', zh: '绘制图表' },
  table: { en: 'Show table', zh: '显示表格' },
  figures: { en: 'Show figures', zh: '显示数据' },
  theme: { en: 'Theme', zh: '主题' },
  slot: { en: 'Fill slot', zh: '填充插槽' },
  delegate: { en: 'Delegate', zh: '委派' },
  plan: { en: 'Plan', zh: '计划' },
  load: { en: 'Load tools', zh: '加载工具' },
  remember: { en: 'Remember', zh: '记住' },
  memory: { en: 'Memory', zh: '记忆' },
  skill: { en: 'Skill', zh: '技能' },
  card_save: { en: 'Save card', zh: '保存卡片' },
  cards: { en: 'Manage cards', zh: '管理卡片' },
  app_action: { en: 'Use app', zh: '使用应用' },
  app_data: { en: 'Read app data', zh: '读取应用数据' },
  app_add_file: { en: 'Add file to app', zh: '向应用添加文件' },
  app_versions: { en: 'Look at app versions', zh: '查看应用版本' },
  app_restore: { en: 'Restore app', zh: '恢复应用' },
  app: { en: 'App', zh: '应用' },
  process: { en: 'Command', zh: '命令' },
  'app create': { en: 'Create app', zh: '创建应用' },
  'app check': { en: 'Check app', zh: '检查应用' },
  'app open': { en: 'Open app', zh: '打开应用' },
};

const packsInChinese = new Map(
  Object.entries({
    office: '办公文档',
    files: '文件整理',
    search: '网页搜索',
    browser: '浏览器',
    notify: '消息',
    clipboard: '剪贴板',
    desktop: '桌面控制',
    time: '时间',
    memory: '记忆',
    skills: '技能',
    knowledge: '知识库',
    show: '图表与表格',
    look: '外观',
    'app-data': '应用数据',
    'app-versions': '应用版本',
    cards: '卡片',
    code: '代码',
    process: '后台命令',
    delegate: '委派',
    schedule: '定时任务',
    agents: '智能体',
  }),
);

/** A tool call in a few words. `input` may be unfinished or malformed. */
export function describeCall(name: string, input: Record<string, unknown>, language?: Language): { verb: Phrase; subject: string } {
  const subject =
    [
      name === 'load' && language === 'zh' && packsInChinese.get(String(input.name)),
      input.command,
      input.language,
      input.path,
      pathsIn(input),
      input.url,
      input.query,
      input.channel,
      input.name,
      input.id,
      input.key,
      input.title,
      input.goal,
    ].find((value) => typeof value === 'string') ?? '';
  const [, server, tool] = /^mcp_([^_]+)_(.+)/.exec(name) ?? [];
  if (server) return { verb: { en: `${server}: ${tool}`, zh: `${server}：${tool}` }, subject: String(subject) };
  const known = [`${name} ${input.action}`, name].find((key) => Object.hasOwn(verbs, key));
  return { verb: verbs[known ?? ''] ?? { en: name, zh: name }, subject: String(subject) };
}

/** For a call on many files. */
function pathsIn({ paths, items }: Record<string, unknown>): string | undefined {
  const named = Array.isArray(items) ? items.map((item) => item?.from) : [paths];
  return (
    named
      .flat()
      .filter((path) => typeof path === 'string')
      .slice(0, 20)
      .join(', ') || undefined
  );
}
