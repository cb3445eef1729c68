import type { Phrase } from './language.ts';

/** What a restore will do, given when the latest backup was taken. */
export function describeRestore(backupAt: number | null): Phrase {
  if (backupAt === null) {
    return {
      en: 'There is no automatic backup yet. Restoring keeps all that can still be read, and sets the damaged file aside.',
      zh: '目前还没有自动备份。恢复会保留所有仍可读取的内容，并另行存放损坏的文件。',
    };
  }
  const time = (locale: string): string =>
    new Date(backupAt).toLocaleString(locale, { dateStyle: 'long', timeStyle: 'short', hourCycle: 'h23' });
  return {
    en: `Restoring keeps all that can still be read, takes the rest from the backup of ${time('en')}, and sets the damaged file aside.`,
    zh: `恢复会保留所有仍可读取的内容，其余部分取自 ${time('zh')} 的备份，并另行存放损坏的文件。`,
  };
}

export function describeRestored(setAside: string): Phrase {
  return {
    en: `Restored. What was damaged is in ${setAside}; delete it under Settings › Your data once you miss nothing. Look over your safety settings, grants, schedules, MCP servers and nearby devices: they may be older, or switched off.`,
    zh: `已恢复。损坏的文件存放在 ${setAside}，确认没有缺失后，可在“设置 › 你的数据”中删除。请检查安全设置、授权、定时任务、MCP 服务器和附近设备：它们可能回到了较早的状态，或已被关闭。`,
  };
}
