import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { Unanswered } from '../../agent/clearance.ts';
import type { ToolContext } from '../../agent/tool.ts';
import type { Session } from '../../computer/browser/session.ts';
import { within } from '../../computer/within.ts';
import type { ProducedFile } from '../../protocol/produced-files.ts';
import type { Files, Target } from '../files.ts';
import { producedFile } from '../produced-file.ts';

const mostWaitMs = 20_000;

/** Moves what has arrived into the workspace, as any other write: through the gate, and after a snapshot. */
export async function saveDownloads(session: Session, files: Files, context: ToolContext): Promise<ProducedFile[]> {
  const { waiting } = session.downloads;
  await within(mostWaitMs, Promise.all([...waiting].map(({ ended }) => ended)));
  const saved: ProducedFile[] = [];
  for (const { name, path, discard } of waiting) {
    if (!path) {
      session.note(`${name} is still downloading. Use the action wait.`);
      continue;
    }
    const target = freePlace(session.secrets.hide(name), files, context);
    try {
      context.admit(files.effectOn(target, 'write'));
      await files.save(target, await Bun.file(path).bytes(), context);
    } catch (error) {
      if (!(error instanceof Unanswered)) discard();
      throw error;
    }
    discard();
    session.note(`Downloaded to ${target.label}.`);
    saved.push(producedFile(target.path));
  }
  return saved;
}

/** The site chose the name, so it replaces nothing, and lies where no program looks for its settings. */
function freePlace(suggested: string, files: Files, context: ToolContext): Target {
  const { name, ext } = parse(suggested.replace(/[\\/]/g, '_').replace(/^\.+/, '') || 'download');
  for (let copy = 1; ; copy++) {
    const target = files.locate(`downloads/${name}${copy > 1 ? ` (${copy})` : ''}${ext}`, context);
    if (!existsSync(target.path)) return target;
  }
}
