// Each job that wraps a tool is done in one place. A second place is most likely a tool doing it by hand.
import { expect, test } from 'bun:test';
import { readFileSync } from 'node:fs';

const sources = Array.from(new Bun.Glob('{agent,tools,server}/**/*.ts').scanSync('src'))
  .filter((path) => !path.includes('.test.'))
  .map((path) => [path.replaceAll('\\', '/'), readFileSync(`src/${path}`, 'utf8')]);
const filesWith = (pattern, folder = '') => sources.flatMap(([path, text]) => (path.startsWith(folder) && pattern.test(text) ? path : []));

test.each([
  ['checks a call against its schema', /\.input\.(safeParse|parse)\(/],
  ['prepares a call', /\btoolbox\.prepare\(/],
  ['takes its effects to the gate', /(?<!function )\b(admitNow\(|requestsStillOpen\(action)/],
  ['runs it', /\baction\.(run|propose)\(/],
  ['cuts its result', /(?<!function )\blimitOutput\(/],
  ['logs its start', /type: 'tool-start',/],
])('one file, which is no tool’s, %s', (_, pattern) => {
  expect(filesWith(pattern)).toEqual([expect.stringMatching(/^agent\//)]);
});

test('no tool writes to the log', () => {
  expect(filesWith(/chats\.append\(|type: 'tool-result'/, 'tools/')).toEqual([]);
});

test('a tool asks the gate itself only where it cannot stop for a question, or to look ahead', () => {
  expect(filesWith(/\bdecide\(/, 'tools/').sort()).toEqual([
    // What a page requests while it runs
    'tools/browser/call.ts',
    // The files that a script touches while it runs
    'tools/code/isolated.ts',
    // The note of a plan that has finished
    'tools/delegate/plan-notes.ts',
    // Whether the chat could have changed a server's code
    'tools/mcp/packs.ts',
    // Whether the question will show the command anyway
    'tools/shell/prepare.ts',
  ]);
});
