import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { plainSearch } from '../../../../bench/recall/plain.ts';
import { sets, shareFound } from '../../../../bench/recall/sets.ts';
import { openDatabase } from '../../database.ts';
import { dayIn } from '../dates.ts';
import { SearchIndex } from '../search-index.ts';
import { entriesOf } from '../sections.ts';
import { withoutSpeakers } from '../speakers.ts';
import { piecesOf } from '../vectors.ts';
import { ask } from './ask.ts';
import { documentShelf } from './shelves.ts';

function baseOf(documents, db = openDatabase(':memory:')) {
  db.run('DELETE FROM passages; DELETE FROM passage_terms');
  for (const [document, text] of Object.entries(documents))
    for (const [part, entry] of entriesOf(document, text).entries()) new SearchIndex(db).add({ kind: 'k', document, part }, entry);
  return (text, limit = 1) =>
    ask(
      db,
      documentShelf(db, 'k', (document) => document),
      { text, limit },
      new Date(2023, 5, 10),
    );
}

const chatter = 'Ann: Nothing much to report here.\nBob: Nor here, I fear.\n'.repeat(20);
const search = baseOf({
  may: `8 May 2023\n${chatter}Ann: I bought a kayak.\n${chatter}Bob: I bought a tent.\n${chatter}`,
  june: `2023年6月9日\nAnn: I painted the shed.`,
  Heating: 'Bleed the radiators in autumn.',
  code: 'Deploy the JavaScript bundle on Kubernetes',
  cat: '我们用数据库存张三丰的小猫照片。',
});

test.each([
  ['What did Ann buy?', 'kayak'],
  ['What did Bob buy?', 'tent'],
  ['What did Ann do on June 9, 2023?', 'shed'],
  ['What did Ann do yesterday?', 'shed'],
  ['6月9日发生了什么', 'shed'],
  ['heating', 'radiators'],
  ['kuber', 'Kubernetes'],
  ['script', 'JavaScript'],
  ['三丰的宠物', '小猫'],
  ['"bundle" AND (deploy*', 'bundle'],
])('%s finds %s first', (question, evidence) => {
  expect(search(question)[0].text).toContain(evidence);
});

test.each(['1:56 pm on 8 May, 2023', 'May 8th, 2023', '2023-05-08.md', '2023/5/8', '2023 年 5 月 8 日'])('%s is a day', (text) => {
  expect(dayIn(text)).toBe('2023-05-08');
});

test.each([
  ['plain', (name, said) => `${name}: ${said}\n`],
  ['numbered', (name, said) => `[D1:2] ${name}: ${said}\n`],
  ['stamped', (name, said) => `[1:56 pm on 8 May, 2023] ${name}: ${said}\n`],
  ['bold', (name, said) => `**${name}:** ${said}\n\n`],
  ['reported', (name, said) => `${name} said, "${said}"\n`],
  ['JSON', (speaker, text) => `${JSON.stringify({ speaker, text })}\n`],
  ['unbroken', (name, said) => `${name}: ${said} `],
])('the speaker of a %s turn counts, and is left out of what is embedded', (_, turn) => {
  const db = openDatabase(':memory:');
  const filler = (turn('Ann', 'I have nothing to report.') + turn('Bob', 'Nor have I.')).repeat(30);
  const search = baseOf({ talk: filler + turn('Ann', 'Bob, I sold a kayak.') + filler + turn('Bob', 'Ann, I sold a tent.') + filler }, db);
  expect(search('What did Ann sell?')[0].text).toContain('kayak');
  expect(search('What did Bob sell?')[0].text).toContain('tent');
  expect(withoutSpeakers(db, "Where is Ann's kayak, Carl?")).toBe('Where is kayak, Carl?');
  expect(piecesOf(turn('Ann', 'I sold a kayak this morning.') + turn('Bob', 'And I sold a tent last week.'))).toHaveLength(2);
});

test('a heading ends those of its own level, whichever level comes first', () => {
  expect(entriesOf('', '## A\none\n### B\ntwo\n## C\nthree').map(({ heading }) => heading)).toEqual(['A', 'A › B', 'C']);
});

test('everyday requests are not offered what happens to share their words', () => {
  const search = baseOf({ diary: 'Good luck! Next time I will try again to explain my work on the boiler.\n太好了，继续修锅炉。' });
  const offered = (message) => search(message).some(({ isRelevant }) => isRelevant);
  expect(['Good luck', 'try again', 'What time is it?', 'Explain how vaccines work', '继续', '太好了'].filter(offered)).toEqual([]);
  expect(['Explain the boiler', '锅炉'].every(offered)).toBe(true);
});

test('words of time and degree do not drown what a question is about', () => {
  const search = baseOf({
    ...Array.from({ length: 10 }, (_, week) => `第 ${week} 周的销售报告`),
    policy: '# 差旅报销制度\n\n一线城市住宿每晚不超过 550 元，其他城市 380 元。\n\n出差结束后 15 个工作日内提交报销，高铁限二等座。',
  });
  expect(search('我下周去上海出差，住宿最多能报多少？')[0].isRelevant).toBe(true);
});

test('on the model-labelled conversations, ten excerpts hold clearly more evidence than plain FTS5 finds', () => {
  const [{ conversation, asked }] = sets;
  const [ours, plain] = [baseOf({ conversation }), plainSearch(conversation)];
  const some = asked.filter(({ isHeldOut }, index) => !isHeldOut && index % 2);
  const share = (search) => some.reduce((sum, one) => sum + shareFound(one, search(one.question, 10)), 0) / some.length;
  expect(share(ours)).toBeGreaterThan(share(plain) + 0.2);
});

test('any text is a question, and excerpts are short, exact and apart', () => {
  const db = openDatabase(':memory:');
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 6 }),
    fc.constantFrom(
      '\n',
      '\n# Title\n',
      '\nAnn: ',
      'kayak ',
      '"',
      ' OR ',
      '2023-05-08',
      '13月',
      '数据。',
      '𠮷'.repeat(350),
      'Long sentence here. '.repeat(20),
    ),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), fc.array(piece), (pieces, asked) => {
      const whole = `${pieces.join('')} needle`;
      const excerpts = baseOf({ whole }, db)(`needle ${asked.join('')}`, 100).sort((a, b) => a.start - b.start);
      expect(excerpts.some(({ text }) => text.includes('needle'))).toBe(true);
      let reached = 0;
      for (const { start, text } of excerpts) {
        expect(text.length <= 600 && text.isWellFormed() && start >= reached).toBe(true);
        expect(text.replace(/\s/g, ' ')).toBe(whole.slice(start, start + text.length).replace(/\s/g, ' '));
        reached = start + text.length;
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
