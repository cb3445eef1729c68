import { claimingSize, partsOf, workbookOf, zipOf } from '../../testing/documents.ts';
import { Product } from '../../testing/product.ts';
import { SteadyModel } from '../../testing/steady-model.ts';
import { defineMeasure, type Figure, isExecutable } from '../measure.ts';
import { memoryOf, sum, treeOf } from '../process-tree.ts';

const capMegabytes = 1024;
const megabyte = 2 ** 20;

type Body = Uint8Array | ReadableStream | FormData | string;
type Send = (path: string, body: Body, method?: string, type?: string) => Promise<Response>;
interface Route {
  /** The file that it would unpack, and the part of it that it would read first. */
  archive: [name: string, part: string];
  /** Likewise for JSON, in an archive or by itself. */
  json: [name: string, part?: string];
  upload(send: Send, name: string, body: Body): Promise<Response>;
}

const raw = (path: string) => (send: Send, name: string, body: Body) => send(`${path}?name=${name}`, body);
const sheet = 'xl/worksheets/sheet1.xml';
const office = { archive: ['a.xlsx', sheet], json: ['a.xlsx', sheet] } satisfies Partial<Route>;
const routes: Record<string, Route> = {
  'a JSON body': { archive: ['', 'a'], json: [''], upload: (send, _, body) => send('/knowledge', body, 'POST', 'application/json') },
  'an attachment': { ...office, upload: raw('/attachments') },
  'a document': { ...office, upload: raw('/knowledge/uploads') },
  'an agent': { archive: ['a.ak', 'a'], json: ['a.ak'], upload: raw('/agents/preview') },
  'a skill': { archive: ['a.zip', 'a/SKILL.md'], json: ['a.zip', 'a/SKILL.md'], upload: raw('/skills/offers/upload') },
  'an app': {
    archive: ['a.zip', 'manifest.json'],
    json: ['a.zip', 'manifest.json'],
    upload: (send, name, body) => send('/offers/upload', asForm(name, body)),
  },
  'an import': {
    archive: ['a.zip', 'conversations.json'],
    json: ['conversations.json'],
    async upload(send, name, body) {
      const { id } = await (await send('/transfer/uploads', '')).json();
      const piece = await send(`/transfer/uploads/${id}?offset=0`, asForm(name, body), 'PUT');
      return piece.ok ? send('/transfer/preview', JSON.stringify({ upload: id }), 'POST', 'application/json') : piece;
    },
  },
};

function asForm(name: string, body: Body): Body {
  if (!(body instanceof Uint8Array)) return body;
  const form = new FormData();
  form.set(name, new File([body as Uint8Array<ArrayBuffer>], name));
  return form;
}

function endless(): ReadableStream {
  const piece = new Uint8Array(megabyte).fill(32);
  return new ReadableStream({ pull: (controller) => controller.enqueue(piece) });
}

async function badFilesFor({ archive: [zipName, part], json: [name, inside] }: Route): Promise<[string, string, Body][]> {
  const around = part === sheet ? await partsOf(await workbookOf('')) : { 'index.html': '<p>Hi' };
  const bomb = await zipOf({ ...around, [part]: new Uint8Array(1100 * megabyte).fill(32) });
  const wrapped = async (text: string): Promise<Body> => (inside ? zipOf({ ...around, [inside]: text }) : Buffer.from(text));
  const levels = 200_000;
  const [open, close] = inside?.endsWith('.xml') ? ['<a>', '</a>'] : ['[', ']'];
  const deep = open.repeat(levels) + close.repeat(levels);
  return [
    ['200 MB', zipName, new Uint8Array(200 * megabyte)],
    ['a body with no end', zipName, endless()],
    ['1.1 GB in a small archive', zipName, bomb],
    ['the same, claiming to be small', zipName, claimingSize(bomb, 10_000)],
    ['200,000 levels', name, await wrapped(inside?.endsWith('.md') ? `---\nname: ${deep}\n---\n` : deep)],
    ['five million objects', name, await wrapped(`{"sources":[${'{},'.repeat(5_000_000)}{}]}`)],
  ];
}

/** The slowest answer, and the most memory that the server and its children held. It throws if anything is let in or ends in a 5xx. */
async function refusalsBy(label: string, route: Route, command: string[]): Promise<[number, number]> {
  using model = new SteadyModel();
  let [slowest, peak] = [0, 0];
  for (const [kind, name, body] of await badFilesFor(route)) {
    await using product = await new Product(model.env, ['prlimit', `--data=${capMegabytes * megabyte}`, ...command]).start();
    const send: Send = (path, body, method = 'POST', type = '') => {
      const headers = { authorization: `Bearer ${product.token}`, ...(type && { 'content-type': type }) };
      return fetch(`${product.url}/api${path}`, { method, headers, body: body as BodyInit, proxy: false });
    };
    const look = (): number => (peak = Math.max(peak, sum(treeOf(product.pid ?? 0).map((pid) => memoryOf(pid, 'VmHWM')))));
    using _ = setInterval(look, 5);
    const startedAt = performance.now();
    const response = await route.upload(send, name || 'a', body);
    const { error, failures } = await response.json();
    slowest = Math.max(slowest, performance.now() - startedAt);
    look();
    // A sheet is read as a stream, so its shape does no harm.
    const mayPass = route.json[1] === sheet && /levels|objects/.test(kind);
    if (response.status >= 500 || !(error || failures?.length || mayPass)) throw new Error(`As ${label}, ${kind} got ${response.status}.`);
  }
  return [slowest, peak];
}

export default defineMeasure<string>({
  figures: Object.fromEntries(
    Object.keys(routes).flatMap((label): [string, Figure][] => [
      [label, { label: `Slowest answer to bad input as ${label}`, unit: 'ms' }],
      [`${label} memory`, { label: '  most memory meanwhile', unit: 'MiB' }],
    ]),
  ),
  runs: 1,
  isLong: true,
  appliesTo: isExecutable,
  async sample(_, { command }) {
    const figures: Record<string, number> = {};
    for (const [label, route] of Object.entries(routes))
      [figures[label], figures[`${label} memory`]] = await refusalsBy(label, route, command);
    return figures;
  },
});
