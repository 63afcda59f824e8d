import { clamp, fract } from '../../rig/math.js';

/** Keys move the playhead in hundredths of the cycle. */
const KEY_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};

export interface ScrubHost {
  phase(): number;
  seek(phase: number): void;
  pause(): void;
}

/** Moves the playhead by mouse, touch and keyboard. Scrubbing pauses, since one scrubs to look at a moment. */
export class Scrub {
  private pointer: number | undefined;

  constructor(private readonly host: ScrubHost) {}

  /** Listens for pointer events and `keydown` on a track whose width is one cycle. */
  handleEvent(event: PointerEvent | KeyboardEvent): void {
    if ('key' in event) return this.press(event);
    const track = event.currentTarget as HTMLElement;
    if (event.type === 'pointerdown' && event.button === 0) {
      this.pointer = event.pointerId;
      if (event.isTrusted) track.setPointerCapture(event.pointerId);
    }
    if (event.pointerId !== this.pointer) return;
    if (event.type === 'pointerup' || event.type === 'pointercancel') {
      this.pointer = undefined;
      return;
    }
    const { left, width } = track.getBoundingClientRect();
    this.moveTo(clamp((event.clientX - left) / width, 0, 1));
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const steps = KEY_STEPS[event.key] * (event.shiftKey ? 10 : 1);
    if (steps) this.moveTo(fract((Math.round(this.host.phase() * 100) + steps) / 100));
    else if (event.key === 'Home') this.moveTo(0);
    else if (event.key === 'End') this.moveTo(1);
    else return;
    event.preventDefault();
  }

  private moveTo(phase: number): void {
    this.host.pause();
    this.host.seek(phase);
  }
}
