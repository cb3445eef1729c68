import { type KeyboardEvent, type MouseEvent, type PointerEvent, type ReactNode, type RefObject, useEffect, useRef } from 'react';
import type { BrowserInput } from '../../../protocol/browser.ts';
import { useText } from '../../state/text.ts';
import { isComposing } from '../keys.ts';
import { LivePicture } from './live-picture.tsx';

const tapSlack = 8;
const doubleClickMs = 400;
const namedKeys = /^(Enter|Tab|Backspace|Delete|Arrow\w+|Home|End|Page(Up|Down))$/;

interface Props {
  chat: string;
  send(input: BrowserInput): void;
  /** The field that takes the keys, and that input methods compose in. */
  keys: RefObject<HTMLTextAreaElement | null>;
  /** Tab goes to the page, so Escape is the way out. */
  onEscape(): void;
}

interface Place {
  x: number;
  y: number;
}

/** The page, at the size of this element, under the user's mouse, finger and keyboard. */
export function Stage({ chat, send, keys, onEscape }: Props): ReactNode {
  const t = useText();
  const stage = useRef<HTMLDivElement>(null);
  const press = useRef({ x: 0, y: 0, at: 0, clicks: 1, mode: 'none' as 'none' | 'tap' | 'scroll' | 'drag' });
  useEffect(() => {
    const side = (length: number): number => Math.min(Math.max(Math.round(length), 200), 4000);
    const observer = new ResizeObserver(([entry]) => {
      if (entry) send({ kind: 'size', width: side(entry.contentRect.width), height: side(entry.contentRect.height) });
    });
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, [send]);

  function placeOf({ currentTarget, clientX, clientY }: MouseEvent): Place {
    const { left, top } = currentTarget.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    const [place, last] = [placeOf(event), press.current];
    const isRepeat = event.timeStamp - last.at < doubleClickMs && Math.hypot(place.x - last.x, place.y - last.y) < tapSlack;
    const isFinger = event.pointerType === 'touch';
    press.current = { ...place, at: event.timeStamp, clicks: isRepeat ? Math.min(last.clicks + 1, 3) : 1, mode: isFinger ? 'tap' : 'drag' };
    event.currentTarget.setPointerCapture(event.pointerId);
    // An input method shows its candidates beside this field.
    Object.assign(keys.current?.style ?? {}, { left: `${place.x}px`, top: `${place.y}px` });
    if (isFinger) return;
    keys.current?.focus({ preventScroll: true });
    send({ kind: 'down', ...place, clicks: press.current.clicks });
  }

  /** A finger scrolls up and down, and drags sideways, as the sliders of sign-in pages need. */
  function onPointerMove(event: PointerEvent): void {
    const [place, held] = [placeOf(event), press.current];
    const [right, down] = [held.x - place.x, held.y - place.y];
    if (held.mode === 'tap' && Math.hypot(right, down) > tapSlack) {
      held.mode = Math.abs(down) > Math.abs(right) ? 'scroll' : 'drag';
      if (held.mode === 'drag') send({ kind: 'down', x: held.x, y: held.y, clicks: 1 });
    }
    if (held.mode === 'scroll') {
      send({ kind: 'wheel', ...place, right, down });
      Object.assign(held, place);
    } else if (held.mode !== 'tap') send({ kind: 'move', ...place });
  }

  function onPointerUp(event: PointerEvent): void {
    const { mode, clicks } = press.current;
    press.current.mode = 'none';
    if (mode === 'tap') send({ kind: 'down', ...placeOf(event), clicks });
    if (mode === 'tap' || mode === 'drag') send({ kind: 'up', ...placeOf(event), clicks });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    // Protean's own shortcuts would act behind the dialog.
    event.stopPropagation();
    if (isComposing(event)) return;
    const isShortcut = (ctrlKey || metaKey) && !altKey && /^[ayz]$/i.test(key);
    if (key !== 'Escape' && !isShortcut && !namedKeys.test(key)) return;
    event.preventDefault();
    const chord = [(ctrlKey || metaKey) && 'ControlOrMeta', altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+');
    if (key === 'Escape') onEscape();
    else send({ kind: 'key', key: chord });
  }

  /** Typed, composed and pasted text all arrive this way. */
  function passText(field: HTMLTextAreaElement): void {
    if (field.value) send({ kind: 'text', text: field.value });
    field.value = '';
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard reaches the page through the field within
    <div
      ref={stage}
      className="browser-stage"
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={onPointerUp}
      onMouseDown={(event) => event.preventDefault()}
      onWheel={(event) => send({ kind: 'wheel', ...placeOf(event), right: event.deltaX, down: event.deltaY })}
    >
      <LivePicture chat={chat} />
      <textarea
        ref={keys}
        rows={1}
        placeholder=" "
        aria-label={t({ en: 'Type into the page. Escape leaves it.', zh: '向网页输入，按 Esc 离开。' })}
        autoCapitalize="none"
        autoComplete="off"
        autoCorrect="off"
        spellCheck={false}
        onKeyDown={onKeyDown}
        onPaste={(event) => event.stopPropagation()}
        onInput={({ currentTarget, nativeEvent }) => (nativeEvent as InputEvent).isComposing || passText(currentTarget)}
        onCompositionEnd={({ currentTarget }) => passText(currentTarget)}
      />
    </div>
  );
}
