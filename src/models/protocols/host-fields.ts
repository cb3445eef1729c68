import type { Connection } from '../../protocol/requests.ts';

/** What one host needs in a Chat Completions request, and would not complain of missing. Strict servers refuse these fields. */
export function hostFields({ baseUrl, model }: Connection, hasTools: boolean): object {
  const { hostname } = new URL(baseUrl);
  // Claude caches only when asked, and every step would pay for the whole chat again.
  if (hostname === 'openrouter.ai' && /^~?anthropic\//.test(model)) return { cache_control: { type: 'ephemeral' } };
  // GLM otherwise sends a call's arguments only whole, and the connection may be dropped during the silence.
  const streamsCalls = ['api.z.ai', 'open.bigmodel.cn'].includes(hostname) && /^glm-(4\.[6-9]|[5-9])/i.test(model);
  return streamsCalls && hasTools ? { tool_stream: true } : {};
}
