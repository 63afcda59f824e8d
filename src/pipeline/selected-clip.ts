import type { Code } from '../analysis/codes.js';
import type { DeclaredMotion } from '../analysis/measurement.js';
import type { FixReport } from '../analysis/report.js';
import type { GeneratedGait } from '../gait/settings.js';
import type { Clip } from '../rig/clip.js';
import type { ClipPart } from './walks.js';

/** A clip to show and judge, with what is known of it beforehand. */
export interface SelectedClip extends Partial<ClipPart> {
  clip: Clip;
  declared: DeclaredMotion;
  generated?: GeneratedGait;
  /** True when `heading` and `aim` picked the clip. */
  isDirectional?: boolean;
  /** True for a reactive walker. `clip` is then the pose that it starts from. */
  isReactive?: boolean;
  /** Why this is not quite what was asked for. */
  notice?: string;
  /** Set when `fix` or `root-motion` has changed the keys: the motion as it was. */
  original?: SelectedClip;
  /** Under `fix`: what it did, and the second at which it cut the cycle. */
  fix?: { report: FixReport; start: number };
  /** Why mending left each code that it tried in vain. */
  reasons?: Partial<Record<Code, string>>;
}
