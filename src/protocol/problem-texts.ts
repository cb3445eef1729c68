import { agentProblemTexts } from './agent-problem-texts.ts';
import { appProblemTexts } from './app-problem-texts.ts';
import { offlineText } from './bare-problem.ts';
import { conversationProblemTexts } from './conversation-problem-texts.ts';
import { desktopProblemTexts } from './desktop-problem-texts.ts';
import { knowledgeProblemTexts } from './knowledge-problem-texts.ts';
import type { Phrase } from './language.ts';
import { learningProblemTexts } from './learning-problem-texts.ts';
import { mcpProblemTexts } from './mcp-problem-texts.ts';
import { nearbyProblemTexts } from './nearby-problem-texts.ts';
import { packageProblemTexts } from './package-problem-texts.ts';
import { phoneProblemTexts } from './phone-problem-texts.ts';
import { requestProblemTexts } from './request-problem-texts.ts';
import { surfaceProblemTexts } from './surface-problem-texts.ts';
import { themeProblemTexts } from './theme-problem-texts.ts';
import { transferProblemTexts } from './transfer-problem-texts.ts';
import { webProblemTexts } from './web-problem-texts.ts';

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

  'model-missing': {
    en: 'No model is connected. Run protean and connect one, run protean model pull, or set PROTEAN_BASE_URL and PROTEAN_MODEL.',
    zh: '尚未连接模型。请运行 protean 并连接一个、运行 protean model pull，或设置 PROTEAN_BASE_URL 和 PROTEAN_MODEL。',
  },
  'model-not-added': {
    status: 404,
    en: '“{model}” is not among your models. Add it in Settings, or see protean model list.',
    zh: '你的模型中没有“{model}”。请在设置中添加，或查看 protean model list。',
  },
  'no-models': {
    en: '{url} answers, but lists no chat model. Load one there, or type the model’s name.',
    zh: '{url} 有响应，但没有列出任何对话模型。请先在那里加载一个，或直接输入模型名称。',
  },
  'output-limit-high': {
    en: 'The output limit must be less than the context length, {contextLength}.',
    zh: '输出上限必须小于上下文长度（{contextLength}）。',
  },
  'keychain-locked': {
    en: 'The key is in the system keychain, which could not be read ({detail}). Unlock it, or enter the key again in Settings.',
    zh: '密钥保存在系统钥匙串中，但现在无法读取（{detail}）。请解锁钥匙串，或在设置中重新输入密钥。',
  },
  'pull-busy': {
    status: 409,
    en: 'A model is being fetched already. Wait for it, or pause it.',
    zh: '已有模型正在下载。请稍候，或先暂停。',
  },
  'pull-unknown': {
    en: '“{source}” is no file here and no model that Protean knows. Give one of {names}, a GGUF file’s full path, or owner/repository/file.gguf on Hugging Face.',
    zh: '“{source}”既不是本机文件，也不是 Protean 认识的模型。请填写 {names} 之一、GGUF 文件的完整路径，或 Hugging Face 上的 作者/仓库/文件.gguf。',
  },
  'download-failed': {
    en: 'Could not download {url} ({detail}). Try again to go on from where it stopped, or use a mirror such as https://hf-mirror.com.',
    zh: '无法下载 {url}（{detail}）。重试即可从中断处继续，也可改用镜像，例如 https://hf-mirror.com。',
  },
  'download-corrupt': {
    en: 'What came from {url} does not match its checksum, and was deleted. Try again, or use another mirror.',
    zh: '从 {url} 下载的内容与校验值不符，已删除。请重试，或换一个镜像。',
  },
  'disk-short': {
    en: 'The model needs {size} of free space in {path}. Make room, or choose a smaller model.',
    zh: '这个模型需要 {path} 中有 {size} 的可用空间。请腾出空间，或选一个更小的模型。',
  },
  'engine-failed': {
    en: 'Could not install llama.cpp ({detail}). Check your connection and your npm registry, then try again.',
    zh: '无法安装 llama.cpp（{detail}）。请检查网络和 npm 源后重试。',
  },
  'not-a-model': {
    en: '{path} is missing or is not a GGUF model file. Check the path, or add the model again.',
    zh: '{path} 不存在或不是 GGUF 模型文件。请检查路径，或重新添加模型。',
  },
  'model-unloadable': {
    en: 'llama.cpp could not load {path} ({detail}). The file may be damaged, of too new a kind, or too large for the free memory.',
    zh: 'llama.cpp 无法加载 {path}（{detail}）。文件可能已损坏、类型太新，或超出了可用内存。',
  },
  'model-variables': {
    en: 'PROTEAN_BASE_URL and PROTEAN_MODEL go together. Set both, or neither.',
    zh: 'PROTEAN_BASE_URL 和 PROTEAN_MODEL 需要同时设置，或都不设置。',
  },
  'bad-address': {
    en: '“{url}” is not a web address. It should look like https://api.example.com/v1.',
    zh: '“{url}”不是有效的网址，应形如 https://api.example.com/v1。',
  },
  'bad-key': {
    en: 'The API key contains spaces or characters that no key has. Copy it again.',
    zh: 'API 密钥中含有空格或不应出现的字符，请重新复制。',
  },
  'endpoint-unreachable': {
    status: 424,
    en: 'Could not reach {url} ({detail}). Check the address and your connection, and that the model server is running.',
    zh: '无法连接 {url}（{detail}）。请检查地址和网络，并确认模型服务正在运行。',
  },
  'key-rejected': {
    status: 424,
    en: '{url} did not accept the API key ({detail}). Check the key in Settings, or in PROTEAN_API_KEY.',
    zh: '{url} 不接受这个 API 密钥（{detail}）。请检查设置或 PROTEAN_API_KEY 中的密钥。',
  },
  'model-unknown': {
    status: 424,
    en: '{url} does not offer “{model}” ({detail}). Check the model’s name and the address.',
    zh: '{url} 没有提供“{model}”（{detail}）。请检查模型名称和地址。',
  },
  'not-an-endpoint': {
    status: 424,
    en: '{url} did not list any models. Check the address, which usually ends in /v1, or type the model’s name.',
    zh: '{url} 没有列出任何模型。请检查地址（通常以 /v1 结尾），或直接输入模型名称。',
  },
  'rate-limited': {
    status: 424,
    en: 'The provider is limiting requests ({detail}). Wait a little, or check your plan and balance.',
    zh: '服务商限制了请求（{detail}）。请稍后再试，或检查套餐和余额。',
  },
  'wait-too-long': {
    status: 424,
    en: 'The provider asks for a wait of {minutes} minutes ({detail}). Retry then, or choose another model.',
    zh: '服务商要求等待 {minutes} 分钟（{detail}）。请届时重试，或换一个模型。',
  },
  'effort-dropped': {
    en: '{model} refused the reasoning effort that you set, so it is no longer sent.',
    zh: '{model} 不接受你设置的推理强度，之后不再发送这项设置。',
  },
  'prompt-cut': {
    en: '{model} reports reading only {tokens} tokens, so its server may have dropped part of this chat. Raise the server’s context length, or set the real one in Settings.',
    zh: '{model} 只读取了 {tokens} 个 token，服务端可能丢弃了部分对话。请调大服务端的上下文长度，或在设置中填写实际长度。',
  },
  'model-silent': {
    en: 'The model has said nothing in {seconds} seconds. It may still be loading, or busy. Try again, or restart its server.',
    zh: '模型在 {seconds} 秒内没有任何回应，可能仍在加载或正忙。请再试一次，或重启模型服务。',
  },
  'model-failed': {
    status: 424,
    en: 'The model server reported an error: {detail}. Retry, or choose another model.',
    zh: '模型服务报错：{detail}。请重试，或换一个模型。',
  },
  'context-overflow': {
    en: 'The request is longer than the model can take ({detail}). Shorten the message, or choose a model with a longer context.',
    zh: '请求超出了模型的上下文长度（{detail}）。请缩短消息，或换一个上下文更长的模型。',
  },
  'message-too-long': {
    en: 'Even with the chat summarized, this request does not fit the model’s {contextLength} tokens. Send less at once, or choose a model with a longer context.',
    zh: '即使压缩了对话，这个请求仍超出模型的 {contextLength} token 上下文。请减少一次发送的内容，或换一个上下文更长的模型。',
  },
  'context-full': {
    en: 'This chat has filled the model’s {contextLength} tokens. Turn on summarizing in Settings, or start a new chat.',
    zh: '这个对话已占满模型的 {contextLength} token 上下文。请在设置中开启自动压缩，或开始新对话。',
  },
  'too-many-images': {
    en: 'These images do not fit the context of {model}. Send fewer at once.',
    zh: '这些图片超出了 {model} 的上下文长度，请减少一次发送的数量。',
  },
  'images-unsupported': {
    en: '{model} cannot see images. Choose a model that can, or name one in Settings to describe them.',
    zh: '{model} 无法识别图片。请换一个能看图的模型，或在设置中指定一个用来描述图片的模型。',
  },
  'reply-broken': {
    status: 424,
    en: 'The connection to the model ended before the reply did. Retry.',
    zh: '回复还没结束，与模型的连接就断开了。请重试。',
  },
  'reply-empty': {
    status: 424,
    en: 'The model sent no reply. Retry, or check the address and the model.',
    zh: '模型没有给出回复。请重试，或检查地址和模型。',
  },
  'reply-cut': {
    en: 'The reply reached the model’s length limit. Say “continue” for the rest.',
    zh: '回复达到了模型的长度上限。说“继续”即可接着写。',
  },
  'reply-filtered': {
    en: 'The provider’s content filter ended the reply. Rephrase the request.',
    zh: '回复被服务商的内容过滤中止。请换个说法。',
  },

  'attachment-missing': {
    status: 404,
    en: 'An attachment is no longer there. Remove it and attach the file again.',
    zh: '有附件已不存在。请移除后重新添加该文件。',
  },
  'attachment-quota': {
    status: 413,
    en: '{name} would take attachments past their limit of {megabytes} MB. Raise the limit in Settings, or delete old chats.',
    zh: '添加 {name} 会使附件超出 {megabytes} MB 的额度。请在设置中提高额度，或删除旧对话。',
  },
  'attachment-unreadable': { en: '{name} cannot be attached: {detail}', zh: '无法添加 {name}：{detail}' },
  'attachment-too-large': { en: '{name} is larger than the limit of {megabytes} MB.', zh: '{name} 超过了 {megabytes} MB 的上限。' },
  'attachment-protected': {
    en: '{name} is among keys or Protean’s own data, and cannot be attached.',
    zh: '{name} 位于密钥或 Protean 自身数据的存放处，不能作为附件。',
  },
  'too-many-attachments': {
    en: '{name} was left out: a message holds at most {most} files.',
    zh: '未添加 {name}：每条消息最多 {most} 个文件。',
  },
  'not-a-file': { en: '{name} is missing, or is not a file.', zh: '{name} 不存在，或不是文件。' },
  'attachment-empty': { en: '{name} is empty.', zh: '{name} 是空文件。' },
  'image-unreadable': {
    en: '{name} is damaged, or in a format that cannot be read on this computer. Save it as JPEG or PNG.',
    zh: '{name} 已损坏，或这台电脑无法读取它的格式。请另存为 JPEG 或 PNG。',
  },
  'image-too-large': {
    en: '{name} has more than 268 million pixels. Scale it down first.',
    zh: '{name} 超过 2.68 亿像素，请先缩小。',
  },

  'document-too-large': {
    status: 413,
    en: '{name} is larger than the limit of {limit} MB. Split it into smaller files.',
    zh: '{name} 超过了 {limit} MB 的上限，请拆分成较小的文件。',
  },
  'document-expands': {
    status: 413,
    en: '{name} unpacks to more than the limit of {limit} MB. Split it into smaller files.',
    zh: '{name} 解压后超过了 {limit} MB 的上限，请拆分成较小的文件。',
  },
  'document-too-slow': {
    en: '{name} took longer than the limit of {seconds} seconds. Split it into smaller files.',
    zh: '处理 {name} 超过了 {seconds} 秒的时限，请拆分成较小的文件。',
  },
  'document-too-complex': {
    en: '{name} needs more than the limit of {limit} MB of memory. Split it into smaller files.',
    zh: '处理 {name} 所需的内存超过了 {limit} MB 的上限，请拆分成较小的文件。',
  },
  'document-process-failed': {
    en: 'The process that handles {name} ended unexpectedly ({detail}). Try again, and restart Protean if it happens with other files too.',
    zh: '处理 {name} 的进程意外退出（{detail}）。请重试；如果其他文件也这样，请重启 Protean。',
  },
  'document-encrypted': {
    en: '{name} is protected by a password. Save a copy without the password, and use that.',
    zh: '{name} 有密码保护。请另存一份不带密码的副本后再用。',
  },
  'document-damaged': {
    en: '{name} is damaged, incomplete or not what its name says. Download or save it again.',
    zh: '{name} 已损坏、不完整，或内容与扩展名不符。请重新下载或保存。',
  },
  'document-scanned': {
    en: '{name} is a scan, with no text to read. Choose a model that can see images, or run text recognition (OCR) on it.',
    zh: '{name} 是扫描件，没有可读取的文字。请换一个能看图的模型，或先对它做文字识别（OCR）。',
  },
  'document-old-format': {
    en: '{name} is in the Office 97–2003 format. Save it as .docx, .xlsx or .pptx first.',
    zh: '{name} 是 Office 97–2003 格式。请先另存为 .docx、.xlsx 或 .pptx。',
  },
  'text-encoding': {
    en: '{name} is text in an encoding that Protean cannot tell. Open it in the program that made it, and save it as UTF-8.',
    zh: '{name} 是文本，但 Protean 无法确定它的编码。请用生成它的程序打开，另存为 UTF-8。',
  },
  'document-unsupported': {
    en: '{name} is not text, nor a PDF, Word, Excel or PowerPoint file. Convert it to one of those, or unpack it if it is an archive.',
    zh: '{name} 不是文本，也不是 PDF、Word、Excel 或 PowerPoint 文件。请先转换格式；如果是压缩包，请先解压。',
  },
  'document-page-missing': { en: '{name} ends at page {pages}.', zh: '{name} 只有 {pages} 页。' },
  'file-not-opened': {
    en: 'No program on this computer opened {name}. Download it instead.',
    zh: '这台电脑上没有能打开 {name} 的程序，请改为下载。',
  },
  'file-gone': {
    status: 404,
    en: '{name} is no longer there. It was moved, deleted or undone.',
    zh: '{name} 已不在原处，可能已被移动、删除或撤销。',
  },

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
