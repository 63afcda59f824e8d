import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { unpack } from '../rig/packed-arrays.js';
import type { Mat4 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import type { Camera } from '../scene/camera.js';
import { SkinnedMesh } from './skinned-mesh.js';
import type { StageModel } from '../scene/frame.js';
import type { GltfRenderer } from './gltf/renderer.js';

export function loadGltfSupport(): Promise<typeof GltfRenderer> {
  return import('./gltf/renderer.js').then((module) => module.GltfRenderer);
}

/** A model's GPU resources and pose buffers. */
export class GpuModel {
  readonly pose: Pose;
  readonly sparePose: Pose;
  isDisposed = false;

  private constructor(
    { skeleton }: StageModel,
    readonly skinnedMesh: SkinnedMesh,
    private readonly gltf: GltfRenderer | undefined,
  ) {
    this.pose = new Pose(skeleton);
    this.sparePose = new Pose(skeleton);
  }

  static async create(engine: Engine, given: StageModel): Promise<GpuModel> {
    const model = given.packed ? { ...given, ...(await unpack(given.packed)) } : given;
    const { glb } = model;
    const parts = [
      SkinnedMesh.create(engine, model),
      glb && loadGltfSupport().then((Renderer) => Renderer.create(engine, glb, model.meshes)),
    ] as const;
    try {
      return new GpuModel(model, ...(await Promise.all(parts)));
    } catch (error) {
      for (const part of await Promise.allSettled(parts))
        if (part.status === 'fulfilled') part.value?.dispose();
      throw error;
    }
  }

  /** Of GPU memory. */
  get bytes(): number {
    return this.skinnedMesh.bytes + (this.gltf?.bytes ?? 0);
  }

  /** Draws it in its own colours. `skinnedMesh` must already have been given `pose`. */
  draw(modelToStage: Mat4, camera: Camera): void {
    if (this.gltf) this.gltf.draw(this.pose, modelToStage, camera);
    else this.skinnedMesh.drawPainted(camera);
  }

  dispose(): void {
    this.isDisposed = true;
    this.skinnedMesh.dispose();
    this.gltf?.dispose();
  }
}
