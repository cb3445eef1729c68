import * as z from 'zod';
import { defineTool, type PackContents } from '../../agent/tool.ts';
import { parseAddress } from '../../guard/web-address.ts';
import type { CallParts } from './call.ts';

const actions = ['click', 'double', 'right', 'hover', 'type', 'select', 'press', 'scroll', 'drag', 'upload'] as const;
const tabActions = ['accept', 'dismiss', 'wait', 'back', 'reload', 'tab', 'close'] as const;

const actInput = z.object({
  action: z.enum([...actions, ...tabActions]),
  target: z.string().trim().optional(),
  text: z.string().max(100_000).optional(),
  to: z.string().trim().max(2000).optional(),
});
const lookInput = z.object({
  view: z.enum(['outline', 'markdown', 'screenshot']).optional(),
  find: z.string().optional(),
  offset: z.number().optional(),
});
export type Act = z.output<typeof actInput>;
export type Look = z.output<typeof lookInput>;

/** All but the schemas loads on first use. */
export function browserPack(parts: CallParts): PackContents {
  const open = defineTool({
    name: 'browser_open',
    description:
      'Open a URL. Returns an outline, where [12 button "OK"] is target 12 and @x,y is a centre. For a login or captcha, ask the user to press "Take over".',
    input: z.object({ url: z.string(), newTab: z.boolean().optional() }),
    prepare(input, context) {
      const url = parseAddress(input.url);
      const effect = { kind: 'web', method: 'GET', url: url.href, reach: parts.browsers.parts.routes.reachAsWritten(url) } as const;
      // The page's scripts read the fragment, so it is judged as extra data.
      url.hash = /#.*/s.exec(input.url.trim())?.[0] ?? '';
      const judged = url.hash ? { ...effect, url: url.href, hasExtras: true } : effect;
      return {
        effects: [judged],
        run: async () => (await import('./open.ts')).open(parts, context, judged, input.newTab ?? false),
      };
    },
  });
  const act = defineTool({
    name: 'browser_act',
    description: [
      'Act on the page; returns what changed. target: its number in the outline, x,y, or "visible text" in quotes. If one action fails, the rest of your batch is skipped.',
      'text: for type, replaces the value; select, options one a line, or words to highlight; press, keys ("Enter", "Control+a ArrowUp*3");',
      'scroll, up/down/top/bottom/left/right; upload, paths one a line; accept (a dialog), the answer; wait, seconds.',
      'drag needs to: a target, "+40,+0" or a path of points. tab switches to tab number target.',
    ].join(' '),
    input: actInput,
    prepare: async (input, context) => (await import('./act.ts')).prepareAct(parts, context, input),
  });
  const look = defineTool({
    name: 'browser_look',
    description: 'See the whole page again. find keeps only the lines near that text.',
    input: lookInput,
    prepare: (input, context) => ({ effects: [], run: async () => (await import('./look.ts')).look(parts, context, input) }),
  });
  return { tools: [open, act, look] };
}
