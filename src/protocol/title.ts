const longestTitle = 60;

/** For a chat or a schedule that was given none: the start of its text, which costs no model call. */
export function titleFrom(text: string): string {
  const [line = ''] = text.trimStart().split(/[\r\n]/, 1);
  const characters = Array.from(line.slice(0, 1000).replace(/\s+/g, ' ').trim());
  return characters.length > longestTitle ? `${characters.slice(0, longestTitle).join('').trimEnd()}…` : characters.join('');
}
