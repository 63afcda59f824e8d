import type { VertexBuffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { Effect } from '@babylonjs/core/Materials/effect.pure.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { mat4 } from 'gl-matrix';
import { bytesIn } from '../rig/bytes.js';
import { newMat4, type Mat4 } from '../math/core.js';
import type { Pose } from '../rig/pose.js';
import type { PaintImage } from '../rig/rig.js';
import type { Camera } from '../scene/camera.js';
import type { StageModel } from '../scene/frame.js';
import { beginPass, compile, createAttribute, RGBA, TRIANGLES, type Pass } from './gpu.js';
import { mergeMeshes, mergeShells, type Batch, type MergedMesh } from './merge.js';
import type { Color } from './palette.js';
import { BINDING_ROW, PAINTED, SILHOUETTE } from './shaders.js';

/** Babylon's numbers for a texture's type, filter and wrapping. */
const CLAMP = 0;
const REPEAT = 1;
const FLOAT = 1;
const NEAREST = 1;
/** Stands in for an image where there is none, and for one that the browser cannot decode. */
const WHITE = [255, 255, 255, 255];
const GREY = [176, 180, 188, 255];

export interface SilhouetteStyle {
  color: Color;
  opacity: number;
  pass: Pass;
  /** See `beginPass`. */
  once: number;
  onlyMarked?: boolean;
  /** Allows a simple shell round each rigid part in place of the mesh. */
  isRough?: boolean;
}

interface Triangles {
  indices: DataBuffer;
  batches: Batch[];
}

const NONE: readonly number[] = [];
const matrix = newMat4();

/** All of a walker's triangles in one buffer, posed on the GPU, so that each pass is one draw call an image. */
export class SkinnedMesh {
  /** Of GPU memory. */
  readonly bytes: number;
  private readonly buffers: Record<string, VertexBuffer> = {};
  private readonly exact: Triangles;
  /** Made when first asked for. */
  private rough: Triangles | undefined;
  private readonly isSolid: boolean;
  /** Whether the pose turns any part inside out. */
  private isMirrored = false;
  private readonly inverseBinds: Mat4[];
  private readonly texels: Float32Array;
  private readonly bindingData: InternalTexture;
  private readonly bindingTexture: ThinTexture;

  private constructor(
    private readonly engine: Engine,
    private readonly model: StageModel,
    mesh: MergedMesh,
    private readonly silhouette: Effect,
    private readonly painted: Effect | undefined,
    /** Per batch; empty for a rig with no textures. */
    private readonly images: ThinTexture[],
  ) {
    for (const { name, data, size } of mesh.attributes) {
      this.buffers[name] = createAttribute(engine, name, data, size);
    }
    this.exact = { indices: engine.createIndexBuffer(mesh.indices), batches: mesh.batches };
    this.isSolid = mesh.isSolid;
    // Shells could not follow the holes in an image, nor the skin between bones.
    if (mesh.isTextured || mesh.isSkinned || mesh.batches.length === 0) this.rough = this.exact;
    this.inverseBinds = model.bindings.map(({ inverseBind }) => inverseBind);
    const rows = Math.max(1, Math.ceil((model.bindings.length * 4) / BINDING_ROW));
    this.texels = new Float32Array(rows * BINDING_ROW * 4);
    this.bindingData = engine.createRawTexture(
      this.texels,
      BINDING_ROW,
      rows,
      RGBA,
      false,
      false,
      NEAREST,
      null,
      FLOAT,
    );
    this.bindingTexture = new ThinTexture(this.bindingData);
    const imageBytes = images.map((image) => 4 * image.getSize().width * image.getSize().height);
    this.bytes = imageBytes.reduce((sum, size) => sum + size, bytesIn([mesh.attributes, mesh.indices]));
  }

  static async create(engine: Engine, model: StageModel): Promise<SkinnedMesh> {
    const mesh = mergeMeshes(model.meshes);
    const defines = `${mesh.isSkinned ? '#define SKINNED\n' : ''}${mesh.isTextured ? '#define TEXTURED' : ''}`;
    const [silhouette, painted] = await Promise.all([
      compile(engine, SILHOUETTE, defines),
      model.glb ? undefined : compile(engine, PAINTED, defines),
    ]);
    const images = mesh.isTextured ? mesh.batches.map(({ image }) => upload(engine, image)) : [];
    return new SkinnedMesh(engine, model, mesh, silhouette, painted, await Promise.all(images));
  }

  /** Sets the pose for the draws that follow. `marked` lists the nodes that `onlyMarked` keeps. */
  setPose(pose: Pose, modelToStage: Mat4, marked = NONE): void {
    const { texels, inverseBinds } = this;
    const { bindings } = this.model;
    this.isMirrored = false;
    for (let index = 0; index < bindings.length; index++) {
      const { node } = bindings[index];
      mat4.multiply(matrix, modelToStage, pose.world[node]);
      mat4.multiply(matrix, matrix, inverseBinds[index]);
      for (let component = 0; component < 12; component++)
        texels[index * 16 + component] = matrix[4 * (component % 4) + (component >> 2)];
      texels[index * 16 + 12] = marked.includes(node) ? 1 : 0;
      this.isMirrored ||= mat4.determinant(matrix) < 0;
    }
    this.engine.updateRawTexture(this.bindingData, texels, RGBA, false, null, FLOAT, false);
  }

  drawPainted(camera: Camera): void {
    const effect = this.painted;
    if (!effect) return;
    beginPass(this.engine, effect, 'solid');
    effect.setArray3('keyLight', camera.light);
    this.draw(effect, camera.viewProjection, this.exact);
  }

  drawSilhouette(
    viewProjection: Mat4,
    { color, opacity, pass, once, onlyMarked, isRough }: SilhouetteStyle,
  ): void {
    const effect = this.silhouette;
    beginPass(this.engine, effect, pass, once);
    effect.setFloat4('color', color[0] * opacity, color[1] * opacity, color[2] * opacity, opacity);
    effect.setFloat('onlyMarked', onlyMarked ? 1 : 0);
    this.draw(effect, viewProjection, isRough ? (this.rough ??= this.makeRough()) : this.exact);
  }

  private makeRough(): Triangles {
    const shells = mergeShells(this.model.meshes);
    if (shells.length > this.exact.batches[0].count / 2) return this.exact;
    return {
      indices: this.engine.createIndexBuffer(shells),
      batches: [{ image: undefined, start: 0, count: shells.length }],
    };
  }

  private draw(effect: Effect, viewProjection: Mat4, triangles: Triangles): void {
    const { indices, batches } = triangles;
    if (batches.length === 0) return;
    this.engine.setState(triangles !== this.exact || (this.isSolid && !this.isMirrored));
    effect.setMatrices('viewProjection', viewProjection);
    effect.setTexture('bindingTexture', this.bindingTexture);
    this.engine.bindBuffers(this.buffers, indices, effect);
    for (let batch = 0; batch < batches.length; batch++) {
      if (this.images[batch]) effect.setTexture('image', this.images[batch]);
      this.engine.drawElementsType(TRIANGLES, batches[batch].start, batches[batch].count);
    }
  }

  dispose(): void {
    for (const buffer of Object.values(this.buffers)) buffer.dispose();
    for (const triangles of new Set([this.exact, this.rough]))
      if (triangles) this.engine._releaseBuffer(triangles.indices);
    this.bindingTexture.dispose();
    for (const image of this.images) image.dispose();
  }
}

async function upload(engine: Engine, image: PaintImage | undefined): Promise<ThinTexture> {
  const options = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
  const file = image && new Blob([image.bytes as BlobPart], { type: image.type });
  const bitmap = file && (await createImageBitmap(file, options).catch(() => undefined));
  // WebGL 2 takes a bitmap wherever it takes an array of texels.
  const texels = (bitmap ?? new Uint8Array(image ? GREY : WHITE)) as Uint8Array;
  const { width, height } = bitmap ?? { width: 1, height: 1 };
  const texture = new ThinTexture(
    engine.createRawTexture(texels, width, height, RGBA, false, false, NEAREST),
  );
  texture.wrapU = texture.wrapV = image?.repeats ? REPEAT : CLAMP;
  bitmap?.close();
  return texture;
}
