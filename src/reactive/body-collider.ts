import { vec3 } from 'gl-matrix';
import { farthest } from '../ik/footprint.js';
import { newVec3, TAU, type Vec3 } from '../math/core.js';
import { between, UP } from '../math/vector.js';
import type { Transform } from './transform.js';
import type { Proportions } from './proportions.js';
import { Hit, type Bvh } from '../terrain/bvh.js';

/** Directions in which the body's outermost point is kept, and slices in which its lowest is. */
const DIRECTIONS = 48;
const SLICES = 12;
/** In leg lengths: the gap kept round the body, and the most that it is pushed for that. */
const GAP = 0.14;
const MOST_PUSH = { upright: 0.15, sprawled: 0.8 };
const PASSES = 3;

/** Keeps a rigid body, head and tail included, out of the terrain. */
export class BodyCollider {
  /** From the middle of the body, in model space. */
  private readonly points: Vec3[];
  private readonly mostPush: number;

  constructor(
    { controlRig, boneVertices, middle, legLength, crouch, isUpright }: Proportions,
    private readonly bvh: Bvh,
  ) {
    const { limbs, forward } = controlRig;
    const { rig } = controlRig.character;
    const exempt = new Set(limbs.flatMap(({ leg }) => [leg.chain[0], leg.ankle]));
    // An upright walker lifts its tail instead.
    if (isUpright) exempt.add(controlRig.upperBody.tail[0]?.lift?.node ?? -1);
    for (const node of rig.order)
      if (exempt.has(rig.nodes[node].parent) && rig.nodes[node].parent >= 0) exempt.add(node);
    const body = rig.order.flatMap((node) =>
      exempt.has(node) ? [] : boneVertices[node].map((point) => between(middle, point)),
    );
    const outermost = (points: Vec3[], direction: Vec3): Vec3[] =>
      points.length > 0 ? [farthest(points, direction)] : [];
    const outline = Array.from({ length: DIRECTIONS }, (_, index) => {
      const y = 1 - (2 * index + 1) / DIRECTIONS;
      const [level, bearing] = [Math.sqrt(1 - y * y), index * 0.382 * TAU];
      return outermost(body, [level * Math.cos(bearing), y, level * Math.sin(bearing)]);
    }).flat();
    const length = outline.reduce((most, point) => Math.max(most, Math.abs(vec3.dot(point, forward))), 0);
    const belly = Array.from({ length: SLICES }, (_, slice) =>
      outermost(
        body.filter((point) => Math.floor(((vec3.dot(point, forward) / length + 1) * SLICES) / 2) === slice),
        vec3.negate(newVec3(), UP),
      ),
    ).flat();
    this.points = [...new Set([...outline, ...belly])].map((point) => {
      const padded = vec3.scale(newVec3(), point, 1 + (GAP * legLength) / (vec3.length(point) || 1));
      padded[1] = Math.min(padded[1], point[1] - (point[1] < 0 ? GAP * legLength : 0));
      // What drags on level ground must not lift the walker off it.
      padded[1] = Math.max(padded[1], crouch - legLength);
      return padded;
    });
    this.mostPush = MOST_PUSH[isUpright ? 'upright' : 'sprawled'] * legLength;
  }

  /** Moves the body away from whatever the body would touch. */
  clear({ position, rotation }: Transform): void {
    vec3.copy(start, position);
    for (let pass = 0, isTouching = true; pass < PASSES && isTouching; pass++) {
      let deepest = 0;
      for (let index = 0; index < this.points.length; index++) {
        vec3.add(end, position, vec3.transformQuat(end, this.points[index], rotation));
        if (!this.bvh.raycast(position, end, hit)) continue;
        // The way out is by the nearest face, which at an edge is not the one that the ray met.
        const depth = vec3.dot(vec3.subtract(offset, hit.point, end), hit.normal);
        vec3.copy(normal, hit.normal);
        const isNearer = this.bvh.closest(end, depth, hit);
        if (isNearer && vec3.dot(hit.normal, normal) < 0.5) vec3.negate(normal, hit.normal);
        const distance = isNearer ? hit.distance : depth;
        if (distance <= deepest) continue;
        deepest = distance;
        vec3.scale(push, normal, deepest);
      }
      isTouching = deepest > 1e-3 * this.mostPush;
      if (isTouching) vec3.add(position, position, push);
    }
    vec3.lerp(position, start, position, Math.min(1, this.mostPush / vec3.distance(start, position)));
  }
}

const hit = new Hit();
const start = newVec3();
const end = newVec3();
const offset = newVec3();
const normal = newVec3();
const push = newVec3();
