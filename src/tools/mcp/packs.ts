import * as z from 'zod';
import { FormNeeded } from '../../agent/clearance.ts';
import { estimateTokens } from '../../agent/context/tokens.ts';
import type { Action, Pack, Tool, ToolContext } from '../../agent/tool.ts';
import { isListed } from '../../agent/toolbox.ts';
import { outcomeUnknown } from '../../agent/transcript.ts';
import type { Listing } from '../../computer/mcp/listings.ts';
import { codePathsOf } from '../../computer/mcp/own-code.ts';
import type { McpServers } from '../../computer/mcp/servers.ts';
import type { Places } from '../../guard/places.ts';
import { type ChatCaller, decide } from '../../guard/policy.ts';
import { natureOf } from '../../guard/switches.ts';
import { type McpEffect, type SavedMcpServer, startTool } from '../../protocol/mcp.ts';
import { messageOf } from '../../protocol/problem.ts';
import type { Notices } from '../../store/notices.ts';
import { Call, packNameOf, type Request } from './call.ts';
import { readResources, resourcesTool } from './resources.ts';
import { parametersOf, toolNames, withRequiredNulls } from './shapes.ts';

const longestProse = 2000;

/** Ids hold no underscore, so no two servers share a name. */
const prefixOf = (id: string): string => `mcp_${id}_`;

/** Each server that is switched on is a pack. Until it is loaded, the prompt holds nothing that the server wrote. */
export class McpPacks {
  private readonly built = new WeakMap<Listing, Tool[]>();
  /** By chat: the call whose question the user has yet to answer. */
  private readonly waiting = new Map<string, Call>();

  constructor(
    private readonly servers: McpServers,
    private readonly places: Places,
    notices: Notices,
  ) {
    notices.subscribe((notice) => {
      if (notice.type === 'chat-deleted') this.take(notice.id)?.cancel();
      if (notice.type !== 'event') return;
      const { chat, event } = notice;
      if (event.type === 'user' || (event.type === 'end' && event.outcome !== 'waiting')) this.take(chat)?.cancel();
    });
  }

  list(): Pack[] {
    return this.servers.all().flatMap((server) => (server.enabled ? this.packOf(server) : []));
  }

  private packOf(server: SavedMcpServer): Pack {
    const { id, name, description } = server;
    const toolsNow = (): Tool[] => this.toolsOf(id);
    return {
      name: packNameOf(server),
      summary: description ?? (/[^ -~]/.test(name) ? name : ''),
      prefix: prefixOf(id),
      needs: natureOf(this.effectOf(server, '')).needs,
      get tools() {
        return toolsNow();
      },
      open: async (context) => {
        const { signal, caller, admit } = context;
        for (const effect of this.effectsOfStart(server, caller)) admit(effect);
        try {
          const { instructions = '' } = await this.servers.refresh(id, signal);
          expectRoomFor(toolsNow(), packNameOf(server), context);
          return { output: instructions.slice(0, longestProse), tainted: true };
        } catch (error) {
          return { output: `${messageOf(error).trimEnd()}\nGo on without it, and tell the user.`, failed: true, tainted: true };
        }
      },
    };
  }

  private toolsOf(id: string): Tool[] {
    const listing = this.servers.listings.get(id);
    if (!listing) return [];
    const tools = this.built.get(listing) ?? this.build(id, listing);
    this.built.set(listing, tools);
    return tools;
  }

  private build(id: string, { tools, hasResources }: Listing): Tool[] {
    const listed = hasResources ? [...tools, resourcesTool] : tools;
    const names = toolNames(listed.map(({ name }) => prefixOf(id) + name));
    return listed.map((tool, index) => ({
      name: names[index] ?? '',
      description: (tool.description ?? tool.name).slice(0, longestProse),
      // The server holds the arguments to its full schema.
      input: z.looseObject({}).meta({ ...parametersOf(tool.inputSchema) }),
      prepare: (input, context) => {
        const args = withRequiredNulls(input, tool.inputSchema);
        const request: Request =
          tool === resourcesTool
            ? (client, options) => readResources(client, args, options)
            : (client, options) => client.callTool({ name: tool.name, arguments: args }, { ...options, toolDefinition: tool });
        return this.action(this.servers.get(id), tool.name, args, request, context);
      },
    }));
  }

  private action(server: SavedMcpServer, tool: string, args: object, request: Request, context: ToolContext): Action {
    const { answered, chat, caller } = context;
    return {
      effects: [this.effectOf(server, tool), ...(this.servers.isRunning(server.id) ? [] : this.effectsOfStart(server, caller))],
      preview: async () => JSON.stringify(args, null, 2),
      run: async () => {
        const call = answered ? this.take(chat.id) : new Call(this.servers, server, request, context);
        // Protean has restarted since the server asked.
        if (!call) throw new Error(outcomeUnknown);
        if (answered) call.resume(answered.filled, context);
        return call.follow().catch((error) => {
          if (error instanceof FormNeeded) this.waiting.set(chat.id, call);
          throw error;
        });
      },
    };
  }

  /** Otherwise a chat could rewrite a server's script, and have it run outside the sandbox unasked. */
  private effectsOfStart(server: SavedMcpServer, caller: ChatCaller): McpEffect[] {
    const start = this.effectOf(server, startTool);
    const mayChange = (path: string): boolean => decide({ kind: 'file', access: 'write', path }, caller, this.places).verdict === 'allow';
    const isDenied = decide(start, caller, this.places).verdict === 'deny';
    return isDenied || codePathsOf(server.launch, this.places.userHome).some(mayChange) ? [start] : [];
  }

  private effectOf(server: SavedMcpServer, tool: string): McpEffect {
    return { kind: 'mcp', server: server.id, tool, place: this.servers.placeOf(server) };
  }

  private take(chat: string): Call | undefined {
    const call = this.waiting.get(chat);
    this.waiting.delete(chat);
    return call;
  }
}

/** A pack cannot be unloaded, so one that fills the window would end the chat. */
function expectRoomFor(all: Tool[], pack: string, { remit, connection }: ToolContext): void {
  const tools = all.filter(({ name }) => isListed(remit.toolLists, name, pack));
  const tokens = estimateTokens(JSON.stringify(tools.map(({ name, description, input }) => [name, description, input.meta()])));
  const { contextLength = Infinity } = connection.traits ?? {};
  if (tokens <= contextLength / 2) return;
  throw new Error(
    `Its ${tools.length} tools take about ${tokens} tokens, and this model's context holds ${contextLength}. It needs a model with a longer context, or an agent that lists only some of its tools.`,
  );
}
