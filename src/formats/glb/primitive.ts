// Extracts triangles and skin weights from a glTF primitive.
import type { GLTF } from '@gltf-transform/core';
import type { Skin } from '../../rig/rig.js';
import { checkFinite, invalid } from '../problems.js';
import { readAccessor, toFloats, type Elements, type GltfData } from './accessor.js';

export const TRIANGLES = 4;
const TRIANGLE_STRIP = 5;
const TRIANGLE_FAN = 6;

/** One glTF primitive, however it was decoded. */
export interface PrimitiveData {
  /** Where it is in the file, for messages. */
  place: string;
  mode: number;
  indices?: Elements;
  attribute(semantic: string): Elements | undefined;
}

/** Each attribute is read anew, so the caller may change it. */
export function primitiveData(
  data: GltfData,
  { attributes = {}, indices, mode = TRIANGLES }: GLTF.IMeshPrimitive,
  place: string,
): PrimitiveData {
  return {
    place,
    mode,
    indices: indices === undefined ? undefined : readAccessor(data, indices, `${place}.indices`),
    attribute: (semantic) =>
      semantic in attributes ? readAccessor(data, attributes[semantic], `${place} ${semantic}`) : undefined,
  };
}

/** Undefined for points and lines, and for a primitive without positions. */
export function trianglesOf(
  primitive: PrimitiveData,
): { positions: Float32Array; indices: Uint32Array } | undefined {
  const { place, mode } = primitive;
  const stored = primitive.attribute('POSITION');
  if (!stored || ![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(mode)) return undefined;
  if (stored.width !== 3) throw invalid(`${place} has a POSITION that is not VEC3`);
  const positions = toFloats(stored);
  checkFinite(positions, `${place} POSITION`);
  const vertexCount = positions.length / 3;
  const corners = primitive.indices
    ? new Uint32Array(primitive.indices.values)
    : new Uint32Array(vertexCount).map((_, vertex) => vertex);
  for (const corner of corners) {
    if (corner >= vertexCount) throw invalid(`${place} uses vertex ${corner} but has only ${vertexCount}`);
  }
  const indices =
    mode === TRIANGLES ? corners.subarray(0, corners.length - (corners.length % 3)) : unroll(corners, mode);
  return indices.length > 0 ? { positions, indices } : undefined;
}

function unroll(corners: Uint32Array, mode: number): Uint32Array {
  const indices = new Uint32Array(3 * Math.max(0, corners.length - 2));
  for (let triangle = 0; triangle < corners.length - 2; triangle++) {
    // Every second triangle of a strip is stored with its winding reversed.
    const swap = mode === TRIANGLE_STRIP ? triangle % 2 : 0;
    indices[triangle * 3] = corners[mode === TRIANGLE_FAN ? 0 : triangle];
    indices[triangle * 3 + 1] = corners[triangle + 1 + swap];
    indices[triangle * 3 + 2] = corners[triangle + 2 - swap];
  }
  return indices;
}

/**
 * The four strongest influences on each vertex, scaled to sum to 1. `bindings` gives the index into
 * `Rig.bindings` for each of the skin's joints. Undefined when the primitive has no influences.
 */
export function skinOf(
  primitive: PrimitiveData,
  vertexCount: number,
  bindings: readonly number[],
): Skin | undefined {
  if (!primitive.attribute('JOINTS_0') || !primitive.attribute('WEIGHTS_0')) return undefined;
  const skin = {
    bindings: new Uint16Array(vertexCount * 4).fill(bindings[0]),
    weights: new Float32Array(vertexCount * 4),
  };
  for (let set = 0; ; set++) {
    const joints = primitive.attribute(`JOINTS_${set}`)?.values;
    const stored = primitive.attribute(`WEIGHTS_${set}`);
    if (!joints || !stored) break;
    const weights = toFloats(stored);
    checkFinite(weights, `${primitive.place} WEIGHTS_${set}`);
    if (joints.length !== skin.weights.length || weights.length !== joints.length) {
      throw invalid(`${primitive.place} does not have four joints and weights for each vertex`);
    }
    for (let slot = 0; slot < weights.length; slot++) {
      if (weights[slot] <= 0) continue;
      const binding = bindings[joints[slot]];
      if (binding === undefined)
        throw invalid(`${primitive.place} uses joint ${joints[slot]}, which its skin does not have`);
      replaceWeakest(skin, slot - (slot % 4), binding, weights[slot]);
    }
  }
  normalize(skin.weights);
  return skin;
}

function replaceWeakest(skin: Skin, first: number, binding: number, weight: number): void {
  let weakest = first;
  for (let slot = first + 1; slot < first + 4; slot++) {
    if (skin.weights[slot] < skin.weights[weakest]) weakest = slot;
  }
  if (weight <= skin.weights[weakest]) return;
  skin.weights[weakest] = weight;
  skin.bindings[weakest] = binding;
}

/** A vertex with no weight at all follows the skin's first joint. */
function normalize(weights: Float32Array): void {
  for (let first = 0; first < weights.length; first += 4) {
    const sum = weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3];
    if (sum === 0) weights[first] = 1;
    else for (let slot = first; slot < first + 4; slot++) weights[slot] /= sum;
  }
}
