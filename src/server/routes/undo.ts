import { Hono } from 'hono';
import * as z from 'zod';
import { realPath } from '../../computer/paths.ts';
import type { Turn } from '../../computer/undo/changes.ts';
import type { Decisions } from '../../computer/undo/undo.ts';
import { Problem } from '../../protocol/problem.ts';
import { folder } from '../../protocol/requests.ts';
import { diffOf } from '../../tools/change-diff.ts';
import type { Core } from '../core.ts';
import { valid } from '../valid.ts';

const ofChat = z.object({ chat: z.string() });
const ofTurn = ofChat.extend({ seq: z.coerce.number().int() });
const decisions = z.object({
  direction: z.enum(['undo', 'redo']).default('undo'),
  overwrite: z.array(z.string()).default([]),
  keep: z.array(z.string()).default([]),
});

export function undoRoutes({ undo, snapshots, versions }: Core) {
  const apply = (turn: Turn, decided: Decisions) => undo.apply(turn, decided, (paths, work) => versions.undoing(paths, work));
  return new Hono()
    .post('/', valid('json', decisions.extend(folder.shape)), async (c) => {
      const { path, ...decided } = c.req.valid('json');
      return c.json(await apply(await undo.latest(realPath(path), decided.direction), decided));
    })
    .get('/turns', valid('query', ofChat), async (c) => c.json(await undo.turnsOf(c.req.valid('query').chat)))
    .get('/turn', valid('query', ofTurn), async (c) => c.json(await undo.describe(c.req.valid('query'))))
    .post('/turn', valid('json', decisions.extend(ofTurn.shape)), async (c) => {
      const { chat, seq, ...decided } = c.req.valid('json');
      return c.json(await apply({ chat, seq }, decided));
    })
    .get('/diff', valid('query', ofTurn.extend(folder.shape)), async (c) => {
      const { path, ...turn } = c.req.valid('query');
      const change = snapshots.changes.at(turn, path);
      if (!change) throw new Problem('not-found', { path });
      return c.json(await diffOf(change, snapshots.trees.contents));
    });
}
