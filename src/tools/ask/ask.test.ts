import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { TestCore } from '../../../testing/core.ts';
import { filesHolding } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';
import { openQuestion } from '../../protocol/events.ts';
import { checkField } from '../../protocol/form-check.ts';
import { fieldTypes } from '../../protocol/forms.ts';
import { readForm } from './read-form.ts';

const fieldOf = (description) => readForm({ title: 'T', fields: [{ name: 'f', ...description }] }).fields[0];
const submit = (t, values) => t.request('POST', `/chats/${t.chat}/form`, { question: openQuestion(t.events())?.seq, values });

test('flex-agent’s form waits through a restart, refuses what does not fit, and resumes the run', async () => {
  await using t = new TestCore();
  const fields = [
    { name: 'city', label: 'City', type: 'text', required: true, placeholder: 'Paris' },
    { name: 'notes', label: 'Notes', type: 'textarea', default: 'none' },
    { name: 'nights', label: 'Nights', type: 'number', min: 1, max: 30, step: 1 },
    { name: 'room', label: 'Room', type: 'select', options: ['single', { value: 'dbl', label: 'Double' }] },
    { name: 'pets', label: 'Pets', type: 'checkbox', default: false },
    { name: 'from', label: 'From', type: 'date', min: '2030-01-01' },
  ];
  const form = { id: 'trip', type: 'form', title: 'Trip', description: 'Where to?', submitLabel: 'Book', fields };
  expect(await t.say('Book', [call('ask', form), 'Booked.'])).toMatchObject({ outcome: 'waiting' });
  expect(t.last('question').question).toMatchObject({ form: { submitLabel: 'Book', description: 'Where to?' } });
  await t.restart();

  await expect(submit(t, { nights: 31, room: 'suite' })).rejects.toThrow(/city: This is required. nights: Enter 30 or less. room: Choose/);
  await expect(t.answer('once')).rejects.toThrow('a form needs its values');
  await submit(t, { city: '北京，朝阳', nights: '３', room: 'dbl', extra: 'dropped' });
  expect(await t.ended()).toMatchObject({ outcome: 'finished' });
  expect(JSON.parse(t.model.toolResults()[0])).toEqual({ values: { city: '北京，朝阳', notes: '', nights: 3, room: 'dbl', pets: false } });
  await expect(
    t.request('POST', `/chats/${t.chat}/form`, { question: t.last('question').seq, values: { city: 'x' } }),
  ).rejects.toMatchObject({
    code: 'question-closed',
  });
});

test('declining tells the model, and the reply’s other calls still run', async () => {
  await using t = new TestCore({ 'a.txt': 'apple' });
  const calls = [
    { name: 'ask', args: { title: 'T', fields: [{ name: 'a' }] } },
    { name: 'read', args: { path: 'a.txt' } },
  ];
  await t.say('Go', [{ calls }, 'Fine.']);
  expect(await t.answer('no')).toMatchObject({ outcome: 'finished' });
  expect(t.model.toolResults()).toEqual([expect.stringContaining('declined'), expect.stringContaining('apple')]);
});

test.each(['refuse', 'approve'])('with nobody there (%s) a form is refused', async (unattended) => {
  await using t = new TestCore();
  expect(await t.use('ask', { title: 'T', fields: [{ name: 'a' }] }, unattended)).toMatchObject({
    failed: true,
    output: expect.stringContaining('nobody is there'),
  });
  expect(t.last('end').outcome).toBe('finished');
});

