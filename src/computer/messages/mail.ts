import { isIP } from 'node:net';
import { createTransport } from 'nodemailer';
import { redactor } from '../../guard/redact.ts';
import { errorCode } from '../../protocol/error-code.ts';
import { messageOf, Problem } from '../../protocol/problem.ts';
import type { ProblemCode } from '../../protocol/problem-texts.ts';
import type { MailChannel } from '../../protocol/web-requests.ts';
import type { Note } from '../desktop/notification.ts';
import { isLoopback, type Routes } from '../http/routes.ts';

const tlsPort = 465;
const waitMs = 20_000;
const failures: Record<string, ProblemCode> = {
  EAUTH: 'mail-login',
  ETLS: 'mail-encryption',
  EENVELOPE: 'service-refused',
  EMESSAGE: 'service-refused',
};

/** Sends plain text, always encrypted unless the server is on this computer. Returns the recipients that were refused. */
export async function sendMail(routes: Routes, channel: MailChannel, { title, text }: Note, to: string): Promise<string[]> {
  const { from, user, password } = channel;
  const server = URL.parse(`http://${channel.server.replace(/^\w+:\/\//, '')}`);
  if (!server) throw new Problem('web-unknown-host', { host: channel.server });
  const { hostname } = server;
  const port = Number(server.port) || tlsPort;
  server.port = String(port);
  const { reach, addresses } = await routes.find(server);
  if (reach === 'own') throw new Problem('web-own-port');
  const [host = hostname] = addresses;

  const transport = createTransport({
    host,
    port,
    secure: port === tlsPort,
    requireTLS: !isLoopback(host),
    ignoreTLS: isLoopback(host),
    tls: isIP(hostname) ? {} : { servername: hostname },
    auth: password ? { user: user || from, pass: password } : undefined,
    connectionTimeout: waitMs,
    greetingTimeout: waitMs,
    socketTimeout: 3 * waitMs,
  });
  try {
    const subject = title || text.trim().split('\n', 1)[0]?.slice(0, 70).toWellFormed();
    const { rejected = [] } = await transport.sendMail({ from, to, subject, text });
    return rejected.map(String);
  } catch (error) {
    const detail = redactor([password])(messageOf(error)).slice(0, 200);
    throw new Problem(failures[errorCode(error)] ?? 'web-unreachable', { host: `${hostname}:${port}`, detail });
  } finally {
    transport.close();
  }
}
