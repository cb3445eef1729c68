// People rename, split, unpack and save these files again, so they are known by their first keys and not by their names.
import { basename } from 'node:path/posix';
import { decoderFor, encodingOf } from '../../computer/encodings.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Input, InputFile } from '../input.ts';
import { nameOf, type Offered } from '../items.ts';
import { jsonElements, jsonValue } from '../json.ts';
import { attempt } from './attempt.ts';
import { Skip } from './source.ts';

const formByKey = {
  mapping: 'ChatGPT',
  chat_messages: 'Claude',
  prompt_template: 'Claude project',
  conversations_memory: 'Claude memory',
  project_memories: 'Claude memory',
  memory_files: 'Claude memory',
  uiMessages: 'Mote',
  conversationMessages: 'Mote',
  magic: 'AidKit',
  system_prompt: 'AidKit',
} as const;
export type Form = (typeof formByKey)[keyof typeof formByKey];

const tellingKey = new RegExp(`"(${Object.keys(formByKey).join('|')})"\\s*:`);
const headBytes = 256 * 1024;

/** How ChatGPT names the files that were sent to it, which may be anything. */
export const uploadedFile = /^file[-_][a-z\d]+/i;

interface Head {
  encoding: string;
  form: Form | undefined;
  isList: boolean;
}

const heads = new WeakMap<InputFile, Head>();

async function headOf(file: InputFile): Promise<Head> {
  const known = heads.get(file);
  if (known) return known;
  let bytes = Buffer.alloc(0);
  for await (const chunk of file.stream()) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length >= headBytes) break;
  }
  const encoding = (await encodingOf(bytes)) ?? 'utf-8';
  const text = (await decoderFor(encoding))(bytes);
  const key = tellingKey.exec(text)?.[1] as keyof typeof formByKey | undefined;
  const form = /^aidkit_backup/i.test(basename(file.path)) ? 'AidKit' : key && formByKey[key];
  const head = { encoding, form, isList: /^\s*\[/.test(text) };
  heads.set(file, head);
  return head;
}

export const isAgentFile = ({ path }: InputFile): boolean => /\.ak$/i.test(path);

async function formOf(input: Input, file: InputFile): Promise<Form | undefined> {
  if (isAgentFile(file)) return 'AidKit';
  const isCandidate = input.files.length === 1 || (/\.json$/i.test(file.path) && !uploadedFile.test(basename(file.path)));
  return isCandidate ? (await headOf(file)).form : undefined;
}

/** A file with a `usualName` and no known form is taken too, so that its damage gets reported. */
export async function filesOf(input: Input, form: Form, usualName?: RegExp): Promise<InputFile[]> {
  const found: InputFile[] = [];
  for (const file of input.files) if (((await formOf(input, file)) ?? (usualName?.test(file.path) && form)) === form) found.push(file);
  return found;
}

/** One product is read at a time. This names the files of the others. */
export async function* straysIn(input: Input, product: string): AsyncGenerator<Skip> {
  for (const file of input.files) {
    const source = (await formOf(input, file))?.split(' ')[0];
    if (source && source !== product) yield new Skip(file.path, new Problem('item-other-source', { source }));
  }
}

async function* asUtf8(file: InputFile): AsyncGenerator<Uint8Array> {
  const { encoding } = await headOf(file);
  if (encoding === 'utf-8') return yield* file.stream();
  const decode = await decoderFor(encoding);
  for await (const chunk of file.stream()) yield Buffer.from(decode(chunk));
}

export function jsonIn(file: InputFile): Promise<unknown> {
  return jsonValue(asUtf8(file));
}

type Translate = (value: unknown) => Promise<Offered[]>;

/** The items for each value in a file. One that fails is named, and the rest follow. */
export async function* itemsIn(file: InputFile, translate: Translate): AsyncGenerator<Offered | Skip> {
  const { isList } = await headOf(file);
  const whole = isList ? undefined : await attempt(file.path, () => jsonIn(file));
  if (whole instanceof Skip) return yield whole;
  // Some exports, and tools that rewrite them, put the list inside an object.
  const { conversations } = Object(whole);
  const list = isList ? jsonElements(asUtf8(file)) : Array.isArray(conversations) && conversations;
  let count = 0;
  for await (const value of list || [whole]) {
    const place = list ? `${file.path} #${++count}` : file.path;
    if (value instanceof Problem) yield new Skip(place, value);
    else yield* [await attempt(nameOf(value, place), () => translate(value))].flat();
  }
}
