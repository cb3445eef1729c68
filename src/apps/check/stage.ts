import { Hono } from 'hono';
import type { Places } from '../../guard/places.ts';
import type { App, FrameRequest, StorageEntry } from '../../protocol/apps.ts';
import type { Notice } from '../../protocol/notices.ts';
import { Problem } from '../../protocol/problem.ts';
import { scriptWriter } from '../../protocol/stored-values.ts';
import { Apps } from '../apps.ts';
import { Bridge, type Channel } from '../bridge.ts';
import { frameRoutes } from '../frame-routes.ts';
import type { Libraries } from '../libraries.ts';
import type { BridgeCall } from '../modules/index.ts';
import { Findings, findingFor, missingFinding } from './findings.ts';
import { noReply, Replies } from './replies.ts';
import { ScratchStore } from './scratch-store.ts';
import { standIns } from './stand-ins.ts';

/** Stands between two scenarios, and drops what a page hands over to the next. */
export const emptyPage = '.empty';

const mostRequestsAtOnce = 60;

const hostPage = `<!doctype html><style>html, body, iframe { display: block; margin: 0; border: 0; width: 100%; height: 100% }</style>
<link rel="icon" href="data:,"><body><script src="/libs/check/host-page.js"></script>`;

class StagedBridge extends Bridge {
  /** The messages of refusals that have been accounted for. The page need not report them again. */
  readonly refusals = new Set<string>([noReply]);
  /** What has been asked of the host since the latest gesture. */
  requests = 0;
  onUndeclared = (_permission: string): void => {};

  override async handle(call: BridgeCall, channel: Channel): Promise<unknown> {
    try {
      return await super.handle(call, channel);
    } catch (error) {
      const { code, values, message } = Problem.from(error);
      if (code === 'permission-denied' || code === 'too-many-calls') this.refusals.add(message);
      // The bridge reads for every page, whether it stores anything or not.
      if (code === 'permission-denied' && call.method !== 'storage.read') this.onUndeclared(String(values.permission));
      throw error;
    }
  }

  /** The check presses faster than any person. */
  forgetCalls(): void {
    for (const budget of Object.values(this.budgets)) budget.clear();
    this.requests = 0;
  }
}

/** One app's real routes and bridge, mounted alone on scratch data. It plays the host's part, and notes what goes wrong. */
export class Stage {
  readonly findings = new Findings();
  readonly replies = new Replies();
  readonly bridge: StagedBridge;
  app: App;
  readonly url: string;
  /** The toasts and dialogs since this was last emptied. */
  said: string[] = [];
  /** What the next `prompt` gets. */
  answer: string | undefined;
  latestDownload: File | undefined;
  /** The pages and scripts that have been run, other than through `index.html`. */
  readonly ran = new Set<string>();
  /** What the host has yet to pass on. */
  readonly forFrame: Extract<Notice, { type: 'app-event' | 'app-data' }>[] = [];
  private readonly store = new ScratchStore();
  readonly notices = this.store.notices;
  readonly apps: Apps;
  private readonly server: Bun.Server<undefined>;

  constructor(
    id: string,
    folder: string,
    places: Places,
    private readonly libraries: Libraries,
    /** Ends the app's scripts when the check is stopped. */
    readonly signal = new AbortController().signal,
  ) {
    this.apps = Object.assign(new Apps(this.store), { folderOf: () => folder });
    this.app = this.apps.recordChange(id);
    this.bridge = new StagedBridge(this.store, places, this.apps, standIns(this.replies));
    this.bridge.onUndeclared = (permission) => this.findings.add({ code: 'undeclared', values: { permission } });
    this.store.notices.subscribe((notice) => this.hear(notice));

    const routes = new Hono()
      .get('/', (c) => c.html(hostPage, 200, { 'content-security-policy': `frame-src http://*.localhost:${this.server.port}/frame/` }))
      .get('/libs/*', (c) => libraries.library(c.req.raw))
      .get(`/frame/:ticket/:view/${emptyPage}`, (c) => c.html('<body><script>name = ""</script>'))
      .route('/', frameRoutes(this.apps, this.bridge))
      .onError((error, c) => this.refuse(Problem.from(error), c.req.method));
    this.server = Bun.serve({ hostname: '127.0.0.1', port: 0, idleTimeout: 0, development: false, fetch: routes.fetch });
    this.url = this.server.url.origin;
  }

  isAccountedFor(message: string): boolean {
    return [...this.bridge.refusals].some((refusal) => message.includes(refusal));
  }

  data(): StorageEntry[] {
    return this.bridge.data.all(this.app.id);
  }

  setData(entries: StorageEntry[]): void {
    const { data } = this.bridge;
    data.write(this.app.id, data.replacing(this.app.id, entries), '');
  }

  /** Empties the data, and voids the address that a closing page might still write to. */
  reset(): void {
    this.bridge.workers.stop(this.app.id);
    this.apps.setEnabled(this.app.id, false);
    this.app = this.apps.setEnabled(this.app.id, true);
    this.setData([]);
    this.said = [];
    this.forFrame.length = 0;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.bridge.workers.close();
    await this.server.stop(true);
    this.store[Symbol.dispose]();
  }

  private refuse(problem: Problem, method: string): Response {
    const isMissing = problem.code === 'not-found' && method === 'GET';
    if (isMissing) this.findings.add(missingFinding(String(problem.values.path), this.libraries.libraries()));
    return Response.json({ error: problem }, { status: isMissing ? 404 : 400, headers: { 'access-control-allow-origin': '*' } });
  }

  private hear(notice: Notice): void {
    if (notice.type === 'frame') this.play(notice.request);
    // A page knows of its own writes.
    if (notice.type === 'app-event' || (notice.type === 'app-data' && notice.page.startsWith(scriptWriter('')))) this.forFrame.push(notice);
  }

  private play(request: FrameRequest): void {
    // Counted, since on a busy computer the calls come too slowly to exhaust the budget. Hurried timers crowd calls that would be far apart.
    const isFlood = request.kind === 'flood' || (request.kind !== 'dialog-closed' && ++this.bridge.requests > mostRequestsAtOnce);
    if (isFlood && this.findings.moment.doing !== 'waiting') this.findings.add({ code: 'flood', values: {} });
    switch (request.kind) {
      case 'fault':
        if (!this.isAccountedFor(request.fault.message)) this.findings.add(findingFor(request.fault, this.libraries.libraries()));
        break;
      case 'dialog':
        this.said.push(request.dialog.message);
        this.bridge.dialogs.answer(request.id, this.answer ?? (request.dialog.initial || '12'));
        break;
      case 'toast':
        this.said.push(request.text);
        break;
      case 'download':
        this.latestDownload = new File([this.bridge.downloads.take(request.id) ?? ''], request.name);
        break;
    }
  }
}
