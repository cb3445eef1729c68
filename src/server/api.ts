import { Hono } from 'hono';
import { methodNotAllowed } from 'hono/method-not-allowed';
import { Problem } from '../protocol/problem.ts';
import { version } from '../protocol/version.ts';
import type { Core } from './core.ts';
import { failureIn, failureResponse, wrongMethod } from './failure.ts';
import { bodyOfAtMost, largestBodyMegabytes, refuseCompressed } from './limits.ts';
import { agentRoutes } from './routes/agents.ts';
import { appCheckRoutes } from './routes/app-checks.ts';
import { appContentRoutes } from './routes/app-contents.ts';
import { requirementRoutes, versionRoutes } from './routes/app-history.ts';
import { importRoutes, offerRoutes, registryRoutes } from './routes/app-packages.ts';
import { appServiceRoutes } from './routes/app-services.ts';
import { appRoutes } from './routes/apps.ts';
import { attachmentRoutes } from './routes/attachments.ts';
import { browserRoutes } from './routes/browser.ts';
import { chatRoutes } from './routes/chats.ts';
import { commandRoutes } from './routes/commands.ts';
import { desktopRoutes, refuseModelsHands } from './routes/desktop.ts';
import { doctorRoutes } from './routes/doctor.ts';
import { fileRoutes } from './routes/files.ts';
import { formRoutes } from './routes/forms.ts';
import { knowledgeRoutes, knowledgeUploadRoutes } from './routes/knowledge.ts';
import { logRoutes } from './routes/log.ts';
import { mcpRoutes } from './routes/mcp.ts';
import { inboxRoutes, memoryRoutes, revisionRoutes } from './routes/memory.ts';
import { modelRoutes } from './routes/models.ts';
import { nearbyRoutes } from './routes/nearby.ts';
import { phoneRoutes } from './routes/phone.ts';
import { projectRoutes } from './routes/projects.ts';
import { safetyRoutes } from './routes/safety.ts';
import { scheduleRoutes } from './routes/schedules.ts';
import { scriptingRoutes } from './routes/scripting.ts';
import { settingsRoutes } from './routes/settings.ts';
import { skillRoutes } from './routes/skills.ts';
import { cardRoutes, surfaceRoutes } from './routes/surfaces.ts';
import { themeRoutes } from './routes/themes.ts';
import { transferRoutes } from './routes/transfer.ts';
import { undoRoutes } from './routes/undo.ts';
import { webRoutes } from './routes/web.ts';

export type { DeviceApi, PairingApi } from './phone/device-routes.ts';
export type { RecoveryApi } from './recovery.ts';
export type Api = ReturnType<typeof createApi>;

/** The routes that the interface, the CLI and scripts share. They know nothing of ports or tokens, so the CLI can call them in-process. */
export function createApi(core: Core, shutDown = (): void => {}) {
  const app = new Hono().basePath('/api');
  return app
    .use(methodNotAllowed({ app, onMethodNotAllowed: wrongMethod }))
    .use(refuseCompressed)
    .use(refuseModelsHands(core))
    .route('/attachments', attachmentRoutes(core))
    .route('/offers', offerRoutes(core))
    .route('/knowledge/uploads', knowledgeUploadRoutes(core))
    .use(bodyOfAtMost(largestBodyMegabytes))
    .get('/health', (c) => c.json({ ok: true, name: 'protean', version }))
    .get('/openapi.json', async (): Promise<Response> => Response.json((await import('./description/openapi.ts')).describeApi(app.routes)))
    .route('/chats', chatRoutes(core))
    .route('/projects', projectRoutes(core))
    .get('/slash-commands', (c) => c.json(core.slashCommands.list()))
    .route('/chats', formRoutes(core))
    .route('/apps', appRoutes(core))
    .route('/apps', appCheckRoutes(core))
    .route('/apps', versionRoutes(core))
    .route('/apps', appContentRoutes(core))
    .route('/apps', importRoutes(core))
    .route('/requirements', requirementRoutes(core))
    .route('/registries', registryRoutes(core))
    .route('/app-services', appServiceRoutes(core))
    .route('/surfaces', surfaceRoutes(core))
    .route('/cards', cardRoutes(core))
    .route('/knowledge', knowledgeRoutes(core))
    .route('/memory', memoryRoutes(core))
    .route('/skills', skillRoutes(core))
    .route('/agents', agentRoutes(core))
    .route('/schedules', scheduleRoutes(core))
    .route('/revisions', revisionRoutes(core))
    .route('/inbox', inboxRoutes(core))
    .route('/models', modelRoutes(core))
    .route('/settings', settingsRoutes(core))
    .route('/nearby', nearbyRoutes(core))
    .route('/phone', phoneRoutes(core))
    .route('/themes', themeRoutes(core))
    .route('/log', logRoutes(core))
    .route('/safety', safetyRoutes(core))
    .route('/mcp', mcpRoutes(core))
    .route('/desktop', desktopRoutes(core))
    .route('/web', webRoutes(core))
    .route('/browser', browserRoutes(core))
    .route('/files', fileRoutes(core))
    .route('/undo', undoRoutes(core))
    .route('/commands', commandRoutes(core))
    .route('/transfer', transferRoutes(core))
    .route('/doctor', doctorRoutes(core))
    .route('/', scriptingRoutes(core, shutDown))
    .notFound((c) => failureResponse(new Problem('not-found', { path: c.req.path })))
    .onError(failureIn(core));
}
