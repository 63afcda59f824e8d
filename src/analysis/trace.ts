import type { Anatomy, Sole } from '../anatomy/anatomy.js';
import type { Clip } from '../rig/clip.js';
import { newMat4, newVec3, type Mat4, type Vec3 } from '../rig/math.js';
import type { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { bindingMatrices, placeVertex } from '../rig/skinning.js';
import { firstKeyTime, withoutStops } from './keys.js';
import { centreOfMass, massOf } from './mass.js';
import { createPoser, type Poser } from './poser.js';
import { mean, spread } from './series.js';

/** One sole through a clip, in station space. Step i leads from sample i to sample i + 1. */
export interface FootTrace {
  /** Per sample, and once more at phase 1: the middle of the sole, and the height of its lowest vertex. */
  x: Float64Array;
  y: Float64Array;
  z: Float64Array;
  /** Per step: where the lowest part of the sole is, and how far those same vertices move. */
  touchX: Float64Array;
  touchZ: Float64Array;
  stepX: Float64Array;
  stepZ: Float64Array;
}

export interface Traces {
  samples: number;
  /** The steps before this one pass before the first key, so they say nothing of speed. */
  firstStep: number;
  feet: FootTrace[];
  rootMotion: boolean;
  travel: Vec3;
  poseFeet: Poser;
}

/** Leg lengths: vertices this near the lowest share its load. Following them absorbs heel-to-toe roll. */
const TOUCH_DEPTH = 0.005;
/** Of the walker's height: a net shift that no sway or open seam explains. */
const ROOT_MOTION_SHARE = 0.15;
/** Leg lengths: the shortest travel that counts as a stride, for walkers far taller than their steps. */
const SHORTEST_TRAVEL = 0.1;

export function traceFeet(rig: Rig, anatomy: Anatomy, clip: Clip, samples: number): Traces {
  const soles = anatomy.legs.map((leg) => leg.sole);
  const nodes = soles.flatMap((sole) => sole.bindings.map((binding) => binding.node));
  const poseFeet = createPoser(rig, withoutStops(clip), nodes);
  const followers = soles.map((sole) => new SoleFollower(sole, samples, TOUCH_DEPTH * anatomy.legLength));
  for (let sample = 0; sample <= samples; sample++) {
    const pose = poseFeet(sample / samples);
    for (const follower of followers) follower.record(pose, sample);
  }
  const feet = followers.map((follower) => follower.trace);
  const travel = findTravel(rig, anatomy, clip, feet);
  if (travel) for (const foot of feet) removeTravel(foot, travel);
  const firstStep = clip.duration > 0 ? Math.ceil((firstKeyTime(clip) / clip.duration) * samples) : 0;
  return { samples, firstStep, feet, rootMotion: !!travel, travel: travel ?? newVec3(), poseFeet };
}

function findTravel(rig: Rig, anatomy: Anatomy, clip: Clip, feet: FootTrace[]): Vec3 | undefined {
  const { lumps, height } = massOf(rig);
  const poseAt = createPoser(rig, clip, rig.order);
  const start = centreOfMass(lumps, poseAt(0));
  const end = centreOfMass(lumps, poseAt(1));
  const travel = newVec3(end[0] - start[0], 0, end[2] - start[2]);
  const distance = Math.hypot(travel[0], travel[2]);
  if (distance > ROOT_MOTION_SHARE * Math.max(height, anatomy.legLength)) return travel;
  if (distance < SHORTEST_TRAVEL * anatomy.legLength || feet.length === 0) return undefined;
  // Feet that are planted in the world only ever advance, and by as much as the body does.
  const advances = feet.map(({ x, z }) =>
    x.map((at, sample) => (at * travel[0] + z[sample] * travel[2]) / distance),
  );
  const keepsUp = advances.every((advance) => advance[advance.length - 1] - advance[0] > 0.8 * distance);
  return keepsUp && mean(advances.map(spread)) < 1.2 * distance ? travel : undefined;
}

/** At a constant rate: the root's own path surges, and following it would shake planted feet. */
function removeTravel(foot: FootTrace, [travelX, , travelZ]: Vec3): void {
  const steps = foot.stepX.length;
  for (let sample = 0; sample <= steps; sample++) {
    foot.x[sample] -= (travelX * sample) / steps;
    foot.z[sample] -= (travelZ * sample) / steps;
    if (sample === steps) break;
    foot.touchX[sample] -= (travelX * (sample + 0.5)) / steps;
    foot.touchZ[sample] -= (travelZ * (sample + 0.5)) / steps;
    foot.stepX[sample] -= travelX / steps;
    foot.stepZ[sample] -= travelZ / steps;
  }
}

class SoleFollower {
  readonly trace: FootTrace;
  private readonly matrices: Mat4[];
  private current: Vec3[];
  private previous: Vec3[];

  constructor(
    private readonly sole: Sole,
    samples: number,
    private readonly touchDepth: number,
  ) {
    const [x, y, z] = [0, 1, 2].map(() => new Float64Array(samples + 1));
    const [touchX, touchZ, stepX, stepZ] = [0, 1, 2, 3].map(() => new Float64Array(samples));
    this.trace = { x, y, z, touchX, touchZ, stepX, stepZ };
    this.matrices = sole.bindings.map(newMat4);
    // Fractions from the start keep the engine from changing the arrays' representation later.
    const newVertices = (): Vec3[] =>
      Array.from({ length: sole.positions.length / 3 }, () => [0.5, 0.5, 0.5]);
    this.current = newVertices();
    this.previous = newVertices();
  }

  record(pose: Pose, sample: number): void {
    const vertices = this.previous;
    this.previous = this.current;
    this.current = vertices;
    bindingMatrices(this.sole.bindings, pose, this.matrices);
    let x = 0;
    let y = Infinity;
    let z = 0;
    for (let index = 0; index < vertices.length; index++) {
      const vertex = placeVertex(this.sole, index, this.matrices, vertices[index]);
      x += vertex[0];
      z += vertex[2];
      if (vertex[1] < y) y = vertex[1];
    }
    this.trace.x[sample] = x / vertices.length;
    this.trace.y[sample] = y;
    this.trace.z[sample] = z / vertices.length;
    if (sample > 0) this.recordStep(sample - 1);
  }

  private recordStep(step: number): void {
    const { current, previous, trace } = this;
    let bottom = Infinity;
    for (let index = 0; index < current.length; index++) {
      bottom = Math.min(bottom, current[index][1] + previous[index][1]);
    }
    let touching = 0;
    for (let index = 0; index < current.length; index++) {
      const from = previous[index];
      const to = current[index];
      if (from[1] + to[1] > bottom + 2 * this.touchDepth) continue;
      touching++;
      trace.touchX[step] += from[0] + to[0];
      trace.touchZ[step] += from[2] + to[2];
      trace.stepX[step] += to[0] - from[0];
      trace.stepZ[step] += to[2] - from[2];
    }
    trace.touchX[step] /= 2 * touching;
    trace.touchZ[step] /= 2 * touching;
    trace.stepX[step] /= touching;
    trace.stepZ[step] /= touching;
  }
}
