import { traceLegAngles } from '../analysis/leg-angles.js';
import type { MotionSettings } from '../options/table.js';
import type { Rig } from '../rig/rig.js';
import { withDonor } from './donor.js';
import { checkNames } from './names.js';
import { characterOf, type Walker } from './open.js';
import type { Live } from './reactive/live.js';
import { solve, type Solution } from './solve.js';

export interface TimedSolution extends Solution {
  /** Milliseconds that it took to make. */
  solveMs: number;
}

/** Per rig. A grid of elements that all show the same then costs one solve. */
const lastSolved = new WeakMap<Rig, { key: string; solution: Promise<TimedSolution> }>();

async function timed(work: () => Promise<Solution>): Promise<TimedSolution> {
  const started = performance.now();
  return { ...(await work()), solveMs: performance.now() - started };
}

function solveOnce(walker: Walker, settings: MotionSettings, playing?: string): Promise<TimedSolution> {
  const key = JSON.stringify([walker.source, settings, playing]);
  const last = lastSolved.get(walker.rig);
  if (last?.key === key) return last.solution;
  const solution = timed(() => solve(walker, settings, playing));
  lastSolved.set(walker.rig, { key, solution });
  // The cause may pass, as when a chunk did not arrive.
  solution.catch(() => lastSolved.delete(walker.rig));
  return solution;
}

/** One viewer's walker through time: what it last showed, and a reactive run that outlasts changes of setting. */
export class Session {
  private shown: { solution: TimedSolution; settings: MotionSettings } | undefined;
  private live: (Live & { key: string }) | undefined;

  /** With any clips from `clip-src`, as of the last solve. */
  private walker: Walker;

  constructor(readonly opened: Walker) {
    this.walker = opened;
  }

  get solution(): TimedSolution | undefined {
    return this.shown?.solution;
  }

  get run(): Live['run'] | undefined {
    return this.live?.run;
  }

  async solve(settings: MotionSettings): Promise<TimedSolution> {
    this.walker = await withDonor(this.opened, settings);
    if (settings.gait !== 'reactive') this.live = undefined;
    const solution = await (settings.gait === 'reactive'
      ? timed(() => this.solveLive(settings))
      : solveOnce(this.walker, settings, this.solution?.motion.clip.name));
    this.shown = { solution, settings };
    return solution;
  }

  /** Of the motion last solved. */
  legAngles(leg: number): ReturnType<typeof traceLegAngles> {
    if (!this.shown) return [];
    const anatomy = characterOf(this.walker, this.shown.settings);
    const { clip } = this.shown.solution.motion;
    return leg < anatomy.legs.length ? traceLegAngles(anatomy, clip, leg) : [];
  }

  private async solveLive(given: MotionSettings): Promise<Solution> {
    const { settings, problems } = checkNames(given);
    // Any other setting can change under way.
    const key = JSON.stringify([
      settings.terrain ?? 'flat',
      settings.legs,
      settings.body,
      settings.forward,
      settings.knee,
      settings.clipSrc,
      problems,
    ]);
    if (this.live?.key === key) {
      this.live.run.configure(settings);
      return this.live.solution;
    }
    this.live = undefined;
    const [{ goLive }, still] = await Promise.all([import('./reactive/live.js'), solve(this.walker, given)]);
    this.live = { ...(await goLive(this.walker, characterOf(this.walker, settings), settings, still)), key };
    return this.live.solution;
  }
}
