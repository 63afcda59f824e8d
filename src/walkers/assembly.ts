import type { RigDocument } from '../formats/rig-json/document.js';
import { rigFromDocument } from '../formats/rig-json/rig-from-document.js';
import type { PaintedGeometry } from '../formats/voxel/mesher.js';
import { toRadians, type Vec3 } from '../math/core.js';
import type { Rig } from '../rig/rig.js';

const MOTIONS = {
  lift: ['translation', 'y'],
  sway: ['translation', 'x'],
  yaw: ['rotation', 'y'],
  pitch: ['rotation', 'x'],
  roll: ['rotation', 'z'],
} as const;
type Motion = keyof typeof MOTIONS;

/**
 * A part's joints, outermost first, in degrees or voxels. A single number n stands for -n to n, resting
 * at 0. Positive pitch lifts the nose and swings a hanging limb forward.
 */
export type Ranges = { [motion in Motion]?: number | [min: number, max: number, rest?: number] };

export interface Part {
  name: string;
  parent?: string;
  /** In model space, before any joint has moved. Whole numbers, as `rig.json` requires. */
  pivot: Vec3;
  /** Sculpted about the pivot, so one shape can serve many parts. */
  shape: PaintedGeometry;
  /** Joints for a gait to move. */
  joints?: Ranges;
  /** Joints for a game to aim. */
  controls?: Ranges;
  /** Degrees by which the part is mounted turned towards +x. Its first joint must be `yaw`. */
  fan?: number;
}

/** What a gait needs to bob, sway, pitch and roll the root part. `travel` is in voxels. */
export function bodyJoints(travel: number): Ranges {
  return { lift: travel, sway: travel, pitch: 25, roll: 20 };
}

export function assemble(parts: Part[]): Rig {
  const rig = rigFromDocument({
    parts: parts.map(({ name, parent, pivot }) => ({ name, parent, pivot })),
    joints: parts.flatMap((part) => [
      ...jointsOf(part, part.joints, 'auto'),
      ...jointsOf(part, part.controls, 'caller'),
    ]),
    animations: [],
  });
  const meshes = parts.map(({ shape, pivot }, node) => ({
    node,
    binding: node,
    positions: shape.positions.map((value, index) => value + pivot[index % 3]),
    indices: shape.indices.slice(),
    paint: { normals: shape.paint.normals.slice(), colors: shape.paint.colors.slice() },
  }));
  return { ...rig, meshes };
}

function jointsOf(
  { name, pivot, fan }: Part,
  ranges: Ranges = {},
  drive: 'auto' | 'caller',
): RigDocument['joints'] {
  return Object.entries(ranges).map(([motion, range]) => {
    const [kind, axis] = MOTIONS[motion as Motion];
    const [min, max, rest = 0] = typeof range === 'number' ? [-range, range] : range;
    const unit = kind === 'rotation' ? toRadians(1) : 1;
    const orient: Vec3 | undefined = fan && motion === 'yaw' ? [0, toRadians(fan), 0] : undefined;
    return {
      name: `${name}_${motion}`,
      part: name,
      kind,
      axis,
      pivot,
      min: min * unit,
      max: max * unit,
      rest: rest * unit,
      orient,
      drive,
    };
  });
}
