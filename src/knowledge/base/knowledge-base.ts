import type { Http } from '../../computer/http/http.ts';
import type { Places } from '../../guard/places.ts';
import type { Embeddings } from '../../models/embeddings.ts';
import { type EmbeddingRequest, type KnowledgeHit, longestNote, longestTitle } from '../../protocol/knowledge.ts';
import { Problem, type ProblemData } from '../../protocol/problem.ts';
import { inTransaction } from '../../store/database.ts';
import type { Question } from '../../store/search/questions/ask.ts';
import { entriesOf } from '../../store/search/sections.ts';
import type { Store } from '../../store/store.ts';
import { Chores } from './chores.ts';
import { Items } from './items.ts';
import { Meanings } from './meanings.ts';
import { searchIndex } from './search.ts';
import { Sources } from './sources.ts';
import { fingerprintOf } from './survey.ts';

const noticeDelayMs = 200;

export interface Note {
  text: string;
  /** Its first line, unless given. */
  title?: string | undefined;
  /** It may hold text from outside, so it taints a chat that it is recalled into. */
  tainted?: boolean | undefined;
}

export interface SearchOptions {
  limit: number;
  /** Tried in turn, for as long as nothing relevant is found. */
  fallbacks?: string[];
  /** How long to wait for changed files to be read, and as long again for the embedding model. */
  patienceMs?: number;
  signal?: AbortSignal | undefined;
}

export type Found = KnowledgeHit & { isRelevant: boolean; tainted: boolean };

/** What the user has given Protean to know: notes, files, folders and pages. */
export class KnowledgeBase {
  readonly items: Items;
  readonly sources: Sources;
  private readonly meanings: Meanings;
  private readonly reading = new Chores(() => this.announce());
  private readonly embedding = new Chores(() => this.announce());
  private embeddingProblem: ProblemData | null = null;
  private announcing: Timer | undefined;

  constructor(
    private readonly store: Store,
    places: Places,
    http: Http,
    private readonly embeddings: Embeddings,
  ) {
    this.items = new Items(store);
    this.meanings = new Meanings(store, embeddings);
    this.sources = new Sources({ items: this.items, places, http }, this.reading, async (wasStopped) => {
      await store.index.eraser.run();
      if (!wasStopped) this.noteChange();
    });
  }

  status() {
    const progress = this.reading.progress ?? this.embedding.progress;
    return { ...this.items.counts(), progress, embedding: this.embeddings.choice() ?? null, embeddingProblem: this.embeddingProblem };
  }

  /** The note can be found as soon as this returns. */
  addNote(note: Note): { id: string } {
    return inTransaction(this.store.db, () => this.writeNote(this.items.add({ kind: 'note', title: '' }).id, note));
  }

  async editNote(id: string, note: Note): Promise<void> {
    if (this.items.get(id).kind !== 'note') throw new Problem('knowledge-not-note');
    this.writeNote(id, note);
    await this.items.erase();
  }

  async remove(...ids: string[]): Promise<void> {
    const items = ids.map((id) => this.items.get(id));
    if (items.some(({ folder }) => folder)) throw new Problem('knowledge-in-folder');
    await this.items.remove(ids);
    this.announce();
    this.sources.noteRemoval();
    await this.items.erase();
  }

  async clear(): Promise<void> {
    await this.stop();
    await this.remove(...this.items.in(null).map(({ id }) => id));
  }

  async search(query: string, { limit, fallbacks = [], patienceMs = 20_000, signal }: SearchOptions): Promise<Found[]> {
    if (this.items.isEmpty()) return [];
    const within = (): AbortSignal => AbortSignal.any([AbortSignal.timeout(patienceMs), ...(signal ? [signal] : [])]);
    await this.sources.catchUp(within());
    const timeUp = within();
    let found: Found[] = [];
    for (const text of new Set([query, ...fallbacks])) {
      const vector = await this.meanings.ofQuestion(text, timeUp).catch((error) => void this.noteEmbeddingFailure(error));
      found = await this.find({ text, limit, vector }, signal);
      if (found.some(({ isRelevant }) => isRelevant)) break;
    }
    return found;
  }

  /** Embeds what is new, if there is a model. A failure shows in `status`, and search goes on by words. */
  embed(): Promise<void> {
    return this.embedding
      .run(async (signal, report) => {
        await this.meanings.catchUp(signal, (done, total) => report('embedding', done, total));
        this.embeddingProblem = null;
      })
      .catch((error) => this.noteEmbeddingFailure(error));
  }

  /** Keeps the model only if it answers. With null, search is by words alone. */
  async useEmbeddings(request: EmbeddingRequest | null): Promise<void> {
    await this.embedding.stop();
    await this.embedding.run((signal, report) =>
      this.embeddings.choose(request, signal, (done, total) => report('fetching-model', done, total)),
    );
    if (!request) await this.meanings.forget();
    this.noteChange();
  }

  async stop(): Promise<void> {
    await Promise.all([this.reading.stop(), this.embedding.stop()]);
  }

  async close(): Promise<void> {
    await Promise.all([this.reading.close(), this.embedding.close()]);
    this.sources.close();
    await this.embeddings.close();
    clearTimeout(this.announcing);
  }

  private writeNote(id: string, { text, title, tainted = false }: Note): { id: string } {
    if (text.length > longestNote) throw new Problem('knowledge-text-long', { name: title ?? '', limit: longestNote });
    const name = (title?.trim() || (/[^\s#].{0,59}/u.exec(text)?.[0] ?? '')).slice(0, longestTitle).toWellFormed();
    this.items.writeNote(id, name, text.toWellFormed(), tainted, entriesOf(name, text));
    this.noteChange();
    return { id };
  }

  private async find(question: Question, signal: AbortSignal | undefined): Promise<Found[]> {
    const excerpts = await searchIndex(this.store.db, { among: 'knowledge', question }, signal);
    return excerpts.flatMap(({ document, part: _, ...excerpt }) => {
      const item = this.items.find(document);
      if (!item || (item.source && item.fingerprint && item.fingerprint !== fingerprintOf(item.source))) return [];
      const { id, title, source, tainted } = item;
      return { ...excerpt, id, title, source: source ?? title, end: excerpt.start + excerpt.text.length, tainted };
    });
  }

  private noteChange(): void {
    this.announce();
    void this.embed();
  }

  private noteEmbeddingFailure(error: unknown): void {
    const isTimeUp = error instanceof DOMException;
    const problem = Problem.from(error);
    if (isTimeUp || problem.code === 'knowledge-stopped') return;
    this.embeddingProblem = problem.toJSON();
    this.announce();
  }

  private announce(): void {
    this.announcing ??= setTimeout(() => {
      this.announcing = undefined;
      this.store.notices.publish({ type: 'knowledge' });
    }, noticeDelayMs).unref();
  }
}
