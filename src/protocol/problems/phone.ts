/** Failures in using Protean from another device. */
export const phoneProblemTexts = {
  'phone-off': {
    status: 409,
    en: 'No device can reach Protean now. Switch on “Use from a phone” and join a network, or give the address of a proxy.',
    zh: '目前没有设备能连接到 Protean。请打开“在手机上使用”并连接网络，或填写代理的地址。',
  },
  'phone-cannot-listen': {
    en: 'Protean cannot listen on port {port}: {detail} Choose another port.',
    zh: 'Protean 无法监听端口 {port}：{detail} 请另选一个端口。',
  },
  'phone-certificate-damaged': {
    en: 'The certificate for phones is damaged or has run out. Make a new one, and install it on your devices.',
    zh: '供手机使用的证书已损坏或已过期。请生成新证书，并安装到你的设备上。',
  },
  'phone-bad-origin': {
    en: '“{origin}” is not an address such as https://protean.example.com. It must use HTTPS, and have no path.',
    zh: '“{origin}”不是 https://protean.example.com 这样的地址。它必须使用 HTTPS，且不能带路径。',
  },
  'phone-foreign-host': {
    status: 403,
    en: 'Protean does not answer to the name {host}. A proxy must pass on the Host header of the address that is given in Settings.',
    zh: 'Protean 不响应 {host} 这个名称。代理必须原样转发“设置”中所填地址的 Host 头。',
  },
  'phone-not-local': {
    status: 403,
    en: 'This port serves only the local network. From elsewhere, use Tailscale or a reverse proxy.',
    zh: '这个端口只为局域网提供服务。在其他地方请使用 Tailscale 或反向代理。',
  },
  'pairing-code-wrong': {
    status: 401,
    en: 'This code has been used or has run out. On the computer, choose “Pair a device” under Phone in Settings for a new one.',
    zh: '这个配对码已被使用或已过期。请在电脑上的“设置 › 手机”中选择“配对设备”获取新的配对码。',
  },
  'too-many-guesses': {
    status: 429,
    en: 'There were too many wrong codes or tokens from this address in the last minute. Try again shortly.',
    zh: '最近一分钟内，来自这个地址的错误配对码或令牌过多。请稍后再试。',
  },
  'computer-only': {
    status: 403,
    en: 'Devices are paired and removed on the computer that runs Protean.',
    zh: '请在运行 Protean 的电脑上配对或移除设备。',
  },
} as const;
