import { vec3 } from 'gl-matrix';
import { resetChannels } from '../gait/controls.js';
import { SHOULDER_SWING } from '../gait/upper-body.js';
import { transformPoint, type RigidTransform } from '../math/rigid-transform.js';
import { clamp, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { isWithin } from '../rig/rig.js';
import { between, UP } from '../math/vector.js';
import type { Proportions } from './proportions.js';
import { Hit, type Bvh } from '../terrain/bvh.js';
import { STEP, type FootStatus } from './state.js';

/** Radians: the tail's sway in all, and the highest that it is lifted. */
const TAIL_SWAY = 0.2;
const HIGHEST_TAIL = 1.2;
/** In leg lengths: the gap kept under a tail, which also covers the time it takes to rise. */
const TAIL_GAP = 0.2;
/** Seconds in which the arms follow the legs, and the tail rises. */
const FOLLOWING = 0.08;
const TAIL_SLICES = 8;

/** The arms, shoulders and tail of an upright walker. They follow the legs, and the tail keeps off the ground. */
export class UpperBodyMotion {
  /** Points along the underside of the tail, in model space, with their distances behind its root. */
  private readonly underside: { point: Vec3; lever: number }[] = [];
  /** From -1 to 1 as the left foot comes forward. */
  private stride = 0;
  private lift = 0;

  constructor(
    private readonly proportions: Proportions,
    private readonly bvh: Bvh,
  ) {
    const { character, rest, upperBody, forward } = proportions.controlRig;
    const { rig } = character;
    const root = upperBody.tail[0]?.lift?.node;
    if (root === undefined) return;
    const origin = rest.origin(root);
    const points = rig.order
      .flatMap((node) => (isWithin(rig.nodes, node, root) ? proportions.boneVertices[node] : []))
      .map((point) => ({ point, lever: vec3.dot(between(point, origin), forward) }));
    const length = points.reduce((most, { lever }) => Math.max(most, lever), 0);
    for (let slice = 2; slice <= TAIL_SLICES; slice++) {
      const inSlice = points.filter(({ lever }) => Math.ceil((TAIL_SLICES * lever) / length) === slice);
      this.underside.push(...inSlice.sort((one, other) => one.point[1] - other.point[1]).slice(0, 1));
    }
  }

  step(pose: Pose, placement: RigidTransform, feet: FootStatus[]): void {
    const { controlRig, halfStance } = this.proportions;
    const { arms, tail, twist, channels } = controlRig.upperBody;
    const t = STEP / (STEP + FOLLOWING);
    vec3.transformQuat(direction, controlRig.forward, placement.rotation);
    const lead = vec3.dot(vec3.subtract(end, feet[0].position, (feet[1] ?? feet[0]).position), direction);
    this.stride += t * (clamp(lead / (2 * halfStance), -1, 1) - this.stride);
    this.lift += t * (this.liftNeeded(placement) - this.lift);
    resetChannels(pose, channels);
    twist?.move(pose, SHOULDER_SWING * this.stride + (controlRig.trunk.canYaw ? controlRig.trunk.skew : 0));
    for (let index = 0; index < arms.length; index++) arms[index].animate(pose, this.stride, false);
    tail[0]?.lift?.move(pose, this.lift);
    for (let index = 0; index < tail.length; index++)
      tail[index].sway?.move(pose, (TAIL_SWAY * this.stride) / tail.length);
  }

  private liftNeeded(placement: RigidTransform): number {
    const { legLength, middle } = this.proportions;
    let needed = 0;
    vec3.transformQuat(direction, UP, placement.rotation);
    for (let index = 0; index < this.underside.length; index++) {
      const { point, lever } = this.underside[index];
      vec3.scaleAndAdd(end, transformPoint(end, placement, point), direction, -TAIL_GAP * legLength);
      vec3.scaleAndAdd(start, end, direction, Math.max(0, middle[1] - point[1]) + lever);
      if (this.bvh.raycast(start, end, hit)) needed = Math.max(needed, vec3.distance(hit.point, end) / lever);
    }
    return Math.min(needed, HIGHEST_TAIL);
  }
}

const hit = new Hit();
const direction = newVec3();
const start = newVec3();
const end = newVec3();
