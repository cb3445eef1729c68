import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { ToolContext } from '../../agent/tool.ts';
import { absolutePath, isFolder } from '../../computer/paths.ts';
import { paced } from '../../computer/trees/pace.ts';
import { statsAt } from '../../computer/trees/survey.ts';
import { folded, isWithin, type Places, runsLater } from '../../guard/places.ts';
import { protectionOf } from '../../guard/policy.ts';
import type { Access, Effect } from '../../protocol/effects.ts';
import type { Files, Target } from '../files.ts';

/** A path, or a pattern such as `photos/*.jpg`. */
export interface Selection {
  /** On the path, or on the pattern's folder. */
  effect: Effect;
  /** For after the gate. It throws if there are none. */
  matches(): Promise<string[]>;
}

const mostNamed = 30;

/** The paths of one call that moves, copies, deletes or packs files. */
export class Scene {
  private readonly secrets: { path: string; spelling: string }[];

  constructor(
    private readonly files: Files,
    private readonly places: Places,
    readonly context: ToolContext,
  ) {
    this.secrets = [places.ownData, ...places.keyStores].map((path) => ({ path, spelling: folded(path) }));
  }

  locate(written: string): Target {
    const target = this.files.locate(written, this.context);
    if (target.app) throw new Error('This tool does not reach into apps. Use read, write and edit.');
    return target;
  }

  effectOn(target: Target, access: Access): Effect {
    return this.files.effectOn(target, access);
  }

  /** A link that is moved or deleted is itself meant, and one that is read stands for its target. */
  select(written: string, access: Access): Selection {
    const whole = this.locate(written);
    const named = absolutePath(written, this.context.workspace);
    const folder = this.locate(dirname(named));
    const name = basename(named);
    const path = access === 'read' ? whole.path : join(folder.path, name);
    const isPattern = /[*?]|\{.*,.*\}/.test(name) && !statsAt(path);
    return {
      effect: this.effectOn(isPattern ? folder : { ...whole, path, via: named === path ? undefined : named }, access),
      matches: async () => {
        const paths = isPattern ? matching(folder.path, name) : [path].filter(statsAt);
        if (!paths.length) throw new Error(`Nothing was changed: there is no ${written}. Read its folder to see what is there.`);
        for await (const match of paced(paths)) {
          if (access === 'write' && isWithin(this.context.workspace, match))
            throw new Error(`${match} holds the workspace itself. Name what is in it.`);
          this.admit(match, access);
        }
        return paths;
      },
    };
  }

  /** Permission for a folder covers what is in it, except for the places that the gate treats specially. This puts those through it. */
  admit(path: string, access: Access): void {
    const spelling = folded(path);
    const within = this.secrets.filter((secret) => isWithin(secret.spelling, spelling)).map((secret) => secret.path);
    const isSpecial = protectionOf(path, this.places) || (access === 'write' && runsLater(path));
    for (const special of isSpecial ? [path] : within)
      this.context.admit({ kind: 'file', access, path: special, isFolder: isFolder(special) });
  }

  isProtected(path: string): boolean {
    return Boolean(protectionOf(path, this.places));
  }

  /** Asks first if undo could not bring all of these back. */
  async admitLoss(paths: string[]): Promise<void> {
    const uncovered = await this.files.snapshots.uncovered(this.context.turn.chat, paths);
    const [first] = uncovered;
    if (first) this.context.admit({ kind: 'file', access: 'write', path: uncovered.reduce(commonFolder, first), uncovered });
  }

  undoably<Result>(paths: string[], action: () => Promise<Result>): Promise<Result> {
    return this.files.snapshots.around(this.context.turn, paths, action);
  }

  label(path: string): string {
    return isWithin(path, this.context.workspace) ? relative(this.context.workspace, path) || '.' : path;
  }
}

/** Each path once, in the order of the selections. */
export async function matchesOf(selections: Selection[]): Promise<string[]> {
  const found: string[][] = [];
  for await (const { matches } of paced(selections)) found.push(await matches());
  return [...new Set(found.flat())];
}

export function listed(lines: string[]): string {
  return [...lines.slice(0, mostNamed), ...(lines.length > mostNamed ? [`and ${lines.length - mostNamed} more`] : [])].join('\n');
}

/** As in a shell, a pattern passes over hidden files unless it starts with a dot. Unlike there, case does not count. */
function matching(folder: string, pattern: string): string[] {
  const glob = new Bun.Glob(pattern.toLowerCase().replace(/[[\]!]/g, '\\$&'));
  const names = isFolder(folder) ? readdirSync(folder).sort() : [];
  return names
    .filter((name) => (pattern.startsWith('.') || !name.startsWith('.')) && glob.match(name.toLowerCase()))
    .map((name) => join(folder, name));
}

function commonFolder(folder: string, path: string): string {
  return isWithin(path, folder) || folder === dirname(folder) ? folder : commonFolder(dirname(folder), path);
}
