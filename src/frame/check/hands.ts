// Does to a page what a person would. The events are made here, since each real one takes a round trip through the browser.
import { ownEntries } from '../../protocol/app-check.ts';
import { allElements, type Field, isField, isVisible, labelOf } from './controls.ts';
import { reachOf } from './reach.ts';

const asksForNumber = /amount|price|cost|total|quantity|qty|number|weight|height|\bage\b|minutes|rate|金额|价格|数量|体重|身高/i;
const gameKeys = { ' ': 32, Enter: 13, ArrowUp: 38, ArrowLeft: 37, ArrowDown: 40, ArrowRight: 39, a: 65, '1': 49 };
const keyCodes: Record<string, number> = { ...gameKeys, Escape: 27 };
const codeNames: Record<string, string> = { ' ': 'Space', a: 'KeyA', '1': 'Digit1' };
const mostOptions = 12;

export function emptyFields(): (Field | HTMLElement)[] {
  const isEmpty = (one: Element): one is HTMLElement =>
    isField(one)
      ? !one.value && !one.matches(':disabled, [readonly]')
      : one.matches('[contenteditable]:read-write') && !one.textContent?.trim();
  // A list whose blank choice means "all" is left as it is.
  const isFilter = (one: Element): boolean => one instanceof HTMLSelectElement && !one.form;
  return allElements()
    .filter(isEmpty)
    .filter((field) => !isFilter(field) && isVisible(field))
    .slice(0, 40)
    .filter((field) => reachOf(field).reach === 'yes');
}

export function fillEmptyFields(text: string): void {
  for (const field of emptyFields()) {
    if (!field.isConnected) continue;
    if (isField(field)) field.value = sampleFor(field, text);
    else field.textContent = text;
    announceChange(field);
  }
}

function sampleFor(field: Field, text: string): string {
  if (field instanceof HTMLSelectElement) return [...field.options].find((option) => option.value && !option.disabled)?.value ?? '';
  const { type, min = '', max = '' } = field as Partial<HTMLInputElement>;
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  const number = String(Math.min(Math.max(ownEntries.number, Number(min || -Infinity)), Number(max || Infinity)));
  const byType: Record<string, string> = {
    number,
    date: now.slice(0, 10),
    month: now.slice(0, 7),
    week: `${now.slice(0, 4)}-W10`,
    time: '09:30',
    'datetime-local': now.slice(0, 16),
    email: 'someone@example.test',
    tel: '5550100',
    url: 'https://example.test/sample',
    password: 'Correct-horse-1',
  };
  const hints = `${labelOf(field)} ${field.name} ${field.id}`;
  // Several lines are an example of the form that the text must have.
  if (field.placeholder.includes('\n')) return field.placeholder;
  if (/^https?:/.test(field.placeholder)) return byType.url ?? '';
  const isNumeric = ['decimal', 'numeric'].includes(field.inputMode) || (field instanceof HTMLInputElement && asksForNumber.test(hints));
  return byType[type ?? ''] ?? (isNumeric ? number : text);
}

function announceChange(field: Element): void {
  field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText' }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

export function press(element: Element): void {
  if (element instanceof HTMLSelectElement) tryOptions(element);
  else if (isField(element)) confirmField(element);
  else if (element instanceof HTMLInputElement && ['range', 'color'].includes(element.type)) announceChange(element);
  else click(element);
}

/** It ends on the option that it began with, so that a filter hides nothing afterwards. */
function tryOptions(select: HTMLSelectElement): void {
  const others = [...select.options].filter((option) => !option.selected && !option.disabled).slice(0, mostOptions);
  for (const { index } of [...others, ...select.selectedOptions]) {
    if (!select.isConnected) return;
    select.selectedIndex = index;
    announceChange(select);
  }
}

function confirmField(field: Field): void {
  field.focus();
  announceChange(field);
  const isHandled = !pressKey(field, 'Enter');
  if (
    !isHandled &&
    field instanceof HTMLInputElement &&
    field.form?.isConnected &&
    !field.form.querySelector('button:not([type]), [type=submit]')
  )
    field.form.requestSubmit();
  if (field.isConnected) field.blur();
}

function click(element: Element): void {
  const { left, top, width, height } = element.getBoundingClientRect();
  const at = { clientX: left + width / 2, clientY: top + height / 2, bubbles: true, cancelable: true, composed: true, view: window };
  const pointer = { ...at, pointerId: 1, pointerType: 'mouse', isPrimary: true };
  // As with a real click, the target is the innermost element at that point.
  const hit = document.elementFromPoint(at.clientX, at.clientY);
  const inner = hit?.closest('button, a, input, label');
  const isAnotherControl = inner && inner !== element && element.contains(inner);
  const target = hit && element.contains(hit) && !isAnotherControl ? hit : element;
  for (const [phase, buttons] of [['down', 1] as const, ['move', 1] as const, ['up', 0] as const]) {
    target.dispatchEvent(new PointerEvent(`pointer${phase}`, { ...pointer, buttons }));
    target.dispatchEvent(new MouseEvent(`mouse${phase}`, { ...at, buttons }));
  }
  if (target.isConnected) target.dispatchEvent(new PointerEvent('click', { ...pointer, detail: 1 }));
}

export function pressGameKeys(): void {
  const target = [...document.querySelectorAll('canvas, [tabindex="0"]')].find(isVisible) ?? document.body;
  for (const key of Object.keys(gameKeys)) pressKey(target, key);
}

export function pressEscape(): void {
  if (pressKey(document.activeElement ?? document.body, 'Escape'))
    document.querySelector<HTMLDialogElement>('dialog:modal')?.requestClose();
}

/** Returns false if the page handled the key. */
function pressKey(target: Element, key: string): boolean {
  const init = { key, code: codeNames[key] ?? key, keyCode: keyCodes[key] ?? 0, bubbles: true, cancelable: true, composed: true };
  const send = (type: string): boolean => target.dispatchEvent(new KeyboardEvent(type, init));
  const isUnhandled = send('keydown') && (!['Enter', ' ', 'a', '1'].includes(key) || send('keypress'));
  send('keyup');
  return isUnhandled;
}
