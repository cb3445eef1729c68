/** A move without the folders that both ends share, which would otherwise fill the line. */
export function moveLabel(from: string, to: string): string {
  const folderEnds = Array.from(from.matchAll(/[/\\]/g), ({ index }) => index + 1);
  const shared = folderEnds.findLast((end) => to.startsWith(from.slice(0, end)) && from.slice(0, end) !== '/') ?? 0;
  return `${from.slice(shared)} → ${to.slice(shared)}`;
}
