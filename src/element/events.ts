import type { FileReport } from '../analysis/report.js';
import type { DownloadProgress } from '../pipeline/url-source.js';
import type { ErrorDetail } from '../rig/errors.js';

/** A note of the page's own on the timeline. */
export interface Marker {
  phase: number;
  text: string;
}

/** The `detail` of each event. None of them bubbles. */
export interface EventDetails {
  /** The first frame of this `src` is on screen. */
  load: null;
  /** The file or the motion cannot be shown; or, with `slot`, only that hotspot. */
  error: ErrorDetail & { slot?: string };
  /** Bytes of the main file arrived. */
  progress: DownloadProgress;
  /** A motion was judged. */
  report: FileReport;
  /** `compareReport` changed. */
  comparereport: FileReport | null;
  /** `paused` became false, or the first motion began to play by itself. */
  play: null;
  /** `paused` became true. */
  pause: null;
  /** Under `once`, playback stopped at the end of the cycle or of the loop range. */
  ended: null;
  /** A foot touched down. `leg` is its name in the report. */
  step: { leg: string };
  /** Playback passed the end of the cycle, or of the loop range. */
  loop: null;
  /** The phase changed: after a seek or a pause, and ten times a second while playing. */
  timeupdate: { phase: number };
  /** A viewer pressed a marker. These are all of the page's own at that phase. */
  markerclick: { markers: Marker[] };
  /** A viewer changed these properties through the element's own controls. */
  change: { names: string[] };
}

export type WalkerPreviewEventMap = { [Type in keyof EventDetails]: CustomEvent<EventDetails[Type]> };

export function emit<Type extends keyof EventDetails>(
  target: EventTarget,
  type: Type,
  detail: EventDetails[Type],
): void {
  target.dispatchEvent(new CustomEvent(type, { detail }));
}
