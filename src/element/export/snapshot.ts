import type { Settings } from '../../options/table.js';
import type { Frame } from '../../scene/frame.js';
import type { Resolver } from '../../workers/resolver.js';
import type { RemoteWalker } from '../../workers/solver-client.js';
import type { ErrorDetail } from '../../rig/errors.js';
import type { Ghost, Solution } from '../../session/solution.js';
import type { LocalFile } from '../../workers/local-file.js';
import type { FrameTime } from '../playback/playback.js';
import type { WantedTime } from '../playback/timekeeper.js';

/** How a moment is drawn, apart from what is in it. */
export type ViewState = Pick<
  Frame,
  'width' | 'height' | 'pixelRatio' | 'camera' | 'theme' | 'overlays' | 'highlightedLeg' | 'hidesFloor'
>;

/** What an element showed at one instant. An export works from this alone, so the element is free to change. */
export interface Snapshot {
  settings: Settings;
  files: Promise<LocalFile[]> | undefined;
  resolver: Resolver | undefined;
  phase: number;
  wanted: WantedTime | undefined;
  view: ViewState;
  /** CSS colours. They are empty for an element that is in no page. */
  colors: { paper: string; ink: string };
  /** The file, if it was open. */
  walker: RemoteWalker | undefined;
  /** Both are absent if the element had not yet answered `settings`. */
  scene?: Scene;
  error?: ErrorDetail;
}

export interface Scene {
  walker: RemoteWalker;
  solution: Solution;
  ghost: Ghost | undefined;
  moment: FrameTime;
  phase: number;
}
