// Plays changes of motion, and measures the poses that the stage would draw against the grid that it would draw.
import { vec3 } from 'gl-matrix';
import { CyclePlayback } from '../../src/element/playback/cycle.js';
import { newVec3, originOf, toRadians, type Vec3 } from '../../src/math/core.js';
import type { MotionSettings } from '../../src/options/table.js';
import { characterOf, type Walker } from '../../src/pipeline/open.js';
import { Pose } from '../../src/rig/pose.js';
import { bindingMatrices, placeVertices } from '../../src/rig/skinning.js';
import type { CycleSolution } from '../../src/session/solution.js';
import { solve } from '../../src/session/solve.js';
import { poseFrame } from '../../src/scene/posing.js';
import { Transition } from '../../src/transition/transition.js';

/** Leg lengths: a sole lower than this is on the belt. */
const BAND = 0.003;

export interface Cue {
  /** Seconds. */
  at: number;
  solution: CycleSolution;
  aim: number;
}

/** One frame, in stage space. */
export interface Drawn {
  frame: ReturnType<CyclePlayback['describe']>;
  soles: Vec3[][];
  joints: Vec3[];
}

/** Solves each of `changes`, `interval` seconds apart. The first is what plays before them. */
export async function cuesOf(walker: Walker, changes: MotionSettings[], interval = 0): Promise<Cue[]> {
  const cues: Cue[] = [];
  for (const settings of changes) {
    const solution = await solve(walker, settings);
    cues.push({ at: 0.2 + (cues.length - 1) * interval, solution, aim: settings.aim ?? 0 });
  }
  return cues;
}

export function play(
  walker: Walker,
  [first, ...cues]: Cue[],
  { phase = 0, seconds = 3, fps = 60 } = {},
): Drawn[] {
  const { legs, body } = characterOf(walker, {});
  const nodes = [body, ...legs.flatMap(({ bones, ankleNodes }) => [...bones, ...ankleNodes])].filter(
    (node) => node >= 0,
  );
  const pose = new Pose(walker.rig);
  const playback = new CyclePlayback();
  playback.seek(phase);
  playback.cutTo(first.solution.motion, first.aim);
  return Array.from({ length: Math.round(seconds * fps) }, (_, tick) => {
    while (cues[0]?.at <= tick / fps) {
      const { solution, aim } = cues.shift()!;
      playback.fadeTo(Transition, solution, aim);
    }
    playback.advance(1 / fps, 1);
    const frame = playback.describe();
    const toStage = poseFrame(pose, frame);
    const staged = (point: Vec3): Vec3 => vec3.transformMat4(point, point, toStage);
    return {
      frame,
      soles: legs.map(({ sole }) => placeVertices(sole, bindingMatrices(sole.bindings, pose)).map(staged)),
      joints: nodes.map((node) => staged(originOf(pose.world[node]))),
    };
  });
}

/** How far a point has moved over the grid between two frames, in leg lengths along the grid's axes. */
function overGrid(...ends: [Drawn, Vec3][]): number[] {
  const [from, to] = ends.map(([{ frame }, [x, , z]]) => {
    const { along, across, angle, square } = frame.grid;
    const [sine, cosine] = [Math.sin(toRadians(angle)), Math.cos(toRadians(angle))];
    return { square, origin: [along, across], point: [z * cosine - x * sine, -x * cosine - z * sine] };
  });
  return [0, 1].map((axis) => {
    const passed = to.origin[axis] - from.origin[axis];
    return (
      (passed - Math.round(passed) + to.point[axis] / to.square - from.point[axis] / from.square) * to.square
    );
  });
}

/** All in leg lengths and seconds. `slide` is the widest drift in one contact, and `steps` counts each leg's landings. */
export function measure(drawn: Drawn[], fps = 60) {
  let [slide, depth] = [0, 0];
  const steps = drawn[0].soles.map((_, leg) => {
    const heights = drawn.map(({ soles }) => Math.min(...soles[leg].map(([, y]) => y)));
    depth = Math.max(depth, -Math.min(...heights));
    let [drift, landings] = [[0, 0], 0];
    for (let tick = 1; tick < drawn.length; tick++) {
      if (heights[tick] >= BAND) continue;
      if (heights[tick - 1] >= BAND) {
        [drift, landings] = [[0, 0], landings + 1];
        continue;
      }
      const [from, to] = [drawn[tick - 1].soles[leg], drawn[tick].soles[leg]];
      const sums = from.map(([, y], vertex) => y + to[vertex][1]);
      const lowest = sums.indexOf(Math.min(...sums));
      const moved = overGrid([drawn[tick - 1], from[lowest]], [drawn[tick], to[lowest]]);
      drift = drift.map((sum, axis) => sum + moved[axis]);
      slide = Math.max(slide, Math.hypot(...drift));
    }
    return landings;
  });
  const accelerationOf = (joint: number): number =>
    Math.max(
      ...drawn.slice(2).map(({ joints }, tick) => {
        const ends = vec3.add(newVec3(), joints[joint], drawn[tick].joints[joint]);
        return vec3.length(vec3.scaleAndAdd(ends, ends, drawn[tick + 1].joints[joint], -2)) * fps * fps;
      }),
    );
  const accelerations = drawn[0].joints.map((_, joint) => accelerationOf(joint));
  return {
    slide,
    depth,
    steps,
    fewestDown: Math.min(
      ...drawn.map(({ soles }) => soles.filter((sole) => sole.some(([, y]) => y < BAND)).length),
    ),
    acceleration: Math.max(...accelerations),
    bodyAcceleration: accelerations[0],
  };
}
