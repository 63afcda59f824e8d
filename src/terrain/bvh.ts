import { newVec3, type Vec3 } from '../math/core.js';
import { buildTree, type BvhTree } from './bvh-tree.js';
import type { Terrain } from './terrain.js';

/** The answer to a query, which the caller owns and reuses. */
export class Hit {
  readonly point = newVec3();
  /** A unit vector, on the side that the query came from however the triangle is wound. */
  readonly normal = newVec3();
  /** From the start of the ray, or from the point asked about. */
  distance = 0;
  /** Whether a ray met the triangle from behind. */
  isBehind = false;
}

/** A fraction of a triangle by which rays may pass outside it, so that none slips through a seam. */
const SEAM = 1e-9;
/** Stands in for 1/0, which would give NaN for a ray that lies in the face of a box. */
const STEEP = 1e30;

const trees = new WeakMap<Uint32Array, BvhTree>();

/** A bounding-volume hierarchy over a terrain's triangles. */
export class Bvh {
  private readonly tree: BvhTree;

  /** The tree is built once for a terrain, however many of these are made. */
  constructor({ positions, indices }: Pick<Terrain, 'positions' | 'indices'>) {
    this.tree = trees.get(indices) ?? buildTree(positions, indices);
    trees.set(indices, this.tree);
  }

  /** Finds the first triangle on the way from one point to another. `hit` is left alone if there is none. */
  raycast(from: Vec3, to: Vec3, hit: Hit): boolean {
    const { boxes, links, triangles, stack } = this.tree;
    const x = from[0];
    const y = from[1];
    const z = from[2];
    const alongX = to[0] - x;
    const alongY = to[1] - y;
    const alongZ = to[2] - z;
    const perX = alongX === 0 ? STEEP : 1 / alongX;
    const perY = alongY === 0 ? STEEP : 1 / alongY;
    const perZ = alongZ === 0 ? STEEP : 1 / alongZ;
    const nearX = perX < 0 ? 3 : 0;
    const nearY = perY < 0 ? 3 : 0;
    const nearZ = perZ < 0 ? 3 : 0;
    let nearest = 1;
    let found = -1;
    stack[0] = 0;
    for (let depth = triangles.length > 0 ? 1 : 0; depth > 0;) {
      const node = stack[--depth];
      const box = node * 6;
      const enters = Math.max(
        (boxes[box + nearX] - x) * perX,
        (boxes[box + 1 + nearY] - y) * perY,
        (boxes[box + 2 + nearZ] - z) * perZ,
      );
      const leaves = Math.min(
        (boxes[box + 3 - nearX] - x) * perX,
        (boxes[box + 4 - nearY] - y) * perY,
        (boxes[box + 5 - nearZ] - z) * perZ,
      );
      if (!(enters <= leaves && enters <= nearest && leaves >= 0)) continue;
      const first = links[node * 2];
      const count = links[node * 2 + 1];
      if (count === 0) {
        stack[depth++] = first;
        stack[depth++] = first + 1;
      }
      for (let at = first * 9, end = at + count * 9; at < end; at += 9) {
        // Möller and Trumbore's test.
        const sweptX = alongY * triangles[at + 8] - alongZ * triangles[at + 7];
        const sweptY = alongZ * triangles[at + 6] - alongX * triangles[at + 8];
        const sweptZ = alongX * triangles[at + 7] - alongY * triangles[at + 6];
        const scale =
          1 / (triangles[at + 3] * sweptX + triangles[at + 4] * sweptY + triangles[at + 5] * sweptZ);
        const offX = x - triangles[at];
        const offY = y - triangles[at + 1];
        const offZ = z - triangles[at + 2];
        const u = (offX * sweptX + offY * sweptY + offZ * sweptZ) * scale;
        if (!(u >= -SEAM && u <= 1 + SEAM)) continue;
        const crossX = offY * triangles[at + 5] - offZ * triangles[at + 4];
        const crossY = offZ * triangles[at + 3] - offX * triangles[at + 5];
        const crossZ = offX * triangles[at + 4] - offY * triangles[at + 3];
        const v = (alongX * crossX + alongY * crossY + alongZ * crossZ) * scale;
        const t =
          (triangles[at + 6] * crossX + triangles[at + 7] * crossY + triangles[at + 8] * crossZ) * scale;
        if (v >= -SEAM && u + v <= 1 + SEAM && t >= 0 && t <= nearest) {
          nearest = t;
          found = at;
        }
      }
    }
    if (found < 0) return false;
    const { point, normal } = hit;
    point[0] = x + alongX * nearest;
    point[1] = y + alongY * nearest;
    point[2] = z + alongZ * nearest;
    hit.distance = nearest * Math.sqrt(alongX * alongX + alongY * alongY + alongZ * alongZ);
    faceNormal(triangles, found, normal);
    hit.isBehind = normal[0] * alongX + normal[1] * alongY + normal[2] * alongZ > 0;
    if (hit.isBehind) for (let axis = 0; axis < 3; axis++) normal[axis] = -normal[axis];
    return true;
  }

