import type * as LegAngles from '../analysis/leg-angles.js';
import type { MotionSettings } from '../options/table.js';
import { checkNames } from '../pipeline/names.js';
import { characterOf, type Walker } from '../pipeline/open.js';
import type { Rig } from '../rig/rig.js';
import type { FootChoices } from './foot-choices.js';
import type { LiveRun } from './live-run.js';
import type { RunSolution, Solution } from './solution.js';
import { examine, solve } from './solve.js';

/** Per rig. A grid of elements that all show the same then costs one solve. */
const lastSolved = new WeakMap<Rig, { key: string; solution: Promise<Solution> }>();

function solveOnce(walker: Walker, settings: MotionSettings, playing?: string): Promise<Solution> {
  const key = JSON.stringify([walker.source, settings, playing]);
  const last = lastSolved.get(walker.rig);
  if (last?.key === key) return last.solution;
  const solution = solve(walker, settings, playing);
  lastSolved.set(walker.rig, { key, solution });
  // The cause may pass, as when a chunk did not arrive.
  solution.catch(() => lastSolved.delete(walker.rig));
  return solution;
}

/** One element's state in the solver: its last solution, and a reactive run that outlasts changes of setting. */
export class Session {
  private shown: { solution: Solution; settings: MotionSettings } | undefined;
  private live: { run: LiveRun; solution: Omit<RunSolution, 'solveMs'>; key: string } | undefined;

  /** With any clips from `clip-src`, as of the last solve. */
  private walker: Walker;

  constructor(readonly opened: Walker) {
    this.walker = opened;
  }

  get solution(): Solution | undefined {
    return this.shown?.solution;
  }

  get run(): LiveRun | undefined {
    return this.live?.run;
  }

  /** The file that was opened, with the clips of any `clip-src`. */
  async walkerFor(settings: MotionSettings): Promise<Walker> {
    if (settings.clipSrc === undefined) return this.opened;
    return (await import('../pipeline/borrow-clips.js')).withBorrowedClips(this.opened, settings);
  }

  async solve(settings: MotionSettings): Promise<Solution> {
    this.walker = await this.walkerFor(settings);
    if (settings.gait !== 'reactive') this.live = undefined;
    const started = performance.now();
    const solution =
      settings.gait === 'reactive'
        ? { ...(await this.solveRun(settings)), solveMs: performance.now() - started }
        : await solveOnce(this.walker, settings, this.solution?.name);
    this.shown = { solution, settings };
    return solution;
  }

  /** Of the motion last solved. */
  async legAngles(leg: number): Promise<ReturnType<typeof LegAngles.traceLegAngles>> {
    const { traceLegAngles } = await import('../analysis/leg-angles.js');
    if (this.shown?.solution.kind !== 'cycle') return [];
    const character = characterOf(this.walker, this.shown.settings);
    const { clip } = this.shown.solution.motion;
    return leg < character.legs.length ? traceLegAngles(character, clip, leg) : [];
  }

  /** With the feet that are found when `legs` names none. It answers after a failed solve too. */
  async footChoices(): Promise<FootChoices> {
    const { footChoicesOf } = await import('./foot-choices.js');
    return footChoicesOf(characterOf(this.walker, { body: this.shown?.settings.body }));
  }

  private async solveRun(given: MotionSettings): Promise<Omit<RunSolution, 'solveMs'>> {
    const { settings, problems } = checkNames(given);
    // Any other setting can change under way.
    const key = JSON.stringify([
      settings.terrain ?? 'flat',
      settings.legs,
      settings.body,
      settings.forward,
      settings.knee,
      settings.clipSrc,
      settings.clipMap,
      problems,
    ]);
    if (this.live?.key === key) this.live.run.configure(settings);
    else {
      this.live = undefined;
      const [{ startRun }, examined] = await Promise.all([
        import('./start-run.js'),
        examine(this.walker, given),
      ]);
      this.live = { ...(await startRun(this.walker, examined)), key };
    }
    const { run, solution } = this.live;
    const { report } = solution;
    const used = run.used(settings);
    // A new report is an event on the page, so there is one only when it says something new.
    if (!report.error && JSON.stringify(used) !== JSON.stringify(report.clips[0].used))
      solution.report = { ...report, clips: [{ ...report.clips[0], used }] };
    return solution;
  }
}
