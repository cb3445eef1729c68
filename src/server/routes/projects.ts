import { Hono } from 'hono';
import * as z from 'zod';
import { longestInstructions } from '../../protocol/conversation.ts';
import { id, title, typedPath } from '../../protocol/requests.ts';
import type { ProjectChange } from '../../store/projects.ts';
import type { Core } from '../core.ts';
import { valid } from '../valid.ts';

const newProject = z.object({
  name: title,
  instructions: z.string().max(longestInstructions).optional(),
  workspace: typedPath.nullable().optional(),
});
const projectChange = newProject.partial();
const projectFile = z.object({ attachment: id });

export function projectRoutes({ store: { projects }, workspaces }: Core) {
  const checked = ({ workspace, ...rest }: ProjectChange): ProjectChange => ({
    ...rest,
    workspace: workspace && workspaces.chosen(workspace),
  });
  return new Hono()
    .get('/', (c) => c.json(projects.list()))
    .post('/', valid('json', newProject), (c) => c.json(projects.create(checked(c.req.valid('json'))), 201))
    .get('/:id', (c) => c.json(projects.get(c.req.param('id'))))
    .patch('/:id', valid('json', projectChange), (c) => c.json(projects.change(c.req.param('id'), checked(c.req.valid('json')))))
    .delete('/:id', (c) => {
      projects.delete(c.req.param('id'));
      return c.body(null, 204);
    })
    .post('/:id/files', valid('json', projectFile), (c) => c.json(projects.addFile(c.req.param('id'), c.req.valid('json').attachment)))
    .delete('/:id/files/:file', (c) => c.json(projects.removeFile(c.req.param('id'), c.req.param('file'))));
}
