import type { Place } from '../state/reading-place.ts';

const nearEndPx = 4;

/**
 * Holds a scroller at its end, or at the reader's place, while messages come, go and change size.
 * Any upward scroll lets go of the end, and reaching it takes hold again.
 * The scroller has one child, with messages that carry `data-seq`.
 */
export class ScrollKeeper {
  private known = { top: 0, end: 0 };
  /**
   * Lies under the view and keeps that much of the scroller in being. Otherwise the browser would pull the view up
   * whenever it grew or the content shrank, however briefly, and that cannot be told from a reader scrolling up.
   */
  private readonly prop = Object.assign(document.createElement('div'), { className: 'scroll-prop' });
  private readonly listening = new AbortController();
  private readonly sizes = new ResizeObserver(() => this.sync());

  constructor(
    private readonly element: HTMLElement,
    /** Null while following the end. */
    private place: Place | null,
    private readonly onMove: (place: Place | null) => void,
  ) {
    const options = { signal: this.listening.signal, passive: true };
    element.addEventListener('scroll', () => this.sync(), options);
    // A fast reply could undo a small turn of the wheel before any scroll event told of it.
    element.addEventListener('wheel', ({ deltaX, deltaY }) => -deltaY > Math.abs(deltaX) && this.letGo(), options);
    for (const observed of [element, ...element.children]) this.sizes.observe(observed);
    element.append(this.prop);
  }

  goTo(place: Place | null): void {
    this.known.top = this.element.scrollTop;
    this.hold(place);
    this.sync();
  }

  sync(): void {
    const { element, known } = this;
    const end = Math.max(0, (element.firstElementChild as HTMLElement).offsetHeight - element.clientHeight);
    // A scroller that is hidden is at 0.
    const moved = element.clientHeight ? element.scrollTop - known.top : 0;
    const hasMoved = Math.abs(moved) >= 1;
    const hasReachedEnd = hasMoved && moved > 0 && element.scrollTop >= Math.min(known.end, end) - nearEndPx;

    if (hasReachedEnd && element.dataset.showsLatest === 'true') this.hold(null);
    else if (hasMoved && this.place) this.place = { ...this.place, offset: this.place.offset + moved };
    else if (hasMoved && moved < 0 && element.scrollTop < end - 1) this.letGo();

    const top = this.place ? Math.min(this.topFor(this.place), end) : end;
    if (Math.abs(top - element.scrollTop) >= 1) element.scrollTop = top;
    this.known = { top: element.scrollTop, end };
    this.prop.style.top = `${Math.min(element.scrollTop, end)}px`;
    if (hasMoved && this.place) this.hold(this.placeInView());
  }

  /** The message that holds an event. */
  messageWith(seq: number): HTMLElement | undefined {
    return this.all('[data-seq]').findLast(({ dataset }) => Number(dataset.seq) <= seq);
  }

  dispose(): void {
    this.listening.abort();
    this.sizes.disconnect();
    this.prop.remove();
  }

  private letGo(): void {
    if (this.place || this.known.end <= 0) return;
    this.known.top = this.element.scrollTop;
    this.hold(this.placeInView());
  }

  private hold(place: Place | null): void {
    this.place = place;
    this.onMove(place);
  }

  private all(selector: string): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>(selector)];
  }

  /** The parts of a long reply change height when they are first laid out, so a place in it is held by the nearest one. */
  private partsFrom(message: HTMLElement): HTMLElement[] {
    return this.all('.markdown .skippable').filter((part) => message.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING);
  }

  private distanceTo(message: HTMLElement): number {
    return message.getBoundingClientRect().top - this.element.getBoundingClientRect().top;
  }

  private topFor({ seq, part = -1, offset }: Place): number {
    const message = this.messageWith(seq);
    return this.element.scrollTop + (message ? this.distanceTo(this.partsFrom(message)[part] ?? message) + offset : 0);
  }

  private placeInView(): Place | null {
    const messages = this.all('[data-seq]');
    const message = this.lastAbove(messages) ?? messages[0];
    if (!message) return this.place;
    const parts = this.partsFrom(message);
    const anchor = this.lastAbove(parts) ?? message;
    return { seq: Number(message.dataset.seq), part: parts.indexOf(anchor), offset: -this.distanceTo(anchor) };
  }

  /** The last element that starts above the view. It is found by halves, since measuring one lays out what was skipped around it. */
  private lastAbove(elements: HTMLElement[]): HTMLElement | undefined {
    let [above, below] = [-1, elements.length];
    while (below - above > 1) {
      const middle = (above + below) >> 1;
      if (this.distanceTo(elements[middle] as HTMLElement) <= 0) above = middle;
      else below = middle;
    }
    return elements[above];
  }
}
