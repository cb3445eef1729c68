import type { ReactNode } from 'react';
import { ProblemNote } from '../../parts/problem-note.tsx';
import { api } from '../../state/api.ts';
import { useWatched } from '../../state/use-loaded.ts';
import { ServiceCard } from '../outside/service-card.tsx';
import { PasteForm } from './paste-form.tsx';
import { ServerLine } from './server-line.tsx';

export function McpCard(): ReactNode {
  // Trust is a grant, and so can change with the settings.
  const { value: servers = [], problem } = useWatched(['mcp', 'settings'], async () => (await api.mcp.servers.$get()).json());
  return (
    <ServiceCard
      title={{ en: 'MCP servers', zh: 'MCP 服务器' }}
      about={{
        en: 'More tools for the model. A server starts only when a chat needs it, and each call asks you first unless you trust the server.',
        zh: '为模型提供更多工具。服务器只在对话需要时启动；除非你信任它，否则每次调用都会先询问。',
      }}
      action={{ en: 'Add servers', zh: '添加服务器' }}
      form={(close) => <PasteForm onClose={close} />}
    >
      {problem && (
        <li>
          <ProblemNote problem={problem} />
        </li>
      )}
      {servers.map((server) => (
        <ServerLine key={server.id} server={server} />
      ))}
    </ServiceCard>
  );
}