  /** Finds the point of the terrain nearest to `from`, if it is nearer than `maxDistance`. */
  closest(from: Vec3, maxDistance: number, hit: Hit): boolean {
    const { boxes, links, triangles, stack, gaps } = this.tree;
    const { point, normal } = hit;
    const [x, y, z] = from;
    let least = maxDistance * maxDistance;
    let found = -1;
    stack[0] = gaps[0] = 0;
    for (let depth = triangles.length > 0 ? 1 : 0; depth > 0;) {
      const node = stack[--depth];
      if (!(gaps[depth] < least)) continue;
      const first = links[node * 2];
      const count = links[node * 2 + 1];
      if (count === 0) {
        // The nearer child goes on top, and usually rules out the other.
        const gap = squaredGap(boxes, first, x, y, z);
        const otherGap = squaredGap(boxes, first + 1, x, y, z);
        const top = Number(gap < otherGap);
        stack[depth + top] = first;
        gaps[depth + top] = gap;
        stack[depth + 1 - top] = first + 1;
        gaps[depth + 1 - top] = otherGap;
        depth += 2;
      }
      for (let at = first * 9, end = at + count * 9; at < end; at += 9) {
        offsetFromTriangle(triangles, at, from);
        const square = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
        if (!(square < least)) continue;
        least = square;
        found = at;
        for (let axis = 0; axis < 3; axis++) point[axis] = from[axis] - offset[axis];
      }
    }
    if (found < 0) return false;
    hit.distance = Math.sqrt(least);
    if (least === 0) faceNormal(triangles, found, normal);
    else for (let axis = 0; axis < 3; axis++) normal[axis] = (from[axis] - point[axis]) / hit.distance;
    return true;
  }
}

/** The squared distance from a point to a node's box. */
function squaredGap(boxes: Float64Array, node: number, x: number, y: number, z: number): number {
  const at = node * 6;
  return (
    outside(x, boxes[at], boxes[at + 3]) ** 2 +
    outside(y, boxes[at + 1], boxes[at + 4]) ** 2 +
    outside(z, boxes[at + 2], boxes[at + 5]) ** 2
  );
}

/** How far a value lies outside a range. It has no branch, since which side a box is on cannot be predicted. */
function outside(value: number, low: number, high: number): number {
  return (Math.abs(value - low) + Math.abs(value - high) - (high - low)) / 2;
}

function faceNormal(triangles: Float64Array, at: number, out: Vec3): void {
  const x = triangles[at + 4] * triangles[at + 8] - triangles[at + 5] * triangles[at + 7];
  const y = triangles[at + 5] * triangles[at + 6] - triangles[at + 3] * triangles[at + 8];
  const z = triangles[at + 3] * triangles[at + 7] - triangles[at + 4] * triangles[at + 6];
  const length = Math.sqrt(x * x + y * y + z * z);
  out[0] = x / length;
  out[1] = y / length;
  out[2] = z / length;
}

/** Leaves in `offset` the way from the nearest point of a triangle to `from`. */
function offsetFromTriangle(triangles: Float64Array, at: number, from: Vec3): void {
  let firstSquare = 0;
  let secondSquare = 0;
  let shared = 0;
  let onFirst = 0;
  let onSecond = 0;
  for (let axis = 0; axis < 3; axis++) {
    const first = triangles[at + 3 + axis];
    const second = triangles[at + 6 + axis];
    offset[axis] = from[axis] - triangles[at + axis];
    firstSquare += first * first;
    secondSquare += second * second;
    shared += first * second;
    onFirst += first * offset[axis];
    onSecond += second * offset[axis];
  }
  const area = firstSquare * secondSquare - shared * shared;
  let u = (secondSquare * onFirst - shared * onSecond) / area;
  let v = (firstSquare * onSecond - shared * onFirst) / area;
  if (!(u >= 0 && v >= 0 && u + v <= 1)) {
    // The nearest point of each edge, and its squared distance less that of the first corner.
    const thirdSquare = firstSquare + secondSquare - 2 * shared;
    const onThird = onSecond - onFirst + firstSquare - shared;
    const first = Math.max(0, Math.min(1, onFirst / firstSquare));
    const second = Math.max(0, Math.min(1, onSecond / secondSquare));
    const third = Math.max(0, Math.min(1, onThird / thirdSquare));
    const toFirst = first * (first * firstSquare - 2 * onFirst);
    const toSecond = second * (second * secondSquare - 2 * onSecond);
    const toThird = firstSquare - 2 * onFirst + third * (third * thirdSquare - 2 * onThird);
    const isThird = toThird < toFirst && toThird < toSecond;
    u = isThird ? 1 - third : toFirst <= toSecond ? first : 0;
    v = isThird ? third : toFirst <= toSecond ? 0 : second;
  }
  for (let axis = 0; axis < 3; axis++)
    offset[axis] -= u * triangles[at + 3 + axis] + v * triangles[at + 6 + axis];
}

const offset = newVec3();
