import type { ElementHandle } from 'playwright-core';
import type { Point } from './in-page/facts.ts';
import type { Tab } from './tab.ts';

const mostListed = 6;

/** A target is a number from the outline, `x,y`, or text that the page shows. */
export async function findTarget(tab: Tab, target: string): Promise<ElementHandle<Element>> {
  const { page } = tab;
  const ref = /^\[?(\d+)\]?$/.exec(target)?.[1];
  if (ref) return tab.element(Number(ref));
  const point = pointIn(target);
  const atPoint = point && (await page.evaluateHandle(({ x, y }) => document.elementFromPoint(x, y), point)).asElement();
  if (atPoint) return atPoint;
  if (point) throw new Error(`${target} is outside the window. Scroll first, or use a number from the outline.`);
  const text = target.replace(/^"(.*)"$/, '$1');
  for (const exact of [true, false]) {
    const inFrames = page.frames().map((frame) => frame.getByText(text, { exact }).filter({ visible: true }));
    const counts = await Promise.all(inFrames.map((found) => found.count()));
    const all = inFrames.flatMap((found, frame) => Array.from({ length: counts[frame] ?? 0 }, (_, index) => ({ found, index })));
    // A handle for each of thousands would take seconds.
    const matches = await Promise.all(all.slice(0, mostListed).map(({ found, index }) => found.nth(index).elementHandle()));
    if (matches.length) return theOneMeant(matches as ElementHandle<Element>[], all.length, text);
  }
  throw new Error(`"${text}" is not on the page. A target is a number from the outline, x,y, or visible text.`);
}

/** Of several, the only one that is a control. */
async function theOneMeant(matches: ElementHandle<Element>[], count: number, text: string): Promise<ElementHandle<Element>> {
  const listed = await Promise.all(
    matches.map(async (element) => {
      const control = await element.evaluate((shown) => shown.closest('a, button, summary, [role=button], [role=link]')?.localName);
      return { element, control, box: await element.boundingBox() };
    }),
  );
  const [only, other] = listed.length > 1 ? listed.filter(({ control }) => control) : listed;
  if (only && !other && count <= mostListed) return only.element;
  const places = listed.flatMap(({ control = 'text', box }) =>
    box ? `${control} at ${Math.round(box.x + box.width / 2)},${Math.round(box.y + box.height / 2)}` : [],
  );
  throw new Error(`"${text}" is on the page ${count} times (${places.join('; ')}). Use a number from the outline, or x,y.`);
}

export function pointIn(text: string): Point | undefined {
  const [, x, y] = /^[@(]?([-+]?[\d.]+), ?([-+]?[\d.]+)\)?$/.exec(text) ?? [];
  return x && y ? { x: Number(x), y: Number(y) } : undefined;
}
