import { expect, test } from 'bun:test';
import { TestCore } from '../../../testing/core.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';
import { describeCall } from '../../protocol/describe.ts';
import { previewOf } from './call-preview.ts';

// The calls are real, so that a tool which rewords its output is noticed.
test('in Chinese, a preview is Chinese or the user’s own material', async () => {
  await using t = new TestCore({ 'a.txt': 'twice twice' });
  const cases = [
    ['read', { path: 'a.txt' }, ['twice twice']],
    ['read', { path: 'gone.txt' }, ['没有这个文件或文件夹。']],
    ['read', { path: `${scratchFolder({ 'b.txt': 'B' })}/b.txt` }, ['这一步需要你的许可，但当时无人可问。']],
    ['read', {}, ['模型的请求格式有误，没有执行。']],
    ['edit', { path: 'a.txt', old: 'zebra', new: 'x' }, ['文件中没有要替换的文字。']],
    ['edit', { path: 'a.txt', old: 'twice', new: 'x' }, ['要替换的文字在文件中出现了 2 次。']],
    ['edit', { path: 'a.txt', old: 'twice', new: 'twice' }, ['这一步没有成功，展开可查看原因。']],
    ['fly', {}, ['模型当前没有这个工具。']],
    ['remember', { text: 'Likes tea' }, []],
    ['shell', { command: 'echo "[INFO] oops"; exit 3' }, ['已结束，退出码为 3。', '[INFO] oops']],
  ];
  for (const [name, input, lines] of cases) {
    const result = await t.use(name, input, name === 'shell' ? 'approve' : 'refuse');
    expect(previewOf(name, input, result, 'zh').map(({ text }) => text)).toEqual(lines);
  }
});

test('a step in the browser shows the page that it led to, and no outline', () => {
  const shown = (output) => previewOf('browser_act', {}, { output, tainted: true }, 'en').map(({ text }) => text);
  expect(shown('Booked https://pool.example/book\n# Booked')).toEqual(['Booked https://pool.example/book']);
  expect(shown('+ [1 textbox "Name" ="Lin"]')).toEqual([]);
});

test('a deletion shows its count, with no colon that leads nowhere', async () => {
  await using t = new TestCore({ 'a.txt': 'A' });
  await t.use('load', { name: 'files' });
  const input = { paths: ['a.txt'] };
  expect(previewOf('delete', input, await t.use('delete', input, 'approve'), 'en')).toEqual([{ text: 'Deleted 1' }]);
});

test('in Chinese, every tool and every pack has a Chinese name', async () => {
  await using t = new TestCore();
  await t.say('Hi', ['Hello.']);
  const toolsSent = () => t.model.requests.at(-1).tools.map((tool) => tool.function);
  const { description } = toolsSent().find(({ name }) => name === 'load');
  const packs = description.replace(/ \(.*?\)|^.*: |\.$/g, '').split(', ');
  await t.say('Load all', [...packs.map((name) => call('load', { name })), 'Done.']);
  const names = [
    ...packs.map((name) => describeCall('load', { name }, 'zh').subject),
    ...toolsSent().map(({ name }) => describeCall(name, {}).verb.zh),
  ];
  expect(names).toContain('移动');
  expect(names.filter((name) => /[a-z]/i.test(name))).toEqual([]);
});
