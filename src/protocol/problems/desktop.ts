export const desktopProblemTexts = {
  'desktop-wayland': {
    en: 'Wayland does not let one program see or control the others. Log in to an X11 (Xorg) session to use this.',
    zh: 'Wayland 不允许一个程序查看或操作其他程序。请登录 X11（Xorg）会话后再使用。',
  },
  'desktop-none': {
    en: 'There is no desktop here (DISPLAY is not set). Start Protean from a desktop session.',
    zh: '这里没有桌面（未设置 DISPLAY）。请在桌面会话中启动 Protean。',
  },
  'desktop-taken': { en: 'Another chat is using the desktop. Wait until it is done.', zh: '另一个对话正在操作桌面。请等它完成。' },
  'desktop-in-control': {
    status: 423,
    en: 'While a chat controls the mouse and keyboard, Protean takes no answers or changes. Wait, or press Esc to stop it.',
    zh: '对话正在操作鼠标和键盘，此时 Protean 不接受任何回答或改动。请稍候，或按 Esc 停止。',
  },
} as const;
