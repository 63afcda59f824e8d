// Takes a walker from one cycle to the next with its feet planted. It lasts until the pose is the newest motion's own.
import { quat, vec3 } from 'gl-matrix';
import { carryOnBelt } from '../math/belt.js';
import { copyOf, directionOf, fract, toRadians, wrapDegrees } from '../math/core.js';
import { newTransform, pin, type RigidTransform } from '../math/rigid-transform.js';
import { highest, sum } from '../math/series.js';
import { UP } from '../math/vector.js';
import type { Frame, GridPlacement, StageLegs, StageModel, StageMotion } from '../scene/frame.js';
import { advanceGrid } from '../scene/grid.js';
import { BlendedGait, hasStride, matchingPhase } from './blended-gait.js';
import { CrossFade, type FadingLayer } from './cross-fade.js';
import { TWIST_LEVER } from './foot-lock.js';
import { Footing } from './footing.js';

/** Squares a second. A grid that passed faster would flicker. */
const FASTEST_GRID = 15;

/** Seconds after the fade. Whatever the feet do, the judged motion is shown by then. */
const LONGEST_TAIL = 5;

export class Transition {
  private readonly fade: CrossFade;
  private readonly footing: Footing;
  private keepsPhase = false;

  constructor(
    { model, legs }: { model: StageModel; legs: StageLegs },
    playing: Pick<FadingLayer, 'motion' | 'phase' | 'aim'>,
  ) {
    const { centre } = playing.motion.measurement.belt;
    const spread = Math.max(
      0,
      highest(legs.legs, ({ tread }) => vec3.distance(tread, centre)),
    );
    this.footing = new Footing(model.skeleton, legs, playing.motion);
    this.fade = new CrossFade(playing, Math.hypot(spread / this.footing.legLength, TWIST_LEVER));
    // This finds where the feet stand.
    this.footing.advance(this.fade, { seconds: 1, rate: 1, belt: newTransform(), swing: 0 });
  }

  get isOver(): boolean {
    const { age, duration } = this.fade.newest;
    return age >= duration && (this.footing.isOver || age > duration + LONGEST_TAIL);
  }

  /** Fades `motion` in, and gives the phase that it starts at. With `keepsPhase` that runs on, at the motion's own rate. */
  add(motion: StageMotion, aim: number, keepsPhase: boolean): number {
    const { layers, newest } = this.fade;
    const phase = keepsPhase ? newest.phase : matchingPhase(layers, motion, newest.phase);
    this.keepsPhase = keepsPhase;
    this.fade.add(motion, aim, phase);
    return phase;
  }

  /** Lets `seconds` pass at `rate`, and runs `grid` on. Gives the loops that the newest motion has gone through. */
  advance(seconds: number, rate: number, grid: GridPlacement): number {
    const { fade } = this;
    if (seconds <= 0) return 0;
    const aimBefore = fade.aim;
    fade.advance(seconds);
    const { aim, layers, newest } = fade;
    const { frequency } = new BlendedGait(this.keepsPhase ? [{ ...newest, weight: 1 }] : layers);
    const loops = layers.map(({ motion }) => {
      const own = 1 / (motion.clip.duration || Infinity);
      return seconds * rate * ((hasStride(motion) && frequency / motion.measurement.strides) || own);
    });
    // Lines that spread or closed up would slide under the feet, so the squares keep their size.
    grid.square = Math.max(
      grid.square,
      sum(layers, ({ motion, weight }) => weight * finestSquareFor(motion)),
    );
    layers.forEach((layer, index) => {
      layer.phase = fract(layer.phase + loops[index]);
      advanceGrid(grid, layer.motion, aim, loops[index] * layer.weight);
    });
    const turn = toRadians(aim - aimBefore);
    this.footing.advance(fade, { seconds, rate, belt: this.beltFor(loops, turn), swing: turn / seconds });
    return loops[loops.length - 1];
  }

  describe(): Pick<Frame, 'layers' | 'aim' | 'blend'> {
    const { layers, aim } = this.fade;
    return {
      layers: layers.map(({ motion, phase, weight }) => ({ motion, phase, weight })),
      aim: wrapDegrees(aim),
      blend: this.footing.describe(),
    };
  }

  /** How the belt moves under a walker that turns its aim by `turn` radians, and then goes through each layer's `loops`. */
  private beltFor(loops: readonly number[], turn: number): RigidTransform {
    const { centre } = this.fade.newest.motion.measurement.belt;
    const carried = copyOf(centre);
    this.fade.layers.forEach(({ motion: { clip, forward, measurement }, weight }, index) => {
      const { belt } = measurement;
      const seconds = loops[index] * weight * clip.duration;
      carryOnBelt(
        carried,
        { ...belt, centre, direction: directionOf(forward, belt.heading) },
        carried,
        seconds,
      );
      turn += toRadians(belt.turn) * seconds;
    });
    const moved = newTransform();
    quat.setAxisAngle(moved.rotation, UP, turn);
    return pin(moved, centre, carried);
  }
}

/** Leg lengths. */
function finestSquareFor({ gridSquare, measurement, legLength }: StageMotion): number {
  return Math.min(gridSquare, measurement.belt.speed / FASTEST_GRID) / legLength;
}
