import { afterAll, describe, expect, test } from 'bun:test';
import pLimit from 'p-limit';
import { brokenApps } from '../../../testing/app-corpus/broken.ts';
import { type AppFiles, manifest } from '../../../testing/app-corpus/parts.ts';
import { soundApps } from '../../../testing/app-corpus/sound.ts';
import { TestCore } from '../../../testing/core.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import { call } from '../../../testing/scripted-model.ts';
import { faultsInSource } from './reading.ts';
import { reportOn } from './report.ts';

const t = new TestCore();
t.env.PROTEAN_BROWSER = process.env.PROTEAN_TEST_BROWSER ?? '';
afterAll(() => t[Symbol.asyncDispose]());

/** On a busy computer a hang takes long to prove. */
const patience = 300_000;
const lanes = pLimit(4);

/** Checks run side by side, a few at a time, while the tests take the results in turn. */
async function check(files: AppFiles) {
  const { check } = await lanes(() => t.core.checker.checkFolder(scratchFolder({ ...manifest({}), ...files })));
  return { ...check, report: reportOn(check) };
}

describe('broken', () => {
  for (const [name, [files, expected]] of Object.entries(brokenApps)) {
    const checking = check(files);
    test(
      name,
      async () => {
        const { verdict, problem, report } = await checking;
        expect(report).toMatch(expected);
        expect([verdict, problem]).toEqual(['broken', undefined]);
      },
      patience,
    );
  }
});

describe('sound', () => {
  for (const [name, files] of Object.entries(soundApps)) {
    const checking = check(files);
    test(
      name,
      async () => {
        expect((await checking).report).toStartWith('The app "sample" passed');
        expect(faultsInSource((file) => files[file], t.core.assets.libraries())).toEqual([]);
      },
      patience,
    );
  }
});

test(
  'global cards are checked before there is a Quick page',
  async () => {
    const write = (file, content) => call('write', { path: `app://quick/desktop-widgets/day/${file}`, content });
    await t.say('A card', [
      call('app', { action: 'create', id: 'quick' }),
      write('widget.json', '{}'),
      write('logic.js', 'publish({})'),
      'Done.',
      write('logic.js', 'protean.desktopWidget.publish({})'),
      'Mended.',
    ]);
    expect(t.events().flatMap(({ type, checks }) => (type === 'review' ? checks[0].verdict : []))).toEqual(['broken', 'tested']);
  },
  patience,
);
