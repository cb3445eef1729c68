import * as z from 'zod';
import { defineTool, type PackContents } from '../agent/tool.ts';
import type { Channels } from '../computer/messages/channels.ts';
import { messageOf } from '../protocol/problem.ts';
import { desktopChannel } from '../protocol/web.ts';

const mostRecipients = 50;

export function notifyPack(channels: Channels): PackContents {
  const listed = (): string => [desktopChannel, ...channels.all().map(({ name, kind }) => `${name} (${kind})`)].join(', ');
  const howToAdd = 'The user adds Feishu, WeCom, DingTalk, Slack, a webhook or e-mail in Settings → Messages.';

  const notify = defineTool({
    name: 'notify',
    get description() {
      return `Send a plain-text message now. Channels: ${listed()}. ${howToAdd}`;
    },
    input: z.object({
      channel: z.string(),
      text: z.string().trim().min(1).max(500_000),
      title: z.string().trim().max(200).optional(),
      to: z.string().trim().optional().describe('e-mail addresses, if not for the user'),
    }),
    prepare({ channel: written, text, title, to: typed }, { signal }) {
      const channel = channels.find(written);
      if (!channel && written.trim().toLowerCase() !== desktopChannel)
        throw new Error(`There is no channel "${written}". The channels are: ${listed()}. ${howToAdd}`);
      const name = channel?.name ?? desktopChannel;
      if (typed && channel?.kind !== 'mail') throw new Error(`${name} has a fixed audience. Leave \`to\` out, or use a mail channel.`);
      const to = channel?.kind === 'mail' ? (typed ? recipientsIn(typed) : channel.target) : undefined;
      return {
        effects: [{ kind: 'message', channel: name, to }],
        preview: async () => [title, text].filter(Boolean).join('\n\n'),
        run: () =>
          channels.send(name, { title, text }, { to, signal }).then(
            () => ({ output: `Sent to ${to ?? name}.` }),
            // A refusal quotes the service.
            (error) => ({ output: messageOf(error), failed: true, tainted: true }),
          ),
      };
    },
  });
  return { tools: [notify] };
}

/** Bare addresses only, so that a question cannot show one name and the mail go to another. */
function recipientsIn(text: string): string {
  const addresses = text.split(/[,;，；]/).flatMap((entry) => /<(.*)>/.exec(entry)?.[1] ?? (entry.trim() || []));
  if (!z.array(z.email()).min(1).max(mostRecipients).safeParse(addresses).success)
    throw new Error(`\`to\` takes up to ${mostRecipients} e-mail addresses, with commas between them.`);
  return addresses.join(', ');
}
