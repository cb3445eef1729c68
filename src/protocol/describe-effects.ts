import { describeAppScope } from './app-permissions.ts';
import { commandRisks } from './command-risks.ts';
import { describeOutward, describeOutwardScope, outwardReasons } from './describe-outward.ts';
import type { Access, AskReason, CommandEffect, Effect, Scope } from './effects.ts';
import type { PermissionRequest } from './events.ts';
import type { Language, Phrase } from './language.ts';

/** `target` is shown as code after `action`, and may be empty. */
export interface Described {
  action: Phrase;
  target: string;
}

const reasons: Record<AskReason, Phrase> = {
  ...outwardReasons,
  'every-change': { en: 'You chose to be asked before every change.', zh: '你选择了每次改动前都先询问。' },
  'outside-workspace': { en: 'It is outside the folders that you have allowed.', zh: '它不在你已允许的文件夹中。' },
  'runs-later': { en: 'Other programs run or obey this file on their own.', zh: '其他程序会自动执行或读取这个文件。' },
  'may-repeat': {
    en: 'Protean was interrupted while doing this, so it may have been done already.',
    zh: 'Protean 在执行这一步时被中断，它可能已经执行过了。',
  },
  mcp: { en: 'An MCP server acts with its own rights, and that cannot be undone.', zh: 'MCP 服务器以它自己的权限行事，且无法撤销。' },
  desktop: {
    en: 'The model would see all that is on your screen, and could do whatever you can. Esc stops it, and so does the pointer in the top left corner.',
    zh: '模型将看到屏幕上的所有内容，你能做的事它都能做。按 Esc，或把鼠标移到屏幕左上角，即可停止。',
  },
  'no-undo': { en: 'This cannot be undone.', zh: '这个操作无法撤销。' },
  'leaves-app': { en: 'It leads out of the app.', zh: '它会离开这个应用。' },
  'app-permission': {
    en: 'It runs the app’s own code, with what the model passes it.',
    zh: '它会运行这个应用自己的代码，并传入模型给出的内容。',
  },
  destroys: { en: 'It would delete or replace your own files:', zh: '它会删除或覆盖你自己的文件：' },
  'beyond-snapshot': { en: 'Undo has no copy of these, so it could not bring them back:', zh: '以下内容没有快照，无法通过撤销恢复：' },
  'leaves-sandbox': {
    en: 'It would run outside the sandbox, with your files, keys and network.',
    zh: '它将在沙盒之外运行，可以使用你的文件、密钥和网络。',
  },
  'no-sandbox': {
    en: 'No sandbox works on this computer, so it could do anything that you can.',
    zh: '这台电脑上没有可用的沙盒，你能做的事它都能做。',
  },
  'command-network': { en: 'A command with a connection can send out what it reads.', zh: '能联网的命令可以把它读到的内容发送出去。' },
};

const mostPathsShown = 4;

const accesses: Record<Access, Phrase> = { read: { en: 'Read', zh: '读取' }, write: { en: 'Change', zh: '修改' } };

const knowledgeChanges = {
  add: { en: 'Add to the knowledge base', zh: '加入知识库' },
  edit: { en: 'Rewrite the note', zh: '改写笔记' },
  delete: { en: 'Remove from the knowledge base', zh: '从知识库移除' },
};

export function describeEffect(effect: Effect): Described {
  switch (effect.kind) {
    case 'file':
      return { action: accesses[effect.access], target: effect.path };
    case 'app':
      return { action: accesses[effect.access], target: `app://${effect.app}` };
    case 'command':
      return { action: { en: 'Run', zh: '运行' }, target: effect.command };
    case 'action':
      return { action: { en: 'Run the action', zh: '执行操作' }, target: `${effect.app}: ${effect.name}` };
    case 'knowledge':
      return { action: knowledgeChanges[effect.change], target: effect.title };
    case 'keep':
      return { action: { en: 'Keep for later chats, in', zh: '为以后的对话保存到' }, target: effect.name };
    case 'bridge':
      return { action: { en: 'Use', zh: '使用' }, target: effect.permission };
    case 'theme':
      return { action: { en: 'Change the theme', zh: '更改主题' }, target: effect.name };
    case 'link':
      return { action: { en: 'Open', zh: '打开' }, target: effect.url };
    case 'network':
    case 'registries':
    case 'mcp':
    case 'desktop':
      return describeGrant(effect);
    case 'web':
    case 'search':
    case 'message':
    case 'clipboard':
      return describeOutward(effect);
  }
}

