// Runs an entity's scripts frame by frame, since each frame may build on the last.
import { lerp } from '../../math/core.js';
import { normalize } from '../bbmodel/molang-text.js';
import { FRAME, Molang } from '../bbmodel/molang.js';
import type { Entity } from './entity.js';

/** Frames that are run before time 0, so that values which the scripts ease towards have settled. */
const WARM_UP = 300;
/** The search for a period looks 25 s ahead. */
const MOST_FRAMES = WARM_UP + 30 / FRAME;
/** Characters that are run over all frames: about a second of work, and all frames of any usual script. */
const MOST_WORK = 15_000_000;

export class Scripts {
  readonly molang: Molang;
  /** Set once a value is asked for at a later time than the scripts are run to. The last one is given. */
  isCutShort = false;
  private readonly variables = new Map<string, number>();
  private readonly frames: Map<string, number>[] = [];
  private readonly lastFrame: number;
  private readonly warmUp: number;
  private time = 0;
  private runs = 0;

  constructor(
    private readonly entity: Pick<Entity, 'initialize' | 'preAnimation'>,
    query: (name: string, time: number) => number | undefined,
  ) {
    this.molang = new Molang({}, (name) => this.variables.get(name) ?? query(name, this.time));
    // Each frame keeps a copy of every variable, so those that are set once cost something too.
    const work = entity.preAnimation.join().length + entity.initialize.join().length / 10;
    this.lastFrame = Math.min(MOST_FRAMES, Math.floor(MOST_WORK / work) + 1);
    this.warmUp = Math.floor((WARM_UP * this.lastFrame) / MOST_FRAMES);
  }

  /** Between two frames. Undefined for a variable that no script sets. */
  valueAt(name: string, time: number): number | undefined {
    if (!this.frameAt(this.warmUp).has(name)) return undefined;
    const at = this.warmUp + Math.max(0, time) / FRAME;
    const frame = Math.floor(at);
    this.isCutShort ||= frame >= this.lastFrame && this.lastFrame < MOST_FRAMES;
    return lerp(this.frameAt(frame).get(name)!, this.frameAt(frame + 1).get(name)!, at - frame);
  }

  /** If `source` is just a variable, the expression of `query.anim_time` that the scripts last give it. */
  formulaOf(source: string): string | undefined {
    const start = `${normalize(source)}=`;
    const statement = this.entity.preAnimation.map(normalize).findLast((text) => text.startsWith(start));
    return statement?.includes('query.anim_time') ? statement.slice(start.length).split(';')[0] : undefined;
  }

  private frameAt(frame: number): Map<string, number> {
    const { initialize, preAnimation } = this.entity;
    const wanted = preAnimation.length > 0 ? Math.min(frame, this.lastFrame) : 0;
    while (this.frames.length <= wanted) {
      this.time = (this.frames.length - this.warmUp) * FRAME;
      for (const statement of this.frames.length === 0 ? [...initialize, ...preAnimation] : preAnimation) {
        // A new time clears the library's variables, all of which it would otherwise copy for each statement.
        this.molang.evaluate(statement, ++this.runs);
        for (const [name, value] of Object.entries(this.molang.variables))
          this.variables.set(name, Number.isFinite(value) ? value : 0);
      }
      this.frames.push(new Map(this.variables));
    }
    return this.frames[wanted];
  }
}
