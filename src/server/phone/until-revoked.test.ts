import { expect, test } from 'bun:test';
import { untilRevoked } from './until-revoked.ts';

test('a download that is cut fails with no reason, which Bun would print', async () => {
  const [url, revoking] = [new URL('https://home.example/files/a'), new AbortController()];
  const endless = () => new Response(new ReadableStream(), { headers: { 'content-disposition': 'attachment' } });
  const { body } = await untilRevoked(url, new Request(url), revoking.signal, endless);
  revoking.abort(new Error('unauthorized'));
  await expect(body.getReader().read()).rejects.toBeUndefined();
});
