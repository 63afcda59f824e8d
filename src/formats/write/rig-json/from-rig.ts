import { vec3 } from 'gl-matrix';
import { clamp, newMat4, newVec3, originOf, type Vec3 } from '../../../math/core.js';
import type { Joint, Rig } from '../../../rig/rig.js';
import type { DocumentJoint, RigDocument } from '../../rig-json/document.js';
import { paletteShading, storePainted } from '../glb/paint.js';
import { GENERATOR, GlbWriter } from '../glb/writer.js';
import { tidy, type BakedFile } from '../take.js';

/** A rig's parts and joints: the inverse of `rigFromDocument`. */
export function documentOf({ nodes, joints, bindings }: Rig): RigDocument {
  const origins = nodes.map(
    (_, node) => originOf(bindings[node].inverseBind).map((value) => tidy(-value)) as Vec3,
  );
  return {
    parts: nodes.map(({ name, parent }, node) => ({
      name,
      parent: nodes[parent]?.name,
      // The format has only whole numbers here, and they do not bear on the pose.
      pivot: origins[node].map((value) => Math.round(value) + 0) as Vec3,
    })),
    joints: joints.map((joint) => jointOf(joint, nodes[joint.node].name, origins[joint.node])),
  };
}

function jointOf(joint: Joint, part: string, origin: Vec3): DocumentJoint {
  const { name, kind, axis, pivot, min, max, rest, drive, mount = newMat4() } = joint;
  const offset = vec3.transformMat4(newVec3(), pivot, mount);
  vec3.subtract(offset, offset, pivot);
  // A turn about y alone may pass a quarter turn, where the general solution would flip the other two.
  const orient =
    mount[5] > 1 - 1e-12
      ? [0, Math.atan2(mount[8], mount[0]), 0]
      : [
          -Math.atan2(mount[6], mount[10]),
          -Math.asin(clamp(mount[2], -1, 1)),
          Math.atan2(mount[1], mount[0]),
        ];
  return {
    name,
    part,
    kind,
    axis: (['x', 'y', 'z'] as const)[axis.findIndex(Boolean)],
    pivot: pivot.map((value, component) => tidy(value + origin[component])) as Vec3,
    min,
    max,
    rest,
    offset: Array.from(offset, tidy) as Vec3,
    orient: orient.map(tidy) as Vec3,
    drive,
  };
}

/** `meshes/{part}.glb` for each part, in the plain layout that the format's own readers insist on. */
export function partMeshesOf({ nodes, meshes }: Rig): BakedFile[] {
  return nodes.flatMap(({ name }, node) => {
    const own = meshes.filter((mesh) => mesh.node === node && mesh.indices.length > 0);
    if (own.length === 0) return [];
    const asset = { version: '2.0', generator: GENERATOR };
    const writer = new GlbWriter({ asset, scene: 0, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }] });
    writer.json.meshes = [{ primitives: own.map((mesh) => storePainted(writer, mesh, paletteShading)) }];
    return [{ path: `meshes/${name}.glb`, bytes: writer.finish() }];
  });
}
