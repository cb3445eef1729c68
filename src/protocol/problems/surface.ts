/** Failures of widgets, workers and cards. */
export const surfaceProblemTexts = {
  'bad-declaration': { en: '{file} cannot be used: {detail}', zh: '{file} 无法使用：{detail}' },
  'worker-needs-tab': {
    status: 409,
    en: 'A background worker needs a Protean window to be open.',
    zh: '后台任务需要有一个打开的 Protean 窗口。',
  },
  'worker-stopped': { status: 409, en: 'The background worker is not running.', zh: '后台任务没有在运行。' },
  'worker-stuck': {
    en: 'The background worker’s script did not finish starting within {seconds} seconds.',
    zh: '后台任务的脚本没有在 {seconds} 秒内完成启动。',
  },
  'card-missing': { status: 404, en: 'There is no card “{key}”.', zh: '没有“{key}”这张卡片。' },
  'card-needs-browser': {
    status: 409,
    en: 'Drawing a card’s picture needs Chrome, Edge or Chromium on this computer.',
    zh: '绘制卡片的图片需要这台电脑上装有 Chrome、Edge 或 Chromium。',
  },
  'card-blank': { status: 409, en: 'The card “{key}” has published nothing yet.', zh: '卡片“{key}”还没有发布内容。' },
} as const;
