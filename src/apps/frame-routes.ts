import { type Context, Hono } from 'hono';
import { type App, frameSandbox } from '../protocol/apps.ts';
import { messageOf, Problem } from '../protocol/problem.ts';
import { workerPage } from '../protocol/surfaces.ts';
import type { Sheets } from '../protocol/themes.ts';
import type { Apps } from './apps.ts';
import type { Bridge, Channel } from './bridge.ts';
import type { BridgeCall } from './modules/index.ts';
import { Pace } from './pace.ts';
import { workerHtml } from './surfaces/worker-page.ts';
import type { Themes } from './themes/themes.ts';

const scope = '/frame/:ticket/:view{[a-z0-9]+}';

/** An app's files and its end of the bridge. The ticket in the address is the only proof of which app is asking. */
export function frameRoutes(apps: Apps, bridge: Bridge, themes?: Themes) {
  const pace = new Pace();
  return (
    new Hono<{ Variables: { app: App } }>()
      // These hold nothing until the host sends them a part of a reply, so they need no ticket.
      .get('/frame/:page{(?:preview|diagram)}/:view{[a-z0-9]+}/', (c) => {
        const { pathname } = new URL(c.req.url);
        const page = `<!doctype html><meta charset="utf-8"><script src="/libs/replies/${c.req.param('page')}.js"></script><body>`;
        return c.html(page, 200, confinement(c, pathname));
      })
      .use(`${scope}/*`, async (c, next) => {
        const { ticket, view } = c.req.param();
        const app = apps.withTicket(ticket);
        if (!app) return c.json({ error: new Problem('not-found', { path: 'this address' }) }, 404, { 'access-control-allow-origin': '*' });
        c.set('app', app);
        await next();
        for (const [name, value] of Object.entries(confinement(c, `/frame/${ticket}/${view}/`))) c.res.headers.set(name, value);
      })
      .post(`${scope}/.bridge`, async (c) => {
        const channel = channelOf(c);
        const result = await pace.run(
          channel.app.id,
          () => c.req.text(),
          (body) => bridge.handle(parseCall(body), channel),
        );
        return Response.json({ result });
      })
      .post(`${scope}/.download`, async (c) => {
        await bridge.download(c.req.query('name') ?? '', await c.req.raw.blob(), channelOf(c));
        return new Response(null, { status: 204 });
      })
      // The server answers requests for ranges, so that audio and video can seek.
      .get(`${scope}/.file`, async (c) => {
        const { token = '', path = '' } = c.req.query();
        const file = (await bridge.handle({ method: 'fileAccess.open', token, path }, channelOf(c))) as Blob;
        return new Response(file, { headers: { 'content-type': file.type, 'content-disposition': 'attachment' } });
      })
      .get(`${scope}/${workerPage}`, (c) => c.html(withBridge(workerHtml(apps, c.get('app').id))))
      .get(`${scope}/*`, async (c) => {
        const name = decodeURIComponent(new URL(c.req.url).pathname.split('/').slice(4).join('/')).replace(/(^|\/)$/, '$1index.html');
        const file = Bun.file(apps.expectFile(c.get('app').id, name));
        return /\.html?$/i.test(name)
          ? c.html(withBridge(await file.text(), await themes?.sheets()))
          : new Response(file, { headers: { 'content-type': file.type } });
      })
  );
}

function channelOf(c: Context<{ Variables: { app: App } }, typeof scope>): Channel {
  return { app: c.get('app'), view: c.req.param('view'), signal: c.req.raw.signal };
}

function parseCall(body: string): BridgeCall {
  try {
    return JSON.parse(body);
  } catch (error) {
    throw new Problem('bad-request', { detail: messageOf(error) });
  }
}

/** The headers that leave an app no way out: it may load its own files and the libraries, and nothing else. */
function confinement({ req }: Context, folder: string): Record<string, string> {
  const { origin } = new URL(req.url);
  const own = `${origin}${folder} ${origin}/libs/ blob: data:`;
  const policy = [
    `default-src ${own}`,
    `script-src ${own} 'unsafe-inline' 'unsafe-eval'`,
    `style-src ${own} 'unsafe-inline'`,
    `frame-src 'none'`,
    `object-src 'none'`,
    `form-action 'none'`,
    `sandbox ${frameSandbox(req.header('user-agent') ?? '')}`,
  ];
  return {
    'content-security-policy': policy.join('; '),
    'connection-allowlist': '(response-origin);webrtc=block',
    'x-dns-prefetch-control': 'off',
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
    'access-control-allow-origin': '*',
    'cache-control': 'no-store',
  };
}

/** The bridge comes before anything that the app wrote, so that storage is ready for its first script. */
function withBridge(html: string, theme?: Sheets): string {
  // To an opaque origin its own files are foreign. Without this attribute errors have no line and canvases are tainted.
  const rewriter = new HTMLRewriter().on('script[src], link[rel=stylesheet], img, audio, video', {
    element: (element) => void element.setAttribute('crossorigin', 'anonymous'),
  });
  // On one line, so that the app's errors keep their line numbers.
  const css = theme && html.includes('jade.css') && Bun.escapeHTML(theme.variables + theme.custom).replace(/\r\n?|\n/g, '&#10;');
  const themed = typeof css === 'string' ? ` data-theme="${css}"` : '';
  return `<!doctype html><script src="/libs/bridge.js" crossorigin${themed}></script>${rewriter.transform(html)}`;
}
