import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { unpack } from '../rig/packed-arrays.js';
import type { Mat4 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import type { Camera } from './camera.js';
import { SkinnedMesh } from './skinned-mesh.js';
import type { StageModel } from './frame.js';
import type { GltfLook } from './gltf/renderer.js';

export function loadGltfSupport(): Promise<typeof GltfLook> {
  return import('./gltf/renderer.js').then((module) => module.GltfLook);
}

/** A model's GPU resources and pose buffers. */
export class GpuModel {
  readonly pose: Pose;
  readonly sparePose: Pose;
  isDisposed = false;

  private constructor(
    { skeleton }: StageModel,
    readonly figure: SkinnedMesh,
    private readonly look: GltfLook | undefined,
  ) {
    this.pose = new Pose(skeleton);
    this.sparePose = new Pose(skeleton);
  }

  static async create(engine: Engine, given: StageModel): Promise<GpuModel> {
    const model = given.cargo ? { ...given, ...(await unpack(given.cargo)) } : given;
    const { glb } = model;
    const parts = [
      SkinnedMesh.create(engine, model),
      glb && loadGltfSupport().then((Look) => Look.create(engine, glb)),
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
    return this.figure.bytes + (this.look?.bytes ?? 0);
  }

  /** Draws it in its own colours. `figure` must already have been given `pose`. */
  draw(modelToStage: Mat4, camera: Camera): void {
    if (this.look) this.look.draw(this.pose, modelToStage, camera);
    else this.figure.drawPainted(camera);
  }

  dispose(): void {
    this.isDisposed = true;
    this.figure.dispose();
    this.look?.dispose();
  }
}
