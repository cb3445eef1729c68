import { isAscii, isUtf8 } from 'node:buffer';
import { Problem } from '../protocol/problem.ts';

const unicode = ['ascii', 'utf-8', 'utf-16-le', 'utf-16-be'];
const usual = ['gb18030', 'big5hkscs', 'cp932', 'cp949', 'cp1252'];
/** In a short text the detector takes `£` for a Polish letter, so these need some confidence. */
const rarer = ['euc_jis_2004', 'cp874', 'cp1250', 'cp1251', 'cp1253', 'cp1254', 'cp1255'];
const leastConfidence = 0.1;
/** The detector's names for which iconv-lite has another. */
const codecs: Record<string, string> = { ascii: 'utf-8', euc_jis_2004: 'euc-jp' };
/** The detector knows these too, but does not say which byte order it saw. */
const byteOrderMarks: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };
const sampleBytes = 64 * 1024;

export function isPlainAscii(bytes: Uint8Array): boolean {
  return isAscii(bytes) && !bytes.includes(0);
}

/** The encoding of a text or of a piece of one, or nothing for binary data and for an encoding that cannot be told. */
export async function encodingOf(bytes: Uint8Array): Promise<string | undefined> {
  const sample = sampleOf(bytes);
  // Nearly every file, which is spared the detector's 100 ms of loading.
  if (isUtf8(sample) && !sample.includes(0)) return 'utf-8';
  const marked = byteOrderMarks[sample.subarray(0, 2).toHex()];
  if (marked) return marked;
  if (isMostlyUtf8(sample)) return 'utf-8';
  const { chardet } = await import('jschardet');
  const guesses = chardet.detectAll(sample.includes(0) ? sample : phrasesOf(sample), {
    includeEncodings: [...unicode, ...usual, ...rarer],
    // What no other encoding could have written is UTF-8 with a damaged character.
    noMatchEncoding: 'utf-8',
    compatNames: false,
    ignoreThreshold: true,
  });
  const name = guesses.find(({ encoding, confidence }) => confidence >= leastConfidence || usual.includes(encoding ?? ''))?.encoding;
  return name ? (codecs[name] ?? name) : undefined;
}

/** Why `encodingOf` found none. */
export function unreadable(bytes: Uint8Array, name: string): Problem {
  return new Problem(sampleOf(bytes).includes(0) ? 'document-unsupported' : 'text-encoding', { name });
}

/** ASCII is the same in every encoding, so a long start of it is passed over. The sample does not end within a UTF-8 character. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  let start = 0;
  while (start < bytes.length && isPlainAscii(bytes.subarray(start, start + sampleBytes / 2))) start += sampleBytes / 2;
  let end = start + sampleBytes;
  while (end > start + sampleBytes - 3 && (bytes[end] ?? 0) >> 6 === 0b10) end--;
  return bytes.subarray(start, end);
}

/** The detector takes a whole log for Windows-1252 or gives it up, for one damaged character or the NULs that a crash left. */
function isMostlyUtf8(sample: Uint8Array): boolean {
  const beyondAscii = new TextDecoder().decode(sample).replace(/\p{ASCII}+/gu, '');
  const damaged = beyondAscii.split('\uFFFD').length - 1;
  return damaged <= beyondAscii.length / 10 && sample.filter((byte) => !byte).length <= sample.length / 10;
}

/** The phrases and cells that are not ASCII. Among many English words, the detector takes a few Chinese names for accented letters. */
function phrasesOf(sample: Uint8Array): Uint8Array {
  const phrases = new Set(
    Buffer.from(sample)
      .toString('latin1')
      .split(/[^ 0-9@-\xff]+/),
  );
  return Buffer.from([...phrases].filter((phrase) => /\P{ASCII}/u.test(phrase)).join('\n'), 'latin1');
}

/** Decodes a text piece by piece; no piece ends it. A byte-order mark stays in the text. */
export async function decoderFor(encoding: string): Promise<(piece?: Uint8Array) => string> {
  if (encoding === 'utf-8') {
    const decoder = new TextDecoder(encoding, { ignoreBOM: true });
    return (piece) => decoder.decode(piece, { stream: Boolean(piece) });
  }
  const decoder = (await import('iconv-lite')).default.getDecoder(encoding, { stripBOM: false });
  return (piece) => (piece ? decoder.write(Buffer.from(piece)) : (decoder.end() ?? ''));
}

export async function decode(bytes: Uint8Array, encoding: string): Promise<string> {
  const next = await decoderFor(encoding);
  return next(bytes) + next();
}

export async function encode(text: string, encoding: string): Promise<Uint8Array> {
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  return (await import('iconv-lite')).default.encode(text, encoding, { addBOM: false });
}
