import { quat, vec3 } from 'gl-matrix';
import { HingeAnkle } from '../ik/hinge-ankle.js';
import type { RestPose } from '../rig/rest-pose.js';
import { newQuat, newVec3, type Vec3 } from '../math/core.js';
import {
  compose,
  newTransform,
  pin,
  relativeTo,
  transformPoint,
  type RigidTransform,
} from '../math/rigid-transform.js';
import { shortestArc } from '../math/rotation.js';
import type { Pose } from '../rig/pose.js';
import type { Vertebra } from './spine.js';
import type { Trail } from './trail.js';
import { Transform } from './transform.js';

/** One part of a long body, as it lies along the trail. */
export class BodySegment {
  /** From the rest pose to terrain space, and where that puts its pivot. */
  readonly transform = newTransform();
  readonly pivot = newVec3();
  /** How much further back along the trail its end lies than at rest, since chords are shorter than arcs. */
  slip = 0;
  /** Absent on a rig whose nodes rotate freely. */
  private readonly hinges?: HingeAnkle;

  constructor(
    private readonly vertebra: Vertebra,
    private readonly parent: BodySegment | undefined,
    private readonly rest: RestPose,
    private readonly forward: Vec3,
  ) {
    if (rest.skeleton.joints.length > 0) this.hinges = new HingeAnkle(rest.jointAxes(vertebra.node));
  }

  /** Points it from its pivot to its end's place on a trail that starts `front` ahead of the body's centre. */
  aim(trail: Trail, front: number): void {
    const { vertebra, parent, pivot, transform } = this;
    const { start, end } = vertebra;
    if (parent) transformPoint(pivot, parent.transform, vertebra.pivot);
    else this.offsetFrom(pivot, trail.sample(sample, front - start));
    const slip = parent?.slip ?? 0;
    const length = Math.abs(end - start);
    const sign = end > start ? 1 : -1;
    this.offsetFrom(chord, trail.sample(sample, front - end + slip));
    vec3.scale(chord, vec3.subtract(chord, chord, pivot), sign);
    this.slip = slip + sign * Math.min(vec3.length(chord) - length, length / 2);
    shortestArc(rotation, vec3.transformQuat(tangent, this.forward, sample.rotation), chord);
    quat.normalize(transform.rotation, quat.multiply(rotation, rotation, sample.rotation));
    pin(transform, vertebra.pivot, pivot);
  }

  /** Poses it in a model that stands at `placement`, and corrects `transform` if its joints fall short. */
  write(pose: Pose, placement: RigidTransform): void {
    const { hinges, parent, rest, transform } = this;
    const { node, pivot } = this.vertebra;
    const above = parent?.transform ?? placement;
    relativeTo(local, above, transform);
    if (hinges) {
      hinges.solve(local.rotation);
      compose(transform, above, hinges.update());
      return hinges.write(pose);
    }
    rest.rotate(pose, node, local.rotation);
    if (!parent) rest.translate(pose, node, vec3.subtract(chord, transformPoint(chord, local, pivot), pivot));
  }

  private offsetFrom(out: Vec3, { position, rotation }: Transform): Vec3 {
    return vec3.add(out, position, vec3.transformQuat(out, this.vertebra.offset, rotation));
  }
}

const sample = new Transform();
const local = newTransform();
const chord = newVec3();
const tangent = newVec3();
const rotation = newQuat();
