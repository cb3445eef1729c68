import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { Markdown } from './markdown.tsx';
import { plainText } from './plain-text.ts';
import { MarkdownStream } from './stream.ts';
import { parseBlocks } from './syntax.ts';

Object.assign(navigator, { language: 'en' });

const html = (text, isStreaming = false) =>
  renderToStaticMarkup(<Markdown text={text} isStreaming={isStreaming} />).replace(
    /^<div class="markdown">(<div class="blocks">)?|(<\/div>){1,2}$/g,
    '',
  );

function formulas(text) {
  const found = [];
  JSON.stringify(parseBlocks(text), (key, value) => (key === 'tex' && value !== undefined ? found.push(value) : value));
  return found;
}

test.each([
  ['$x^2$, $$y$$, \\(z_1\\) and \\[w + 1\\]', ['x^2', 'y', 'z_1', 'w + 1']],
  ['So:\n$$\na\n=\nb\n- c\n$$\nand\n\\[\nd \\\\[2pt] e\n\\]', ['a\n=\nb\n- c', 'd \\\\[2pt] e']],
  ['1. Step\n   $$\n   a_1\n   $$\n2. **$a*b$** then $c*d$', ['a_1', 'a*b', 'c*d']],
  ['设$x=1$，则$2x$的值是 $ \\frac{4}{2} $。The $n$th', ['x=1', '2x', '\\frac{4}{2}', 'n']],
  ['It costs $5, so $x$ is $2^3$.', ['x', '2^3']],
  ['From $5 to $10, $5-$10, $5/$6 or US$7 and US$8.', []],
  ['原价$20，现价$15。$5 here or 6$ there, 5 $ or 6 $.', []],
  ['$HOME/$USER, `$a$`, \\$b\\$, \\[1\\] and \\[see below\\]', []],
  ['Prices: $$ or $$$\n\n$$ is cheap', []],
])('formulas in %j', (text, expected) => {
  expect(formulas(text)).toEqual(expected);
});

test.each([
  ['**注意：**内容和**“引号”**里', '<p><strong>注意：</strong>内容和<strong>“引号”</strong>里</p>'],
  ['3~5天或7~9天 ~~no~~', '<p>3~5天或7~9天 <del>no</del></p>'],
  [
    '见https://a.test/x。然后',
    '<p>见<a href="https://a.test/x" title="https://a.test/x" target="_blank" rel="noreferrer">https://a.test/x</a>。然后</p>',
  ],
  ['a<br>b <b>c</b>', '<p>a<br/>b &lt;b&gt;c&lt;/b&gt;</p>'],
  ['[^1]: Smith', '<p>[^1]: Smith</p>'],
  ['[a](javascript:alert(1)) [b](data:text/html,x) [c](/api/chats)', '<p>a b c</p>'],
  [
    '- [x] done',
    '<ul><li class="task"><input type="checkbox" aria-label="done" aria-disabled="true" tabindex="-1" readOnly="" checked=""/><p>done</p></li></ul>',
  ],
])('%j is drawn as its writer meant', (text, expected) => {
  expect(html(text)).toBe(expected);
});

test('tabs in the code of a list stay tabs', () => {
  expect(html('1. Add:\n   ```\n   all:\n   \tcc a.c\n   ```')).toContain('all:\n\tcc a.c');
});

