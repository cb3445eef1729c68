/** Failures of apps' versions, requirements, packages and registries. */
export const packageProblemTexts = {
  'version-missing': { status: 404, en: 'The app has no version {number}.', zh: '这个应用没有版本 {number}。' },
  'version-lacks-data': {
    status: 409,
    en: 'No earlier data is kept for version {number}. It can be restored without data.',
    zh: '版本 {number} 没有保留当时的数据。可以只恢复代码。',
  },
  'restore-incomplete': { en: '{path} could not be restored: {detail}', zh: '无法恢复 {path}：{detail}' },
  'app-file-needed': { en: 'An app cannot do without {file}.', zh: '应用不能没有 {file}。' },
  'app-id-fixed': { en: 'The manifest’s id must stay “{id}”.', zh: '清单中的 id 必须保持为“{id}”。' },
  'app-too-large': {
    status: 413,
    en: 'That is too large for an app or a skill. The limit is {files} files and {megabytes} MB.',
    zh: '这对应用或技能来说太大了。上限是 {files} 个文件、{megabytes} MB。',
  },
  'app-bad-path': {
    en: '“{path}” cannot be the name of a file inside an app or a skill.',
    zh: '“{path}”不能作为应用或技能内文件的名称。',
  },
  'app-path-twice': {
    en: 'Two things are named “{path}”, capitals aside. Rename one.',
    zh: '有两项都叫“{path}”（不区分大小写）。请重命名其中一项。',
  },
  'package-has-many': {
    en: '{path} holds several apps ({folders}). Import one at a time.',
    zh: '{path} 中有多个应用（{folders}）。请逐个导入。',
  },
  'package-unknown': {
    en: '{path} is not an app. Choose a folder, a ZIP file or an Amiba package (.json).',
    zh: '{path} 不是应用。请选择文件夹、ZIP 文件或 Amiba 服务包（.json）。',
  },
  'package-damaged': { en: '{path} is damaged: {detail}', zh: '{path} 已损坏：{detail}' },
  'package-locked': { en: '{path} has a password. Unpack it, and import the folder.', zh: '{path} 设有密码。请先解压，再导入文件夹。' },
  'package-not-text': {
    en: 'An Amiba package holds only text, and {path} is not. Export a ZIP file instead.',
    zh: 'Amiba 服务包只能包含文本，而 {path} 不是文本。请改为导出 ZIP 文件。',
  },
  'offer-expired': { status: 410, en: 'That took too long. Choose the app again.', zh: '等待太久了，请重新选择应用。' },
  'registry-missing': { status: 404, en: '{address} is not one of your registries.', zh: '{address} 不在你的应用仓库列表中。' },
  'registry-lacks': { en: 'The registry did not give {path} (HTTP {status}).', zh: '应用仓库没有提供 {path}（HTTP {status}）。' },
  'registry-bad-index': { en: '{path} is not the index of a registry: {detail}', zh: '{path} 不是应用仓库的索引：{detail}' },
  'registry-redirect': {
    en: 'The registry points to {host}, a private address. That was not followed.',
    zh: '应用仓库指向了内网地址 {host}，未予访问。',
  },
} as const;
