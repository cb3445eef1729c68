import { matchesIn } from './search.ts';

export const docsScheme = 'docs://';

/** Lists, searches or gives the app platform's pages. The guide names the address, so they cost the prompt nothing. */
export async function docsAt(path: string, words = ''): Promise<string> {
  const { pages } = await import('../../apps/docs/pages.ts');
  const all = Object.entries(pages).map(([file, text]) => ({ name: file.replace(/\.md$/, ''), text }));
  const wanted = path
    .slice(docsScheme.length)
    .replace(/^apps\/?|(\.md)?(#.*)?$/g, '')
    .toLowerCase();
  const chosen = all.filter(({ name }) => !wanted || name.toLowerCase() === wanted);
  const listing = all.map(({ name, text }) => `${docsScheme}${name}: ${openingOf(text)}\n`).join('');
  if (!chosen.length) throw new Error(`There is no page ${path}. The pages are:\n${listing}`);
  if (!words) return wanted ? chosen.map(({ text }) => text).join('') : listing;

  let found = '';
  for (const { name, text } of chosen) for await (const match of matchesIn(text, words)) found += `${docsScheme}${name}:${match}`;
  return found || `Nothing holds "${words}". Try one word, or read a page:\n${listing}`;
}

/** A page's title and first sentence. */
function openingOf(text: string): string {
  const [, title, sentence = ''] = /^(?:# (.*)\s+|\/\/ )(.*?\.(?=\s)|.*)/.exec(text) ?? [];
  return title ? `${title}. ${sentence}` : sentence;
}
