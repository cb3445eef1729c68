export const modelProblemTexts = {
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
} as const;
