// What a card declares and publishes. The shapes are Amiba's, and a value that makes no sense gives way to its default.
import { readFileSync, statSync } from 'node:fs';
import * as z from 'zod';
import type { CardFace } from '../../protocol/cards.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Apps } from '../apps.ts';
import { shown } from '../modules/method.ts';
import { clamped } from '../surfaces/declarations.ts';

export const cardsFolder = 'desktop-widgets';
export const cardId = z.string().regex(/^[a-z0-9][a-z0-9-]{0,63}$/, 'use lower-case letters, digits and hyphens');

const largestImageMegabytes = 5;
const mostLines = 6;

/** Eight digits put the alpha first, as on Android. */
const color = z
  .string()
  .regex(/^#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i)
  .transform((value) => value.replace(/^#(..)(.{6})$/, '#$2$1'))
  .optional()
  .catch(undefined);
const looks = { accentColor: color, backgroundColor: color, textColor: color, hideTitleBar: z.boolean().optional().catch(undefined) };
const text = (length: number) => z.union([z.string(), z.number().transform(String)]).pipe(shown(length));

export const cardConfig = z.lazy(() =>
  z.object({
    ...looks,
    label: shown(100).catch(''),
    description: shown(500).catch(''),
    layout: z.enum(['lines', 'bigText', 'image']).catch('lines'),
    size: z.enum(['small', 'medium', 'large']).catch('medium'),
    maxLines: clamped(1, mostLines, mostLines),
    tapPath: z.string().startsWith('/').max(500).nullable().catch(null),
    updateIntervalMin: z.number().min(0).max(1e6).catch(0),
    enabled: z.boolean().catch(true),
  }),
);
export type CardConfig = z.output<typeof cardConfig>;

export const publication = z.lazy(() =>
  z.object({
    ...looks,
    title: text(100).catch(''),
    icon: text(16).catch(''),
    footer: text(100).catch(''),
    lines: z.array(z.unknown()).catch([]),
    image: z.string().nullish(),
    imageData: z.string().nullish(),
  }),
);

export interface CardSource {
  app: string;
  id: string;
  config: CardConfig;
}

export function faceOf(apps: Apps, { app, id, config }: CardSource, published: z.output<typeof publication>): CardFace {
  const { title, icon, footer, lines, image, imageData } = published;
  return {
    layout: config.layout,
    title: title || config.label || id,
    icon,
    footer,
    lines: lines.slice(0, config.maxLines).map((line) => String(line ?? '').slice(0, 200)),
    image: imageData ? checkedImage(imageData) : image ? imageFile(apps, app, id, image) : undefined,
    accentColor: published.accentColor ?? config.accentColor,
    backgroundColor: published.backgroundColor ?? config.backgroundColor,
    textColor: published.textColor ?? config.textColor,
    hideTitleBar: published.hideTitleBar ?? config.hideTitleBar ?? false,
  };
}

function checkedImage(url: string): string {
  if (!/^data:image\/[\w+.-]+[;,]/.test(url)) throw new Error('imageData must be a data URL of an image, as renderHtml returns.');
  expectSmall(url.length * 0.75);
  return url;
}

function imageFile(apps: Apps, app: string, id: string, name: string): string {
  if (/^[/\\]|\.\./.test(name)) throw new Error('image must be a path inside the card’s folder.');
  const path = apps.expectFile(app, `${cardsFolder}/${id}/${name}`);
  expectSmall(statSync(path).size);
  const [type = ''] = Bun.file(path).type.split(';');
  if (!type.startsWith('image/')) throw new Error(`${name} is not an image.`);
  return `data:${type};base64,${readFileSync(path).toBase64()}`;
}

function expectSmall(bytes: number): void {
  if (bytes > largestImageMegabytes * 1e6) throw new Problem('too-large', { limit: `${largestImageMegabytes} MB` });
}
