import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { LongText } from './long-text.tsx';

function passagesOf(text) {
  const passages = [];
  renderToStaticMarkup(<LongText text={text} render={(lines) => passages.push(lines)} />);
  return passages;
}

test('a long text is cut only at the ends of lines, loses nothing, and keeps its cuts as it grows', () => {
  const pieces = fc.array(fc.constantFrom('\n', '\r\n', '\r', '\u2028', '😀'.repeat(700), 'word '.repeat(300)), {
    maxLength: 40,
    size: 'max',
  });
  const property = fc.property(pieces, (chosen) => {
    const text = chosen.join('');
    const settled = passagesOf(text).slice(0, -1);
    expect(passagesOf(text).join('')).toBe(text);
    expect(settled.filter((passage) => !passage.endsWith('\n'))).toEqual([]);
    expect(passagesOf(`${text}more\n`).slice(0, settled.length)).toEqual(settled);
  });
  fc.assert(property, { seed: 1 });
  expect(passagesOf('A line.\n'.repeat(5000))).toHaveLength(10);
});
