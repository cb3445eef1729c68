export const themeProblemTexts = {
  'theme-missing': { status: 404, en: 'There is no theme “{name}”.', zh: '没有名为“{name}”的主题。' },
  'theme-exists': {
    status: 409,
    en: 'There is a theme “{name}” already. Choose another name.',
    zh: '已有名为“{name}”的主题。请换一个名称。',
  },
  'theme-built-in': {
    en: '“{name}” is built in, and stays as it is. Save your version under another name.',
    zh: '“{name}”是内置主题，不能更改。请用其他名称保存你的版本。',
  },
  'theme-name': {
    en: 'A theme’s name is up to 40 letters, digits, spaces and dashes, and cannot be “slots”.',
    zh: '主题名称最多 40 个字符，只能包含文字、数字、空格和连字符，且不能是“slots”。',
  },
  'theme-json': {
    en: '{file} must be a JSON object such as {"--color-primary": "#7c3aed"}, with at most 200 variables.',
    zh: '{file} 必须是 JSON 对象，例如 {"--color-primary": "#7c3aed"}，最多 200 个变量。',
  },
  'theme-value': { en: '{name} cannot be “{value}”. Write it like this: {example}', zh: '{name} 不能是“{value}”。请参考：{example}' },
  'theme-unreadable': {
    en: '{text} could not be read on {background}. Make one lighter or the other darker.',
    zh: '{text} 在 {background} 上无法看清。请把其中一个调亮或调暗。',
  },
  'theme-css': {
    en: 'A theme cannot use {what} (line {line}): it loads nothing and writes no text of its own.',
    zh: '主题不能使用 {what}（第 {line} 行）：主题不能加载资源，也不能写入文字。',
  },
  'theme-nothing-to-undo': { status: 409, en: 'There is no change of theme to undo.', zh: '没有可撤销的主题更改。' },
} as const;
