import { rm } from 'node:fs/promises';
import * as z from 'zod';
import { type Action, defineTool, type PackContents, type ToolContext } from '../../agent/tool.ts';
import type { Places } from '../../guard/places.ts';
import type { Files } from '../files.ts';
import { unzip, zip } from './archives.ts';
import { listed, matchesOf, Scene } from './scene.ts';
import { transfer } from './transfer.ts';

const path = z.string().min(1);
const paths = z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(path).min(1).max(10_000));
const transfers = z.object({
  items: z
    .array(z.object({ from: paths, to: path }))
    .min(1)
    .max(10_000),
});

export function organisePack(files: Files, places: Places): PackContents {
  const scene = (context: ToolContext): Scene => new Scene(files, places, context);
  const tools = [
    defineTool({
      name: 'move',
      description:
        'Move or rename files and folders. A path may end in a pattern, such as photos/*.{jpg,png}. A `to` that ends in / is a folder, made if needed.',
      input: transfers,
      prepare: ({ items }, context) => transfer('move', items, scene(context)),
    }),
    defineTool({
      name: 'copy',
      description: 'Copy files and folders, named as for move.',
      input: transfers,
      prepare: ({ items }, context) => transfer('copy', items, scene(context)),
    }),
    defineTool({
      name: 'delete',
      description: 'Delete files and folders. The user can undo it.',
      input: z.object({ paths }),
      prepare: (input, context) => remove(input.paths, scene(context)),
    }),
    defineTool({
      name: 'zip',
      description: 'Pack files and folders into a new .zip.',
      input: z.object({ paths, to: path }),
      prepare: (input, context) => zip(input.paths, input.to, scene(context)),
    }),
    defineTool({
      name: 'unzip',
      description: 'Unpack a .zip, by default into a folder of its name.',
      input: z.object({ path, to: path.optional() }),
      prepare: (input, context) => unzip(input.path, input.to, scene(context)),
    }),
  ];
  return { tools };
}

function remove(written: string[], scene: Scene): Action {
  const selections = written.map((one) => scene.select(one, 'write'));
  return {
    effects: selections.map(({ effect }) => effect),
    preview: async () => written.map((one) => `-${one}`).join('\n'),
    async run() {
      const doomed = await matchesOf(selections);
      await scene.admitLoss(doomed);
      await scene.undoably(doomed, async () => {
        for (const one of doomed) {
          scene.context.signal.throwIfAborted();
          await rm(one, { recursive: true, force: true });
        }
      });
      return { output: `Deleted ${doomed.length}:\n${listed(doomed.map((one) => scene.label(one)))}`, tainted: true };
    },
  };
}
