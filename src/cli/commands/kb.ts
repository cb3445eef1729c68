import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeProgress, describeReport } from '../../protocol/describe-knowledge.ts';
import { type EmbeddingRequest, isAddress, mostHits } from '../../protocol/knowledge.ts';
import { builtIn } from '../../protocol/models.ts';
import { describeProblem } from '../../protocol/problem.ts';
import { readArguments, UsageError, wholeNumber } from '../arguments.ts';
import { type Client, withClient } from '../client.ts';
import { withProgress } from '../meanwhile.ts';
import { language, note, print, printJson, printList, say } from '../terminal.ts';

const options = { json: { type: 'boolean' }, limit: { type: 'string' }, url: { type: 'string' }, yes: { type: 'boolean' } } as const;
const usage =
  'protean kb add PATH|URL... | note TEXT | search QUERY | list | remove ID... | clear --yes | embed [MODEL --url URL | FILE | off]';

export default async function kbCommand(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, options, Infinity);
  const [action, ...words] = positionals;
  const text = words.join(' ');
  if (action === 'add' && text) return withClient((api) => add(api, words, values.json));
  if (action === 'embed') return withClient((api) => chooseEmbeddings(api, text, values.url));
  if (action === 'search' && words.length) {
    const json = { query: text, limit: wholeNumber('limit', values.limit, 1, mostHits) ?? 10 };
    const hits = await withClient(async (api) => (await api.knowledge.search.$post({ json })).json());
    const blockOf = ({ source, heading, text }: (typeof hits)[number]): string =>
      `${[source, heading].filter(Boolean).join(' › ')}\n${text.replace(/^/gm, '  ')}\n`;
    printList(hits, values.json, blockOf, { en: 'Nothing matches.', zh: '没有匹配的内容。' });
  } else if (action === 'list' && !text) {
    const items = await withClient(async (api) => (await api.knowledge.$get({ query: {} })).json());
    const ifEmpty = { en: 'The knowledge base is empty.', zh: '知识库是空的。' };
    printList(items, values.json, ({ id, kind, source, title }) => `${id}\t${kind}\t${source ?? title}`, ifEmpty);
  } else if (action === 'note' && text.trim()) {
    return withClient(async (api) => {
      const added = await (await api.knowledge.notes.$post({ json: { text } })).json();
      print(values.json ? JSON.stringify(added) : added.id);
      await embed(api);
      return 0;
    });
  } else if (action === 'remove' && text) {
    await withClient(async (api) => {
      for (const id of words) await api.knowledge[':id'].$delete({ param: { id: encodeURIComponent(id) } });
    });
  } else if (action === 'clear' && values.yes && !text) {
    await withClient((api) => api.knowledge.$delete());
  } else {
    throw new UsageError({ en: `Use: ${usage}`, zh: `用法：${usage}` });
  }
  return 0;
}

async function add(api: Client, words: string[], asJson: boolean | undefined): Promise<number> {
  const sources = words.map((word) => (isAddress(word) ? word : resolve(word)));
  const report = await (await followed(api, api.knowledge.$post({ json: { sources } }))).json();
  await embed(api);
  for (const { problem } of report.failures) note(describeProblem(problem, language));
  if (asJson) printJson(report);
  else print(say(describeReport(report)));
  return report.failures.length ? 1 : 0;
}

async function chooseEmbeddings(api: Client, named: string, url: string | undefined): Promise<number> {
  const model: EmbeddingRequest | null = url
    ? { endpoint: url, model: named, apiKey: process.env.PROTEAN_EMBEDDING_API_KEY }
    : { endpoint: builtIn, model: existsSync(named) ? resolve(named) : named };
  await followed(api, api.knowledge.embedding.$put({ json: { model: named === 'off' ? null : model } }));
  return (await embed(api)) ? 0 : 1;
}

/** Waits for the embeddings, since with no server nothing goes on after this command. */
async function embed(api: Client): Promise<boolean> {
  const { embeddingProblem } = await (await followed(api, api.knowledge.embed.$post())).json();
  if (embeddingProblem) note(describeProblem(embeddingProblem, language));
  return !embeddingProblem;
}

function followed<Result>(api: Client, work: Promise<Result>): Promise<Result> {
  return withProgress(work, async () => {
    const { progress } = await (await api.knowledge.status.$get()).json();
    return progress ? say(describeProgress(progress)) : undefined;
  });
}
