import type { VertexBuffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import { RegisterEnginesExtensionsEngineRenderTarget } from '@babylonjs/core/Engines/Extensions/engine.renderTarget.pure.js';
import type { RenderTargetWrapper } from '@babylonjs/core/Engines/renderTargetWrapper.js';
import type { Effect } from '@babylonjs/core/Materials/effect.pure.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { mat4, vec3 } from 'gl-matrix';
import { newMat4, newVec3, type Mat4, type Vec3 } from '../../math/core.js';
import type { GpuModel } from '../gpu-model.js';
import type { Camera } from '../../scene/camera.js';
import { beginPass, compile, createAttribute, RGBA, TRIANGLES, type Gpu } from '../gpu.js';
import { drawSkeleton } from '../overlays.js';
import { PALETTES } from '../palette.js';
import type { OverlayBatch } from '../overlay-batch.js';
import { orientationOf, followCamera, poseOnCourse, SIGHT, vectorAt } from '../../scene/follow.js';
import { drawHomes, drawPads, placeFeet } from './marks.js';
import { FOCUS, type CourseFrame, type StageCourse } from '../../scene/course.js';
import { SURFACE } from './shader.js';
import { generateSurface, PLATES, TEXTURE_SIZE } from './textures.js';

const SHADOW_SIZE = 256;
/** Babylon's numbers. */
const BILINEAR = 2;
const TRILINEAR = 3;
const REPEAT = 1;
/** A plate is about a step wide, but no finer than this fraction of the walker's radius. */
const PLATE_IN_LEGS = 0.9;
const FINEST_PLATE = 0.25;
/** In clip space, where the depth of the whole scene is 2. */
const SETBACK = 0.002;

interface Ground {
  buffers: Record<string, VertexBuffer>;
  indices: DataBuffer;
}

/** Draws reactive walkers on their terrains. */
export class TerrainRenderer {
  private readonly textures: Record<string, ThinTexture>;
  private readonly shadowTarget: RenderTargetWrapper;
  private readonly grounds = new Map<StageCourse, Ground>();

  private constructor(
    private readonly gpu: Gpu,
    private readonly effect: Effect,
  ) {
    const { engine } = gpu;
    const tiling = (texels: Uint8Array): ThinTexture => {
      const texture = new ThinTexture(
        engine.createRawTexture(texels, TEXTURE_SIZE, TEXTURE_SIZE, RGBA, true, false, TRILINEAR),
      );
      return Object.assign(texture, { wrapU: REPEAT, wrapV: REPEAT });
    };
    const { albedo, packed } = generateSurface();
    RegisterEnginesExtensionsEngineRenderTarget();
    this.shadowTarget = engine.createRenderTargetTexture(SHADOW_SIZE, {
      generateDepthBuffer: false,
      samplingMode: BILINEAR,
    });
    const shadowTexture = new ThinTexture(this.shadowTarget.texture);
    this.textures = { albedoTexture: tiling(albedo), packedTexture: tiling(packed), shadowTexture };
    // With anisotropic filtering, Mesa's software renderer hangs on uneven ground.
    for (const texture of Object.values(this.textures)) texture.anisotropicFilteringLevel = 1;
  }

  static async create(gpu: Gpu): Promise<TerrainRenderer> {
    return new TerrainRenderer(gpu, await compile(gpu.engine, SURFACE));
  }

  draw(frame: CourseFrame, gpuModel: GpuModel, batch: OverlayBatch): void {
    const { course, moment, overlays } = frame;
    const camera = followCamera(frame);
    const palette = PALETTES[frame.theme];
    const { pose, skinnedMesh } = gpuModel;
    const toStage = poseOnCourse(pose, frame);
    skinnedMesh.setPose(pose, toStage);

    const stageToShadow = this.castShadow(frame, gpuModel);
    this.gpu.target.begin(frame);
    gpuModel.draw(toStage, camera);
    const feet = placeFeet(frame, toStage);
    if (!frame.hidesFloor) {
      this.drawGround(frame, camera, stageToShadow);
      batch.begin(camera, 'decal');
      drawPads(batch, feet, camera, palette);
      batch.end();
    }
    batch.begin(camera, 'over');
    if (overlays.includes('homes')) drawHomes(batch, feet, moment.threshold / course.legLength, palette);
    if (overlays.includes('skeleton')) drawSkeleton({ batch, palette, motion: course }, pose, toStage);
    batch.end();
  }

  release(course: StageCourse): void {
    const ground = this.grounds.get(course);
    this.grounds.delete(course);
    if (!ground) return;
    for (const buffer of Object.values(ground.buffers)) buffer.dispose();
    this.gpu.engine._releaseBuffer(ground.indices);
  }

  /** Seen along the walker's own up, so that it has a shadow under its feet on a wall or a ceiling too. */
  private castShadow(frame: CourseFrame, { skinnedMesh }: GpuModel): Mat4 {
    const { engine } = this.gpu;
    const { up, ahead } = orientationOf(frame);
    const reach = (1.3 * frame.course.radius) / frame.course.legLength;
    const stageToShadow = mat4.ortho(newMat4(), -reach, reach, -reach, reach, -1.3 * reach, 1.3 * reach);
    mat4.multiply(
      stageToShadow,
      stageToShadow,
      mat4.lookAt(newMat4(), newVec3(), vec3.negate(newVec3(), up), ahead),
    );
    engine.unbindAllTextures();
    engine.bindFramebuffer(this.shadowTarget);
    engine.clear({ r: 0, g: 0, b: 0, a: 0 }, true, false);
    skinnedMesh.drawSilhouette(stageToShadow, {
      color: [0, 0, 0],
      opacity: 1,
      pass: 'over',
      once: 0,
      isRough: !frame.hasExactShadow,
    });
    engine.unBindFramebuffer(this.shadowTarget);
    return stageToShadow;
  }

  private drawGround(frame: CourseFrame, camera: Camera, stageToShadow: Mat4): void {
    const { effect } = this;
    const { engine } = this.gpu;
    const { course, moment } = frame;
    const { buffers, indices } = this.groundOf(course);
    const plate = Math.max(PLATE_IN_LEGS * course.legLength, FINEST_PLATE * course.radius);
    const radius = course.radius / course.legLength;
    const { up, right } = orientationOf(frame);
    const vectors: Record<string, Readonly<Vec3>> = {
      tint: PALETTES[frame.theme].course,
      keyLight: camera.light,
      toEye: camera.back,
      walkerUp: up,
    };
    beginPass(engine, effect, 'solid');
    effect.setMatrices('viewProjection', camera.viewProjection);
    effect.setMatrices('stageToShadow', stageToShadow);
    effect.setFloat4('terrainToStage', ...vectorAt(moment.focus, FOCUS.centre), 1 / course.legLength);
    const eyeDistance = frame.camera.view === 'orbit' ? vec3.length(camera.eye) : 0;
    // The walker's radius, how far below its centre something can still hide it, and the range of sight.
    effect.setFloat4('reach', radius, 0.35, SIGHT * radius, eyeDistance);
    // From the side the terrain is sliced, which shows the profile that it walks on.
    const isSection = frame.camera.view === 'side';
    effect.setFloat4('section', ...right, isSection ? 0.8 * radius : 0);
    effect.setFloat('grain', 1 / (PLATES * plate));
    for (const [name, vector] of Object.entries(vectors)) effect.setFloat3(name, ...vector);
    for (const [name, texture] of Object.entries(this.textures)) effect.setTexture(name, texture);
    engine.bindBuffers(buffers, indices, effect);
    const draw = (isInside: boolean, ...shift: Vec3): void => {
      engine.setState(true, isInside ? 1 : 0, false, false, !isInside);
      effect.setFloat3('shift', ...shift);
      engine.drawElementsType(TRIANGLES, 0, course.terrain.indices.length);
    };
    draw(false, 0, 0, 0);
    // Insides are set back, and further where they slope away, or they would show as hairlines along outlines.
    draw(true, 0, 0, SETBACK);
    // They would also show through cracks in the mask beyond a slice, so that is widened by half a pixel.
    if (isSection) for (const way of [1, -1]) draw(false, way / frame.width, way / frame.height, SETBACK / 2);
  }

  private groundOf(course: StageCourse): Ground {
    const { engine } = this.gpu;
    const { positions, normals, indices } = course.terrain;
    const ground = this.grounds.get(course) ?? {
      buffers: {
        position: createAttribute(engine, 'position', positions, 3),
        normal: createAttribute(engine, 'normal', normals, 3),
      },
      indices: engine.createIndexBuffer(indices),
    };
    this.grounds.set(course, ground);
    return ground;
  }
}
