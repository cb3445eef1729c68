import * as z from 'zod';
import { anyHost } from './app-permissions.ts';
import { type Permission, permissions } from './effects.ts';
import { explainIssues } from './issues.ts';
import { modestJson } from './modest-json.ts';
import { messageOf, Problem } from './problem.ts';

export const appId = z
  .string()
  .regex(/^[a-z0-9]([a-z0-9._-]{0,62}[a-z0-9_-])?$/, 'use up to 64 lower-case letters, digits, dots, dashes or underscores')
  .refine((id) => !id.startsWith('system.'), '"system." is reserved');

export const appName = z.string().trim().min(1).max(200);

const exportName = z.string().regex(/^[\w-]{1,32}$/, 'use 1 to 32 letters, digits, dashes or underscores');

export const actionDeclaration = z.object({
  name: exportName,
  description: z.string().trim().min(1).max(512),
  parameters: z
    .record(z.string(), z.unknown())
    .refine((schema) => JSON.stringify(schema).length <= 8192, 'the schema is longer than 8,192 characters')
    .optional(),
  level: z.enum(['readonly', 'sensitive']).optional(),
});
export type ActionDeclaration = z.infer<typeof actionDeclaration>;

const job = z.object({ name: exportName, cron: z.string().refine(isCron, 'give five cron fields, such as "0 * * * *"') });

/** Written as a host or as an address on it. */
const host = z
  .string()
  .transform((text) => (text === anyHost ? text : (URL.parse(text.includes('://') ? text : `none://${text.toLowerCase()}`)?.host ?? '')))
  .pipe(z.string().regex(/^(\*|[^*%]+)$/, 'give a host such as "api.example.com", or "*" for reading any public site'));

const named = <Item extends z.ZodType<{ name: string }>>(item: Item, most: number) =>
  z
    .array(item)
    .max(most)
    .refine((items) => new Set(items.map(({ name }) => name)).size === items.length, 'a name is used twice')
    .optional();

const manifestSchema = z.lazy(() =>
  z.looseObject({
    id: appId,
    name: appName,
    version: z.coerce.string().default('1.0.0'),
    description: z.string().max(2000).default(''),
    translations: z.record(z.string(), z.object({ name: appName, description: z.string().max(2000) }).partial()).optional(),
    icon: z.string().max(200).optional(),
    permissions: z.array(z.enum(permissions)).default(['storage', 'notification']),
    hosts: z.array(host).max(50).optional(),
    actions: named(actionDeclaration, 30),
    jobs: named(job, 10),
  }),
);
export type Manifest = z.infer<typeof manifestSchema>;

export function checkManifest(value: unknown): Manifest {
  const result = manifestSchema.safeParse(value);
  if (!result.success) throw new Problem('bad-manifest', { detail: explainIssues(result.error) });
  return withImpliedPermissions(result.data);
}

function withImpliedPermissions(manifest: Manifest): Manifest {
  const { permissions, hosts, actions, jobs } = manifest;
  const implied = (items: unknown[] | undefined, permission: Permission): Permission[] => (items?.length ? [permission] : []);
  const all = [...permissions, ...implied(hosts, 'fetch'), ...implied(actions, 'tools'), ...implied(jobs, 'background')];
  return { ...manifest, permissions: [...new Set(all)] };
}

function isCron(text: string): boolean {
  try {
    return Bun.cron.parse(text) !== null;
  } catch {
    return false;
  }
}

export function parseManifest(bytes: Uint8Array): Manifest {
  try {
    return checkManifest(JSON.parse(modestJson(new TextDecoder('utf-8', { fatal: true }).decode(bytes))));
  } catch (error) {
    throw error instanceof Problem ? error : new Problem('bad-manifest', { detail: messageOf(error) });
  }
}
