const section = (n: number): string => `## Part ${n}

The **first** thing to know about step ${n} is that \`config.load()\` reads [the file](https://example.test/${n}) *once*, and keeps what it found for as long as the program runs.

- Check the path and its **permissions**
- Restart after each change

\`\`\`ts
export function step${n}(input: string): number {
  return input.split(',').length + ${n}; // counts the fields
}
\`\`\`

| Name | Value |
|---|--:|
| size | ${n} |

`;

/** How each kind of reply starts, and how it goes on. Code, a list and a table are one endless block. */
const kinds = {
  mixed: ['', section],
  code: ['```ts\n', (n) => `const value${n} = await load('item-${n}', { retries: 3 }); // fetched once\n`],
  list: ['', (n) => `${n}. Check the **path** and \`mode\` of file number ${n}\n`],
  table: ['| Name | Kind | Size |\n|---|---|--:|\n', (n) => `| File number ${n} | **document** | ${n * 37} |\n`],
  maths: ['', (n) => `Let $x_{${n}} = a^2$ so that\n\n$$\n\\int_0^{${n}} e^{-t^2} dt = \\sum_k \\frac{(-1)^k}{k!}\n$$\n\n`],
} satisfies Record<string, [string, (n: number) => string]>;

export const replyKinds = Object.keys(kinds) as (keyof typeof kinds)[];

export function replyOf(kind: keyof typeof kinds, length: number): string {
  const [start, piece] = kinds[kind];
  let text = start;
  for (let n = 1; text.length < length; n++) text += piece(n);
  return text;
}
