import { existsSync, lstatSync, realpathSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { diskPath, folderMembers, type Member } from '../../computer/members.ts';
import { type Files, replaceFolder } from '../../computer/write-folder.ts';
import { isWithin } from '../../guard/places.ts';
import type { Revision, Skill } from '../../protocol/learning.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Cause, History } from '../changes/history.ts';
import { largestPlainFile, openPlainFile, type PlainFile, replaceOnce } from '../changes/plain-file.ts';
import type { Catalogue } from './catalogue.ts';
import { parseSkill, skillFile, slugOf } from './format.ts';

/** A change to one file of a skill. */
export type SkillChange = {
  name: string;
  path: string;
  text: string;
  /** Skills that it replaces, which are archived. */
  absorbs?: string[];
} & (
  | /** `text` takes the place of the version that was read. */ { version: string }
  | /** It takes the place of one passage, so patches that wait in the inbox do not spoil each other. */ { old: string }
);

const isSkillFile = (path: string): boolean => diskPath(path).toLowerCase() === skillFile.toLowerCase();

/** The skills' folders. Every change that Protean makes to one is in the history. */
export class Skills {
  constructor(
    readonly catalogue: Catalogue,
    private readonly history: History,
  ) {}

  /** The name of the skill that this stands for, or would once made. */
  nameFor(written: string): string {
    return this.catalogue.find(written)?.name ?? slugOf(written);
  }

  members(name: string): Member[] {
    // What running its scripts leaves behind, such as a Python environment, is full of links.
    return folderMembers(this.folderOf(name), (path) => /^\.?venv$/.test(basename(path)) || lstatSync(path).isSymbolicLink());
  }

  open(name: string, path = skillFile): Promise<PlainFile> {
    const file = join(this.folderOf(name), diskPath(path));
    let existing = file;
    while (!existsSync(existing)) existing = dirname(existing);
    if (isWithin(existing, this.folderOf(name)) && !isWithin(realpathSync(existing), realpathSync(this.folderOf(name))))
      throw new Problem('app-has-link', { path });
    return openPlainFile(file);
  }

  /** The file, and its text after the change. It throws if the change could not be made. */
  async preview(change: SkillChange): Promise<[file: PlainFile, text: string]> {
    const { name, path } = change;
    const file = await this.open(name, path);
    if ('version' in change && file.version !== change.version) throw new Problem('edited-meanwhile', { path: `${name}/${path}` });
    const text = 'old' in change ? replaceOnce(file.text, change.old, change.text, `${name}/${path}`) : change.text;
    if (Buffer.byteLength(text) > largestPlainFile / 2) throw new Problem('too-large', { limit: '500 kB' });
    if (isSkillFile(path)) parseSkill(text.replaceAll('\r\n', '\n'), skillFile);
    return [file, text];
  }

  async apply(change: SkillChange, cause: Cause): Promise<Revision | undefined> {
    await this.catalogue.refresh();
    const name = this.nameFor(change.name);
    const isNew = !this.catalogue.find(name);
    if (isNew && !isSkillFile(change.path)) throw new Problem('skill-missing', { name });
    const absorbed = (change.absorbs ?? []).filter((other) => this.catalogue.find(other)?.pinned === false);
    const write = async (): Promise<void> => {
      const [file, text] = await this.preview(change);
      file.save(text);
    };
    const revision = await this.change(name, cause, write, absorbed);
    if (isNew) this.catalogue.mark(name, { author: cause.origin === 'user' ? 'user' : 'agent', state: 'active' });
    else if (revision) this.catalogue.count(name, 'patches');
    for (const other of absorbed) this.catalogue.mark(other, { state: 'archived' });
    return revision;
  }

  async install(written: string, files: Files): Promise<void> {
    const name = this.nameFor(written);
    await this.change(name, { origin: 'import' }, () => {
      // First, or a skill of the user's own would lend its trust to these files.
      this.catalogue.mark(name, { author: 'import', state: 'active' });
      return replaceFolder(this.folderOf(name), files);
    });
  }

  remove(written: string, cause: Cause): Promise<Revision | undefined> {
    const { name } = this.catalogue.get(written);
    return this.change(name, cause, () => rmSync(this.folderOf(name), { recursive: true }));
  }

  /** Puts back the files with their author, and the skills that a merge archived. Returns false for a revision of anything else. */
  async revert({ id, subject }: Revision, force: boolean): Promise<boolean> {
    const [folder, name = ''] = subject.split('/');
    if (folder !== 'skills') return false;
    const { catalogue, history } = this;
    await catalogue.refresh();
    const earlier = history.elsewhere(id).skills ?? [];
    const wasDeleted = !catalogue.find(name);
    await history.revert(id, force, this.standingOf([name, ...earlier.map((skill) => skill.name)]));
    await catalogue.refresh();
    for (const skill of earlier) {
      if (skill.name !== name) catalogue.mark(skill.name, { state: skill.state === 'archived' ? 'archived' : 'active' });
      else if (wasDeleted) catalogue.reinstate(skill);
      else catalogue.mark(name, { author: skill.author });
    }
    return true;
  }

  private async change(name: string, cause: Cause, work: () => unknown, others: string[] = []): Promise<Revision | undefined> {
    const revision = await this.history.record(`skills/${name}`, cause, (elsewhere) => {
      elsewhere.skills = this.standingOf([name, ...others]);
      return work();
    });
    await this.catalogue.refreshOne(name);
    return revision;
  }

  private standingOf(names: string[]): Skill[] {
    return [...new Set(names)].flatMap((name) => this.catalogue.find(name) ?? []);
  }

  private folderOf(name: string): string {
    return join(this.catalogue.folder, this.nameFor(name));
  }
}
