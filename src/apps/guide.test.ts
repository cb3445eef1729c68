import { expect, test } from 'bun:test';
import { budgetOf } from '../agent/context/budget.ts';
import { estimateTokens } from '../agent/context/tokens.ts';
import { guideFor } from './guide.ts';

test('a model with a window of 8,192 tokens gets the whole guide and the step after it, however long the app’s id', () => {
  const nextStep = 70;
  expect(estimateTokens(guideFor('long-id-'.repeat(8))) + nextStep).toBeLessThan(budgetOf({ contextLength: 8192 }).result);
});
