import type { FileReport } from '../analysis/report.js';
import { resolveSettings, type RawSettings } from '../options/settings.js';
import type { Settings } from '../options/table.js';
import type { Frame } from '../scene/frame.js';
import type { CycleSolution, Ghost, Solution } from '../session/solution.js';
import { Loader, type LoaderListener } from './loader.js';
import { ghostAt } from './playback/ghost.js';

/**
 * The second version that `compare` names, or else the original of a mended clip. The first is solved for the same
 * settings, and its failures are only notices.
 */
export class Comparison {
  readonly loader: Loader;
  private shown: CycleSolution | undefined;
  private isNamed = false;

  constructor({ resolver, changed }: Pick<LoaderListener, 'resolver' | 'changed'>) {
    this.loader = new Loader({
      resolver,
      changed,
      solved: changed,
      failed: changed,
      progressed: () => undefined,
    });
  }

  get ghost(): Ghost | undefined {
    if (!this.isNamed) return this.shown?.original;
    const { solution } = this.loader;
    return this.shown && solution?.kind === 'cycle' ? solution : undefined;
  }

  /** The ghost's, or that of a `compare` which failed. */
  get report(): FileReport | undefined {
    return this.ghost?.report ?? this.loader.failure;
  }

  /** Why there is no ghost, when the fault is in what `compare` names. */
  get problem(): string | undefined {
    const { solution, error } = this.loader;
    return solution?.kind === 'run' ? 'A reactive walker has no cycle.' : error?.message;
  }

  /** It waits for the main file, to play the clip of the same name if it has one. */
  request(settings: Settings, shown: Solution | undefined): void {
    this.shown = shown?.kind === 'cycle' ? shown : undefined;
    this.isNamed = settings.compare !== undefined;
    if (!this.isNamed) return this.loader.close();
    if (!this.shown) return;
    const { name } = this.shown;
    const clip = !this.shown.gait && this.loader.clips.includes(name) ? name : undefined;
    // Its own fragment wins, so that one file can be compared with itself under other settings.
    const own: RawSettings = resolveSettings({ src: settings.compare }).settings;
    const gait = 'clip' in own ? undefined : settings.gait;
    // A range means nothing in another clip.
    const clipRange = clip && !own.clip ? settings.clipRange : undefined;
    this.loader.request(
      { ...settings, clip, clipRange, gait, fix: undefined, ...own } as Settings,
      undefined,
    );
  }

  ghostAt(phase: number): Frame['ghost'] {
    return this.ghost && ghostAt(this.shown!, this.ghost, phase);
  }
}
