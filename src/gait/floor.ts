// Lifts a head, a tail or a wing that a gait would drag through the floor.
import { quat, vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { cornersOf } from '../character/corners.js';
import { legRootsOf } from '../character/trunk-nodes.js';
import {
  addChannel,
  readFrame,
  writeFrame,
  type PoseChannel,
  type SampledClip,
} from '../clip/sampled-clip.js';
import { clamp, newQuat, newVec3, originOf, type Quat, type Vec3 } from '../math/core.js';
import { between, cross, unit, UP } from '../math/vector.js';
import { memoize } from '../rig/memo.js';
import { Pose } from '../rig/pose.js';
import { isWithin, withAncestors } from '../rig/rig.js';
import { channelsOf } from './controls.js';

/** In leg lengths: a part may brush this far below the ground, or below where it rests if that is lower. */
const BRUSHING = 0.08;
/** In leg lengths below that. */
const DEEP = 0.12;
/** Radians. A part that needs more hangs straight down, as a robe does. */
const MOST_LIFT = 1;
/** Every so many frames is looked at. */
const STEP = 10;

/** A part that branches from the trunk or the back, with its outermost points, each in its node's space. */
interface Limb {
  root: number;
  corners: { node: number; point: Vec3; floor: number }[];
}

/** The turn about its root that would lift a limb clear, and how far below its floor it goes, in rig units. */
interface Dip {
  rotation: Quat;
  angle: number;
  depth: number;
}

/**
 * Turns each such part up about its root, by one angle for the whole cycle. One that still goes deep is put back as
 * it stands in `character`, which must be a free rig.
 */
export function clearFloor(character: Character, sampled: SampledClip): void {
  const { rig, rest, legLength } = character;
  const pose = new Pose(sampled.skeleton);
  const rewrite = (wanted: PoseChannel[], change: () => void): void => {
    const isSame = (first: PoseChannel) => (second: PoseChannel) =>
      first.kind === second.kind && first.target === second.target;
    for (const channel of wanted) if (!sampled.channels.some(isSame(channel))) addChannel(sampled, channel);
    const part = { ...sampled, channels: sampled.channels.filter((channel) => wanted.some(isSame(channel))) };
    for (let frame = 0; frame < sampled.steps; frame++) {
      readFrame(pose, part, frame);
      change();
      writeFrame(part, frame, pose);
    }
  };
  const dips = findDips(limbsOf(character), sampled, pose);
  for (const [{ root }, { angle, rotation }] of dips) {
    if (angle < MOST_LIFT)
      rewrite([{ kind: 'rotation', target: root }], () =>
        rest.rotate(pose, root, rotation, pose.rotations[root]),
      );
  }
  for (const [{ root }, { depth }] of findDips([...dips.keys()], sampled, pose)) {
    if (depth < DEEP * legLength) continue;
    const nodes = rig.order.filter((node) => isWithin(rig.nodes, node, root));
    rewrite(nodes.flatMap(channelsOf), () => {
      for (const node of nodes) {
        quat.copy(pose.rotations[node], rest.locals[node].rotation);
        vec3.copy(pose.translations[node], rest.locals[node].translation);
      }
    });
  }
}

function findDips(limbs: Limb[], sampled: SampledClip, pose: Pose): Map<Limb, Dip> {
  const dips = new Map<Limb, Dip>();
  for (let frame = 0; frame < sampled.steps && limbs.length > 0; frame += STEP) {
    const { world } = readFrame(pose, sampled, frame).updateWorld();
    for (const limb of limbs) {
      for (const { node, point, floor } of limb.corners) {
        if (vec3.transformMat4(placed, point, world[node])[1] >= floor) continue;
        const origin = originOf(world[limb.root]);
        const reach = between(origin, placed);
        const elevation = (height: number): number => Math.asin(clamp(height / vec3.length(reach), -1, 1));
        const angle = elevation(floor - origin[1]) - elevation(reach[1]);
        const dip = dips.get(limb) ?? { rotation: newQuat(), angle: 0, depth: 0 };
        if (angle > dip.angle) quat.setAxisAngle(dip.rotation, unit(cross(reach, UP)), (dip.angle = angle));
        dip.depth = Math.max(dip.depth, floor - placed[1]);
        dips.set(limb, dip);
      }
    }
  }
  return dips;
}

const limbsOf = memoize((character: Character): Limb[] => {
  const { rig, rest, upperBody, ground, legLength } = character;
  const tops = legRootsOf(character);
  const fixed = withAncestors(rig, [...tops, ...upperBody.back]);
  const roots = rig.order.filter(
    (node) =>
      !fixed.has(node) && fixed.has(rest.parent(node)) && !tops.some((top) => isWithin(rig.nodes, node, top)),
  );
  const corners = cornersOf(character).map((corner) => {
    const height = vec3.transformMat4(placed, corner.point, rest.world[corner.node])[1];
    return { ...corner, floor: Math.min(ground, height) - BRUSHING * legLength };
  });
  return roots.map((root) => ({
    root,
    corners: corners.filter(({ node }) => isWithin(rig.nodes, node, root)),
  }));
});

const placed = newVec3();
