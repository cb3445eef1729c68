import { expect, test } from 'bun:test';
import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { SMTPServer } from 'smtp-server';
import { TestCore } from '../../testing/core.ts';
import { filesHolding } from '../../testing/scratch.ts';
import { call } from '../../testing/scripted-model.ts';
import { html, redirect, Site } from '../../testing/site.ts';
import { bots } from '../computer/messages/bots.ts';
import { sendMail } from '../computer/messages/mail.ts';
import { splitText } from '../computer/messages/split.ts';

const accepting = { feishu: '{"code":0}', wecom: '{"errcode":0}', dingtalk: '{"errcode":0}', slack: 'ok', webhook: '' };
const add = (t, kind, site, more = {}) =>
  t.request('POST', '/web/channels', { name: 'team', kind, url: `${site.url}/hook/token-Qw7?key=key-Qw7aaa`, ...more });
const hmac = (key, text, encoding) => createHmac('sha256', key).update(text).digest(encoding);

async function notify(t, args) {
  await t.use('load', { name: 'notify' });
  return t.use('notify', { channel: 'team', ...args }, 'approve');
}

test.each([
  ['feishu', ({ content }) => content.post.zh_cn.content[0][0].text, '周报\n<!channel> <@all> & co'],
  ['wecom', ({ text }) => text.content, '周报\n<!channel> <\u200b@all> & co'],
  ['dingtalk', ({ text }) => text.content, '周报\n<!channel> <@all> & co'],
  ['slack', ({ text, mrkdwn }) => mrkdwn === false && text, '周报\n&lt;!channel&gt; &lt;@all&gt; &amp; co'],
  ['webhook', ({ title, text }) => `${title}|${text}`, '周报|<!channel> <@all> & co'],
])('a message to %s is shown, asked about, and sent as text', async (kind, textOf, expected) => {
  await using t = new TestCore();
  using site = new Site(() => new Response(accepting[kind]));
  await add(t, kind, site);
  await t.say('Tell them.', [
    call('load', { name: 'notify' }),
    call('notify', { channel: 'Team', title: '周报', text: '<!channel> <@all> & co' }),
    'Done.',
  ]);
  expect([site.visits.length, t.last('question').question.preview]).toEqual([1, '周报\n\n<!channel> <@all> & co']);
  await t.answer('once');
  expect([t.last('tool-result').output, textOf(JSON.parse(site.visits[1].body))]).toEqual(['Sent to team.', expected]);
  expect(JSON.stringify([t.model.requests, await t.request('GET', '/settings')])).not.toContain('Qw7');
  expect(filesHolding(t.core.store.home, 'Qw7')).toEqual(['secrets.json']);
});

test('each service gets its own kind of signature, and the keyword', async () => {
  // HMAC-SHA256 of nothing, keyed with "100\ndemo", as openssl computes it.
  expect(bots.feishu.request({ text: '' }, 'demo', 100_999).body).toMatchObject({
    timestamp: '100',
    sign: 'jquNHnVOwmDRfw+vqTIrY5dooJAgi5EcRtLsQE4wfXg=',
  });
  await using t = new TestCore();
  using site = new Site(() => new Response(accepting.dingtalk));
  await add(t, 'dingtalk', site, { secret: 'SECabc', keyword: '通知' });
  await add(t, 'webhook', site, { secret: 'SECabc' });
  const [ding, hook] = site.visits;
  const timestamp = ding.url.searchParams.get('timestamp');
  expect(Object.fromEntries(ding.url.searchParams)).toEqual({
    key: 'key-Qw7aaa',
    timestamp: expect.stringMatching(/^\d{13}$/),
    sign: hmac('SECabc', `${timestamp}\nSECabc`, 'base64'),
  });
  expect(JSON.parse(ding.body).text.content).toStartWith('[通知] ');
  expect(hook.headers.get('x-protean-signature')).toBe(`sha256=${hmac('SECabc', hook.body, 'hex')}`);
});

test.each([
  ['feishu', Response.json({ code: 19021, msg: 'sign match fail' }), 'channel-signature'],
  ['feishu', Response.json({ code: 19022 }), 'channel-address'],
  ['feishu', Response.json({ code: 19024 }), 'channel-keyword'],
  ['feishu', Response.json({ code: 11232 }), 'service-busy'],
  ['feishu', html('<html>Sign in to this network'), 'service-strange'],
  ['wecom', Response.json({ errcode: 93000, errmsg: 'invalid webhook url key-Qw7aaa' }), 'channel-gone'],
  ['wecom', Response.json({ errcode: 45009 }), 'service-busy'],
  ['dingtalk', Response.json({ errcode: 310000, errmsg: 'keywords not in content' }), 'channel-keyword'],
  ['dingtalk', Response.json({ errcode: 310000, errmsg: 'sign not match' }), 'channel-signature'],
  ['dingtalk', Response.json({ errcode: 130101 }), 'service-busy'],
  ['dingtalk', Response.json({ errcode: 430102 }), 'service-refused'],
  ['slack', new Response('invalid_token', { status: 403 }), 'channel-gone'],
  ['slack', new Response('channel_is_archived', { status: 410 }), 'channel-gone'],
  ['slack', new Response('', { status: 429 }), 'service-busy'],
  ['webhook', new Response('No route /hook/token-Qw7', { status: 500 }), 'service-refused'],
  ['webhook', redirect('/login'), 'channel-gone'],
])('a %s that refuses (case %#) is not saved, and the problem is named', async (kind, response, code) => {
  await using t = new TestCore();
  using site = new Site(() => response);
  const problem = await add(t, kind, site).catch((error) => error);
  expect([problem.code, problem.message.includes('Qw7'), t.core.channels.all()]).toEqual([code, false, []]);
});

