import { mat4, vec3 } from 'gl-matrix';
import { newMat4, newVec3, originOf, type Vec3 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import { bindingMatrices, placeVertex, strongestBinding } from '../rig/skinning.js';
import { spread, sum } from '../math/series.js';
import type { RestPose } from '../rig/rest-pose.js';

/** The part of the walker that one node carries. */
export interface PointMass {
  node: number;
  /** In the node's space. */
  centre: Vec3;
  /** Of the whole mass. */
  fraction: number;
}

export interface Mass {
  points: PointMass[];
  /** Of the whole walker at rest. */
  height: number;
}

/** Enough to place the centre within about 2% of the height, whatever the size of the meshes. */
const SAMPLED_TRIANGLES = 1200;

/** Mass follows surface area, which unlike volume means something for open meshes. Without meshes, nodes weigh alike. */
export function findMass(rig: Rig, rest: RestPose, foreign: ReadonlySet<number>): Mass {
  const own = rig.order.filter((node) => !foreign.has(node));
  return weighSurface(rig, rest, foreign) ?? weighNodes(own, rest);
}

const placed = newVec3();

export function centreOfMass(points: readonly PointMass[], pose: Pose): Vec3 {
  const centre = newVec3();
  for (const point of points) {
    vec3.scaleAndAdd(
      centre,
      centre,
      vec3.transformMat4(placed, point.centre, pose.world[point.node]),
      point.fraction,
    );
  }
  return centre;
}

function weighNodes(nodes: number[], { world }: RestPose): Mass {
  return {
    points: nodes.map((node) => ({ node, centre: newVec3(), fraction: 1 / nodes.length })),
    height: Math.max(0, spread(nodes.map((node) => originOf(world[node])[1]))),
  };
}

function weighSurface(rig: Rig, rest: RestPose, foreign: ReadonlySet<number>): Mass | undefined {
  const matrices = bindingMatrices(rig.bindings, rest);
  const moments = rig.nodes.map(() => newVec3());
  const areas = new Float64Array(rig.nodes.length);
  const heights: number[] = [];
  const corners = [newVec3(), newVec3(), newVec3()];
  const meshes = rig.meshes.filter(
    ({ binding }) => typeof binding !== 'number' || !foreign.has(rig.bindings[binding].node),
  );
  const triangles = sum(meshes.map((mesh) => mesh.indices.length / 3));
  for (const mesh of meshes) {
    const count = Math.floor(mesh.indices.length / 3);
    const taken = Math.ceil(count * Math.min(1, SAMPLED_TRIANGLES / triangles));
    for (let pick = 0; pick < taken; pick++) {
      const first = 3 * Math.floor((pick * count) / taken);
      for (let corner = 0; corner < 3; corner++) {
        placeVertex(mesh, mesh.indices[first + corner], matrices, corners[corner]);
      }
      const area = (doubleArea(corners) * count) / taken;
      for (let corner = 0; corner < 3; corner++) {
        const { node } = rig.bindings[strongestBinding(mesh, mesh.indices[first + corner])];
        if (foreign.has(node)) continue;
        vec3.scaleAndAdd(moments[node], moments[node], corners[corner], area);
        areas[node] += area;
        heights.push(corners[corner][1]);
      }
    }
  }
  const total = sum(areas);
  if (!(total > 0)) return undefined;
  const points: PointMass[] = [];
  areas.forEach((area, node) => {
    const toNode = area > 0 && mat4.invert(newMat4(), rest.world[node]);
    if (!toNode) return;
    const centre = moments[node];
    vec3.transformMat4(centre, vec3.scale(centre, centre, 1 / area), toNode);
    points.push({ node, centre, fraction: area / total });
  });
  return { points, height: spread(heights) };
}

const edge = newVec3();

function doubleArea([first, second, third]: Vec3[]): number {
  vec3.subtract(edge, second, first);
  return vec3.length(vec3.cross(placed, edge, vec3.subtract(placed, third, first)));
}
