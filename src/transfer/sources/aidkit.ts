import { agentFrom, parseAgent } from '../../knowledge/agents/format.ts';
import { textOf } from '../../knowledge/documents/readers/text.ts';
import { parseJson } from '../../protocol/parse-json.ts';
import { Problem } from '../../protocol/problem.ts';
import { nameOf } from '../items.ts';
import { agentItems } from './agent-items.ts';
import { attempt } from './attempt.ts';
import { filesOf, isAgentFile, jsonIn, straysIn } from './json-files.ts';
import { Skip, type Source } from './source.ts';

const name = 'AidKit';
const magic = 'AIDKIT';

export const aidKit: Source = {
  name,
  recognises: async (input) => (await filesOf(input, name)).length > 0,

  async *read(input) {
    const itemOf = agentItems();
    for (const { path, bytes } of input.files.filter(isAgentFile)) {
      yield attempt(path, async () => {
        const text = await textOf(await bytes(), path);
        return itemOf(parseAgent(text, path), text);
      });
    }
    for (const file of (await filesOf(input, name)).filter((one) => !isAgentFile(one))) {
      const found = await attempt(file.path, async () => sift(await jsonIn(file), file.path));
      if (found instanceof Skip) yield found;
      else {
        // Written anew, since a field that we do not know might hold a key.
        for (const agent of found.agents) yield attempt(nameOf(agent, file.path), () => itemOf(agentFrom({ ...agent, magic }, file.path)));
        for (const place of found.left) yield new Skip(place, new Problem('item-not-agent'));
      }
    }
    yield* straysIn(input, name);
  },
};

/** A backup's layout is not published, so agents are looked for everywhere. What holds none is named, at its outermost key. */
function sift(value: unknown, place: string): { agents: object[]; left: string[] } {
  const held = typeof value === 'string' && value.includes(magic) ? parseJson(value) : value;
  if (isAgent(held)) return { agents: [held], left: [] };
  if (typeof value !== 'object' || !value) return { agents: [], left: [] };
  const inner = Object.entries(value).map(([key, entry]) => sift(entry, `${place} › ${key}`.slice(0, 200)));
  const agents = inner.flatMap((found) => found.agents);
  const left = inner.flatMap((found) => found.left);
  const isWholeFile = !place.includes(' › ');
  return { agents, left: agents.length || (isWholeFile && left.length) ? left : inner.length ? [place] : [] };
}

function isAgent(value: unknown): value is object {
  const fields = Object(value);
  return typeof fields.name === 'string' && !fields.messages && (fields.magic === magic || typeof fields.system_prompt === 'string');
}
