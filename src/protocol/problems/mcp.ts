export const mcpProblemTexts = {
  'mcp-not-json': {
    en: 'This is not JSON: {detail} at line {line}, column {column}.',
    zh: '这不是有效的 JSON：第 {line} 行第 {column} 列（{detail}）。',
  },
  'mcp-no-servers': {
    en: 'No server was found in this. Paste the “mcpServers” part of its instructions, with a “command” or a “url”.',
    zh: '没有找到服务器。请粘贴其说明中的“mcpServers”部分，其中应有“command”或“url”。',
  },
  'mcp-bad-entry': { en: 'The entry for {name} is not valid ({detail}).', zh: '{name} 的配置无效（{detail}）。' },
  'mcp-placeholder': {
    en: 'The entry for {name} still holds {placeholder}. Put the real value in its place.',
    zh: '{name} 的配置中还有 {placeholder}。请换成实际的值。',
  },
  'mcp-too-many': { en: 'Protean holds at most {most} MCP servers.', zh: '最多只能添加 {most} 个 MCP 服务器。' },
  'mcp-off': { en: 'The MCP server {name} is switched off in Settings.', zh: 'MCP 服务器 {name} 已在设置中关闭。' },
  'mcp-secrets-missing': {
    en: 'The secrets of {name} are not on this computer. Paste its JSON again in Settings → MCP servers.',
    zh: '这台电脑上没有 {name} 的密钥。请在“设置 → MCP 服务器”中重新粘贴它的 JSON。',
  },
  'mcp-no-program': {
    en: '{name} needs the program {command}, which was not found. Install it, or give its full path.',
    zh: '{name} 需要程序 {command}，但没有找到。请安装它，或填写完整路径。',
  },
  'mcp-no-folder': { en: '{name} is to start in {path}, which does not exist.', zh: '{name} 的启动文件夹 {path} 不存在。' },
  'mcp-starting': {
    en: '{name} has not started after {seconds} seconds, and may be downloading. Try it again later. {output}',
    zh: '{name} 在 {seconds} 秒后仍未启动，可能正在下载。请稍后再试。{output}',
  },
  'mcp-silent': { en: '{name} gave no answer in {seconds} seconds. {output}', zh: '{name} 在 {seconds} 秒内没有响应。{output}' },
  'mcp-ended': { en: 'The MCP server {name} has ended. {output}', zh: 'MCP 服务器 {name} 已退出。{output}' },
  'mcp-failed': { en: 'The MCP server {name} failed ({detail}). {output}', zh: 'MCP 服务器 {name} 出错（{detail}）。{output}' },
  'mcp-sign-in': {
    en: '{name} refused the sign-in. Put a token in its “headers”. If it only signs in through a browser, use the command “npx -y mcp-remote ADDRESS” instead.',
    zh: '{name} 拒绝登录。请在“headers”中填入令牌。如果它只支持浏览器登录，请改用命令“npx -y mcp-remote 网址”。',
  },
  'mcp-not-granted': {
    status: 403,
    en: 'The user has not allowed agents to run this action unasked. They can run: protean app permissions {app} --allow',
    zh: '尚未允许助手直接执行这个操作。可运行：protean app permissions {app} --allow',
  },
  'mcp-must-ask': {
    status: 403,
    en: 'The user wants to be asked before every change, so this action runs only in Protean itself.',
    zh: '已开启“每次改动前都先询问”，因此这个操作只能在 Protean 中执行。',
  },
} as const;
