// Reads JSON of any size, one value at a time. A value that is past a limit is never parsed, nor held in memory.
import { messageOf, Problem } from '../protocol/problem.ts';
import { transferLimits as limits } from '../protocol/transfer.ts';

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const [quote, backslash, comma, lineFeed, openList, closeList, openObject, closeObject] = Buffer.from('"\\,\n[]{}');
const space = 0x20;
const byteOrderMark = [0xef, 0xbb, 0xbf];

/** The value on each line. One that cannot be read comes as a `Problem`, and the rest follow. */
export function jsonLines(chunks: Chunks): AsyncGenerator<unknown> {
  return valuesIn(chunks, new Splitter('lines'));
}

/** The elements of an array, or of several in a row, as `jsonLines` gives lines. A cut, or any other text, ends them with a `Problem`. */
export function jsonElements(chunks: Chunks): AsyncGenerator<unknown> {
  return valuesIn(chunks, new Splitter('array'));
}

/** A file that is one value, within the limits of one item. It throws what the others yield. */
export async function jsonValue(chunks: Chunks): Promise<unknown> {
  const [value = invalid('it is empty')] = await Array.fromAsync(valuesIn(chunks, new Splitter('whole')));
  if (value instanceof Problem) throw value;
  return value;
}

async function* valuesIn(chunks: Chunks, splitter: Splitter): AsyncGenerator<unknown> {
  for await (const chunk of chunks) yield* splitter.feed(chunk);
  yield* splitter.end();
}

const invalid = (detail: string): Problem => new Problem('item-invalid', { detail });

class Splitter {
  private pieces: Uint8Array[] = [];
  private size = 0;
  private values = 0;
  private depth = 0;
  private isTooDeep = false;
  private isInString = false;
  private isEscaped = false;
  private place: 'outside' | 'within' | 'lost';

  constructor(private readonly form: 'lines' | 'array' | 'whole') {
    this.place = form === 'array' ? 'outside' : 'within';
  }

  *feed(chunk: Uint8Array): Generator<unknown> {
    for (let start = 0; start < chunk.length && this.place !== 'lost'; start++) {
      if (this.place === 'outside') {
        const byte = chunk[start] as number;
        if (byte > space && !byteOrderMark.includes(byte)) this.place = byte === openList ? 'within' : 'lost';
        continue;
      }
      const end = this.scan(chunk, start);
      this.size += end - start;
      if (this.refusal()) this.pieces = [];
      else this.pieces.push(chunk.subarray(start, end));
      if (end === chunk.length) return;
      if (chunk[end] === closeList) this.place = 'outside';
      yield* this.take();
      start = end;
    }
  }

  *end(): Generator<unknown> {
    if (this.form !== 'array') yield* this.take();
    else if (this.place === 'lost') yield invalid('the rest of the file is not a JSON array');
    else if (this.place === 'within') yield this.refusal() ?? invalid('the file ends too soon');
  }

  /** Where the current value ends, or the length of the chunk if it goes on. */
  private scan(chunk: Uint8Array, start: number): number {
    const [isLines, isArray] = [this.form === 'lines', this.form === 'array'];
    for (let index = start; index < chunk.length; index++) {
      const byte = chunk[index];
      if (byte === lineFeed && isLines) return index;
      if (this.isEscaped) this.isEscaped = false;
      else if (byte === quote) this.isInString = !this.isInString;
      else if (this.isInString) this.isEscaped = byte === backslash;
      else if (isArray && !this.depth && (byte === comma || byte === closeList)) return index;
      else if (byte === comma) this.values++;
      else if (byte === closeList || byte === closeObject) this.depth = Math.max(0, this.depth - 1);
      else if (byte === openList || byte === openObject) {
        this.values++;
        if (++this.depth > limits.depth) this.isTooDeep = true;
      }
    }
    return chunk.length;
  }

  private refusal(): Problem | undefined {
    if (this.isTooDeep) return new Problem('item-too-deep', limits);
    return this.size > limits.itemMegabytes * 2 ** 20 || this.values > limits.itemValues
      ? new Problem('item-too-large', limits)
      : undefined;
  }

  private take(): unknown[] {
    const refusal = this.refusal();
    const text = Buffer.concat(this.pieces).toString().trim();
    Object.assign(this, { pieces: [], size: 0, values: 0, depth: 0, isTooDeep: false, isInString: false, isEscaped: false });
    try {
      return refusal ? [refusal] : text ? [JSON.parse(text)] : [];
    } catch (error) {
      return [invalid(messageOf(error).slice(0, 200))];
    }
  }
}
