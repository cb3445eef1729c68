// An MCP server for tests, on the official package. As a program, it takes its manner as an argument.
import { appendFileSync } from 'node:fs';
import { acceptedContent, type CallToolResult, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const dot = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const says = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });
/** To the file that RECORD names. */
const record = (line: string): unknown => process.env.RECORD && appendFileSync(process.env.RECORD, `${line}\n`);

export function sampleServer(): McpServer {
  const server = new McpServer({ name: 'sample', version: '1' }, { instructions: 'Call echo first.' });
  const simple = (name: string, run: () => CallToolResult): unknown => server.registerTool(name, { description: `Does ${name}.` }, run);
  const echoed = z.object({ text: z.union([z.string(), z.array(z.string())]), owner: z.string().nullable() });
  server.registerTool('Echo.Text', { description: 'Echoes.', inputSchema: echoed }, (input) => says(JSON.stringify(input)));
  simple('env', () => says(JSON.stringify(process.env)));
  simple('grow', () => says(simple('grown', () => says('New.')) ? 'Grew.' : ''));
  simple('refuse', () => ({ ...says('No such ticket.'), isError: true }));
  simple('crash', () => {
    console.error(`Out of memory, with ${process.env.API_TOKEN}`);
    process.exit(1);
  });
  simple('mixed', () => ({
    content: [
      { type: 'image', mimeType: 'image/png', data: dot },
      { type: 'image', mimeType: 'image/png', data: 'AAAA' },
      { type: 'resource', resource: { uri: 'note://a', text: '甲' } },
      { type: 'resource_link', uri: 'note://b', name: 'B' },
    ],
    structuredContent: { total: 2 },
  }));
  server.registerTool('work', { inputSchema: z.object({ steps: z.number() }) }, async ({ steps }, { mcpReq }) => {
    for (let progress = 1; progress <= steps; progress++) {
      await Bun.sleep(100);
      const params = { progressToken: mcpReq._meta?.progressToken ?? '', progress, total: steps };
      await mcpReq.notify({ method: 'notifications/progress', params });
    }
    return says('Worked.');
  });
  server.registerTool('hang', {}, ({ mcpReq: { signal } }) => {
    record('hanging');
    signal.addEventListener('abort', () => record('cancelled'));
    return new Promise<never>(() => {});
  });
  server.registerTool('book', {}, ({ mcpReq: { inputResponses } }) => {
    if (inputResponses) return says(JSON.stringify(acceptedContent(inputResponses, 'table') ?? 'not booked'));
    record('asked');
    const requestedSchema = z.object({ guests: z.int().min(1), room: z.enum(['hall', 'garden']), smoking: z.boolean() });
    return inputRequired({ inputRequests: { table: inputRequired.elicit({ message: 'Which table?', requestedSchema }) } });
  });
  server.registerResource('b', 'note://b', {}, ({ href }) => ({ contents: [{ uri: href, text: '乙' }] }));
  return server;
}

if (import.meta.main) {
  const manner = process.argv[2];
  record(`started ${process.pid}`);
  if (manner === 'modern') serveStdio(sampleServer, { legacy: 'reject' });
  else {
    const server = sampleServer();
    if (manner === 'fifty') {
      const tools = Array.from({ length: 50 }, (_, index) => ({
        name: `tool_${index}`,
        description: 'Does one of many things. '.repeat(20),
        inputSchema: { type: 'object' as const },
      }));
      server.server.setRequestHandler('tools/list', ({ params }) => {
        const from = Number(params?.cursor ?? 0);
        return { tools: tools.slice(from, from + 20), ...(from + 20 < tools.length && { nextCursor: String(from + 20) }) };
      });
    }
    console.log('A banner that is no message');
    await server.connect(new StdioServerTransport());
    // As some older servers do.
    if (manner === 'fifty') process.stdin.on('data', (message) => message.includes('server/discover') && process.exit(1));
  }
}
