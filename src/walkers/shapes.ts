import { perAxis, shifted, union, type Box } from '../math/cell-box.js';
import type { Vec3 } from '../math/core.js';

/** A solid in a part's own space, whose origin is the part's pivot. Cells are tested at their centres. */
export interface Shape {
  bounds: Box;
  contains(point: Vec3): boolean;
}

/** From and to; a single number n stands for -n to n. */
type Span = number | [from: number, to: number];
type Corner = [number, number];

function ends(span: Span): [from: number, to: number] {
  return typeof span === 'number' ? [-span, span] : span;
}

/** `depthOf` gives how far a point lies inside two or three sets of faces; `bevel` trims where two meet. */
function solid(spans: Span[], bevel: number, depthOf: (point: Vec3) => number[]): Shape {
  return {
    bounds: {
      min: perAxis((axis) => Math.floor(ends(spans[axis])[0])),
      max: perAxis((axis) => Math.ceil(ends(spans[axis])[1])),
    },
    contains(point) {
      const [first, second, third = Infinity] = depthOf(point);
      const nearestEdge = Math.min(first + second, first + third, second + third);
      return Math.min(first, second, third) >= 0 && nearestEdge >= (bevel && bevel + 0.5);
    },
  };
}

function depthIn(span: Span, value: number): number {
  const [from, to] = ends(span);
  return Math.min(value - from, to - value);
}

export function box(x: Span, y: Span, z: Span, bevel = 0): Shape {
  return solid([x, y, z], bevel, (point) => [
    depthIn(x, point[0]),
    depthIn(y, point[1]),
    depthIn(z, point[2]),
  ]);
}

/** A cylinder along `axis`. Its centre gives the two other coordinates in x, y, z order. */
export function disc(axis: 'x' | 'y' | 'z', span: Span, radius: number, centre: Corner = [0, 0]): Shape {
  const along = 'xyz'.indexOf(axis);
  const [first, second] = [0, 1, 2].filter((other) => other !== along);
  const spans = centre.map((middle): Span => [middle - radius, middle + radius]);
  spans.splice(along, 0, span);
  return solid(spans, 0, (point) => [
    depthIn(span, point[along]),
    radius - Math.hypot(point[first] - centre[0], point[second] - centre[1]),
  ]);
}

/** A convex outline of [z, y] corners as seen from the side, drawn out along x. */
export function profile(x: Span, bevel: number, ...corners: Corner[]): Shape {
  return solid([x, spanOf(corners, 1), spanOf(corners, 0)], bevel, (point) => [
    depthIn(x, point[0]),
    depthInOutline(corners, point[2], point[1]),
  ]);
}

/** The left half of a convex outline as seen from above, in [x, z] corners, drawn out along y. */
export function plan(y: Span, bevel: number, ...half: Corner[]): Shape {
  const corners = [...half, ...half.map(([x, z]): Corner => [-x, z]).reverse()];
  return solid([spanOf(corners, 0), y, spanOf(corners, 1)], bevel, (point) => [
    depthIn(y, point[1]),
    depthInOutline(corners, point[0], point[2]),
  ]);
}

function spanOf(corners: Corner[], axis: number): Span {
  const values = corners.map((corner) => corner[axis]);
  return [Math.min(...values), Math.max(...values)];
}

/** The corners may run either way round: the one after an edge shows which side is inside. */
function depthInOutline(corners: Corner[], across: number, along: number): number {
  let depth = Infinity;
  corners.forEach((from, index) => {
    const to = corners[(index + 1) % corners.length];
    const next = corners[(index + 2) % corners.length];
    const run = to[0] - from[0];
    const rise = to[1] - from[1];
    const inward = Math.sign(run * (next[1] - from[1]) - rise * (next[0] - from[0]));
    const offset = run * (along - from[1]) - rise * (across - from[0]);
    depth = Math.min(depth, (inward * offset) / Math.max(Math.abs(run), Math.abs(rise)));
  });
  return depth;
}

/** What two shapes have in common, such as a profile and a plan. */
export function overlap(first: Shape, second: Shape): Shape {
  return { bounds: first.bounds, contains: (point) => first.contains(point) && second.contains(point) };
}

/** `count` copies, each `step` on from the last: vents, rivets, stripes and battlements. */
export function row(count: number, step: Vec3, shape: Shape): Shape {
  const offsets = Array.from({ length: count }, (_, copy) => perAxis((axis) => step[axis] * copy));
  return {
    bounds: union(shape.bounds, shifted(shape.bounds, offsets[count - 1])),
    contains: (point) =>
      offsets.some((offset) => shape.contains(perAxis((axis) => point[axis] - offset[axis]))),
  };
}
