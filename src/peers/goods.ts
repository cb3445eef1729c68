import { packageFiles as appFiles } from '../apps/packages/export.ts';
import type { Installer } from '../apps/packages/installer.ts';
import { packageInFile } from '../apps/packages/sources.ts';
import { packageFiles as skillFiles } from '../knowledge/skills/archive.ts';
import type { Importer } from '../knowledge/skills/importer.ts';
import type { Skills } from '../knowledge/skills/skills.ts';
import type { Goods } from './sharing.ts';

export function appGoods(parts: Parameters<typeof appFiles>[0], installer: Installer): Goods {
  return {
    filesOf: async (id) => appFiles(parts, id, false),
    // Data is left out at both ends.
    offer: async (file, from) => ({ kind: 'app', offer: installer.offer({ ...(await packageInFile(file, from)), data: [] }) }),
    withdraw: (token) => installer.withdraw(token),
  };
}

export function skillGoods({ skills, importer }: { skills: Skills; importer: Importer }): Goods {
  return {
    filesOf: (name) => skillFiles(skills, name),
    offer: async (file, from) => ({ kind: 'skill', offer: await importer.offerFile(file, from) }),
    withdraw: (token) => importer.withdraw(token),
  };
}
