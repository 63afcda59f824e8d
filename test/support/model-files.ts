import assert from 'node:assert/strict';
import { readRig } from '../../src/formats/read.js';
import { Pose } from '../../src/rig/pose.js';
import { bindingMatrices, placeVertex } from '../../src/rig/skinning.js';
import { verticesByMesh } from './triangles.js';

export function assertNear(actual, expected, tolerance = 1e-6) {
  const [found, wanted] = [actual, expected].map((value) =>
    typeof value === 'number' ? [value] : Array.from(value).flat(),
  );
  const isNear =
    found.length === wanted.length &&
    wanted.every((value, index) => Math.abs(found[index] - value) <= tolerance);
  assert.ok(isNear, `got ${found}, expected ${wanted} within ${tolerance}`);
}

export function toBytes(content) {
  if (content instanceof Uint8Array) return content;
  return Buffer.from(typeof content === 'string' ? content : JSON.stringify(content));
}

/** A source over files in memory. It lists the sidecars asked for; `fallback` answers for missing ones. */
export function memorySource(main, sidecars = {}, fallback = undefined) {
  const requests = [];
  return {
    name: 'model',
    requests,
    readMain: async () => toBytes(main),
    async readSidecar(path) {
      requests.push(path);
      const content = Object.hasOwn(sidecars, path) ? sidecars[path] : fallback;
      if (content instanceof Error) throw content;
      return content === undefined ? undefined : toBytes(content);
    },
  };
}

export function readFiles(main, sidecars = {}, fallback = undefined) {
  return readRig(memorySource(main, sidecars, fallback));
}

export function packGlb(json, binary = new Uint8Array()) {
  const chunk = (type, bytes, padding) => {
    const padded = Buffer.alloc(8 + Math.ceil(bytes.length / 4) * 4, padding);
    padded.writeUInt32LE(padded.length - 8);
    padded.write(type, 4);
    padded.set(bytes, 8);
    return padded;
  };
  const glb = Buffer.concat([
    Buffer.from('glTF\x02\0\0\0\0\0\0\0'),
    chunk('JSON', toBytes(json), 32),
    chunk('BIN\0', binary, 0),
  ]);
  glb.writeUInt32LE(glb.length, 8);
  return glb;
}

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const COMPONENTS = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

/** Builds raw glTF JSON, so that a test can also say what no library would write. */
export class GltfBuilder {
  json = { asset: { version: '2.0' }, bufferViews: [], accessors: [], meshes: [], nodes: [] };
  binary = Buffer.alloc(0);

  view(array, fields = {}) {
    const padded = Buffer.alloc(Math.ceil(array.byteLength / 4) * 4);
    padded.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    const view = { buffer: 0, byteOffset: this.binary.length, byteLength: array.byteLength, ...fields };
    this.binary = Buffer.concat([this.binary, padded]);
    return this.json.bufferViews.push(view) - 1;
  }

  accessor(type, values, fields = {}) {
    const array = Array.isArray(values) ? new Float32Array(values) : values;
    const componentType = COMPONENTS[array.constructor.name];
    return (
      this.json.accessors.push({
        bufferView: this.view(array),
        type,
        componentType,
        count: array.length / WIDTHS[type],
        ...fields,
      }) - 1
    );
  }

  /** Adds a node with a mesh of one primitive: a triangle, unless `attributes` gives positions. */
  meshNode(attributes = {}, primitive = {}, node = {}) {
    const POSITION = attributes.POSITION ?? this.accessor('VEC3', TRIANGLE);
    const mesh =
      this.json.meshes.push({ primitives: [{ attributes: { ...attributes, POSITION }, ...primitive }] }) - 1;
    this.json.nodes.push({ mesh, ...node });
    return this;
  }

  animation(name, target, times, type, values, interpolation = undefined) {
    const sampler = {
      input: this.accessor('SCALAR', times),
      output: this.accessor(type, values),
      interpolation,
    };
    (this.json.animations ??= []).push({ name, samplers: [sampler], channels: [{ sampler: 0, target }] });
    return this;
  }

  gltf(uri = `data:application/octet-stream;base64,${this.binary.toString('base64')}`) {
    return { ...this.json, buffers: [{ uri, byteLength: this.binary.length }] };
  }

  glb() {
    return packGlb({ ...this.json, buffers: [{ byteLength: this.binary.length }] }, this.binary);
  }
}

/** Every vertex of the rig in model space, at rest or in its first clip. */
export function posedVertices(rig, phase = undefined) {
  const pose = new Pose(rig);
  if (phase !== undefined) pose.sample(rig.clips[0], phase).updateWorld();
  return verticesByMesh(rig, pose).flat();
}

/** Where a stored point of a `rig.json` part lands in `pose`. */
export function placePoint(rig, pose, part, point) {
  const binding = rig.nodes.findIndex((node) => node.name === part);
  return placeVertex(
    { positions: point, binding },
    0,
    bindingMatrices(rig.bindings, pose.updateWorld()),
    [0, 0, 0],
  );
}

export function partOf(name, parent = undefined, pivot = [0, 0, 0]) {
  return { name, parent, pivot };
}

export function jointOf(part, axis, rest, fields = {}) {
  return {
    name: `${part}_${axis}`,
    part,
    kind: 'rotation',
    axis,
    pivot: [0, 0, 0],
    min: -9,
    max: 9,
    rest,
    drive: 'auto',
    ...fields,
  };
}
