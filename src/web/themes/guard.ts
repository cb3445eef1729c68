import { create } from 'zustand';
import { questionSelector } from '../../protocol/themes.ts';
import { useConversation } from '../state/conversation.ts';

/** Wherever the user decides something. Settings is also the way back from any theme. */
const decisions = `${questionSelector}, .form-card, dialog[open] > form, .settings:not([inert] *)`;
const checkAfterMs = 1000;
/** The box is looked for only after a change or one of these, so that an idle page runs no timer. */
const stirrings = ['pointermove', 'pointerdown', 'keydown', 'resize', 'focus'];

/** Whether the theme's CSS was set aside because it left no way to write a message. */
export const useRuinedTheme = create(() => false);

/** CSS can hide, cover or imitate anything, so a theme's is off whenever there is a decision to make. Returns a function that ends this. */
export function guard(sheet: CSSStyleSheet | null | undefined): () => void {
  useRuinedTheme.setState(false);
  if (!sheet || !hasRules(sheet)) return () => {};
  const pause = (): void => {
    const isPaused =
      useRuinedTheme.getState() || useConversation.getState().status === 'waiting' || Boolean(document.querySelector(decisions));
    if (sheet.disabled !== isPaused) sheet.disabled = isPaused;
  };

  let timer: number | undefined;
  const check = (): void => {
    timer = undefined;
    const box = document.querySelector('.composer textarea:not([inert] *)');
    if (sheet.disabled || document.hidden || !box || isUsable(box)) return;
    // A menu or a dialog may be what covers it.
    sheet.disabled = true;
    useRuinedTheme.setState(isUsable(box));
    pause();
  };
  const checkSoon = (): void => {
    timer ??= window.setTimeout(check, checkAfterMs);
  };
  const update = (): void => {
    pause();
    checkSoon();
  };

  const listening = new AbortController();
  for (const type of stirrings) addEventListener(type, checkSoon, { signal: listening.signal, capture: true });
  // An observer runs before the next paint.
  const observer = new MutationObserver(update);
  observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ['open', 'inert'] });
  const unsubscribe = useConversation.subscribe(update);
  update();
  return () => {
    clearTimeout(timer);
    listening.abort();
    observer.disconnect();
    unsubscribe();
  };
}

function isUsable(box: Element): boolean {
  const { x, y, width, height } = box.getBoundingClientRect();
  const isLarge = width > 80 && height > 12;
  return isLarge && box.checkVisibility({ opacityProperty: true }) && document.elementFromPoint(x + width / 2, y + height / 2) === box;
}

function hasRules(sheet: CSSStyleSheet): boolean {
  try {
    return sheet.cssRules.length > 0;
  } catch {
    // It did not load, as while the database is damaged.
    return false;
  }
}
