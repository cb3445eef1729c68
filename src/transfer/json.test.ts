import { expect, test } from 'bun:test';
import fc from 'fast-check';
import { jsonElements, jsonLines, jsonValue } from './json.ts';

function inPieces(text, size) {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) => bytes.subarray(index * size, (index + 1) * size));
}
const read = async (values) => (await Array.fromAsync(values)).map((value) => value?.code ?? value);

test('any values come out as they went in, wherever the bytes are cut', async () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'"\\,[]{}\n 汉😀') });
  const values = fc.array(fc.oneof(fc.jsonValue({ maxDepth: 4 }), awkward, fc.dictionary(awkward, awkward)));
  const property = fc.asyncProperty(values, fc.integer({ min: 1, max: 40 }), fc.constantFrom('', '\uFEFF'), async (all, size, mark) => {
    const expected = JSON.parse(JSON.stringify(all));
    const lines = mark + all.map((value) => JSON.stringify(value)).join('\r\n');
    const array = mark + JSON.stringify(all, null, size % 3);
    expect(await Array.fromAsync(jsonLines(inPieces(lines, size)))).toEqual(expected);
    expect(await Array.fromAsync(jsonElements(inPieces(array, size)))).toEqual(expected);
    expect(await jsonValue(inPieces(array, size))).toEqual(expected);
  });
  await fc.assert(property, { seed: 9, numRuns: 200 });
});

test('a bad value is a problem, and those after it arrive', async () => {
  const deep = '['.repeat(100_000) + ']'.repeat(100_000);
  const wide = `[${'0,'.repeat(5_000_001)}0]`;
  expect(await read(jsonLines(inPieces(`1\n{"a":"open\n${deep}\n${wide}\n2`, 65_536)))).toEqual([
    1,
    'item-invalid',
    'item-too-deep',
    'item-too-large',
    2,
  ]);
  expect(await read(jsonElements(inPieces(`[1,${deep},nope,2,{"cut":`, 999)))).toEqual([
    1,
    'item-too-deep',
    'item-invalid',
    2,
    'item-invalid',
  ]);
});

test('files that were joined are read to their end, and nothing is passed over in silence', async () => {
  expect(await read(jsonElements(inPieces('[1,2]\n\uFEFF[][3]', 3)))).toEqual([1, 2, 3]);
  expect(await read(jsonElements(inPieces('[1],{"a":[2]}', 3)))).toEqual([1, 'item-invalid']);
});
