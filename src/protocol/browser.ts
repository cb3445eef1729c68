import * as z from 'zod';

/** A chat's browser, as the person who watches it sees it. */
export interface BrowserState {
  /** Whose it is: the chat's own, or a sub-agent's. */
  chat: string;
  url: string;
  tabs: { number: number; url: string; isCurrent: boolean }[];
  /** The user has taken over. */
  isUsers: boolean;
  dialog: { type: string; message: string } | null;
}

const place = { x: z.number(), y: z.number() };
const side = z.number().int().min(200).max(4000);

const browserInput = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('move'), ...place }),
  z.object({ kind: z.enum(['down', 'up']), ...place, clicks: z.number().int().min(1).max(3) }),
  z.object({ kind: z.literal('wheel'), ...place, right: z.number(), down: z.number() }),
  /** As Playwright names it, such as `Shift+Tab`. */
  z.object({ kind: z.literal('key'), key: z.string().max(60) }),
  /** Typed, composed or pasted. */
  z.object({ kind: z.literal('text'), text: z.string().max(100_000) }),
  z.object({ kind: z.literal('size'), width: side, height: side }),
  z.object({ kind: z.literal('dialog'), accepts: z.boolean(), text: z.string().optional() }),
  z.object({ kind: z.literal('tab'), number: z.number() }),
  z.object({ kind: z.enum(['back', 'reload']) }),
]);
export type BrowserInput = z.infer<typeof browserInput>;

export const browserInputs = z.object({ inputs: z.array(browserInput).max(1000) });
export const handingBack = z.object({ keepsLogin: z.boolean() });
