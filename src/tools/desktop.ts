import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { defineTool, type PackContents, type ToolContext } from '../agent/tool.ts';
import type { Desktop } from '../computer/desktop/control/desktop.ts';
import type { Input, Point, Size } from '../computer/desktop/control/driver.ts';
import { readChords } from '../computer/desktop/control/keys.ts';
import { onScreen } from '../computer/desktop/control/scale.ts';
import { systemOf } from '../computer/desktop/control/systems.ts';
import type { Environment } from '../store/home.ts';

/** Time for a program to draw what an action did. */
const settleSeconds = 0.4;
const clicks = {
  click: { button: 'left', count: 1 },
  double_click: { button: 'left', count: 2 },
  triple_click: { button: 'left', count: 3 },
  right_click: { button: 'right', count: 1 },
  middle_click: { button: 'middle', count: 1 },
} as const;

const call = z.object({
  action: z.enum(['screenshot', ...(Object.keys(clicks) as (keyof typeof clicks)[]), 'move', 'drag', 'scroll', 'type', 'key']),
  x: z.number().optional(),
  y: z.number().optional(),
  to_x: z.number().optional(),
  to_y: z.number().optional(),
  text: z.string().max(5000).optional().describe('to type; or keys, such as "ctrl+a Delete"'),
  direction: z.enum(['up', 'down', 'left', 'right']).optional(),
  amount: z.int().min(0).max(30).optional().describe('wheel notches'),
  wait: z.number().min(0).max(30).optional().describe('seconds before the screenshot'),
});

export function desktopPack(desktop: Desktop, env: Environment): PackContents {
  function expectUsable({ connection, isAttended, remit }: ToolContext): string {
    if (connection.traits?.images === false) throw new Error('The desktop needs a model that sees images. Tell the user to switch to one.');
    if (!isAttended) throw new Error('Refused: the desktop is controlled only while a person is there to stop it.');
    if (remit.root.brief?.isScheduled) throw new Error('Refused: a schedule’s chat never has the desktop. The user can start a new chat.');
    return systemOf(env);
  }

  const tool = defineTool({
    name: 'desktop',
    description:
      'Use the user’s screen, mouse and keyboard, where no other tool can do the job. Every action returns a screenshot; x and y are its pixels. Protean’s own window ignores you.',
    input: call,
    prepare(given, context) {
      expectUsable(context);
      const { chat, remit, signal } = context;
      const inputs = inputsOf(given, desktop.screenSeenBy(chat.id));
      return {
        effects: [{ kind: 'desktop' }],
        preview: async () => (inputs.length ? JSON.stringify(given) : ''),
        run: () =>
          desktop.use({ chat: chat.id, root: remit.root.id }, signal, async (hands) => {
            for (const input of inputs) await hands.send(input);
            const seconds = given.wait || (inputs.length ? settleSeconds : 0);
            await sleep(seconds * 1000, undefined, { signal }).catch(() => {});
            const { width, height, image } = await hands.screenshot();
            // The mark lets the check for a run that repeats itself tell a screen that changes from one that does not.
            const output = `Screenshot ${Bun.hash.crc32(image).toString(36)}, ${width}×${height}.`;
            return { output, images: [{ name: 'screen.png', data: image }], tainted: true };
          }),
      };
    },
  });
  return {
    tools: [tool],
    open: async (context) => ({ output: `This is ${expectUsable(context)}. Start with a screenshot.` }),
  };
}

function inputsOf(
  { action, x, y, to_x, to_y, text, direction = 'down', amount }: z.output<typeof call>,
  screen: Size | undefined,
): Input[] {
  if (action === 'screenshot') return [];
  if (!screen) throw new Error('Take a screenshot first.');
  const point = (across: number | undefined, down: number | undefined, names = 'x and y'): Point => {
    if (across === undefined || down === undefined) throw new Error(`${action} needs ${names}.`);
    return onScreen({ x: across, y: down }, screen);
  };
  switch (action) {
    case 'type':
    case 'key':
      if (!text) throw new Error(`${action} needs text.`);
      if (action === 'key') return readChords(text).map((chord) => ({ kind: 'key', chord }));
      if (/[^\P{Cc}\t\r\n]/u.test(text)) throw new Error('The text holds a control character. Press keys with the action "key".');
      return [{ kind: 'type', text: text.toWellFormed().replace(/\r\n?/g, '\n') }];
    case 'move':
      return [{ kind: 'move', at: point(x, y) }];
    case 'drag':
      return [{ kind: 'drag', at: point(x, y), to: point(to_x, to_y, 'to_x and to_y') }];
    case 'scroll':
      return [{ kind: 'scroll', at: point(x, y), direction, amount: amount || 3 }];
    default:
      return [{ kind: 'click', at: point(x, y), ...clicks[action] }];
  }
}
