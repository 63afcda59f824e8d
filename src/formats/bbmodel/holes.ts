// Trims transparent margins from faces, so that a model stands on what is visible.
import { clamp, type Vec3 } from '../../math/core.js';
import { lowest } from '../../math/series.js';
import { Pose } from '../../rig/pose.js';
import type { RigNode } from '../../rig/rig.js';
import type { Face, ElementShape } from './face.js';
import type { Group } from './outliner.js';
import type { Texture } from './textures.js';

/**
 * Shrinks a rectangle of an image (u1, v1, u2, v2, from 0 to 1, either way round) to the texels that are
 * drawn. Undefined when there are none.
 */
export type Trimmer = (texture: Texture, rectangle: number[]) => number[] | undefined;

/** Texels looked at for one file, a fraction of a second. Faces beyond that keep their full size. */
const MOST_TEXELS = 50_000_000;
/** Texels: an edge this near a texel's own does not reach into the next. */
const ROUNDING = 1e-3;

export function createTrimmer(): Trimmer {
  let texelsLeft = MOST_TEXELS;
  return ({ width = 0, height = 0, drawn, image }, rectangle) => {
    if (!drawn || (image.repeats && rectangle.some((value) => value < 0 || value > 1))) return rectangle;
    const sizes = [width, height];
    const whole = sizes.map((size, axis) => texelRange(rectangle[axis], rectangle[axis + 2], size));
    const [[left, right], [top, bottom]] = whole;
    texelsLeft -= (right - left) * (bottom - top);
    if (texelsLeft < 0) return rectangle;

    const columns = [right, left];
    const rows = [bottom, top];
    for (let y = top; y < bottom; y++) {
      const row = drawn.subarray(y * width + left, y * width + right);
      const first = row.indexOf(1);
      if (first < 0) continue;
      columns[0] = Math.min(columns[0], left + first);
      columns[1] = Math.max(columns[1], left + row.lastIndexOf(1) + 1);
      rows[0] = Math.min(rows[0], y);
      rows[1] = y + 1;
    }
    if (rows[0] === bottom) return undefined;
    return rectangle.map((value, index) => {
      const axis = index % 2;
      const [low, high] = axis === 0 ? columns : rows;
      // Beyond the image its last texel repeats, so an end with nothing to trim must stay where it is.
      const least = low > whole[axis][0] ? low / sizes[axis] : -Infinity;
      return clamp(value, least, high < whole[axis][1] ? high / sizes[axis] : Infinity);
    });
  };
}

/** Trims transparent margins below the lowest opaque texel, so that a leg drawn on a larger plate stands on its own tip. */
export function standOnPaint(
  shapes: ElementShape[],
  groups: readonly Group[],
  nodes: RigNode[],
): ElementShape[] {
  const { world } = new Pose({ nodes, order: [...groups.keys()], joints: [] });
  const heightOf = (point: Vec3, group: number): number =>
    point.reduce(
      (sum, at, axis) => sum + (at - groups[group].origin[axis]) * world[group][4 * axis + 1],
      world[group][13],
    );
  const bottomOf = ({ corners }: Face, group: number): number =>
    lowest(corners, (corner) => heightOf(corner, group));
  const floor = lowest(shapes, ({ faces, group }) =>
    lowest(faces, (face) => bottomOf(face.painted ?? face, group)),
  );
  return shapes.map((shape) => ({
    ...shape,
    faces: shape.faces.map((face) => (bottomOf(face, shape.group) < floor ? face.painted! : face)),
  }));
}

/** The first texel and the one after the last: always at least one, and within the image. */
function texelRange(from: number, to: number, size: number): [number, number] {
  const first = clamp(Math.floor(Math.min(from, to) * size + ROUNDING), 0, size - 1);
  return [first, clamp(Math.ceil(Math.max(from, to) * size - ROUNDING), first + 1, size)];
}
