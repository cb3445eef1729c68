import { expect, test } from 'bun:test';
import { describeEffect, describeRequests } from './describe-effects.ts';

const file = (path, access = 'write', reason = 'outside-workspace') => ({ effect: { kind: 'file', access, path }, reason });
const lines = (...requests) =>
  describeRequests(requests).map(({ action, target, reason }) => `${action.en} ${target}${reason ? ' because' : ''}`);

test('a question names a folder once, and not the paths in it', () => {
  expect(lines(file('/d/a.mp3'), file('/d'), file('/d/Images'), file('/d'))).toEqual(['Change /d because']);
  expect(lines(file('C:\\d'), file('C:\\d\\a'), file('C:\\d2'))).toEqual(['Change C:\\d', 'Change C:\\d2 because']);
});

test('a path in the folder stays if more is done to it, or for another reason', () => {
  expect(lines(file('/d', 'read'), file('/d/a'))).toEqual(['Read /d', 'Change /d/a because']);
  expect(lines(file('/d'), file('/d/.bashrc', 'write', 'runs-later'))).toEqual(['Change /d because', 'Change /d/.bashrc because']);
});

test.each([
  ['name=%E6%9E%97%E6%82%A6&slot=Thu+19%3A00', 'name: 林悦\nslot: Thu 19:00'],
  ['{"a":"b=c+d"}', '{"a":"b=c+d"}'],
  ['name=A%E2%80%8B%F3%A0%81%81', 'name=A%E2%80%8B%F3%A0%81%81'],
  ['gbk=%C1%D6', 'gbk=%C1%D6'],
])('a form that sends %s is shown so that it can be read', (sends, shown) => {
  const effect = { kind: 'web', method: 'POST', url: 'https://a.example/', reach: 'public', submitsTo: 'a.example', sends };
  expect(describeEffect(effect).target).toBe(`POST https://a.example/\n${shown}`);
});
