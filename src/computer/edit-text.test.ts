import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { editText } from './edit-text.ts';

test.each([
  ['an exact match', 'a b c', 'b', '$& $1', 'a $& $1 c'],
  ['an exact match before a loose one', 'a  b\na b\n', 'a b', 'c', 'a  b\nc\n'],
  ['spaces within a line', 'x  =  1; y  =  2', 'x = 1;', 'x = 3;', 'x = 3; y  =  2'],
  ['spaces at line ends', 'a  \nb  \nc  \n', 'a\nb', 'A\nB', 'A\nB  \nc  \n'],
  ['lost indentation', 'f {\n    a\n    b\n}\n', 'a\nb', 'a\n  c\nb', 'f {\n    a\n      c\n    b\n}\n'],
  ['added indentation', 'a\nb\n', '  a\n  b', '  a\n  c', 'a\nc\n'],
  ['spaces for tabs', '\tif\n\t\ta\n', '  if\n    a', '  if\n    b\n      c', '\tif\n\t\tb\n\t\t\tc\n'],
  ['curly quotes and dashes', '“a” – it’s “b”', '"a" - it\'s', 'c', 'c “b”'],
  ['a line deleted loosely', 'a\n\tb  c\nd\n', 'b c\n', '', 'a\nd\n'],
  ['CRLF', 'a\r\nb\r\nc\r\n', 'a\nb', 'a\nx\nb', 'a\r\nx\r\nb\r\nc\r\n'],
  ['CRLF, deleting from a line end', 'a\r\nb\r\nc\r\nd', '\nb\nc', '', 'a\r\nd'],
  ['CR alone', 'a\rb\rc\r', 'a\nb', 'a\nx\nb', 'a\rx\rb\rc\r'],
  ['mixed line ends elsewhere', 'a\nb\r\nc\n', 'c', 'd', 'a\nb\r\nd\n'],
  ['a byte-order mark', '\uFEFFa  b\n', 'a b', 'c', '\uFEFFc\n'],
])('%s', (_, text, old, replacement, expected) => {
  expect(editText(text, old, replacement)).toBe(expected);
});

test('all replaces each occurrence', () => {
  expect(editText('aaa a', 'aa', 'b', true)).toBe('ba a');
  expect(editText('a  b, a\tb', 'a b', 'c', true)).toBe('c, c');
});

test.each([
  ['a', '', 'b', 'use write'],
  ['a', 'a', 'a', 'are the same'],
  ['a\nb\na\n', 'a', 'c', 'occurs 2 times (lines 1, 3)'],
  ['a  b\na\tb\n', 'a b', 'c', 'occurs 2 times (lines 1, 2)'],
  ['ab', 'a b', 'c', 'not found'],
  ['max  = 1', ' x = 1', 'c', 'not found'],
  ['a  b', 'a b', 'a  b', 'Nothing changed'],
  ['one\nconst total = sum(items);\nlast', 'const total = sum(item);', 'c', 'line 2; copy it exactly:\nconst total = sum(items);'],
  ['one\ntwo', 'quite unlike it all', 'c', 'nor anything like it'],
])('in %j, %j to %j is refused', (text, old, replacement, advice) => {
  expect(() => editText(text, old, replacement)).toThrow(advice);
});

test('a miss in a very long text is not compared with every line', () => {
  expect(() => editText('one line\n'.repeat(250_000), 'one lime', 'c')).toThrow('with `find`');
});

const settings = { seed: 1, numRuns: 1000 };
const lines = fc.array(fc.stringMatching(/^[ \t]{0,3}[a-c’–]{0,3} {0,2}[a-c]? ?$/), { maxLength: 4 });

function attempt(...args: Parameters<typeof editText>): string | undefined {
  try {
    return editText(...args);
  } catch {
    return undefined;
  }
}

test('however the copy is spaced, the lines around the match stay byte for byte', () => {
  const gap = fc.stringMatching(/^[ \t]{1,3}$/);
  const indent = fc.stringMatching(/^[ \t]{0,4}$/);
  const block = fc.tuple(indent, gap, indent, indent, gap).map(([a, b, c, d, e]) => [`${a}let${b}x${c}`, `${d}use${e}x`]);
  const property = fc.property(lines, lines, block, block, fc.constantFrom('\n', '\r\n'), (above, below, inFile, copied, newline) => {
    const before = `\uFEFF${above.map((line) => line + newline).join('')}`;
    const after = below.map((line) => newline + line).join('');
    const edited = editText(before + inFile.join(newline) + after, copied.join('\n'), 'NEW');
    expect(edited).toStartWith(before);
    expect(edited).toEndWith(after);
    expect(edited.slice(before.length, edited.length - after.length)).toMatch(/^[ \t]*NEW$/);
  });
  fc.assert(property, settings);
});

test('a file with CRLF and a byte-order mark is edited as its plain twin is', () => {
  const asWindows = (text: string): string => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const property = fc.property(lines, fc.nat(30), fc.nat(30), lines, fc.boolean(), (rows, start, length, added, all) => {
    const text = `first\n${rows.join('\n')}`;
    const edit = [text.slice(start, start + length), added.join('\n'), all] as const;
    const plain = attempt(text, ...edit);
    expect(attempt(asWindows(text), ...edit)).toBe(plain === undefined ? plain : asWindows(plain));
  });
  fc.assert(property, settings);
});
