import { Problem } from '../protocol/problem.ts';
import { addTo, itemKinds, type Preview, type Standing, type Tally } from '../protocol/transfer.ts';
import { type Item, nameOf } from './items.ts';
import { kindOf } from './kinds/index.ts';

const mostDiffering = 10;

/** What a preview, or the report of an import, says about its items. */
export class Findings {
  private readonly tallies = new Map(
    itemKinds.map((kind): [string, Tally] => [kind, { kind, new: 0, same: 0, different: 0, differing: [] }]),
  );
  private readonly waiting: Preview['waiting'] = { first: [], count: 0 };
  private readonly skipped: Preview['skipped'] = { first: [], count: 0 };
  private readonly arrivingChats = new Set<string>();

  count(item: Item, standing: Standing): void {
    if (item.kind === 'chat') {
      if (standing !== 'same') this.arrivingChats.add(item.id);
      // A sub-agent's chat is part of its parent, and counts only if it has something to add that its parent does not stand for.
      if (item.parent && (standing === 'same' || this.arrivingChats.has(item.parent.chat))) return;
    }
    const tally = this.tallies.get(item.kind) as Tally;
    tally[standing]++;
    if (standing === 'different' && tally.differing.length < mostDiffering) tally.differing.push(nameOf(item));
    if (standing !== 'same') for (const entry of kindOf(item.kind).waiting?.(item) ?? []) addTo(this.waiting, entry);
  }

  skip(name: string, error: unknown): void {
    addTo(this.skipped, { name: name.slice(0, 200), problem: Problem.from(error).toJSON() });
  }

  summary(): Pick<Preview, 'tallies' | 'waiting' | 'skipped'> {
    const tallies = [...this.tallies.values()].filter((tally) => tally.new + tally.same + tally.different > 0);
    return { tallies, waiting: this.waiting, skipped: this.skipped };
  }
}
