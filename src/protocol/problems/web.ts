/** Failures of outgoing requests, outside services and the desktop. */
export const webProblemTexts = {
  'web-bad-address': { en: '“{url}” is not a web address (http or https).', zh: '“{url}”不是网址（http 或 https）。' },
  'web-own-port': { en: 'That is Protean’s own port, which it never requests.', zh: '这是 Protean 自己的端口，不能请求。' },
  'web-unknown-host': {
    en: '{host} was not found. Check the spelling and the network.',
    zh: '找不到 {host}。请检查拼写和网络。',
  },
  'web-unreachable': {
    en: 'The connection to {host} failed ({detail}). Check the address and the network.',
    zh: '无法连接 {host}（{detail}）。请检查地址和网络。',
  },
  'web-proxy': {
    en: 'The proxy {proxy} did not reach {host} ({detail}). Check HTTPS_PROXY and NO_PROXY.',
    zh: '代理 {proxy} 无法连接 {host}（{detail}）。请检查 HTTPS_PROXY 和 NO_PROXY。',
  },
  'web-certificate': {
    en: 'The certificate of {host} is not trusted ({detail}). For your own authority, set NODE_EXTRA_CA_CERTS.',
    zh: '{host} 的证书不受信任（{detail}）。如使用自己的证书机构，请设置 NODE_EXTRA_CA_CERTS。',
  },
  'web-slow': { en: '{host} did not finish answering in {seconds} seconds.', zh: '{host} 在 {seconds} 秒内没有完成响应。' },
  'web-too-large': { en: 'The reply from {host} is larger than {limit} MB.', zh: '{host} 的响应超过 {limit} MB。' },
  'web-redirects': { en: '{host} keeps redirecting. It may need cookies or a sign-in.', zh: '{host} 不断重定向，可能需要 Cookie 或登录。' },
  'web-insecure': { en: 'A secret is not sent unencrypted. Use https for {host}.', zh: '密钥不会以明文发送。请为 {host} 使用 https。' },
  'browser-closed': { en: 'This chat’s browser has closed.', zh: '此对话的浏览器已关闭。' },
  'service-key': { en: '{host} refused the key ({detail}). Copy it again.', zh: '{host} 拒绝了密钥（{detail}）。请重新复制。' },
  'service-quota': {
    en: 'The account at {host} is out of credit ({detail}). Top it up, or choose another service.',
    zh: '{host} 的账户额度已用完（{detail}）。请充值或换一个服务。',
  },
  'service-busy': {
    en: '{host} limits how often it is used ({detail}). Wait a minute.',
    zh: '{host} 限制了频率（{detail}）。请等一分钟。',
  },
  'service-refused': { en: '{host} refused the request ({detail}).', zh: '{host} 拒绝了请求（{detail}）。' },
  'service-strange': {
    en: '{host} does not answer like {service} ({detail}). Check the address.',
    zh: '{host} 的响应不像 {service}（{detail}）。请检查地址。',
  },
  'search-json-off': {
    en: 'This SearXNG refuses JSON. In its settings.yml, add json to search.formats, then restart it.',
    zh: '这个 SearXNG 不提供 JSON。请在 settings.yml 的 search.formats 中加入 json，然后重启。',
  },
  'search-missing': {
    en: 'No search service is set up. In Settings → Web search, add a key from Tavily (tavily.com), AnySearch or Zhipu (bigmodel.cn), or the address of a SearXNG.',
    zh: '尚未设置搜索服务。请在“设置 → 网页搜索”中填入 Tavily（tavily.com）、AnySearch 或智谱（bigmodel.cn）的密钥，或 SearXNG 的地址。',
  },
  'channel-gone': {
    en: '{host} does not know this webhook, or its group is closed ({detail}). Copy the address again.',
    zh: '{host} 不认识这个 Webhook，或其群已关闭（{detail}）。请重新复制地址。',
  },
  'channel-signature': {
    en: 'The signature was refused ({detail}). Copy the bot’s signing secret again, and check this computer’s clock.',
    zh: '签名校验失败（{detail}）。请重新复制机器人的签名密钥，并检查电脑的时间。',
  },
  'channel-keyword': {
    en: 'The bot wants a keyword in every message ({detail}). Enter it in the channel’s Keyword field.',
    zh: '机器人要求消息包含关键词（{detail}）。请把它填入渠道的“关键词”。',
  },
  'channel-address': {
    en: 'The bot accepts only listed IP addresses ({detail}). Add this network’s, or use a signature instead.',
    zh: '机器人只接受白名单中的 IP（{detail}）。请加入当前网络的 IP，或改用签名。',
  },
  'mail-login': {
    en: '{host} refused the sign-in ({detail}). Gmail, QQ and 163 need an app password, not the usual one.',
    zh: '{host} 拒绝登录（{detail}）。Gmail、QQ 和 163 邮箱需要授权码，而不是登录密码。',
  },
  'mail-encryption': {
    en: '{host} gave no encrypted connection ({detail}). Try port 465 or 587.',
    zh: '{host} 没有提供加密连接（{detail}）。请尝试 465 或 587 端口。',
  },
  'mail-partly-sent': {
    en: 'The mail was sent, but not to {refused}. Check that address.',
    zh: '邮件已发出，但未能发给 {refused}。请检查该地址。',
  },
  'desktop-program-missing': { en: 'This needs {program}. Install it, then try again.', zh: '需要 {program}。请安装后再试。' },
  'desktop-unavailable': {
    en: '{program} failed ({detail}). Start Protean from a desktop session.',
    zh: '{program} 运行失败（{detail}）。请在桌面会话中启动 Protean。',
  },
} as const;
