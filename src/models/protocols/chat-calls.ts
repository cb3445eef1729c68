import type { LanguageModelV4StreamPart } from '@ai-sdk/provider';
import { parseJson } from '../../protocol/parse-json.ts';

export interface CallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown } | null;
  extra_content?: object | null;
}

interface Call {
  slot: CallDelta['index'];
  id: CallDelta['id'];
  name: string;
  input: string;
  /** Arguments that have not been passed on. */
  unsent: string;
  isAnnounced: boolean;
  extra?: object;
}

/** Works out which call each fragment belongs to, however a server labels them, and numbers the calls properly. */
export class CallAssembler {
  readonly calls: Call[] = [];

  constructor(private readonly offered: ReadonlySet<string>) {}

  add(delta: CallDelta): void {
    const { name, arguments: given } = delta.function ?? {};
    const input = typeof given === 'string' ? given : given == null ? '' : JSON.stringify(given);
    let call = this.continued(delta, input);
    if (!call) {
      call = { slot: delta.index, id: delta.id, name: '', input: '', unsent: '', isAnnounced: false };
      this.calls.push(call);
    }
    if (name && name !== call.name && !call.isAnnounced) call.name += name;
    call.id ||= delta.id;
    call.input += input;
    call.unsent += input;
    if (delta.extra_content) call.extra = { ...call.extra, ...delta.extra_content };
  }

  /** What can be passed on by now, in order. A name that is not an offered tool's may yet grow, until the arguments begin. */
  *take(isLast: boolean): Generator<LanguageModelV4StreamPart> {
    for (const [index, call] of this.calls.entries()) {
      if (!call.isAnnounced && !isLast && !(call.name && (call.input || this.offered.has(call.name)))) return;
      if (!call.isAnnounced) yield { type: 'tool-input-start', id: `${index}`, toolName: call.name || 'unnamed' };
      if (call.unsent) yield { type: 'tool-input-delta', id: `${index}`, delta: call.unsent };
      call.isAnnounced = true;
      call.unsent = '';
    }
  }

  private continued({ id, index, function: part }: CallDelta, input: string): Call | undefined {
    const name = part?.name;
    const inSlot = this.calls.findLast(({ slot }) => index == null || slot === index);
    if (!name) {
      const known = id ? (inSlot?.id === id ? inSlot : this.calls.findLast((call) => call.id === id)) : undefined;
      // Under a new index, arguments may come before their name. A signature in a fragment of its own has none.
      return known ?? inSlot ?? (id || input ? undefined : this.calls.at(-1));
    }
    const call = id ? this.calls.findLast((known) => known.id === id && (index == null || known.slot === index)) : inSlot;
    if (!call) return inSlot?.name === '' ? inSlot : undefined;
    if (call.name !== name && this.offered.has(call.name) && this.offered.has(name)) return undefined;
    const startsAgain = input ? input.trimStart().startsWith('{') : !id && index == null;
    return startsAgain && call.input.trimEnd().endsWith('}') && parseJson(call.input) !== undefined ? undefined : call;
  }
}
