import { mat3, vec3 } from 'gl-matrix';
import { lerp, type Mat4 } from '../../../math/core.js';
import type { RigMesh } from '../../../rig/rig.js';
import { toLinear } from '../../../math/color.js';
import { toUnitLength } from './unit-length.js';
import type { GlbWriter } from './writer.js';

/** The fraction of light that reaches a closed corner, as on the stage. */
const CORNER_LIGHT = 0.36;
const DISPLAY_GAMMA = 2.2;

/** From an sRGB channel and the light that falls on it, both 0 to 1, to the value to store. */
type Shading = (channel: number, light: number) => number;

/** As glTF defines vertex colours. */
export const linearShading: Shading = (channel, light) => light * toLinear(channel);

/** As the part meshes of a `rig.json` hold them: palette values with no conversion. */
export const paletteShading: Shading = (channel, light) => channel * light ** (1 / DISPLAY_GAMMA);

export function transformed(mesh: RigMesh, matrix: Mat4): RigMesh {
  const normalMatrix = mat3.normalFromMat4(mat3.create(), matrix)!;
  const positions = mesh.positions.slice();
  const normals = mesh.paint!.normals.slice();
  for (let first = 0; first < positions.length; first += 3) {
    const [position, normal] = [positions, normals].map((values) => values.subarray(first, first + 3));
    vec3.transformMat4(position, position, matrix);
    vec3.transformMat3(normal, normal, normalMatrix);
  }
  return { ...mesh, positions, paint: { ...mesh.paint!, normals } };
}

/** Stores a painted mesh, with ambient occlusion multiplied into its colours. */
export function storePainted(
  writer: GlbWriter,
  { positions, indices, paint }: RigMesh,
  shading: Shading,
): { attributes: Record<string, number>; indices: number } {
  const { normals, colors, texture } = paint!;
  const shaded = new Float32Array(positions.length).map((_, slot) => {
    const first = 4 * Math.floor(slot / 3);
    return shading(colors[first + (slot % 3)] / 255, lerp(CORNER_LIGHT, 1, colors[first + 3] / 255));
  });
  return {
    attributes: {
      POSITION: writer.addAccessor(positions, 3, 'position'),
      NORMAL: writer.addAccessor(toUnitLength(normals.slice(), 3), 3, 'vertex'),
      COLOR_0: writer.addAccessor(shaded, 3, 'vertex'),
      ...(texture && { TEXCOORD_0: writer.addAccessor(texture.uvs, 2, 'vertex') }),
    },
    indices: writer.addAccessor(indices, 1, 'index'),
  };
}
