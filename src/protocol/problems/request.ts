/** Bad input, whichever route it came by. */
export const requestProblemTexts = {
  'wrong-method': { status: 405, en: '{path} takes only {allowed}.', zh: '{path} 只接受 {allowed}。' },
  'body-not-json': {
    status: 415,
    en: 'Send the body as JSON, with the header “Content-Type: application/json”.',
    zh: '请以 JSON 发送请求体，并带上请求头“Content-Type: application/json”。',
  },
  'body-compressed': { status: 415, en: 'Send the body without a Content-Encoding.', zh: '请求体不能使用 Content-Encoding。' },
  'path-unusable': { en: 'A file or folder cannot be used: {detail}', zh: '无法使用某个文件或文件夹：{detail}' },
  'json-too-complex': {
    status: 413,
    en: 'That JSON is too complex. It may be {depth} levels deep and hold {values} values.',
    zh: '这段 JSON 太复杂。最多嵌套 {depth} 层，最多包含 {values} 个值。',
  },
} as const;
