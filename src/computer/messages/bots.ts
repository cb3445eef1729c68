// What each group-chat service wants in a webhook request, and how it says no.
import type { ProblemCode } from '../../protocol/problem-texts.ts';
import type { WebhookChannel } from '../../protocol/web-requests.ts';
import type { Note } from '../desktop/notification.ts';
import type { ServiceReply } from '../http/service.ts';

export interface Bot {
  /** For one message's text, as JSON in UTF-8. */
  mostBytes: number;
  perMinute: number;
  /** Between the parts of a long message. */
  pauseMs: number;
  /** Keeps the text from being read as markup, such as a mention of everyone. */
  escape?(text: string): string;
  request(note: Note, secret: string, now: number): { body: object; query?: Record<string, string>; headers?: Record<string, string> };
  /** Most of them refuse with HTTP 200 and a code in the body. */
  failure(reply: ServiceReply): ProblemCode | undefined;
}

const sign = (key: string, text: string): Buffer => new Bun.CryptoHasher('sha256', key).update(text).digest();

function byCode(reply: ServiceReply, field: string, known: Record<number, ProblemCode>): ProblemCode | undefined {
  const code = (reply.json as Record<string, unknown> | null | undefined)?.[field];
  if (typeof code !== 'number') return byStatus(reply) ?? 'service-strange';
  return code === 0 ? undefined : (known[code] ?? 'service-refused');
}

function byStatus({ status, isOk }: ServiceReply): ProblemCode | undefined {
  if (isOk) return undefined;
  if (status === 429) return 'service-busy';
  return status < 400 || status === 404 || status === 410 ? 'channel-gone' : 'service-refused';
}

/** DingTalk has one code for all three of its security settings. */
function dingTalkSecurity(said: string): ProblemCode {
  if (/keyword|关键词/i.test(said)) return 'channel-keyword';
  return /whitelist|白名单/i.test(said) ? 'channel-address' : 'channel-signature';
}

export const bots: Record<WebhookChannel['kind'], Bot> = {
  feishu: {
    // The limit is 20 kB for the whole request.
    mostBytes: 19_500,
    perMinute: 100,
    pauseMs: 200,
    request({ text }, secret, now) {
      const timestamp = String(Math.floor(now / 1000));
      const signature = secret && { timestamp, sign: sign(`${timestamp}\n${secret}`, '').toString('base64') };
      // In a plain text message, <at> would be a mention.
      return { body: { ...signature, msg_type: 'post', content: { post: { zh_cn: { content: [[{ tag: 'text', text }]] } } } } };
    },
    failure: (reply) =>
      byCode(reply, 'code', {
        11232: 'service-busy',
        19001: 'channel-gone',
        19021: 'channel-signature',
        19022: 'channel-address',
        19024: 'channel-keyword',
      }),
  },
  wecom: {
    mostBytes: 2048,
    perMinute: 20,
    pauseMs: 0,
    escape: (text) => text.replaceAll('<@', '<\u200b@'),
    request: ({ text }) => ({ body: { msgtype: 'text', text: { content: text } } }),
    failure: (reply) => byCode(reply, 'errcode', { 45009: 'service-busy', 93000: 'channel-gone' }),
  },
  dingtalk: {
    mostBytes: 19_500,
    perMinute: 20,
    pauseMs: 0,
    request: ({ text }, secret, now) => ({
      body: { msgtype: 'text', text: { content: text } },
      ...(secret && { query: { timestamp: String(now), sign: sign(secret, `${now}\n${secret}`).toString('base64') } }),
    }),
    failure: (reply) =>
      byCode(reply, 'errcode', {
        90030: 'service-quota',
        130101: 'service-busy',
        300001: 'channel-gone',
        300005: 'channel-gone',
        310000: dingTalkSecurity(reply.text),
        400013: 'channel-gone',
        400101: 'channel-gone',
        400102: 'channel-gone',
        400106: 'channel-gone',
        410100: 'service-busy',
      }),
  },
  slack: {
    // Slack cuts a text at 40,000 characters.
    mostBytes: 39_000,
    perMinute: 60,
    pauseMs: 1000,
    escape: (text) => text.replace(/[&<>]/g, Bun.escapeHTML),
    request: ({ text }) => ({ body: { text, mrkdwn: false } }),
    failure(reply) {
      if (/^(invalid_token|no_service|no_team|no_active_hooks|team_disabled)/.test(reply.text)) return 'channel-gone';
      return byStatus(reply) ?? (reply.text.trim() === 'ok' ? undefined : 'service-strange');
    },
  },
  webhook: {
    mostBytes: 1_000_000,
    perMinute: 60,
    pauseMs: 0,
    request({ title = '', text }, secret, now) {
      const body = { title, text, time: new Date(now).toISOString() };
      const headers = { 'x-protean-signature': `sha256=${sign(secret, JSON.stringify(body)).toString('hex')}` };
      return secret ? { body, headers } : { body };
    },
    failure: byStatus,
  },
};
