import { vec3 } from 'gl-matrix';
import type { PoseChannel } from '../clip/sampled-clip.js';
import { copyOf, newVec3, type Vec3 } from '../math/core.js';
import {
  compose,
  copyTransform,
  newTransform,
  pin,
  transformPoint,
  type RigidTransform,
} from '../math/rigid-transform.js';
import type { Pose } from '../rig/pose.js';
import { newLegResult, type IkOptions, type LegLayout, type LegSolver } from './leg-solver.js';
import type { RestPose } from '../rig/rest-pose.js';
import { correctionTo, startTransform } from './start.js';

/** In rest lengths from the hip. Further off, the foot would no longer look attached. */
const MAX_DISTANCE = 1.5;

/**
 * A one-piece leg that is all foot, such as a cartoon's boot. Swung from the hip it would stand on its
 * toe or its heel, so it is translated under the body instead, as an animator would move it.
 */
export class FloatingFootSolver implements LegSolver {
  readonly parentNode: number;
  readonly footParent = -1;
  readonly hasAnkle = true;
  readonly hasKnee = true;
  readonly canShorten = true;
  readonly hip: Vec3;
  readonly effector: Vec3;
  readonly length: number;
  readonly maxReach: number;
  readonly channels: PoseChannel[];
  readonly result = newLegResult('reach', true);
  private readonly node: number;
  private readonly origin: Vec3;
  /** The last answer, relative to the node that the foot hangs from. */
  private readonly local = newTransform();

  constructor(
    private readonly rest: RestPose,
    layout: LegLayout,
  ) {
    [this.node] = layout.chain;
    this.parentNode = rest.skeleton.nodes[this.node].parent;
    this.origin = rest.origin(this.node);
    this.hip = layout.hip ?? this.origin;
    this.effector = copyOf(layout.tread);
    this.length = vec3.distance(this.hip, this.effector);
    this.maxReach = MAX_DISTANCE * this.length;
    this.channels = [
      { kind: 'rotation', target: this.node },
      { kind: 'translation', target: this.node },
    ];
  }

  solve(parent: RigidTransform, goal: RigidTransform, options?: IkOptions): void {
    const { local, result, hip } = this;
    const foot = startTransform(this.rest, options?.start, this.parentNode, this.node);
    const effector = transformPoint(newVec3(), foot, this.effector);
    correctionTo(local, parent, goal, { foot, effector }, options);
    const span = vec3.distance(hip, transformPoint(point, local, effector));
    result.miss = result.overreach = Math.max(
      0,
      span - Math.max(this.maxReach, vec3.distance(hip, effector)),
    );
    if (result.miss > 0) pin(local, effector, vec3.lerp(point, point, hip, result.miss / span));
    copyTransform(result.shin, compose(result.foot, parent, compose(local, local, foot)));
  }

  write(pose: Pose): void {
    const { rest, node, local, origin } = this;
    rest.rotate(pose, node, local.rotation);
    rest.translate(pose, node, vec3.subtract(point, transformPoint(point, local, origin), origin));
  }
}

const point = newVec3();
