export const transferProblemTexts = {
  'transfer-busy': {
    status: 409,
    en: 'Another export or import is under way. Wait for it, or stop it.',
    zh: '另一项导出或导入正在进行。请等待它完成，或先停止它。',
  },
  'transfer-stopped': { status: 409, en: 'Stopped. Nothing was changed.', zh: '已停止，没有改动任何数据。' },
  'transfer-broke': {
    status: 500,
    en: 'The work ended unexpectedly, perhaps for lack of memory. Nothing was changed.',
    zh: '处理意外中断，可能是内存不足。没有改动任何数据。',
  },
  'transfer-no-room': {
    status: 413,
    en: 'There is not enough room on the disk. Free at least {megabytes} MB, then try again. Nothing was changed.',
    zh: '磁盘空间不足。请至少清理出 {megabytes} MB 后重试。没有改动任何数据。',
  },
  'export-unwritable': { en: '{path} cannot be written: {detail}', zh: '无法写入 {path}：{detail}' },
  'export-in-the-way': {
    status: 409,
    en: '{path} exists and is not a Protean backup. Choose another file name.',
    zh: '{path} 已存在，且不是 Protean 的备份。请换一个文件名。',
  },
  'export-too-large': {
    status: 413,
    en: 'One archive holds at most {limit}. Export fewer kinds at a time.',
    zh: '一个归档最多容纳 {limit}。请分批导出。',
  },
  'import-protected': {
    status: 403,
    en: '{path} is in Protean’s own data folder or a key store. Choose a place outside it.',
    zh: '{path} 位于 Protean 自己的数据文件夹或密钥存储中。请选择其他位置。',
  },
  'import-unknown': {
    en: '{name} holds nothing that Protean can import. It reads backups and exports from: {sources}.',
    zh: '{name} 中没有 Protean 能导入的内容。支持以下来源的备份或导出：{sources}。',
  },
  'import-newer': {
    en: '{name} was made by a newer Protean ({version}). Update Protean, then import it again.',
    zh: '{name} 由更新版本的 Protean（{version}）生成。请先升级 Protean，再重新导入。',
  },
  'import-damaged': {
    en: '{name} is damaged or incomplete ({detail}). Copy or export it again.',
    zh: '{name} 已损坏或不完整（{detail}）。请重新复制或导出。',
  },
  'import-too-large': {
    status: 413,
    en: '{name} is too large to import. The limits are {gigabytes} GB, {files} files and {items} items.',
    zh: '{name} 太大，无法导入。上限是 {gigabytes} GB、{files} 个文件、{items} 个条目。',
  },
  'import-over-compressed': {
    status: 413,
    en: '{name} unpacks to more than {ratio} times its size, like an archive that is made to fill a disk. If you trust it, unpack it and import the folder.',
    zh: '{name} 解压后超过自身大小的 {ratio} 倍，像是为了塞满磁盘而制作的。如果你信任它，请解压后导入文件夹。',
  },
  'import-bad-path': {
    en: '{name} holds a path that leads out of it or is nested too deeply: {path}',
    zh: '{name} 中有路径指向其外部，或层级过深：{path}',
  },
  'import-nested': {
    en: '{name} holds further archives. Unpack it if it is one, then import {path} and any other one at a time.',
    zh: '{name} 中还有其他压缩包。如果它本身是压缩包，请先解压，再逐个导入 {path} 等文件。',
  },
  'import-only-links': {
    en: '{name} only lists the addresses of an export’s archives. Download them, then import each.',
    zh: '{name} 只列出了各个导出压缩包的地址。请先下载，再逐个导入。',
  },
  'import-expired': {
    status: 404,
    en: 'That preview is no longer open. Choose the file again.',
    zh: '该预览已失效，请重新选择文件。',
  },
  'import-unfinished': {
    status: 500,
    en: 'The import could not be finished: {detail}. Nothing is lost, and Protean finishes it at its next start.',
    zh: '导入未能完成：{detail}。数据没有丢失，Protean 会在下次启动时继续完成。',
  },
  'item-invalid': { en: 'It is not in the expected form: {detail}', zh: '格式不符合要求：{detail}' },
  'item-too-large': {
    status: 413,
    en: 'It is larger than the limit of {itemMegabytes} MB or {itemValues} values.',
    zh: '超过了 {itemMegabytes} MB 或 {itemValues} 个值的上限。',
  },
  'item-too-deep': { en: 'It is nested more than {depth} levels deep.', zh: '嵌套超过了 {depth} 层。' },
  'item-lacks-file': { en: 'One of its files is missing.', zh: '缺少它的某个文件。' },
  'item-circular': { en: 'Its messages answer one another in a circle.', zh: '其中的消息互相引用，形成了循环。' },
  'item-other-source': { en: 'It comes from {source}. Import it by itself.', zh: '它来自 {source}，请单独导入。' },
  'item-files-absent': {
    en: 'Attached files that the export does not hold: {count}. Their messages arrive, with the files’ names.',
    zh: '有 {count} 个附件不在导出内容中。相关消息照常导入，并保留文件名。',
  },
  'item-not-agent': {
    en: 'Only agents can be taken from an AidKit backup, whose layout is not published.',
    zh: 'AidKit 备份的结构没有公开，只能从中导入智能体。',
  },
  'item-no-slot': { en: 'Protean has no such slot.', zh: 'Protean 没有这个插槽。' },
  'item-foreign-css': {
    en: 'It styles Amiba’s own pages, so it is not applied. The theme’s folder keeps it as amiba.css.',
    zh: '它针对的是 Amiba 自己的页面，因此不会生效。主题文件夹中以 amiba.css 保留了它。',
  },
  'item-twice': { en: 'Another item has the same id, and was taken.', zh: '另一个条目的标识与它相同，已导入那一个。' },
} as const;
