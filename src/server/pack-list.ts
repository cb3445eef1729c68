import type { Pack, PackContents } from '../agent/tool.ts';
import { natureOf } from '../guard/switches.ts';

/** The packs as `load` lists them. Each word here is in every prompt. */
export const packList = {
  office: { summary: 'make Word, Excel, slides, PDF', needs: ['files'] },
  files: { summary: 'move, copy, delete, zip', needs: ['files'] },
  search: { summary: 'web', needs: ['web'] },
  browser: { summary: '', needs: ['web'] },
  notify: { summary: 'message, e-mail' },
  clipboard: { summary: '' },
  desktop: { summary: '', needs: natureOf({ kind: 'desktop' }).needs },
  time: { summary: 'zones, dates' },
  memory: { summary: 'edit, persona' },
  skills: { summary: 'save how-tos' },
  knowledge: { summary: 'notes, documents, past chats' },
  show: { summary: 'charts, tables, figures, buttons' },
  look: { summary: 'themes, slots' },
  'app-data': { summary: 'use apps' },
  'app-versions': { summary: 'list, restore' },
  cards: { summary: 'Quick page' },
  code: { summary: 'run Python or TypeScript, plots', needs: ['shell', 'files'] },
  process: { summary: 'wait, background commands', needs: ['shell'] },
  editor: { summary: 'read, write and edit app:// files and attachments', standsInFor: 'files' },
  delegate: { summary: 'sub-agents, plan long tasks' },
  schedule: { summary: 'remind, repeat' },
  agents: { summary: 'define' },
} satisfies Record<string, Omit<Pack, 'name' | keyof PackContents>>;
