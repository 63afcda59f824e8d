import {
  createRawTexture,
  disposeTexture,
  updateRawTexture,
  type GLEffect,
  type GLTexture,
} from '@babylonjs/lite-gl';
import { mat4 } from 'gl-matrix';
import { bytesIn } from '../rig/bytes.js';
import { newMat4, type Mat4 } from '../math/core.js';
import { sum } from '../math/series.js';
import type { Pose } from '../rig/pose.js';
import type { Camera } from '../scene/camera.js';
import type { StageModel } from '../scene/frame.js';
import { Geometry, uploadAttribute } from './geometry.js';
import { beginPass, compile, setFaces, setUniforms, type Gpu, type Pass } from './gpu.js';
import { uploadImage } from './image.js';
import { mergeMeshes, mergeShells, type Batch, type MergedMesh } from './merge.js';
import type { Color } from './palette.js';
import { BINDING_ROW, PAINTED, SILHOUETTE } from './shaders.js';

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

const NONE: readonly number[] = [];
const matrix = newMat4();

/** All of a walker's triangles in one buffer, posed on the GPU, so that each pass is one draw call an image. */
export class SkinnedMesh {
  /** Of GPU memory. */
  readonly bytes: number;
  /** The pose, for a shader that begins with `SKINNING`. */
  readonly bindingTexture: GLTexture;
  /** Meshes with no images of their own lie in it in the order of the model. */
  readonly geometry: Geometry;
  /** Made when first asked for. */
  private rough: Geometry | undefined;
  private readonly batches: Batch[];
  private readonly isSolid: boolean;
  /** Whether the pose turns any part inside out. */
  private isMirrored = false;
  private readonly texels: Float32Array;

  private constructor(
    private readonly gpu: Gpu,
    private readonly model: StageModel,
    mesh: MergedMesh,
    private readonly silhouette: GLEffect,
    private readonly painted: GLEffect | undefined,
    /** Per batch; empty for a rig with no textures. */
    private readonly images: GLTexture[],
  ) {
    const { gl } = gpu;
    const vertices = mesh.attributes.map((attribute) => uploadAttribute(gpu, attribute));
    this.geometry = new Geometry(gpu, vertices, mesh.indices);
    this.batches = mesh.batches;
    this.isSolid = mesh.isSolid;
    // Shells could not follow the holes in an image, nor the skin between bones.
    if (mesh.isTextured || mesh.isSkinned || mesh.batches.length === 0) this.rough = this.geometry;
    const rows = Math.max(1, Math.ceil((model.bindings.length * 4) / BINDING_ROW));
    this.texels = new Float32Array(rows * BINDING_ROW * 4);
    this.bindingTexture = createRawTexture(gpu, this.texels, BINDING_ROW, rows, gl.RGBA, gl.FLOAT, {
      internalFormat: gl.RGBA32F,
      minFilter: gl.NEAREST,
      magFilter: gl.NEAREST,
    });
    this.bytes =
      bytesIn([mesh.attributes, mesh.indices]) + sum(images, ({ width, height }) => 4 * width * height);
  }

  static async create(gpu: Gpu, model: StageModel): Promise<SkinnedMesh> {
    const { gl } = gpu;
    const mesh = mergeMeshes(model.meshes);
    const macros = { SKINNED: mesh.isSkinned, TEXTURED: mesh.isTextured };
    const [silhouette, painted] = await Promise.all([
      compile(gpu, SILHOUETTE, macros),
      model.appearance ? undefined : compile(gpu, PAINTED, macros),
    ]);
    const images = (mesh.isTextured ? mesh.batches : []).map(({ image }) => {
      const wrap = image?.repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE;
      return uploadImage(gpu, image, {
        minFilter: gl.NEAREST,
        magFilter: gl.NEAREST,
        wrapS: wrap,
        wrapT: wrap,
      });
    });
    return new SkinnedMesh(gpu, model, mesh, silhouette, painted, await Promise.all(images));
  }

  /** Sets the pose for the draws that follow. `marked` lists the nodes that `onlyMarked` keeps. */
  setPose(pose: Pose, modelToStage: Mat4, marked = NONE): void {
    const { texels } = this;
    const { bindings } = this.model;
    this.isMirrored = false;
    for (let index = 0; index < bindings.length; index++) {
      const { node, inverseBind } = bindings[index];
      mat4.multiply(matrix, modelToStage, pose.world[node]);
      mat4.multiply(matrix, matrix, inverseBind);
      for (let component = 0; component < 12; component++)
        texels[index * 16 + component] = matrix[4 * (component % 4) + (component >> 2)];
      texels[index * 16 + 12] = marked.includes(node) ? 1 : 0;
      this.isMirrored ||= mat4.determinant(matrix) < 0;
    }
    updateRawTexture(this.gpu, this.bindingTexture, texels);
  }

  drawPainted(camera: Camera): void {
    const effect = this.painted!;
    beginPass(this.gpu, effect, 'solid');
    setUniforms(this.gpu, effect, { keyLight: camera.light });
    this.draw(effect, camera.viewProjection, this.geometry);
  }

  drawSilhouette(
    viewProjection: Mat4,
    { color, opacity, pass, once, onlyMarked, isRough }: SilhouetteStyle,
  ): void {
    const effect = this.silhouette;
    const geometry = isRough ? (this.rough ??= this.makeRough()) : this.geometry;
    beginPass(this.gpu, effect, pass, once);
    setUniforms(this.gpu, effect, {
      color: [...color.map((level) => level * opacity), opacity],
      onlyMarked: onlyMarked ? 1 : 0,
    });
    this.draw(effect, viewProjection, geometry);
  }

  private makeRough(): Geometry {
    const shells = mergeShells(this.model.meshes);
    return shells.length > this.batches[0].count / 2
      ? this.geometry
      : new Geometry(this.gpu, this.geometry.vertices, shells);
  }

  private draw(effect: GLEffect, viewProjection: Mat4, geometry: Geometry): void {
    const { gpu, images, bindingTexture } = this;
    const isRough = geometry !== this.geometry;
    setFaces(gpu, isRough || (this.isSolid && !this.isMirrored));
    setUniforms(gpu, effect, { viewProjection, bindingTexture });
    if (isRough) return geometry.draw(effect);
    this.batches.forEach(({ start, count }, batch) => {
      if (images[batch]) setUniforms(gpu, effect, { image: images[batch] });
      geometry.draw(effect, start, count);
    });
  }

  dispose(): void {
    this.geometry.dispose();
    this.rough?.dispose();
    for (const texture of [this.bindingTexture, ...this.images]) disposeTexture(this.gpu, texture);
  }
}
