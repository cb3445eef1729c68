/** Failures of what apps ask of the bridge, and of schedules. */
export const appProblemTexts = {
  'app-missing': { status: 404, en: 'There is no app “{id}”.', zh: '没有名为“{id}”的应用。' },
  'app-exists': { status: 409, en: 'The app “{id}” exists already.', zh: '应用“{id}”已存在。' },
  'app-incomplete': {
    en: '{path} has no {file}. An app is a folder with manifest.json and index.html.',
    zh: '{path} 中没有 {file}。应用是一个包含 manifest.json 和 index.html 的文件夹。',
  },
  'app-has-link': {
    en: '{path} is a link or a device. Replace it with an ordinary file, then import again.',
    zh: '{path} 是链接或设备文件。请换成普通文件后重新导入。',
  },
  'bad-manifest': { en: 'manifest.json needs mending: {detail}', zh: 'manifest.json 需要修正：{detail}' },
  'permission-denied': { status: 403, en: 'Permission denied: {permission}', zh: '没有权限：{permission}' },
  'storage-full': { status: 413, en: 'This app’s storage is full ({limit} characters).', zh: '这个应用的存储空间已满（{limit} 个字符）。' },
  'too-many-calls': { status: 429, en: 'The app is making too many calls.', zh: '应用的调用过于频繁。' },
  'bad-cron': {
    en: '“{cron}” is not a time that comes. Give five cron fields, such as “0 9 * * MON-FRI”.',
    zh: '“{cron}”不是一个会到来的时间。请给出五个 cron 字段，例如“0 9 * * MON-FRI”。',
  },
  'permission-waiting': {
    status: 403,
    en: 'Permission denied: {permission}. It can be allowed by opening “{app}” in Protean.',
    zh: '没有权限：{permission}。在 Protean 中打开“{app}”即可允许。',
  },
  'folder-closed': {
    status: 403,
    en: 'Permission denied: fileAccess. “{path}” is not among the files that the app may read.',
    zh: '没有权限：fileAccess。“{path}”不在这个应用可以读取的文件之中。',
  },
  'not-a-feed': { en: '{url} is not an RSS or Atom feed ({detail}).', zh: '{url} 不是 RSS 或 Atom 订阅源（{detail}）。' },
  'too-many': { en: 'The limit of {limit} has been reached.', zh: '已达到上限：{limit}。' },
  'ai-budget-spent': {
    status: 402,
    en: 'This app’s budget of {limit} tokens a day does not cover that. It can be raised in the app’s permissions.',
    zh: '这个应用每天 {limit} 个 token 的额度不够用了。可以在应用的权限中调高。',
  },
  'ai-busy': { status: 409, en: 'The previous reply is still being written.', zh: '上一条回复还在生成中。' },
  'action-missing': {
    status: 404,
    en: 'The app has no action “{name}”. It has: {known}.',
    zh: '这个应用没有“{name}”操作。它有：{known}。',
  },
  'action-failed': { en: '{name} failed: {detail}', zh: '{name} 失败：{detail}' },
} as const;
