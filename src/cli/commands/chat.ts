import { describeContextEvent, isContextEvent } from '../../protocol/describe-context.ts';
import type { Chat, ChatEvent } from '../../protocol/events.ts';
import { describeProblem } from '../../protocol/problem.ts';
import { describeUnindexed, longestQuery, unindexedHeader } from '../../protocol/search.ts';
import { readArguments, UsageError } from '../arguments.ts';
import { withClient } from '../client.ts';
import { callInWords } from '../progress.ts';
import { language, note, print, printJson, printList, say } from '../terminal.ts';

export default async function chatCommand(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, { json: { type: 'boolean' } }, Infinity);
  const [action, ...words] = positionals;
  const id = words.join(' ');
  if (action === 'list' && !id) {
    const chats = await withClient(async (api) => (await api.chats.$get({ query: {} })).json());
    printList(chats, values.json, lineFor, { en: 'There are no chats yet.', zh: '还没有对话。' });
  } else if (action === 'show' && id) {
    const param = { id: encodeURIComponent(id) };
    const { events } = await withClient(async (api) => (await api.chats[':id'].$get({ param })).json());
    if (values.json) printJson(events);
    else print(events.flatMap(paragraphsFor).join('\n\n'));
  } else if (action === 'search' && words.length) {
    const query = { q: id.slice(0, longestQuery).toWellFormed() };
    const hits = await withClient(async (api) => {
      const response = await api.chats.search.$get({ query });
      const unindexed = Number(response.headers.get(unindexedHeader));
      if (unindexed) note(say(describeUnindexed(unindexed)));
      return response.json();
    });
    const ifNone = { en: 'No chat matches.', zh: '没有匹配的对话。' };
    printList(hits, values.json, (hit) => `${lineFor(hit)}\n  ${hit.snippet.map(({ text }) => text).join('')}`, ifNone);
  } else if (action === 'export' && id && !values.json) {
    const param = { id: encodeURIComponent(id) };
    print(await withClient(async (api) => (await api.chats[':id'].markdown.$get({ param, query: { language } })).text()), '');
  } else {
    throw new UsageError({
      en: 'Use: protean chat list | show ID | export ID | search QUERY.',
      zh: '用法：protean chat list | show ID | export ID | search QUERY。',
    });
  }
  return 0;
}

function lineFor({ id, updatedAt, title }: Pick<Chat, 'id' | 'updatedAt' | 'title'>): string {
  return `${id}\t${new Date(updatedAt).toLocaleString('sv').slice(0, 16)}\t${title.replace(/\s+/g, ' ')}`;
}

function paragraphsFor(event: ChatEvent): string[] {
  if (event.type === 'user')
    return [[...(event.attachments ?? []).map(({ name }) => `[${name}]`), event.text].join('\n').replace(/^/gm, '> ')];
  if (isContextEvent(event)) return [`· ${say(describeContextEvent(event))}`];
  if (event.type === 'assistant') return [event.text, ...event.calls.map((call) => `· ${callInWords(call)}`)].filter(Boolean);
  if (event.type === 'tool-result' && event.failed) return [`✗ ${event.output}`];
  return event.type === 'end' && event.outcome === 'failed' ? [`✗ ${describeProblem(event.problem, language)}`] : [];
}
