import type { Scheduler } from '../agent/scheduler/scheduler.ts';
import type { Commands } from '../computer/commands/commands.ts';
import type { Snapshots } from '../computer/snapshots.ts';
import type { KnowledgeBase } from '../knowledge/base/knowledge-base.ts';
import { Learning } from '../knowledge/learning.ts';
import { curate, dayMs, isCurated } from '../knowledge/skills/curator.ts';
import { Importer } from '../knowledge/skills/importer.ts';
import { skillCommands, skillRecall, standingKnowledge } from '../tools/learning/briefings.ts';
import { CarryOver } from '../tools/learning/carry-over.ts';
import { rememberTool } from '../tools/learning/memory.ts';
import { SkillReader } from '../tools/learning/skill-reader.ts';

/** Memory and skills, with the tools, hooks and schedule through which the rest of the core meets them. */
export function openLearning(knowledge: KnowledgeBase, snapshots: Snapshots, scheduler: Scheduler, commands: Commands) {
  const { store, places, env } = commands;
  const learning = new Learning(store, snapshots.trees, knowledge, () => scheduler.clock.now());
  const { catalogue } = learning.skills;
  const reader = new SkillReader(learning.skills, commands);
  const carryOver = new CarryOver(store);

  scheduler.handle('curator', () => curate(catalogue, scheduler.clock.now()));
  // With nothing to curate, nothing wakes an idle Protean.
  store.notices.subscribe(({ type }) => {
    if (type !== 'learning') return;
    const key = { kind: 'curator', name: 'skills' };
    if (catalogue.list().some(isCurated)) scheduler.set({ ...key, timing: { every: dayMs } });
    else scheduler.remove(key);
  });

  return Object.assign(learning, {
    reader,
    carryOver,
    importer: new Importer(learning.skills, places, env),
    remember: rememberTool(learning),
    hooks: [standingKnowledge(learning), carryOver.hook, skillRecall(catalogue, reader)],
    commands: () => skillCommands(catalogue),
  });
}