test('a secret reaches its host alone, and replaces no other host’s', async () => {
  const received = [];
  using api = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: ({ headers }) => Response.json(received.push(headers.get('x-api-key'))) });
  await using t = new TestCore();
  await t.core.namedSecrets.add({ name: 'token', url: 'https://other.example', value: 'the-other-one', placement: 'bearer', field: '' });
  const field = { name: 'token', type: 'password', host: api.url.host, header: 'X-API-Key' };
  await t.say('Go', [call('ask', { title: 'Sign in', fields: [field] }), 'Saved.']);
  await submit(t, { token: ' hunter2-hunter2\n' });
  await t.ended();
  expect(t.model.toolResults()[0]).toContain('secret: "token-2"');

  await t.use('fetch', { url: api.url.href, secret: 'token-2' }, 'approve');
  expect(received).toEqual(['hunter2-hunter2']);
  expect(await t.core.namedSecrets.reveal(t.core.namedSecrets.find('token'))).toBe('the-other-one');
  expect(JSON.stringify(t.model.requests)).not.toContain('hunter2');
  expect(filesHolding(t.env.PROTEAN_HOME, 'hunter2')).toEqual([expect.stringContaining('secrets.json')]);
});

test.each([
  [{ type: 'slider' }, /The types: text, textarea/],
  [{ type: 'select' }, /fields.0.options/],
  [{ type: 'select', options: ['a', 'a'] }, /there twice/],
  [{ type: 'select', options: ['a'], default: 'b' }, /default does not fit/],
  [{ type: 'number', min: 5, max: 1 }, /min is above max/],
  [{ type: 'date', min: 'today' }, /YYYY-MM-DD/],
  [{ type: 'secret' }, /fields.0.host/],
  [{ type: 'secret', host: 'http://example.com' }, /example.com/],
  [{ type: 'secret', host: 'example.com', query: 'status' }, /a name for a key/],
])('%j is an error for the model', (description, message) => {
  expect(() => fieldOf(description)).toThrow(message);
});

test.each([
  [{ type: 'number', required: true }, 0, 0],
  [{ type: 'number' }, '1,5', undefined],
  [{ type: 'number' }, '0x10', undefined],
  [{ type: 'number' }, '110101199003070000', undefined],
  [{ type: 'date' }, '2030-02-30', undefined],
  [{ type: 'date-range' }, { start: '2030-02-01', end: '2030-01-01' }, undefined],
  [{ type: 'date_range' }, { start: '2030-02-01', end: '' }, undefined],
  [{ type: 'daterange' }, { start: '2030-02-01', end: '2030-02-01', more: 1 }, { start: '2030-02-01', end: '2030-02-01' }],
  [{ type: 'multi-select', options: ['a', 2] }, ['2', 'a', 'a'], ['a', '2']],
  [{ type: 'checkbox', required: true }, false, undefined],
  [{ type: 'secret', host: 'example.com' }, 'key-with-“quotes”', undefined],
])('in %j, %j gives %j', (description, entry, value) => {
  const checked = checkField(fieldOf(description), entry);
  expect([checked.value, Boolean(checked.error)]).toEqual([value, value === undefined]);
});

test('whatever one side accepts, the other accepts unchanged', () => {
  const fields = fieldTypes.map((type) =>
    fieldOf({ type, options: type.includes('select') ? ['a', 'b'] : undefined, host: 'example.com' }),
  );
  const plausible = fc.constantFrom('a', ['b'], ' 1e3 ', '2030-01-01', { start: '2030-01-01', end: '2031-01-01' }, true, ' long enough ');
  fc.assert(
    fc.property(fc.constantFrom(...fields), fc.oneof(fc.jsonValue(), plausible), (field, entry) => {
      const first = checkField(field, entry);
      if (!first.error) expect(checkField(field, first.value)).toEqual(first);
    }),
    { seed: 6, numRuns: 2000 },
  );
});

test('a default that is written as a string fits its field', () => {
  const fields = [
    { name: 'a', type: 'checkbox', default: 'true' },
    { name: 'b', type: 'checkbox', default: 'false' },
    { name: 'c', type: 'number', default: '3' },
    { name: 'd', type: 'multiselect', options: ['x', 'y'], default: 'y' },
  ];
  expect(readForm({ title: 'T', fields }).fields.map((field) => field.default)).toEqual([true, false, 3, ['y']]);
});
