import { clamp, fract } from '../../math/core.js';

/** Keys move the playhead in hundredths of the cycle. */
const KEY_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};

/** CSS pixels. */
const TOUCH_SLOP = 3;

/** Moves the playhead by mouse, touch and keyboard. Scrubbing pauses, since one scrubs to look at a moment. */
export class Scrub {
  /** The pointer that is down, where it came down, and whether it has begun to scrub. */
  private held: { id: number; x: number; y: number; isScrubbing: boolean } | undefined;

  constructor(
    private readonly phase: () => number,
    private readonly pauseAt: (phase: number) => void,
  ) {}

  /** Listens for pointer events and `keydown` on a track as wide as the timeline. */
  handleEvent(event: PointerEvent | KeyboardEvent): void {
    if ('key' in event) return this.press(event);
    const track = event.currentTarget as HTMLElement;
    const { type, pointerId: id, clientX: x, clientY: y } = event;
    if (type === 'pointerdown' && event.button === 0) {
      // A finger may be about to scroll the page, so it must first move sideways, or lift.
      this.held = { id, x, y, isScrubbing: event.pointerType !== 'touch' };
      if (event.isTrusted) track.setPointerCapture(id);
    }
    const { held } = this;
    if (held?.id !== id) return;
    if (type === 'pointerup' || type === 'pointercancel') this.held = undefined;
    held.isScrubbing ||= type === 'pointerup' || Math.abs(x - held.x) > Math.abs(y - held.y) + TOUCH_SLOP;
    if (!held.isScrubbing || type === 'pointercancel') return;
    const { left, width } = track.getBoundingClientRect();
    this.pauseAt(clamp((event.clientX - left) / width, 0, 1));
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const steps = KEY_STEPS[event.key] * (event.shiftKey ? 10 : 1);
    if (steps) this.pauseAt(fract((Math.round(this.phase() * 100) + steps) / 100));
    else if (event.key === 'Home') this.pauseAt(0);
    else if (event.key === 'End') this.pauseAt(1);
    else return;
    event.preventDefault();
  }
}