test('a long message goes in parts; one too long or too soon is not begun; a break says how far it got', async () => {
  await using t = new TestCore();
  using site = new Site(() => new Response(accepting.wecom));
  await add(t, 'wecom', site);
  const text = Array.from({ length: 300 }, (_, line) => `第 ${line} 行：😀进展顺利`).join('\n');
  await notify(t, { text });
  const parts = site.visits.slice(1).map(({ body }) => JSON.parse(body).text.content);
  expect([parts.length, parts.join('')]).toEqual([5, text]);
  expect(Math.max(...parts.map((part) => Buffer.byteLength(part)))).toBeLessThanOrEqual(2048);
  expect((await notify(t, { text: text + text })).output).toStartWith('Nothing was sent');

  site.respond = () => Response.json({ errcode: site.visits.length === 9 ? 45009 : 0 });
  expect((await notify(t, { text })).output).toContain('2 of 5 parts were sent');
  await notify(t, { text });
  expect((await notify(t, { text })).output).toContain('20/min');
  expect(site.visits).toHaveLength(14);
});

test('splitting loses nothing and breaks no character', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', size: 'medium' }), fc.integer({ min: 4, max: 50 }), (text, most) => {
      const fits = (part) => Buffer.byteLength(part) <= most;
      const parts = splitText(text, fits, Infinity);
      expect([parts.join(''), parts.every((part) => part && fits(part) && part.isWellFormed())]).toEqual([text, true]);
    }),
    { seed: 1 },
  );
});

test('mail goes to the user or to checked addresses, and a refusal names its cause', async () => {
  await using t = new TestCore();
  const mails = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onAuth: ({ username, password }, _, done) => done(password === 'app-pass' ? null : new Error('Wrong'), { user: username }),
    onRcptTo: ({ address }, _, done) => done(address.startsWith('nobody') ? new Error('No such user') : null),
    async onData(stream, { envelope }, done) {
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), source: Buffer.concat(await Array.fromAsync(stream)).toString() });
      done();
    },
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const channel = { name: 'team', kind: 'mail', server: `localhost:${server.server.address().port}`, from: 'me@a.example' };
  await expect(t.request('POST', '/web/channels', { ...channel, password: 'usual' })).rejects.toMatchObject({ code: 'mail-login' });
  await t.request('POST', '/web/channels', { ...channel, password: 'app-pass' });

  await notify(t, { title: 'Hi\r\nBcc: x@b.example', text: 'Lunch?', to: 'Boss <you@b.example>，her@b.example' });
  expect(t.last('question').question.requests[0].scope.to).toBe('you@b.example, her@b.example');
  expect(mails.map(({ to }) => to)).toEqual([['me@a.example'], ['you@b.example', 'her@b.example']]);
  expect(mails[1].source).toContain('Subject: Hi Bcc: x@b.example\r\n');
  expect((await notify(t, { text: 'a', to: 'the boss' })).output).toContain('e-mail addresses');
  expect((await notify(t, { text: 'a', to: 'you@b.example, nobody@b.example' })).output).toContain('sent, but not to nobody@b.example');
  server.close();
});

test.each([
  ['offers no encryption', { disabledCommands: ['STARTTLS'] }, 'no encrypted connection'],
  ['has a certificate that nobody vouches for', {}, 'certificate'],
])('the password is kept from a mail server elsewhere that %s', async (_, options, cause) => {
  const logins = [];
  const onAuth = ({ username }, _, done) => done(null, { user: logins.push(username) });
  const server = new SMTPServer({ ...options, allowInsecureAuth: true, disableReverseLookup: true, onAuth }).on('error', () => {});
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  // Only an address counts as this computer, so by name the listener stands for another.
  const routes = { find: async () => ({ reach: 'private', addresses: ['localhost'] }) };
  const channel = { server: `localhost:${server.server.address().port}`, from: 'me@a.example', password: 'app-pass' };
  await expect(sendMail(routes, channel, { text: 'a' }, 'me@a.example')).rejects.toThrow(cause);
  expect(logins).toEqual([]);
  server.close();
});
