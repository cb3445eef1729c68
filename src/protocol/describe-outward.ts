import type { Described } from './describe-effects.ts';
import type { Phrase } from './language.ts';
import { isReading, type OutwardEffect, type OutwardScope } from './web.ts';

export const outwardReasons = {
  'composed-address': {
    en: 'The model put this request together after reading outside text, so it could carry your data out.',
    zh: '这个请求是模型读过外部内容之后自己写的，可能夹带你的数据。',
  },
  'private-address': { en: 'It is on this computer or your own network.', zh: '它位于这台电脑或你的内网。' },
  'web-change': { en: 'It may change something there, which cannot be undone.', zh: '它可能改动对方的数据，且无法撤销。' },
  'web-submit': {
    en: 'It may carry what was entered, or change something there. Allowing it covers this site until the chat’s browser closes.',
    zh: '它可能带上已输入的内容，或改动对方的数据。允许后，在此对话的浏览器关闭前不再为这个网站询问。',
  },
  'many-visits': { en: 'This turn has already made many requests.', zh: '这一轮已经发出了很多请求。' },
  message: { en: 'A message cannot be taken back.', zh: '消息发出后无法撤回。' },
  clipboard: {
    en: 'The clipboard may hold passwords, and what is on it gets pasted elsewhere.',
    zh: '剪贴板里可能有密码，其内容也会被粘贴到别处。',
  },
} satisfies Record<string, Phrase>;

export function describeOutward(effect: OutwardEffect): Described {
  switch (effect.kind) {
    case 'web': {
      const { method, url, via, submitsTo, sends } = effect;
      if (submitsTo) {
        const action = { en: `Submit to ${submitsTo} in the browser:`, zh: `在浏览器中向 ${submitsTo} 提交：` };
        return { action, target: `${method} ${url}${sends ? `\n${readably(sends)}` : ''}` };
      }
      if (effect.isForPage) return { action: { en: 'Let the page load', zh: '允许网页加载' }, target: url };
      if (via) return { action: { en: 'Follow a redirect to', zh: '跟随重定向到' }, target: url };
      return {
        action: isReading(method) ? { en: 'Read', zh: '读取' } : { en: `Send ${method} to`, zh: `发送 ${method} 请求到` },
        target: url,
      };
    }
    case 'search':
      return { action: { en: 'Search the web for', zh: '在网上搜索' }, target: effect.query };
    case 'message':
      return { action: { en: 'Send a message to', zh: '发送消息到' }, target: effect.to ?? effect.channel };
    case 'clipboard':
      return {
        action:
          effect.access === 'read' ? { en: 'Read the clipboard', zh: '读取剪贴板' } : { en: 'Copy to the clipboard', zh: '写入剪贴板' },
        target: '',
      };
  }
}

/** A form's fields as they were typed, unless that would hide characters that cannot be seen. */
function readably(body: string): string {
  const fields = /^[\w.*%+-]+=[\w.*%+=&-]*$/.test(body) ? Array.from(new URLSearchParams(body), (field) => field.join(': ')) : [body];
  return fields.some((field) => /[^\P{C}\r\n]|\p{DI}|\ufffd/u.test(field)) ? body : fields.join('\n');
}

export function describeOutwardScope(scope: OutwardScope): Described {
  if (scope.kind === 'browsing') return { action: { en: 'Read any public page', zh: '读取任何公开网页' }, target: '' };
  if (scope.kind !== 'web') return describeOutward(scope);
  return {
    action: scope.access === 'read' ? { en: 'Read from', zh: '读取' } : { en: 'Send any request to', zh: '发送任何请求到' },
    target: scope.host,
  };
}
