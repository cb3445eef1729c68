import { Problem } from '../../protocol/problem.ts';

export const skillFile = 'SKILL.md';
const longestDescription = 1024;
const frontMatter = /^\s*---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/;

export interface SkillText {
  name: string;
  description: string;
  keywords: string[];
  body: string;
}

/** A name as folders and commands have it. */
export function slugOf(name: string): string {
  const slug = name
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
    .replace(/[^\p{L}\p{N}-]/gu, '')
    .replace(/-+/g, '-')
    .replace(/^-|-$/g, '');
  if (!slug || slug.length > 64) throw new Problem('skill-bad-name', { name: name.slice(0, 100) });
  return slug;
}

/** Reads the Agent Skills format, and Amiba's, which has keywords and may lack a description. `allowed-tools` is ignored. */
export function parseSkill(text: string, path: string): SkillText {
  const [header = '', yaml = ''] = frontMatter.exec(text.replaceAll('\u00a0', ' ')) ?? [];
  const { name, description, keywords } = fieldsOf(yaml);
  const line = (value: unknown): string =>
    (value === null || typeof value === 'object' ? '' : String(value ?? '')).replace(/\s+/g, ' ').trim();
  if (!line(name)) throw new Problem('skill-malformed', { path });
  return {
    name: line(name),
    description: line(description).slice(0, longestDescription),
    keywords: (Array.isArray(keywords) ? keywords.slice(0, 50) : [keywords]).map(line).filter(Boolean),
    body: text.slice(header.length).trim(),
  };
}

export function composeSkill(name: string, description: string, body: string): string {
  return `---\nname: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\n---\n\n${body.trim()}\n`;
}

function fieldsOf(yaml: string): Record<string, unknown> {
  try {
    return { ...(Bun.YAML.parse(yaml) as object) };
  } catch {
    // Values are often left unquoted, so one with a colon is not YAML.
    const pairs = yaml.matchAll(/^(\w+):(.*(?:\n[ \t-].*)*)/gm);
    return Object.fromEntries(Array.from(pairs, ([, key, value = '']) => [key, value.trim().replace(/^(["'])(.*)\1$/, '$2')]));
  }
}
