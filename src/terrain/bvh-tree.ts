/** A binary tree of boxes in flat arrays. Node 0 is the root. */
export interface BvhTree {
  /** Per node: the least x, y and z, then the greatest. */
  boxes: Float64Array;
  /** Per node: its first triangle and how many it has, or else the first of its two children and 0. */
  links: Int32Array;
  /** Per triangle, in the order of the leaves: a corner and the two edges that leave it. */
  triangles: Float64Array;
  /** Room for the nodes that a query has yet to visit, and for their squared distances from a point. */
  stack: Int32Array;
  gaps: Float64Array;
}

const LEAF_TRIANGLES = 4;
/** Below this depth, nodes are halved by count, which bounds the depth for any mesh. */
const DEEPEST_BY_PLACE = 48;
const STACK_SIZE = 96;
/** Boxes grow by this fraction of their coordinates, so that rounding never hides a triangle in a flat one. */
const PADDING = 1e-9;

/** Splits each node at the middle of its triangles' centres, along their widest spread. */
export function buildTree(positions: Float32Array, indices: Uint32Array): BvhTree {
  const count = indices.length / 3;
  const order = new Uint32Array(count).map((_, triangle) => triangle);
  const centres = new Float32Array(count * 3);
  for (let corner = 0; corner < indices.length; corner++) {
    const at = corner - (corner % 3);
    for (let axis = 0; axis < 3; axis++) centres[at + axis] += positions[indices[corner] * 3 + axis] / 3;
  }
  const links = [0, count];
  const depths = [0];
  for (let node = 0; node < depths.length; node++) {
    const first = links[node * 2];
    const size = links[node * 2 + 1];
    if (size <= LEAF_TRIANGLES) continue;
    const placed =
      depths[node] < DEEPEST_BY_PLACE ? partition(order, centres, first, first + size) - first : 0;
    const lower = placed > 0 && placed < size ? placed : size >> 1;
    links[node * 2] = depths.length;
    links[node * 2 + 1] = 0;
    links.push(first, lower, first + lower, size - lower);
    depths.push(depths[node] + 1, depths[node] + 1);
  }
  const triangles = new Float64Array(count * 9);
  order.forEach((triangle, slot) => {
    for (let component = 0; component < 9; component++) {
      const value = positions[indices[triangle * 3 + Math.floor(component / 3)] * 3 + (component % 3)];
      triangles[slot * 9 + component] = component < 3 ? value : value - triangles[slot * 9 + (component % 3)];
    }
  });
  const boxes = count > 0 ? boxesOf(links, triangles) : new Float64Array(6);
  const [stack, gaps] = [new Int32Array(STACK_SIZE), new Float64Array(STACK_SIZE)];
  return { boxes, links: Int32Array.from(links), triangles, stack, gaps };
}

/** Reorders a run of triangles about the middle of their widest axis, and returns where the upper ones start. */
function partition(order: Uint32Array, centres: Float32Array, start: number, end: number): number {
  let widest = 0;
  let width = 0;
  let middle = 0;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let slot = start; slot < end; slot++) {
      const value = centres[order[slot] * 3 + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low > width) [widest, width, middle] = [axis, high - low, (low + high) / 2];
  }
  let split = start;
  for (let slot = start; slot < end; slot++) {
    const triangle = order[slot];
    if (centres[triangle * 3 + widest] >= middle) continue;
    order[slot] = order[split];
    order[split++] = triangle;
  }
  return split;
}

/** Children come after their parents, so one pass backwards fills every box. */
function boxesOf(links: number[], triangles: Float64Array): Float64Array {
  const boxes = new Float64Array(links.length * 3);
  for (let node = links.length / 2 - 1; node >= 0; node--) {
    const first = links[node * 2];
    const count = links[node * 2 + 1];
    for (let axis = 0; axis < 3; axis++) {
      const child = first * 6 + axis;
      let low = count > 0 ? Infinity : Math.min(boxes[child], boxes[child + 6]);
      let high = count > 0 ? -Infinity : Math.max(boxes[child + 3], boxes[child + 9]);
      for (let at = first * 9 + axis, end = at + count * 9; at < end; at += 9) {
        low = Math.min(low, triangles[at] + Math.min(0, triangles[at + 3], triangles[at + 6]));
        high = Math.max(high, triangles[at] + Math.max(0, triangles[at + 3], triangles[at + 6]));
      }
      const padding = PADDING * (Math.abs(low) + Math.abs(high)) + 1e-20;
      boxes[node * 6 + axis] = low - padding;
      boxes[node * 6 + 3 + axis] = high + padding;
    }
  }
  return boxes;
}
