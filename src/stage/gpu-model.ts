import { unpack } from '../rig/packed-arrays.js';
import type { Mat4 } from '../math/core.js';
import { Pose } from '../rig/pose.js';
import type { Camera } from '../scene/camera.js';
import type { StageModel } from '../scene/frame.js';
import type { Gpu } from './gpu.js';
import { SkinnedMesh } from './skinned-mesh.js';

/** What draws a glTF file's materials. Each is fetched only for the files that need it. */
export const MATERIAL_RENDERERS = {
  plain: () => import('./plain/renderer.js'),
  pbr: () => import('./pbr/renderer.js'),
};

interface MaterialRenderer {
  readonly bytes: number;
  draw(pose: Pose, modelToStage: Mat4, camera: Camera): void;
  dispose(): void;
}

/** A model's GPU resources and pose buffers. */
export class GpuModel {
  readonly pose: Pose;
  readonly sparePose: Pose;
  isDisposed = false;

  private constructor(
    { skeleton }: StageModel,
    readonly skinnedMesh: SkinnedMesh,
    private readonly materials: MaterialRenderer | undefined,
  ) {
    this.pose = new Pose(skeleton);
    this.sparePose = new Pose(skeleton);
  }

  static async create(gpu: Gpu, given: StageModel): Promise<GpuModel> {
    const model = given.packed ? { ...given, ...(await unpack(given.packed)) } : given;
    const skinnedMesh = SkinnedMesh.create(gpu, model);
    const parts = [skinnedMesh, createMaterials(gpu, model, skinnedMesh)] as const;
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
    return this.skinnedMesh.bytes + (this.materials?.bytes ?? 0);
  }

  /** Draws it in its own colours. `skinnedMesh` must already have been given `pose`. */
  draw(modelToStage: Mat4, camera: Camera): void {
    if (this.materials) this.materials.draw(this.pose, modelToStage, camera);
    else this.skinnedMesh.drawPainted(camera);
  }

  dispose(): void {
    this.isDisposed = true;
    this.skinnedMesh.dispose();
    this.materials?.dispose();
  }
}

async function createMaterials(
  gpu: Gpu,
  model: StageModel,
  skinnedMesh: Promise<SkinnedMesh>,
): Promise<MaterialRenderer | undefined> {
  const { appearance } = model;
  if (!appearance) return undefined;
  if ('glb' in appearance)
    return (await MATERIAL_RENDERERS.pbr()).PbrRenderer.create(gpu, appearance.glb, model.bindings);
  return (await MATERIAL_RENDERERS.plain()).PlainRenderer.create(
    gpu,
    model,
    appearance.surfaces,
    skinnedMesh,
  );
}
