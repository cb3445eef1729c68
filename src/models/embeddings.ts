import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { redactor } from '../guard/redact.ts';
import type { Secrets } from '../guard/secrets.ts';
import type { EmbeddingRequest } from '../protocol/knowledge.ts';
import { builtIn, type ModelChoice } from '../protocol/models.ts';
import { messageOf, Problem } from '../protocol/problem.ts';
import type { EndpointAccess } from '../protocol/requests.ts';
import type { Environment } from '../store/home.ts';
import type { Store } from '../store/store.ts';
import { download } from './built-in/download.ts';
import { Engine } from './built-in/engine.ts';
import { Runner } from './built-in/runner.ts';
import { locate } from './built-in/source.ts';
import type { Connections } from './connections.ts';
import { authHeaders, displayUrl, fetchEndpoint, normalizeAccess, routeUrl, secretsOf } from './endpoint.ts';
import { RequestFailure, rejection } from './failures.ts';
import { retrying } from './retries.ts';

const usualModel = 'ggml-org/embeddinggemma-300M-GGUF/embeddinggemma-300M-Q8_0.gguf';
const contextLength = 1024;
const longestQuestion = 600;
/** Some hosted services take no more. */
const mostAtOnce = 10;
const longestWaitMs = 120_000;

/** What some families of models were trained to find before a question and before a passage. */
const prefixes = [
  { family: /embeddinggemma/i, question: 'task: search result | query: ', passage: 'title: none | text: ' },
  { family: /nomic-embed/i, question: 'search_query: ', passage: 'search_document: ' },
  { family: /\be5\b/i, question: 'query: ', passage: 'passage: ' },
];

/** The model that turns texts into vectors: one at an OpenAI-compatible endpoint, or one on the built-in engine. */
export class Embeddings {
  private readonly folder: string;
  /** Its own, so that it and a built-in chat model do not unload each other. */
  private readonly runner: Runner;

  constructor(
    private readonly store: Store,
    private readonly secrets: Secrets,
    private readonly connections: Connections,
    private readonly env: Environment,
  ) {
    this.folder = join(store.home, 'built-in');
    this.runner = new Runner(new Engine(join(this.folder, 'engine'), env));
  }

  /** On the built-in engine, `model` is the path of its file. */
  choice(): ModelChoice | undefined {
    const lent = this.fromEnvironment();
    return lent ? { endpoint: displayUrl(lent.baseUrl), model: lent.model } : (this.store.settings.get('embedding') ?? undefined);
  }

  /** Vectors can be compared only while this stays the same. */
  identity(): string | undefined {
    return this.choice()?.model;
  }

  async choose(request: EmbeddingRequest | null, signal: AbortSignal, onDownload: (done: number, total: number) => void): Promise<void> {
    const before = this.store.settings.get('embedding');
    let choice: ModelChoice | null = null;
    let apiKey: string | undefined;
    if (request?.endpoint === builtIn) {
      const { file, url } = locate(request.model || usualModel, this.env.HF_ENDPOINT, join(this.folder, 'models'));
      onDownload(0, 0);
      if (url && !existsSync(file)) await download(url, file, (_, done, total) => onDownload(done, total), signal);
      choice = { endpoint: builtIn, model: file };
      await this.embed(choice, ['Hello'], signal);
    } else if (request) {
      choice = { endpoint: displayUrl(normalizeAccess({ baseUrl: request.endpoint }).baseUrl), model: request.model };
      const access = await this.accessTo(choice, request.apiKey);
      await post(access, choice.model, ['Hello'], signal);
      apiKey = access.apiKey;
    }
    if (before && before.endpoint !== builtIn) await this.secrets.setKey(`embedding ${before.endpoint}`, undefined);
    if (choice && apiKey) await this.secrets.setKey(`embedding ${choice.endpoint}`, apiKey);
    this.store.settings.set('embedding', choice);
  }

  async ofQuestion(text: string, signal: AbortSignal): Promise<number[] | undefined> {
    return text.trim() ? (await this.withPrefix('question', [text.slice(0, longestQuestion)], signal))[0] : undefined;
  }

  async ofPassages(texts: string[], signal: AbortSignal): Promise<number[][]> {
    const vectors: number[][] = [];
    while (vectors.length < texts.length)
      vectors.push(...(await this.withPrefix('passage', texts.slice(vectors.length, vectors.length + mostAtOnce), signal)));
    return vectors;
  }

  close(): Promise<void> {
    return this.runner.release('all');
  }

  private async withPrefix(kind: 'question' | 'passage', texts: string[], signal: AbortSignal): Promise<number[][]> {
    const choice = this.choice();
    // It was turned off while this was on its way.
    if (!choice) throw new Problem('knowledge-stopped');
    const prefix = prefixes.find(({ family }) => family.test(choice.model))?.[kind] ?? '';
    const prefixed = texts.map((text) => prefix + text.toWellFormed());
    return this.embed(choice, prefixed, signal, kind === 'passage');
  }

  private async embed(choice: ModelChoice, texts: string[], signal: AbortSignal, isPatient = false): Promise<number[][]> {
    const { endpoint, model } = choice;
    if (endpoint === builtIn) return this.runner.use(model, contextLength, signal, (worker) => post(worker, model, texts, signal));
    return post(this.fromEnvironment() ?? (await this.accessTo(choice)), model, texts, signal, isPatient);
  }

  /** The key that was given, else its own, else that of a chat model at the same address. */
  private async accessTo({ endpoint }: ModelChoice, given?: string): Promise<EndpointAccess> {
    return this.connections.withSavedKey({ baseUrl: endpoint, apiKey: given || (await this.secrets.getKey(`embedding ${endpoint}`)) });
  }

  private fromEnvironment(): (EndpointAccess & { model: string }) | undefined {
    const { PROTEAN_EMBEDDING_MODEL: model, PROTEAN_BASE_URL: baseUrl, PROTEAN_API_KEY: apiKey } = this.env;
    return model && baseUrl ? normalizeAccess({ baseUrl, apiKey, model }) : undefined;
  }
}

/** `isPatient` waits out a rate limit, which a large collection is bound to meet. */
async function post(access: EndpointAccess, model: string, input: string[], signal: AbortSignal, isPatient = false): Promise<number[][]> {
  async function send(): Promise<unknown> {
    const response = await fetchEndpoint(routeUrl(access.baseUrl, '/embeddings'), {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...authHeaders(access) },
      body: JSON.stringify({ model, input, encoding_format: 'float' }),
      signal: AbortSignal.any([signal, AbortSignal.timeout(longestWaitMs)]),
    });
    if (!response.ok) throw rejection({ ...access, model }, response.status, await response.text(), response.headers);
    return response.json();
  }
  try {
    const answer = await retrying(send, { signal, mayRepeat: ({ code }) => isPatient && code === 'rate-limited' });
    const vectors = z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()).min(1) })).length(input.length);
    const { data } = z.object({ data: vectors }).safeParse(answer).data ?? {};
    if (!data) throw new Error('no vectors');
    return data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
  } catch (error) {
    signal.throwIfAborted();
    const said = error instanceof RequestFailure ? `HTTP ${error.evidence.status} ${error.evidence.said}` : messageOf(error);
    throw new Problem('embedding-failed', { model, detail: redactor(secretsOf(access))(said).slice(0, 200) });
  }
}
