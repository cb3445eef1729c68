import { expect, test } from 'bun:test';
import { moveLabel } from './move-label.ts';

test.each([
  ['/home/lin/Downloads/a.pdf', '/home/lin/Downloads/Papers/a.pdf', 'a.pdf → Papers/a.pdf'],
  ['C:\\Users\\lin\\Down\\a', 'C:\\Users\\lin\\Downloads\\a', 'Down\\a → Downloads\\a'],
  ['/home/a', '/mnt/a', '/home/a → /mnt/a'],
  ['a', '/mnt/a', 'a → /mnt/a'],
])('a move of %s to %s shows what differs', (from, to, label) => {
  expect(moveLabel(from, to)).toBe(label);
});
