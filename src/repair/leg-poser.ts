// Poses the legs of a clip again, frame by frame, with the feet and the hips moved from where the animator had them.
import { quat, vec3 } from 'gl-matrix';
import { SoleFollower, type FootTrace } from '../analysis/sole-follower.js';
import { TOUCH_DEPTH } from '../analysis/trace.js';
import type { Character } from '../character/character.js';
import { isMoving, withTracks } from '../clip/keys.js';
import { createPoser, type Poser } from '../clip/resample.js';
import { newSampledClip, readFrame, tracksOf, writeFrame, type SampledClip } from '../clip/sampled-clip.js';
import { createLegSolver } from '../ik/create-solver.js';
import type { LegSolver } from '../ik/leg-solver.js';
import { newQuat, newVec3, originOf, type Quat, type Vec3 } from '../math/core.js';
import { newTransform, pin, transformPoint, type RigidTransform } from '../math/rigid-transform.js';
import { inverseRotation, shortestArc } from '../math/rotation.js';
import { highest, sum } from '../math/series.js';
import { between, cross, unit, UP } from '../math/vector.js';
import type { Clip } from '../rig/clip.js';
import type { Pose } from '../rig/pose.js';
import { withAncestors } from '../rig/rig.js';
import { Hips } from './hips.js';

/** A smaller change to a key is rounding, and its track is left as it was. */
const UNCHANGED = 1e-6;
/** The sine of the mean bend under which a knee shows no way of its own. */
const LEAST_BEND = 0.03;
/** Radians by which a foot may miss its levelling before its shin gives way. */
const TILT_LEEWAY = 0.03;

/** One leg in one frame of the clip as it was, in model space. */
export interface LegFrame {
  hip: Vec3;
  effector: Vec3;
  /** From the hip to the end effector: along the bones, and the farthest that it may be taken. */
  straight: number;
  reach: number;
  isKneed: boolean;
  /** Radians by which the foot is off level. */
  tilt: number;
}

/** What to change. Each series has an entry a frame. */
export interface Corrections {
  /** Per leg: where its end effector goes, from where it was; none for a leg that stays. */
  offsets: (Vec3[] | undefined)[];
  /** How far the hips go down. */
  drops: Float64Array;
}

export interface Posed {
  keys: SampledClip;
  feet: FootTrace[];
  /** Per leg and frame: how far its end effector must swing about the knee, for an ankle at its limit to level the foot. */
  reliefs: Vec3[][];
}

export class LegPoser {
  /** Per leg and frame. */
  readonly frames: LegFrame[][];
  /** Per frame: how far down the hips can go. */
  readonly hipRoom: Float64Array;
  private readonly solvers: LegSolver[];
  /** Per leg: the node that the solver's goal is for, its knee's hinge, and the fraction of its tilt that it loses. */
  private readonly feet: number[];
  private readonly hinges: (Vec3 | undefined)[];
  private readonly levelling: number[];
  private readonly hips: Hips;
  private readonly poseAt: Poser;
  private readonly order: number[];
  private readonly original: SampledClip;

  /** `mostTilts` has, per leg, the radians to which the roll of its foot is scaled down. */
  constructor(
    private readonly character: Character,
    private readonly clip: Clip,
    private readonly steps: number,
    private readonly mostTilts: number[],
  ) {
    const { rig, rest, legs } = character;
    this.solvers = legs.map(({ bones, ankleNodes, tread, poleVector, isAllFoot }) =>
      createLegSolver(rest, {
        chain: bones,
        ankle: ankleNodes,
        tread,
        poleVector,
        forcePole: false,
        // One that the animator only swings stays on its hip.
        isFloating:
          isAllFoot &&
          clip.tracks.some(
            (track) => track.kind === 'translation' && track.target === bones[0] && isMoving(track),
          ),
      }),
    );
    this.feet = legs.map(
      ({ bones, ankleNodes }) => ankleNodes.at(rig.joints.length > 0 ? -1 : 0) ?? bones[bones.length - 1],
    );
    this.hips = new Hips(character);
    const nodes = withAncestors(rig, [
      ...this.hips.nodes,
      ...legs.flatMap(({ chain, ankleNodes, sole }) => [
        ...chain,
        ...ankleNodes,
        ...sole.bindings.map(({ node }) => node),
      ]),
    ]);
    this.order = rig.order.filter((node) => nodes.has(node));
    this.poseAt = createPoser(rig, clip, nodes);
    const channels = [...this.hips.channels, ...this.solvers.flatMap((solver) => solver.channels)];
    this.original = newSampledClip(rig, channels, steps, clip.duration);
    this.frames = legs.map(() => []);
    this.hipRoom = new Float64Array(steps);
    const bends = legs.map(() => newVec3());
    for (let frame = 0; frame < steps; frame++) {
      const pose = this.poseAt(frame / steps);
      writeFrame(this.original, frame, pose);
      this.hipRoom[frame] = this.hips.roomIn(pose);
      legs.forEach((_, leg) => this.frames[leg].push(this.read(pose, leg, bends[leg])));
    }
    writeFrame(this.original, steps, this.poseAt(1));
    this.hinges = legs.map(({ poleVector, hip, tread }, leg) =>
      unit(
        vec3.length(bends[leg]) > LEAST_BEND * steps ? bends[leg] : cross(poleVector, between(hip, tread)),
      ),
    );
    this.levelling = this.frames.map((frames, leg) =>
      Math.max(0, 1 - mostTilts[leg] / highest(frames, ({ tilt }) => tilt)),
    );
  }