test('no marker shows at any point of a stream, and no word is taken back', () => {
  const text = [
    '## A **title**',
    'Some **bold**, *slanted*, ***both***, ~~struck~~ and `code` with [a link](https://a.test/x_y) and **注意：**内容 too.',
    '- [x] one **two**\n- [ ] three\n  1. four',
    'See:\n| Name | **Sum** |\n|:--|--:|\n| `a` | **b** |\n| c | d |',
    '> Quoted *words*',
    'With $x_1$, \\(y\\) and $$z$$ inside.\n$$\na^2\n$$',
    '\\[\nb\n\\]',
    '```python\nprint\n```',
    '---',
    'The end',
  ].join('\n\n');
  let before = '';
  for (let length = 1; length <= text.length; length++) {
    const shown = html(text.slice(0, length), true).replace(/<[^>]*>|\s/g, '');
    expect({ at: text.slice(0, length).slice(-20), shown }).toEqual({
      at: expect.any(String),
      shown: expect.not.stringMatching(/[*_~`#|$\\[\]()^-]|http/),
    });
    expect(shown).toStartWith(before);
    before = shown;
  }
});

test.each([
  ['**bold and *slanted', '<strong>bold and <em>slanted</em></strong>'],
  ['这是**`a*b', '这是<strong><code>a*b</code></strong>'],
  ['__init and _more ', '<strong>init and <em>more</em></strong>'],
  ['snake_case, 2*3, 4 * 5, *.txt, ~5 and $6', 'snake_case, 2*3, 4 * 5, *.txt, ~5 and $6'],
  ['`a[0` and ![the **map**](https://a.te', '<code>a[0</code> and the <strong>map</strong>'],
])('the unfinished %j is shown as it will end up', (text, expected) => {
  expect(html(text, true)).toBe(`<p>${expected}</p>`);
});

const lines = [
  ...['', '', '', 'Words **and** more', 'a `b', '# Title', '---', '===', '> quote', '>', '    indented', '<div>', '  inner', '\ttab'],
  ...['- item', '- [ ] task', '-', '* other', '  - nested', '1. first', '2. second', '   ```', '```', '```js', '````', '~~~'],
  ...['| a | b |', '|---|---|', '| 1 | 2 |', 'a | b', '| a | b |\n|--|--|', '$$', 'x $$', '\\[', '\\]', 'costs $5', 'crlf\r'],
];
const documents = fc.array(fc.constantFrom(...lines), { maxLength: 30, size: 'max' }).map((chosen) => chosen.join('\n'));

/** What the page is drawn from. */
const drawn = (nodes) =>
  JSON.stringify(nodes, function (key, value) {
    if (key === 'tokens') return value?.filter(({ type }) => !['space', 'checkbox'].includes(type));
    if (key === 'type' && value === 'paragraph') return 'text';
    if (key === 'text') return this.tokens ? undefined : this.type === 'code' ? value.trimEnd() : value;
    return ['raw', 'loose'].includes(key) ? undefined : value;
  });

test('however a text is split, each step of the stream equals that much of it read at once', () => {
  const property = fc.property(documents, fc.infiniteStream(fc.integer({ min: 1, max: 14 })), (text, sizes) => {
    const stream = new MarkdownStream();
    for (let end = 0; end < text.length; ) {
      end += sizes.next().value;
      expect(drawn(stream.read(text.slice(0, end)))).toBe(drawn(new MarkdownStream().read(text.slice(0, end))));
    }
    const ended = `${text}\n\nEnd\n\n`;
    expect(drawn(stream.read(ended).map((node) => ({ ...node, isOpen: undefined })))).toBe(drawn(parseBlocks(ended)));
  });
  fc.assert(property, { seed: 6, includeErrorInReport: true, numRuns: Number(process.env.RUNS ?? 300) });
});

test('what is settled is not parsed again, also inside one list or table', () => {
  for (const [start, line, part] of [
    ['', 'Words.\n\n', (nodes) => nodes[0]],
    ['', '- item\n', ([list]) => list.items[0]],
    ['| a |\n|-|\n', '| b |\n', ([table]) => table.rows[0]],
  ]) {
    const stream = new MarkdownStream();
    expect(part(stream.read(start + line.repeat(3)))).toBe(part(stream.read(start + line.repeat(9))));
  }
});

test.each(['Words.\n\n', '# Title\n\n', '```\ncode\n```\n', '| a |\n|-|\n\n'])('%j is settled as soon as it is closed', (block) => {
  const stream = new MarkdownStream();
  expect(stream.read(`${block}Next`)[0]).toBe(stream.read(`${block}Next words`)[0]);
});

test('a text that is replaced starts afresh', () => {
  const stream = new MarkdownStream();
  stream.read('One\n\nTwo\n\nThree\n');
  expect(stream.read('Other').map(({ text }) => text)).toEqual(['Other']);
});

test.each(['>', '- ', '*a **b ', '[', '$$\n', '\\('])('%j thousands of times over is still shown', (piece) => {
  expect(html(`${piece.repeat(3000)}end`)).toContain('end');
});

test('plain text keeps the words, addresses and code, without the markers', () => {
  const markdown =
    '# Plan\n\n**Buy** [tea](https://a.test) for $5\n\n2. one\n   - [x] two\n\n| a | b |\n|-|-|\n| $x^2$ | `*c*` |\n\n```js\nf(*)\n```';
  expect(plainText(markdown)).toBe('Plan\n\nBuy tea (https://a.test) for $5\n\n2. one\n   ☑ two\n\na\tb\nx^2\t*c*\n\nf(*)');
  expect(plainText('[a.md](https://a.test/a.md) www.a.test <me@a.test>')).toBe('a.md (https://a.test/a.md) www.a.test me@a.test');
});
