import { vec3 } from 'gl-matrix';
import { copyOf, newVec3, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import { newLegResult, type Channel, type LegLayout, type LegSolver } from './leg-solver.js';
import {
  compose,
  copyTransform,
  transformPoint,
  newTransform,
  pin,
  relativeTo,
  type RigidTransform,
} from '../math/rigid-transform.js';
import type { RestPose } from '../rig/rest-pose.js';

/** In rest lengths from the hip. Further off, the foot would no longer look attached. */
const TETHER = 1.5;

/**
 * A one-piece leg that is all foot, such as a cartoon's boot. Swung from the hip it would stand on its
 * toe or its heel, so it is carried along under the body instead, as an animator would move it.
 */
export class FloatingFootSolver implements LegSolver {
  readonly carrier: number;
  readonly footHolder = -1;
  readonly hasAnkle = true;
  readonly hasKnee = true;
  readonly canShorten = true;
  readonly hip: Vec3;
  readonly tip: Vec3;
  readonly length: number;
  readonly longest: number;
  readonly channels: Channel[];
  readonly result = newLegResult('reach', true);
  private readonly node: number;
  /** Relative to the carrier. */
  private readonly local = newTransform();

  constructor(
    private readonly rest: RestPose,
    { chain, tread }: LegLayout,
  ) {
    [this.node] = chain;
    this.carrier = rest.skeleton.nodes[this.node].parent;
    this.hip = rest.origin(this.node);
    this.tip = copyOf(tread);
    this.length = vec3.distance(this.hip, this.tip);
    this.longest = TETHER * this.length;
    this.channels = [
      { kind: 'rotation', target: this.node },
      { kind: 'translation', target: this.node },
    ];
  }

  solve(carrier: RigidTransform, goal: RigidTransform): void {
    const { local, result, hip, tip } = this;
    relativeTo(local, carrier, goal);
    const span = vec3.distance(hip, transformPoint(point, local, tip));
    result.miss = result.overreach = Math.max(0, span - this.longest);
    if (result.miss > 0) pin(local, tip, vec3.lerp(point, point, hip, result.miss / span));
    copyTransform(result.shin, compose(result.foot, carrier, local));
  }

  write(pose: Pose): void {
    const { rest, node, local, hip } = this;
    rest.rotate(pose, node, local.rotation);
    rest.translate(pose, node, vec3.subtract(point, transformPoint(point, local, hip), hip));
  }
}

const point = newVec3();
