import * as z from 'zod';
import { largestDocumentMegabytes } from '../../knowledge/documents/limits.ts';
import { largestAttachmentMegabytes } from '../../protocol/attachments.ts';
import * as answers from './answers.ts';

export interface Operation {
  summary: string;
  /** Its schema or, if it is not JSON, its media type. */
  answer?: z.ZodType | string;
  /** 200 with an answer and 204 without, unless given. */
  status?: number;
  isPaged?: true;
  /** It needs no token. */
  isOpen?: true;
}

const { agent, app, chat, event, models, project, schedule, settings } = answers;

/** The routes that scripts can rely on. Any other is described as internal. */
export const operations: Record<string, Operation> = {
  'GET /health': { summary: 'Tell that Protean is running', answer: answers.health, isOpen: true },
  'GET /openapi.json': { summary: 'Get this description', answer: 'application/json' },
  'POST /doctor': { summary: 'Check the model, the sandbox, the browser and the data', answer: z.array(answers.finding) },
  'POST /shutdown': { summary: 'Stop the server, as Ctrl+C does', status: 202 },

  'GET /chats': { summary: 'List the chats that have a message, the latest first', answer: z.array(chat), isPaged: true },
  'POST /chats': { summary: 'Start a chat', answer: chat, status: 201 },
  'GET /chats/search': { summary: 'Find each matching chat’s best hit', answer: z.array(answers.chatHit) },
  'GET /chats/{id}': { summary: 'Get a chat with all events of its current branch', answer: answers.chatWithEvents },
  'PATCH /chats/{id}': { summary: 'Rename, pin or move a chat, or change its model', answer: chat },
  'DELETE /chats/{id}': { summary: 'Erase a chat' },
  'GET /chats/{id}/page': { summary: 'Get the ten turns that end at the event `last`', answer: z.array(event), isPaged: true },
  'GET /chats/{id}/events': { summary: 'Stream a snapshot, then each change until the run ends', answer: 'text/event-stream' },
  'GET /chats/{id}/markdown': { summary: 'Get a chat as Markdown', answer: 'text/markdown' },
  'POST /chats/{id}/messages': { summary: 'Send a message, which starts a run', answer: event, status: 202 },
  'POST /chats/{id}/transcript': { summary: 'Add messages without calling a model', answer: z.array(event), status: 201 },
  'POST /chats/{id}/queue': { summary: 'Send a message as soon as the run can take it' },
  'POST /chats/{id}/answer': { summary: 'Answer the open question', answer: event, status: 202 },
  'POST /chats/{id}/form': { summary: 'Submit the open form', answer: event, status: 202 },
  'POST /chats/{id}/retry': { summary: 'Go on after a stop or a failure', answer: event, status: 202 },
  'POST /chats/{id}/stop': { summary: 'Stop the run and its commands' },
  'GET /questions': { summary: 'List the questions that wait for an answer', answer: z.array(answers.openQuestion) },
  'POST /attachments': { summary: `Upload a file of up to ${largestAttachmentMegabytes} MB`, answer: answers.attachment, status: 201 },

  'GET /projects': { summary: 'List the projects', answer: z.array(project.pick({ id: true, name: true })) },
  'POST /projects': { summary: 'Make a project', answer: project, status: 201 },
  'GET /projects/{id}': { summary: 'Get a project', answer: project },
  'PATCH /projects/{id}': { summary: 'Change a project', answer: project },
  'DELETE /projects/{id}': { summary: 'Delete a project, and keep its chats' },

  'GET /agents': { summary: 'List the agents, presets included', answer: z.array(agent) },
  'POST /agents': { summary: 'Make an agent', answer: agent, status: 201 },
  'POST /agents/preview': { summary: 'Read an .ak file without installing it', answer: answers.agentOffer },
  'POST /agents/import': { summary: 'Install an .ak file', answer: agent, status: 201 },
  'GET /agents/{id}': { summary: 'Get an agent with its file', answer: answers.agentWithFile },
  'PUT /agents/{id}': { summary: 'Save an agent, if it is still at `version`', answer: agent },
  'DELETE /agents/{id}': { summary: 'Delete an agent' },

  'GET /models': { summary: 'Get the main model and the saved ones, without keys; null before set-up', answer: models },
  'POST /models': { summary: 'Try a model and save it', answer: models },
  'DELETE /models': { summary: 'Remove a saved model', answer: models },
  'PUT /models/current': { summary: 'Try a model, save it and make it the main one', answer: models },
  'POST /models/list': { summary: 'List the models that an endpoint offers', answer: z.array(z.string()) },
  'POST /models/test': { summary: 'Try a model, by default the main one, without saving it', answer: answers.triedModel },

  'GET /knowledge': { summary: 'List what was added, or a folder’s files', answer: z.array(answers.knowledgeItem), isPaged: true },
  'POST /knowledge': { summary: 'Add files, folders and pages', answer: answers.addReport },
  'DELETE /knowledge': { summary: 'Clear the knowledge base' },
  'POST /knowledge/uploads': { summary: `Add a document of up to ${largestDocumentMegabytes} MB`, answer: answers.addReport },
  'POST /knowledge/notes': { summary: 'Add a note', answer: answers.created, status: 201 },
  'POST /knowledge/search': { summary: 'Find passages', answer: z.array(answers.knowledgeHit) },
  'GET /knowledge/{id}': { summary: 'Read an item from the offset `from`; `next` is where the rest begins', answer: answers.knowledgeText },
  'DELETE /knowledge/{id}': { summary: 'Remove an item' },

  'GET /apps': { summary: 'List the apps', answer: z.array(app) },
  'POST /apps/import': { summary: 'Install the package or folder at `path`', answer: app, status: 201 },
  'GET /apps/{id}': { summary: 'Get an app', answer: app },
  'PATCH /apps/{id}': { summary: 'Rename an app, or switch it on or off', answer: app },
  'DELETE /apps/{id}': { summary: 'Erase an app with its data' },
  'GET /apps/{id}/export': { summary: 'Get an app as a package', answer: 'application/octet-stream' },
  'GET /cards/{app}/{id}/png': { summary: 'Draw a card', answer: 'image/png' },

  'GET /memory': { summary: 'Get the memory files', answer: z.array(answers.memoryFile) },
  'POST /memory/{name}': { summary: 'Add an entry to `user`, `memory` or `persona`, or remove one', answer: answers.memoryFile },
  'GET /skills': { summary: 'List the skills', answer: z.array(answers.skill) },
  'GET /revisions': { summary: 'List changes to memory, skills and agents', answer: z.array(answers.revision), isPaged: true },
  'GET /safety/activity': { summary: 'List what was allowed and refused', answer: z.array(answers.activity), isPaged: true },

  'GET /schedules': { summary: 'List the reminders and scheduled tasks', answer: z.array(schedule) },
  'POST /schedules': { summary: 'Make a schedule', answer: schedule, status: 201 },
  'PATCH /schedules/{id}': { summary: 'Pause or resume a schedule', answer: schedule },
  'DELETE /schedules/{id}': { summary: 'Delete a schedule' },

  'GET /settings': { summary: 'Get the settings, without keys', answer: settings },
  'PATCH /settings': { summary: 'Change settings', answer: settings },

  'POST /transfer/export': { summary: 'Write an archive, at `path` if given', answer: answers.exported },
  'POST /transfer/preview': { summary: 'Tell what importing a file or folder would do', answer: answers.preview },
  'POST /transfer/import': { summary: 'Import what was previewed, by its `token`', answer: answers.imported },
};

const bytes = { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } };
const files = { 'multipart/form-data': { schema: { type: 'object', additionalProperties: { type: 'string', format: 'binary' } } } };

/** Bodies that are not JSON, and so have no schema to validate them. */
export const rawBodies: Record<string, object> = {
  'POST /attachments': bytes,
  'POST /knowledge/uploads': bytes,
  'POST /agents/preview': bytes,
  'POST /skills/offers/upload': bytes,
  'PUT /transfer/uploads/{id}': files,
  'POST /offers/upload': files,
};