  /** The keys that the corrections give, and what the soles then do. */
  solve({ offsets, drops }: Corrections): Posed {
    const { character, steps, original, levelling } = this;
    const { rig, rest, legs, legLength } = character;
    const keys = newSampledClip(rig, original.channels, steps, original.duration);
    const followers = legs.map((leg) => new SoleFollower(leg, rest, steps, TOUCH_DEPTH * legLength));
    const reliefs = legs.map((): Vec3[] => []);
    const isLowered = drops.some((drop) => drop !== 0);
    const moved = [...legs.keys()].filter((leg) => isLowered || offsets[leg] || levelling[leg] > 0);
    for (let frame = 0; frame <= steps; frame++) {
      const pose = this.poseAt(frame / steps);
      const goals = moved.map((leg) => this.goalOf(pose, leg, offsets[leg]?.[frame % steps]));
      if (isLowered) this.hips.lower(pose, drops[frame % steps]).updateWorld(this.order);
      moved.forEach((leg, index) => {
        const solver = this.solvers[leg];
        solver.solve(rest.motionOf(pose, solver.parentNode, newTransform()), goals[index], {
          start: pose,
          hinge: this.hinges[leg],
        });
        solver.write(pose);
      });
      pose.updateWorld(this.order);
      followers.forEach((follower, leg) => {
        follower.record(pose, frame);
        if (levelling[leg] > 0) reliefs[leg].push(this.reliefOf(pose, leg));
      });
      writeFrame(keys, frame, pose);
      // The poser does not reset what the clip has no track for.
      readFrame(pose, original, frame);
    }
    return { keys, reliefs, feet: followers.map(({ trace }) => trace) };
  }

  /** The clip with those of `keys` that differ from its own. */
  clipWith(keys: SampledClip): Clip {
    const tracks = tracksOf(keys).filter(({ values }, channel) => {
      const before = this.original.channels[channel].values;
      return values.some(
        (value, at) => Math.abs(value - before[at]) > UNCHANGED * Math.max(1, Math.abs(value)),
      );
    });
    return withTracks(this.clip, tracks);
  }

  /** Adds to `bend` the knee's axis, as it would lie at rest, as long as the sine of its bend. */
  private read(pose: Pose, leg: number, bend: Vec3): LegFrame {
    const { rest, legs } = this.character;
    const { bones } = legs[leg];
    const solver = this.solvers[leg];
    const effector = this.effectorIn(pose, leg);
    const points = [...bones.map((node) => originOf(pose.world[node])), effector];
    const spans = bones.map((_, bone) => between(points[bone], points[bone + 1]));
    if (bones.length === 2) {
      const toRest = inverseRotation(rest.motionOf(pose, bones[0], newTransform()).rotation);
      vec3.add(bend, bend, vec3.transformQuat(newVec3(), cross(unit(spans[0]), unit(spans[1])), toRest));
    }
    return {
      hip: points[0],
      effector,
      straight: sum(spans, vec3.length),
      reach: Math.max(solver.maxReach, vec3.distance(points[0], effector)),
      isKneed: bones.length > 1 && solver.maxReach <= solver.length,
      tilt: angleOf(this.levellerIn(pose, leg)),
    };
  }

  private effectorIn(pose: Pose, leg: number): Vec3 {
    const local = this.character.rest.pointIn(this.feet[leg], this.solvers[leg].effector);
    return vec3.transformMat4(local, local, pose.world[this.feet[leg]]);
  }

  /** The rotation that would make the foot level. */
  private levellerIn(pose: Pose, leg: number): Quat {
    const { rotation } = this.character.rest.motionOf(pose, this.feet[leg], newTransform());
    return shortestArc(newQuat(), vec3.transformQuat(newVec3(), UP, rotation), UP);
  }

  private goalOf(pose: Pose, leg: number, offset = newVec3()): RigidTransform {
    const { effector } = this.solvers[leg];
    const foot = this.character.rest.motionOf(pose, this.feet[leg], newTransform());
    const target = transformPoint(newVec3(), foot, effector);
    if (this.levelling[leg] > 0) {
      const level = quat.slerp(newQuat(), newQuat(), this.levellerIn(pose, leg), this.levelling[leg]);
      quat.multiply(foot.rotation, level, foot.rotation);
    }
    return pin(foot, effector, vec3.add(target, target, offset));
  }

  private reliefOf(pose: Pose, leg: number): Vec3 {
    const leveller = this.levellerIn(pose, leg);
    const share = Math.max(0, 1 - (this.mostTilts[leg] + TILT_LEEWAY) / angleOf(leveller));
    const shin = between(
      originOf(pose.world[this.character.legs[leg].bones.at(-1)!]),
      this.effectorIn(pose, leg),
    );
    return between(
      shin,
      vec3.transformQuat(newVec3(), shin, quat.slerp(leveller, newQuat(), leveller, share)),
    );
  }
}

function angleOf(rotation: Quat): number {
  return 2 * Math.acos(Math.min(1, rotation[3]));
}
