/** Geometry that makes a mesh cheaper to draw: shells for its shadow, and whether back faces can be culled. */
import { CUBE_AXES, outermostByBone } from '../rig/extremes.js';
import type { RigMesh } from '../rig/rig.js';

/** The fraction of a mesh's volume that rounding may account for. */
const ROUNDING = 1e-4;

/** The surface of a cube with each face cut in eight, as indices into the 26 directions of `CUBE_AXES`. */
const CUBE_TRIANGLES = (() => {
  const directions = CUBE_AXES.flatMap((axis) => [axis.join(), axis.map((part) => -part).join()]);
  // prettier-ignore
  const rim = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0]];
  return [0, 1, 2].flatMap((axis) =>
    [1, -1].flatMap((way) => {
      const at = ([across, up]: number[]): number =>
        directions.indexOf(
          [0, 1, 2].map((component) => [way, way * across, up][(component + 3 - axis) % 3]).join(),
        );
      return rim.slice(1).map((next, index) => [at([0, 0]), at(rim[index]), at(next)]);
    }),
  );
})();

/** Triangles on a few of a mesh's own vertices that wrap each of its bones in a closed, roughly convex shell. */
export function shellsOf(mesh: RigMesh): number[] {
  return outermostByBone(mesh).flatMap((outermost) =>
    CUBE_TRIANGLES.map((corners) => corners.map((direction) => outermost[direction]))
      .filter((corners) => new Set(corners).size === 3)
      .flat(),
  );
}

/**
 * Whether a mesh has no holes and faces outwards, so that its back faces are never seen. By the divergence
 * theorem its flux of each coordinate is then its volume along that axis, and nothing along the others.
 */
export function isSolid({ positions, indices }: RigMesh): boolean {
  const flux = new Float64Array(9);
  for (let corner = 0; corner < indices.length; corner += 3) {
    const first = 3 * indices[corner];
    const second = 3 * indices[corner + 1];
    const third = 3 * indices[corner + 2];
    for (let axis = 0; axis < 3; axis++) {
      const one = (axis + 1) % 3;
      const other = (axis + 2) % 3;
      const area =
        (positions[second + one] - positions[first + one]) *
          (positions[third + other] - positions[first + other]) -
        (positions[second + other] - positions[first + other]) *
          (positions[third + one] - positions[first + one]);
      for (let component = 0; component < 3; component++) {
        // Measured from beside the mesh, since a hole in a plane through the origin would carry no flux.
        const place =
          positions[first + component] + positions[second + component] + positions[third + component];
        flux[3 * axis + component] += area * (place - 3 * positions[component] + Math.SQRT2);
      }
    }
  }
  return flux.every((value, at) => Math.abs(value - (at % 4 === 0 ? flux[0] : 0)) < ROUNDING * flux[0]);
}
