import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { expectDistinct, folderMembers, innerPath, type Member, wantedMembers, zipMembers } from '../../computer/members.ts';
import { realPath } from '../../computer/paths.ts';
import { capture, trustedProgram } from '../../computer/processes/programs.ts';
import type { Files } from '../../computer/write-folder.ts';
import type { Places } from '../../guard/places.ts';
import { protectionOf } from '../../guard/policy.ts';
import type { SkillOffer } from '../../protocol/learning.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Environment } from '../../store/home.ts';
import { randomId } from '../../store/ids.ts';
import { plainText } from '../changes/plain-file.ts';
import { readMembers, shownFiles } from './files.ts';
import { parseSkill, skillFile, slugOf } from './format.ts';
import type { Skills } from './skills.ts';

const offerLifetimeMs = 30 * 60_000;
const mostOffers = 3;
const passedToGit = /^(PATH|SystemRoot|(https?|all|no)_proxy|(GIT_)?SSL_\w+)$/i;

/** Skills are read whole and shown first. What is installed is what was shown, even if the source has changed since. */
export class Importer {
  private readonly offers = new Map<string, Map<string, Files>>();

  constructor(
    private readonly skills: Skills,
    private readonly places: Places,
    private readonly env: Environment,
  ) {}

  /** `source` is a folder, a ZIP file, a SKILL.md or the address of a git repository. */
  async offerFrom(source: string): Promise<SkillOffer> {
    if (/^https?:\/\//i.test(source)) return this.offerRepository(source);
    if (/^(git@|(ssh|git):\/\/)/i.test(source)) throw new Problem('git-address', { url: source });
    const path = realPath(source.startsWith('file://') ? Bun.fileURLToPath(source) : source, this.places.userHome);
    if (protectionOf(path, this.places)) throw new Problem('folder-protected', { path });
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Problem('not-found', { path });
    if (basename(path) === skillFile && stats.isFile()) return this.offerFrom(dirname(path));
    if (stats.isFile()) return this.offerFile(Bun.file(path), path);
    if (!stats.isDirectory()) throw new Problem('app-has-link', { path });
    const members = folderMembers(path, (inside) => Boolean(protectionOf(inside, this.places)));
    return this.offer(members, path);
  }

  /** A ZIP file, or the text of a SKILL.md. */
  async offerFile(file: Blob, name: string): Promise<SkillOffer> {
    const isZip = (await file.slice(0, 2).text()) === 'PK';
    return this.offer(isZip ? await zipMembers(file, name) : [{ path: skillFile, size: file.size, read: () => file.bytes() }], name);
  }

  async offer(all: Member[], source: string): Promise<SkillOffer> {
    const members = wantedMembers(all);
    const folders = members.flatMap(({ path }) => /^(.*\/)?(?=skill\.md$)/i.exec(path)?.[0] ?? []);
    const roots = folders.filter((folder) => !folders.some((outer) => outer !== folder && folder.startsWith(outer)));
    // Of two copies, the one in a hidden folder gives way.
    roots.sort((a, b) => Number(a.startsWith('.')) - Number(b.startsWith('.')) || a.localeCompare(b));
    if (!roots.length) throw new Problem('skill-none', { path: source });
    await this.skills.catalogue.refresh();
    const found = new Map<string, Files>();
    const skills: SkillOffer['skills'] = [];
    const skipped: Problem[] = [];
    // A collection often holds a template, or a second copy for another agent. That must not keep out the rest.
    for (const root of roots) {
      try {
        const { name, description, files } = await skillAt(root, members);
        if (found.has(name)) throw new Problem('skill-twice', { name, path: root });
        found.set(name, files);
        skills.push({ name, description, replaces: Boolean(this.skills.catalogue.find(name)), files: await shownFiles(files) });
      } catch (error) {
        skipped.push(Problem.from(error));
      }
    }
    if (!skills.length) throw skipped[0];
    const token = randomId(16);
    this.offers.set(token, found);
    for (const old of [...this.offers.keys()].slice(0, -mostOffers)) this.offers.delete(old);
    setTimeout(() => this.offers.delete(token), offerLifetimeMs).unref();
    return { token, skills, skipped: skipped.map((problem) => problem.toJSON()) };
  }

  withdraw(token: string): void {
    this.offers.delete(token);
  }

  /** Returns the names of those that it installed: the chosen ones, or else all. */
  async accept(token: string, chosen?: string[]): Promise<string[]> {
    const found = this.offers.get(token);
    if (!found) throw new Problem('skill-offer-expired');
    const wanted = [...found].filter(([name]) => chosen?.includes(name) ?? true);
    await this.skills.catalogue.refresh();
    for (const [name, files] of wanted) await this.skills.install(name, files);
    this.offers.delete(token);
    return wanted.map(([name]) => name);
  }

  /** Git runs with none of the user's settings or credentials. An address may go on with /tree/BRANCH/FOLDER, as on GitHub. */
  private async offerRepository(url: string): Promise<SkillOffer> {
    const git = trustedProgram('git', this.env.PATH ?? '');
    if (!git) throw new Problem('git-missing');
    const [, repository = url, branch, folder] = /^(.*?)(?:\/-)?\/(?:tree|blob)\/([^/]+)(?:\/(.+?))??(?:\/SKILL\.md)?\/?$/.exec(url) ?? [];
    const scratch = mkdtempSync(join(tmpdir(), 'protean-skill-'));
    try {
      const passed = Object.entries(this.env).flatMap(([name, value]) => (value && passedToGit.test(name) ? [[name, value]] : []));
      const rules = { HOME: scratch, GIT_CONFIG_NOSYSTEM: '1', GIT_TERMINAL_PROMPT: '0', GIT_ALLOW_PROTOCOL: 'http:https' };
      const clone = [git, 'clone', '--quiet', '--depth=1', '--config=core.symlinks=false', ...(branch ? [`--branch=${branch}`] : [])];
      const { code, stderr } = await capture([...clone, '--', repository, 'clone'], {
        cwd: scratch,
        env: { ...Object.fromEntries(passed), ...rules },
      });
      if (code) throw new Problem('git-failed', { url, detail: stderr.trim().split('\n').at(-1) || 'timed out' });
      const root = join(scratch, 'clone', folder ? innerPath(decodeURIComponent(folder)) : '');
      if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) throw new Problem('skill-none', { path: url });
      return await this.offer(
        folderMembers(root, () => false),
        url,
      );
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
}

async function skillAt(root: string, members: Member[]): Promise<{ name: string; description: string; files: Files }> {
  const inside = members
    .filter(({ path }) => path.startsWith(root))
    .map((member) => ({ ...member, path: member.path.slice(root.length).replace(/^skill\.md$/i, skillFile) }));
  expectDistinct(inside.map(({ path }) => path));
  const files = await readMembers(inside);
  const { name, description } = parseSkill(await plainText(files.get(skillFile) ?? new Uint8Array(), root + skillFile), root + skillFile);
  return { name: slugOf(name), description, files };
}
