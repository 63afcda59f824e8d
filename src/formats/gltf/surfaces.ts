// Reads what the stage needs to draw plain materials by itself.
import type { GLTF } from '@gltf-transform/core';
import { memoize } from '../../rig/memo.js';
import type { Rig, RigMesh } from '../../rig/rig.js';
import type { PlainTexture, Surface } from '../../rig/surface.js';
import { bytesOfView, toFloats, type Elements, type GltfData } from '../glb/accessor.js';
import { primitiveData, TRIANGLES } from '../glb/primitive.js';
import { displace, morphTargetsOf, placeOf, primitivesOf } from './meshes.js';
import { colorTextureOf, isPlain, numbersOr, plainMaterialOf } from './plain-material.js';

/** `KHR_texture_transform`. */
type Transform = { offset?: number[]; rotation?: number; scale?: number[]; texCoord?: number };

const DEFAULT_MATERIAL: GLTF.IMaterial = {};
/** Trilinear, and tiled. */
const DEFAULT_SAMPLING = { minFilter: 9987, magFilter: 9729, wrapS: 10497, wrapT: 10497 };

function materialOf(json: GLTF.IGLTF, { node, primitive }: RigMesh): GLTF.IMaterial {
  return json.materials?.[primitivesOf(json, node)[primitive!].material ?? -1] ?? DEFAULT_MATERIAL;
}

/** False if there is a material with more maps than one, a morph target that moves, or points or lines. */
export function isPlainRig({ json }: GltfData, rig: Rig): boolean {
  const hasLines = (node: number): boolean =>
    primitivesOf(json, node).some(({ mode = TRIANGLES }) => mode < TRIANGLES);
  return (
    !rig.order.some(hasLines) &&
    rig.meshes.every((mesh) => isPlain(materialOf(json, mesh), json) && !isMorphed(rig, mesh.node))
  );
}

/** Exporters key every morph target in every clip, mostly at rest. A borrowed clip's tracks are too costly to look at. */
function isMorphed({ nodes, clips }: Rig, node: number): boolean {
  const rest = nodes[node].morphWeights;
  if (!rest) return false;
  return clips.some(
    (clip) =>
      clip.isBorrowed ||
      clip.tracks.some(
        (track) =>
          track.kind === 'weights' &&
          track.target === node &&
          track.values.some((weight, at) => weight !== Math.fround(rest[at % rest.length])),
      ),
  );
}

/** One for each of the rig's meshes. An attribute that does not fit its mesh is left out. */
export function surfacesOf(data: GltfData, rig: Rig): Surface[] {
  const { json } = data;
  const textureOf = textureReader(data);
  const plainOf = memoize((material: GLTF.IMaterial) =>
    plainMaterialOf(material, textureOf(colorTextureOf(material))),
  );
  return rig.meshes.map((mesh) => {
    const primitive = primitivesOf(json, mesh.node)[mesh.primitive!];
    const source = primitiveData(data, primitive, placeOf(json, mesh.node, mesh.primitive!));
    const attribute = (semantic: string, ...widths: number[]): Elements | undefined => {
      const found = source.attribute(semantic);
      const fits =
        found &&
        widths.includes(found.width) &&
        found.values.length / found.width === mesh.positions.length / 3;
      return fits ? found : undefined;
    };
    const material = materialOf(json, mesh);
    const map = colorTextureOf(material);
    const transform = (map?.extensions?.KHR_texture_transform ?? {}) as Transform;
    const [normals, colors] = [attribute('NORMAL', 3), attribute('COLOR_0', 3, 4)];
    const uvs = map && attribute(`TEXCOORD_${transform.texCoord ?? map.texCoord ?? 0}`, 2);
    const surface = {
      material: plainOf(material),
      normals: normals && toFloats(normals),
      colors: colors && encodeColors(toFloats(colors), colors.width),
      uvs: uvs && transformed(toFloats(uvs), transform),
    };
    morphTargetsOf(data, primitive, 'NORMAL', rig.nodes[mesh.node]).forEach(({ displacements, weight }) => {
      if (surface.normals) displace(surface.normals, displacements, weight);
    });
    return surface;
  });
}

/** Textures with one image and sampler are one object, so that it is decoded once. */
function textureReader(data: GltfData): (map?: GLTF.ITextureInfo) => PlainTexture | undefined {
  const { textures = [], images = [], samplers = [] } = data.json;
  const known = new Map<string, PlainTexture>();
  return (map) => {
    if (!map) return undefined;
    const { source, sampler } = textures[map.index];
    const { minFilter, magFilter, wrapS, wrapT } = { ...DEFAULT_SAMPLING, ...samplers[sampler ?? -1] };
    const sampling = { minFilter, magFilter, wrapS, wrapT };
    const key = JSON.stringify([source, sampling]);
    const { mimeType, bufferView } = images[source!];
    // A copy, or the whole file would go with it to the stage.
    if (!known.has(key))
      known.set(key, {
        type: mimeType!,
        bytes: new Uint8Array(bytesOfView(data, bufferView, 'images')),
        sampling,
      });
    return known.get(key);
  };
}

function encodeColors(linear: Float32Array, width: number): Uint8Array {
  const colors = new Uint8ClampedArray((4 * linear.length) / width);
  for (let from = 0, to = 0; from < linear.length; from += width, to += 4) {
    for (let channel = 0; channel < 3; channel++)
      colors[to + channel] = 255 * Math.sqrt(linear[from + channel]);
    colors[to + 3] = width === 4 ? 255 * linear[from + 3] : 255;
  }
  return new Uint8Array(colors.buffer);
}

/** In place. */
function transformed(uvs: Float32Array, { offset, rotation, scale }: Transform): Float32Array {
  const [[left, top], [angle], [across, down]] = [
    numbersOr(offset, [0, 0]),
    numbersOr(rotation, [0]),
    numbersOr(scale, [1, 1]),
  ];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (let at = 0; at < uvs.length; at += 2) {
    const u = across * uvs[at];
    const v = down * uvs[at + 1];
    uvs[at] = left + cos * u + sin * v;
    uvs[at + 1] = top - sin * u + cos * v;
  }
  return uvs;
}
