import { offlineText } from './bare-problem.ts';
import type { Phrase } from './language.ts';
import { agentProblemTexts } from './problems/agent.ts';
import { appProblemTexts } from './problems/app.ts';
import { conversationProblemTexts } from './problems/conversation.ts';
import { desktopProblemTexts } from './problems/desktop.ts';
import { fileProblemTexts } from './problems/file.ts';
import { knowledgeProblemTexts } from './problems/knowledge.ts';
import { learningProblemTexts } from './problems/learning.ts';
import { mcpProblemTexts } from './problems/mcp.ts';
import { modelProblemTexts } from './problems/model.ts';
import { nearbyProblemTexts } from './problems/nearby.ts';
import { packageProblemTexts } from './problems/package.ts';
import { phoneProblemTexts } from './problems/phone.ts';
import { requestProblemTexts } from './problems/request.ts';
import { surfaceProblemTexts } from './problems/surface.ts';
import { themeProblemTexts } from './problems/theme.ts';
import { transferProblemTexts } from './problems/transfer.ts';
import { webProblemTexts } from './problems/web.ts';

/** Every failure that a user can meet: what happened, then what to do. `status` is the API's: 400 unless given, and 5xx only if the fault is here. */
export const problemTexts = {
  unexpected: { status: 500, en: 'Something went wrong: {detail}', zh: '出错了：{detail}' },
  'bad-request': { en: 'The request is not valid: {detail}', zh: '请求无效：{detail}' },
  'too-large': { status: 413, en: 'That is too large. The limit is {limit}.', zh: '内容太大，上限是 {limit}。' },
  'not-found': { status: 404, en: 'There is nothing at {path}.', zh: '{path} 不存在。' },
  unauthorized: {
    status: 401,
    en: 'The access token is missing or wrong. Open the address that Protean printed when it started.',
    zh: '访问令牌缺失或不正确。请打开 Protean 启动时显示的地址。',
  },
  'foreign-request': {
    status: 403,
    en: 'Protean answers only its own pages, at its own addresses, such as 127.0.0.1.',
    zh: 'Protean 只响应它自己的地址（如 127.0.0.1）上它自己的页面。',
  },
  'browser-missing': {
    en: 'No browser was found to test apps and use sites in. Install Chrome, Edge or Chromium, or set PROTEAN_BROWSER to the path of one.',
    zh: '找不到用于测试应用和操作网页的浏览器。请安装 Chrome、Edge 或 Chromium，或将 PROTEAN_BROWSER 设为其路径。',
  },
  'browser-failed': {
    en: 'The browser {path} did not start ({detail}), so apps are not tested and sites cannot be used. Set PROTEAN_BROWSER to the path of a Chrome, Edge or Chromium that does.',
    zh: '浏览器 {path} 未能启动（{detail}），因此无法测试应用或操作网页。请将 PROTEAN_BROWSER 设为可用的 Chrome、Edge 或 Chromium 的路径。',
  },
  'sandbox-unsupported': { en: 'This system has no sandbox for commands.', zh: '此系统没有可用于命令的沙盒。' },
  'sandbox-missing': {
    en: 'The sandbox lacks {programs}, so Protean asks before it runs a command. Install the packages bubblewrap, socat and util-linux.',
    zh: '沙盒缺少 {programs}，因此 Protean 运行命令前会先询问。请安装 bubblewrap、socat 和 util-linux 软件包。',
  },
  'sandbox-refused': {
    en: 'The system refused the sandbox ({detail}), so Protean asks before it runs a command. On Linux, allow user namespaces; on Ubuntu: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0',
    zh: '系统拒绝启动沙盒（{detail}），因此 Protean 运行命令前会先询问。在 Linux 上请允许用户命名空间；Ubuntu 可运行：sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0',
  },
  'container-missing': {
    en: '{engine} is not installed. Install it, or choose the system’s sandbox in Settings.',
    zh: '未安装 {engine}。请先安装，或在设置中选择系统沙盒。',
  },
  'container-unavailable': {
    en: '{engine} could not start {image} ({detail}). See that it is running, then run: {engine} pull {image}',
    zh: '{engine} 无法启动 {image}（{detail}）。请确认它正在运行，然后执行：{engine} pull {image}',
  },
  offline: offlineText,
  'port-unavailable': {
    en: 'Port {port} is in use or not allowed. Choose another with --port, or --port 0 for any free one.',
    zh: '端口 {port} 已被占用或不可用。请用 --port 另选一个，--port 0 表示任意空闲端口。',
  },
  'server-starting': {
    en: 'Another Protean is starting or stopping in {path}. Try again in a moment.',
    zh: '另一个 Protean 正在 {path} 中启动或退出。请稍后再试。',
  },
  'home-unusable': {
    en: 'Protean cannot write to its data folder {path} ({detail}). Fix its permissions, or set PROTEAN_HOME to another folder.',
    zh: 'Protean 无法写入数据文件夹 {path}（{detail}）。请修正权限，或用 PROTEAN_HOME 指定其他文件夹。',
  },
  'database-damaged': {
    status: 503,
    en: 'Protean’s database is damaged or missing. Open Protean, or run protean restore, to get your data back.',
    zh: 'Protean 的数据库已损坏或丢失。请打开 Protean，或运行 protean restore，以找回数据。',
  },
  'backup-failed': { en: 'The database could not be checked or backed up: {detail}', zh: '无法检查或备份数据库：{detail}' },
  'backup-no-room': {
    en: 'The disk has too little room for a backup, which needs twice the size of the database.',
    zh: '磁盘空间不足，备份需要数据库两倍大小的空间。',
  },
  'restore-busy': {
    status: 409,
    en: 'Another Protean is still using this data. Let it finish, then try again.',
    zh: '另一个 Protean 仍在使用这些数据。请等它结束后再试。',
  },
  'disk-full': {
    status: 507,
    en: 'The disk is full, so this could not be saved. What was saved before is unharmed. Free some space, then try again.',
    zh: '磁盘已满，无法保存。之前保存的内容完好无损。请释放一些空间后再试。',
  },
  'sqlite-old': {
    en: 'Protean needs SQLite {oldest} or later, and this system has {found}. Update macOS to the latest 14, or later.',
    zh: 'Protean 需要 SQLite {oldest} 或更高版本，而此系统的版本是 {found}。请将 macOS 更新到最新的 14 或更高版本。',
  },
  'database-newer': {
    en: '{path} was written by a newer Protean, and was left as it is. Update Protean to open it.',
    zh: '{path} 由更新版本的 Protean 写入，文件未作改动。请升级 Protean 后再打开。',
  },
  'secrets-damaged': {
    en: '{path} is not valid JSON, and was left as it is. Mend it, or delete it and enter your keys again.',
    zh: '{path} 不是有效的 JSON，文件未作改动。请修正它，或删除后重新输入密钥。',
  },
  'not-a-folder': { en: '{path} is not a folder. Check the path.', zh: '{path} 不是文件夹，请检查路径。' },
  'folder-protected': {
    en: '{path} holds keys or Protean’s own data, and cannot be used. Choose another folder.',
    zh: '{path} 存放着密钥或 Protean 自身的数据，不能使用。请另选文件夹。',
  },

  'chat-missing': { status: 404, en: 'There is no chat {id}. It may have been deleted.', zh: '对话 {id} 不存在，可能已被删除。' },
  'chat-busy': {
    status: 409,
    en: 'This chat is still working. Wait for it, or stop it first.',
    zh: '这个对话仍在进行中。请稍候，或先停止。',
  },
  'question-closed': { status: 409, en: 'That question is no longer open.', zh: '这个问题已经处理过了。' },
  'nothing-to-retry': { status: 409, en: 'There is nothing to retry in this chat.', zh: '这个对话中没有可重试的内容。' },
  'nothing-to-undo': { status: 404, en: 'Protean has no changes to undo in {path}.', zh: '{path} 中没有可撤销的改动。' },
  'nothing-to-redo': { status: 404, en: 'Nothing that was undone in {path} is left to redo.', zh: '{path} 中没有可重做的改动。' },
  'interrupted-in-step': {
    en: 'Protean closed during the last step, which may or may not have taken effect. Retry to go on: you are asked before it is repeated.',
    zh: 'Protean 在执行最后一步时被关闭，这一步可能已经生效，也可能没有。重试即可继续；再次执行它之前会先询问你。',
  },
  interrupted: { en: 'Protean closed before this was finished. Retry to go on.', zh: 'Protean 在完成前被关闭了。重试即可继续。' },
  'step-limit': {
    en: 'Stopped after {steps} steps. Use --continue to go on, or raise --max-steps.',
    zh: '已在 {steps} 步后停止。可用 --continue 继续，或调高 --max-steps。',
  },
  repeating: {
    en: 'Stopped because the model kept repeating the same step. Rephrase the request, or try another model.',
    zh: '模型一直在重复同一步，已停止。请换个说法，或换一个模型。',
  },

  ...modelProblemTexts,
  ...fileProblemTexts,
  ...requestProblemTexts,
  ...conversationProblemTexts,
  ...webProblemTexts,
  ...mcpProblemTexts,
  ...desktopProblemTexts,
  ...themeProblemTexts,
  ...appProblemTexts,
  ...surfaceProblemTexts,
  ...nearbyProblemTexts,
  ...phoneProblemTexts,
  ...knowledgeProblemTexts,
  ...learningProblemTexts,
  ...agentProblemTexts,
  ...packageProblemTexts,
  ...transferProblemTexts,
} as const satisfies Record<string, Phrase & { status?: number }>;

export type ProblemCode = keyof typeof problemTexts;
