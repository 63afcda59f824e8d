import { resolveSettings, type RawSettings } from '../options/settings.js';
import type { Settings } from '../options/table.js';
import { fract } from '../math/core.js';
import type { Frame, StageMotion } from '../scene/frame.js';
import type { TimedSolution } from '../workers/solver-client.js';
import { Loader, type LoaderListener } from './loader.js';

/** The second version that `compare` names. It is solved for the same settings, and its failures are only notices. */
export class Comparison {
  readonly loader: Loader;
  private shown: TimedSolution | undefined;

  constructor({ resolver, changed }: Pick<LoaderListener, 'resolver' | 'changed'>) {
    this.loader = new Loader({
      resolver,
      changed,
      solved: changed,
      failed: changed,
      progressed: () => undefined,
    });
  }

  get solution(): TimedSolution | undefined {
    return this.shown && this.loader.solution;
  }

  /** It waits for the main file, to play the clip of the same name if it has one. */
  request(settings: Settings, shown: TimedSolution | undefined): void {
    this.shown = shown && !shown.course ? shown : undefined;
    if (settings.compare === undefined) return this.loader.close();
    if (!this.shown) return;
    const { name } = this.shown.motion.clip;
    const clip = !this.shown.gait && this.loader.clips.includes(name) ? name : undefined;
    // Its own fragment wins, so that one file can be compared with itself under other settings.
    const own: RawSettings = resolveSettings({ src: settings.compare }).settings;
    const gait = 'clip' in own ? undefined : settings.gait;
    this.loader.request({ ...settings, clip, gait, ...own } as Settings, undefined);
  }

  ghostAt(phase: number): Frame['ghost'] {
    return this.solution && ghostAt(this.shown!, this.solution, phase);
  }
}

/** The ghost when the walker is at `phase`: their first legs land together, stride for stride. */
export function ghostAt(
  shown: TimedSolution,
  { model, motion }: TimedSolution,
  phase: number,
): Frame['ghost'] {
  const strides = shown.motion.measurement.strides / motion.measurement.strides;
  return { model, motion, phase: fract(landingOf(motion) + (phase - landingOf(shown.motion)) * strides) };
}

function landingOf({ measurement }: StageMotion): number {
  return measurement.legs[0]?.contacts[0]?.[0] ?? 0;
}
