import type { Secrets } from '../guard/secrets.ts';
import { modelOfChat } from '../protocol/model-choice.ts';
import { builtIn, type ModelChoice, type Role, type Traits } from '../protocol/models.ts';
import { Problem } from '../protocol/problem.ts';
import { providerAt } from '../protocol/providers.ts';
import type { Connection, EndpointAccess } from '../protocol/requests.ts';
import type { Environment } from '../store/home.ts';
import type { Store } from '../store/store.ts';
import { BuiltIn } from './built-in/built-in.ts';
import { displayUrl, normalizeAccess } from './endpoint.ts';
import { connectionFromEnvironment } from './environment.ts';
import type { Model } from './model.ts';
import { SavedModels } from './saved-models.ts';
import { tryModel } from './trial.ts';

/** Enough for a local server to load a large model. */
const longestTrialSeconds = 120;

/** Which model to use, and the way to it. A run uses the one that it names, else the environment's, else its chat's, else the main one. */
export class Connections {
  readonly saved: SavedModels;
  readonly builtIn: BuiltIn;
  private readonly fromEnvironment: Connection | undefined;

  constructor(
    store: Store,
    private readonly secrets: Secrets,
    env: Environment,
  ) {
    this.saved = new SavedModels(store.settings);
    this.builtIn = new BuiltIn(store, this.saved, env);
    this.fromEnvironment = connectionFromEnvironment(env);
  }

  /** The main model, and all that the user may know of the others. Null until there is one. */
  status() {
    const main = this.forRole('main');
    if (!main) return null;
    const describe = (choice: ModelChoice) => ({ ...choice, ...this.saved.known(choice) });
    return {
      ...describe(choiceOf(main)),
      fromEnvironment: Boolean(this.fromEnvironment),
      roles: this.saved.roles(),
      endpoints: this.saved.endpoints().map(({ url, protocol, models }) => ({
        url,
        protocol,
        hasKey: this.secrets.hasKey(`model ${url}`),
        models: models.map((model) => describe({ endpoint: url, model })),
      })),
    };
  }

  resolve(named?: Connection): Connection {
    return this.forChat(null, named).connection;
  }

  /** `choice` is what the chat is to keep. There is none if the model is only lent, by the run or the environment. */
  forChat(kept: ModelChoice | null, named?: Connection): { connection: Connection; choice?: ModelChoice } {
    const lent = named ? normalizeAccess(named) : this.fromEnvironment;
    if (lent) return { connection: this.withTraits(lent) };
    const choice = modelOfChat(kept, this.saved.all(), this.saved.roles().main);
    if (!choice) throw new Problem('model-missing');
    return { connection: this.withTraits(this.connectionTo(choice)), choice };
  }

  /** The model that the user gave this role, with its traits. No role falls to another here: that is for the caller. */
  forRole(role: Role): Connection | undefined {
    const choice = this.saved.roles()[role];
    const connection = (role === 'main' && this.fromEnvironment) || (choice && this.connectionTo(choice));
    return connection && this.withTraits(connection);
  }

  /** Remembers traits that a request has shown, such as a context length from an overflow. Later connections to the model have them. */
  learn(connection: Connection, traits: Traits): void {
    const choice = choiceOf(connection);
    this.saved.record(choice, { found: { ...this.saved.known(choice).found, ...traits } });
  }

  /** Forgets what was learned of a model, and asks its endpoint again. */
  async rediscover(choice: ModelChoice): Promise<void> {
    const connection = this.connectionTo(choice);
    const isBuiltIn = choice.endpoint === builtIn;
    const found = isBuiltIn ? await this.builtIn.discoverTraits(choice.model) : await discoverTraits(await this.withSavedKey(connection));
    this.saved.record(choice, { found });
  }

  /** Replaces the traits that the user has set. */
  adjust(choice: ModelChoice, traits: Traits): void {
    const { found } = this.saved.known(choiceOf(this.connectionTo(choice)));
    const contextLength = traits.contextLength ?? found?.contextLength ?? Infinity;
    if ((traits.outputLimit ?? 0) >= contextLength) throw new Problem('output-limit-high', { contextLength });
    this.saved.record(choice, { set: traits });
  }

  /** The only way to a model: a saved connection gets its key here. */
  async open(connection: Connection): Promise<Model> {
    const { connectModel } = await import('./sdk-model.ts');
    const connect = async (reachable: Connection): Promise<Model> => connectModel(reachable, (traits) => this.learn(connection, traits));
    return connection.baseUrl === builtIn ? this.builtIn.open(connection, connect) : connect(await this.withSavedKey(connection));
  }

  /** Keys are saved by address, so that one never goes to another endpoint. An address's query or password is kept as a key too. */
  async withSavedKey<Access extends EndpointAccess>(typed: Access): Promise<Access> {
    const access = normalizeAccess(typed);
    const url = displayUrl(access.baseUrl);
    const baseUrl = (access.baseUrl === url && (await this.secrets.getKey(`address ${url}`))) || access.baseUrl;
    return { ...access, baseUrl, apiKey: access.apiKey || (await this.secrets.getKey(`model ${url}`)) };
  }

  /** Saves a model only if it answers. Without a protocol, it has the one that is saved or preset for its address. */
  async add(typed: Connection, signal?: AbortSignal): Promise<ModelChoice> {
    const keyed = await this.withSavedKey(typed);
    const choice = choiceOf(keyed);
    const known = this.saved.endpoints().find(({ url }) => url === choice.endpoint) ?? providerAt(choice.endpoint);
    const connection = { ...keyed, protocol: keyed.protocol ?? known?.protocol ?? 'openai-chat' };
    const before = this.saved.known(choice);
    const found = await discoverTraits(connection);
    const set = typed.traits ?? before.set;
    await tryModel(await this.open({ ...connection, traits: { ...found, ...set } }), longestTrialSeconds, signal);

    await this.secrets.setKey(`model ${choice.endpoint}`, connection.apiKey);
    await this.secrets.setKey(`address ${choice.endpoint}`, connection.baseUrl === choice.endpoint ? undefined : connection.baseUrl);
    this.saved.record(choice, { found: { ...this.saved.known(choice).found, ...found }, set });
    this.saved.add(choice, connection.protocol);
    return choice;
  }

  /** An endpoint's key goes with its last model. */
  async remove(choice: ModelChoice): Promise<void> {
    const { url, models } = this.saved.endpointOf(choice);
    if (url === builtIn) await this.builtIn.discard(choice.model);
    else if (models.length === 1) for (const kind of ['model', 'address']) await this.secrets.setKey(`${kind} ${url}`, undefined);
    this.saved.remove(choice);
  }

  private connectionTo(choice: ModelChoice): Connection {
    if (this.fromEnvironment && Bun.deepEquals(choiceOf(this.fromEnvironment), choice)) return this.fromEnvironment;
    return { baseUrl: choice.endpoint, protocol: this.saved.endpointOf(choice).protocol, model: choice.model };
  }

  private withTraits(connection: Connection): Connection {
    const { found, set } = this.saved.known(choiceOf(connection));
    return { ...connection, traits: { ...found, ...set, ...connection.traits } };
  }
}

function choiceOf({ baseUrl, model }: Connection): ModelChoice {
  return { endpoint: displayUrl(baseUrl), model };
}

/** Loaded on use, since a run needs none of the listings' schemas. */
async function discoverTraits(connection: Connection): Promise<Traits> {
  return (await import('./discovery.ts')).discoverTraits(connection);
}
