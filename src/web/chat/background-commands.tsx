import { Square, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../parts/icon-button.tsx';
import { api } from '../state/api.ts';
import { useText } from '../state/text.ts';
import { useWatched } from '../state/use-loaded.ts';

/** What a chat has left running, such as a server, with a way to stop each. It may run for days, so nothing here is animated. */
export function BackgroundCommands({ chat }: { chat: string }): ReactNode {
  const t = useText();
  const { value: running = [] } = useWatched([`processes ${chat}`], async () =>
    (await api.commands[':chat'].$get({ param: { chat } })).json(),
  );
  if (!running.length) return null;
  return (
    <ul className="background-commands" aria-label={t({ en: 'Running in the background', zh: '正在后台运行' })}>
      {running.map(({ id, command }) => (
        <li key={id}>
          <Terminal />
          <code className="ellipsis" title={command}>
            {command}
          </code>
          <IconButton
            icon={Square}
            label={t({ en: `Stop ${command}`, zh: `停止 ${command}` })}
            onClick={() => api.commands[':chat'][':id'].$delete({ param: { chat, id } })}
          />
        </li>
      ))}
    </ul>
  );
}