export function describeGrant(scope: Scope): Described {
  switch (scope.kind) {
    case 'file':
      return { action: scope.access === 'write' ? { en: 'Read and change', zh: '读取和修改' } : accesses.read, target: scope.path };
    case 'command':
      return { action: { en: 'Run without a sandbox', zh: '在沙盒之外运行' }, target: `${scope.prefix} …` };
    case 'network':
      return {
        action:
          scope.host === '*'
            ? { en: 'Let commands reach any address', zh: '允许命令访问任何地址' }
            : { en: 'Let commands connect to', zh: '允许命令连接' },
        target: scope.host === '*' ? '' : scope.host,
      };
    case 'registries':
      return { action: { en: 'Let commands reach the package registries', zh: '允许命令访问软件包仓库' }, target: '' };
    case 'web':
    case 'browsing':
    case 'message':
    case 'clipboard':
      return describeOutwardScope(scope);
    case 'mcp':
      if (scope.tool) return { action: { en: 'Use the MCP tool', zh: '使用 MCP 工具' }, target: `${scope.server}: ${scope.tool}` };
      return { action: { en: 'Use any tool of the MCP server', zh: '使用此 MCP 服务器的任何工具' }, target: scope.server };
    case 'desktop':
      return { action: { en: 'Control the screen, mouse and keyboard', zh: '操作屏幕、鼠标和键盘' }, target: '' };
    case 'app': {
      const { action, target } = describeAppScope(scope);
      return { action: { en: `App ${scope.app}: ${action.en}`, zh: `应用 ${scope.app}：${action.zh}` }, target };
    }
  }
}

export function describeRequest({ effect, reason }: PermissionRequest): Described & { reason: Phrase } {
  return {
    ...describeEffect(effect),
    reason: effect.kind === 'command' || effect.kind === 'file' ? reasonInFull(effect, reason) : reasons[reason],
  };
}

/** Each thing is said once: a path that lies in a folder which is asked for in the same way is left out, and so is a reason that follows itself. */
export function describeRequests(requests: PermissionRequest[]): (Described & { reason?: Phrase })[] {
  const all = requests.map((request) => ({ ...describeRequest(request), isPath: request.effect.kind === 'file' }));
  const keyOf = ({ action, reason }: (typeof all)[number], target: string): string => [action.en, reason.en, target].join('\0');
  const byKey = new Map(all.map((one) => [keyOf(one, one.target), one]));
  const foldersAbove = (path: string): string[] => Array.from(path.matchAll(/[/\\]/g), ({ index }) => path.slice(0, index));
  const said = [...byKey.values()].filter(
    (one) => !one.isPath || !foldersAbove(one.target).some((folder) => byKey.has(keyOf(one, folder))),
  );
  return said.map(({ action, target, reason }, index) => ({ action, target, ...(reason.en !== said[index + 1]?.reason.en && { reason }) }));
}

function reasonInFull({ risks = [], destroys = [], uncovered = [] }: Partial<Omit<CommandEffect, 'kind'>>, reason: AskReason): Phrase {
  const paths = (language: Language): string => {
    const atStake = reason === 'beyond-snapshot' ? uncovered : reason === 'destroys' ? destroys : [];
    return [...atStake.slice(0, mostPathsShown), ...(atStake.length > mostPathsShown ? ['…'] : [])].join(language === 'zh' ? '、' : ', ');
  };
  const doings = (language: Language): string[] => risks.map((risk) => commandRisks[risk][language]);
  const [en, zh] = risks.length ? [`It ${new Intl.ListFormat('en').format(doings('en'))}. `, `它会${doings('zh').join('；')}。`] : ['', ''];
  return { en: `${en}${reasons[reason].en} ${paths('en')}`.trim(), zh: `${zh}${reasons[reason].zh}${paths('zh')}` };
}
