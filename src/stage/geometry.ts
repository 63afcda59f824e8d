import {
  bindMeshVao,
  createIndexBuffer,
  createMeshVao,
  createVertexBuffer,
  disposeBuffer,
  disposeMeshVao,
  type GLEffect,
  type GLIndexBuffer,
  type GLMeshVao,
  type GLMeshVertexBuffer,
} from '@babylonjs/lite-gl';
import type { Gpu } from './gpu.js';

/** Named as the shaders name it; `size` is numbers per vertex. Bytes are read as fractions of 255. */
export interface Attribute {
  name: string;
  data: Float32Array | Uint8Array;
  size: number;
}

export function uploadAttribute(
  gpu: Gpu,
  { name, data, size }: Attribute,
  isDynamic = false,
): GLMeshVertexBuffer {
  const normalized = data instanceof Uint8Array;
  const type = normalized ? gpu.gl.UNSIGNED_BYTE : gpu.gl.FLOAT;
  return {
    buffer: createVertexBuffer(gpu, data as Float32Array, isDynamic),
    attributes: [{ name, size, type, normalized, divisor: 0 }],
  };
}

/** Indexed triangles on the GPU, for any shader that takes some of their attributes. */
export class Geometry {
  private readonly indices: GLIndexBuffer;
  private readonly layouts = new Map<GLEffect, GLMeshVao>();

  constructor(
    private readonly gpu: Gpu,
    readonly vertices: readonly GLMeshVertexBuffer[],
    indices: Uint32Array | GLIndexBuffer,
  ) {
    this.indices = 'handle' in indices ? indices : createIndexBuffer(gpu, indices);
  }

  /** The same triangles, with more attributes. */
  with(vertices: GLMeshVertexBuffer[]): Geometry {
    return new Geometry(this.gpu, [...this.vertices, ...vertices], this.indices);
  }

  /** `start` and `count` are in indices. */
  draw(effect: GLEffect, start = 0, count = this.indices.count): void {
    const { gpu, layouts } = this;
    if (!layouts.has(effect)) layouts.set(effect, createMeshVao(gpu, this.vertices, this.indices, effect));
    bindMeshVao(gpu, layouts.get(effect)!);
    gpu.gl.drawElements(gpu.gl.TRIANGLES, count, gpu.gl.UNSIGNED_INT, 4 * start);
  }

  /** Frees its buffers too, which another may share. */
  dispose(): void {
    for (const layout of this.layouts.values()) disposeMeshVao(this.gpu, layout);
    for (const { buffer } of [{ buffer: this.indices }, ...this.vertices]) disposeBuffer(this.gpu, buffer);
  }
}
