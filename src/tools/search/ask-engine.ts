import type { Http } from '../../computer/http/http.ts';
import { callService, type ServiceReply } from '../../computer/http/service.ts';
import type { ProblemCode } from '../../protocol/problem-texts.ts';
import { type Engine, engines, type Findings, type Query } from './engines.ts';

export interface EngineAccess {
  engine: Engine;
  name: string;
  baseUrl: string;
  key: string;
  model?: string;
}

export async function askEngine(http: Http, access: EngineAccess, query: Query, signal?: AbortSignal): Promise<Findings> {
  const { engine, name, baseUrl, key, model = '' } = access;
  const text = [...query.text].slice(0, engine.longestQuery).join('');
  const {
    route,
    body,
    headers = key ? { authorization: `Bearer ${key}` } : undefined,
  } = engine.request({ ...query, text }, { key, model });
  const url = new URL(`./${route}`, baseUrl.replace(/\/*$/, '/'));
  // A provider's model reads the pages before it answers.
  const seconds = model ? 120 : 30;
  const request = { url, headers: { accept: 'application/json', ...headers }, body: JSON.stringify(body), signal, seconds };
  const reply = await callService(http, request, [key]);
  const findings = reply.isOk ? engine.reply.safeParse(reply.json).data : undefined;
  if (!findings) throw reply.problem(failureOf(reply, engine), name);
  return text === query.text
    ? findings
    : { ...findings, remark: `Only the first ${engine.longestQuery} characters of the query were searched for.` };
}

function failureOf({ status, text, json }: ServiceReply, engine: Engine): ProblemCode {
  if (engine === engines.searxng && status === 403) return 'search-json-off';
  // Tavily has statuses of its own for a used-up plan, and the others say so under 429.
  if ([402, 432, 433].includes(status) || (json && /余额|欠费|insufficient_quota/.test(text))) return 'service-quota';
  if (status === 429) return 'service-busy';
  if (status === 401 || status === 403) return 'service-key';
  return status >= 500 || (json && status !== 404) ? 'service-refused' : 'service-strange';
}
