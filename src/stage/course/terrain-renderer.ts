import {
  bindRenderTarget,
  createRawTexture,
  createRenderTarget,
  generateTextureMipMaps,
  type GLEffect,
  type GLRenderTarget,
  type GLTexture,
} from '@babylonjs/lite-gl';
import { mat4, vec3 } from 'gl-matrix';
import { newMat4, newVec3, type Mat4, type Vec3 } from '../../math/core.js';
import type { GpuModel } from '../gpu-model.js';
import type { Camera } from '../../scene/camera.js';
import { Geometry, uploadAttribute } from '../geometry.js';
import { beginPass, compile, setUniforms, toggle, type Gpu } from '../gpu.js';
import type { RenderTarget } from '../render-target.js';
import { drawSkeleton } from '../overlays.js';
import { PALETTES } from '../palette.js';
import type { OverlayBatch } from '../overlay-batch.js';
import { orientationOf, followCamera, poseOnCourse, SIGHT, vectorAt } from '../../scene/follow.js';
import { drawHomes, drawPads, placeFeet } from './marks.js';
import { FOCUS, type CourseFrame, type StageCourse } from '../../scene/course.js';
import { SURFACE } from './shader.js';
import { generateSurface, PLATES, TEXTURE_SIZE } from './textures.js';

const SHADOW_SIZE = 256;
/** A plate is about a step wide, but no finer than this fraction of the walker's radius. */
const PLATE_IN_LEGS = 0.9;
const FINEST_PLATE = 0.25;
/** In clip space, where the depth of the whole scene is 2. */
const SETBACK = 0.002;

/** Draws reactive walkers on their terrains. */
export class TerrainRenderer {
  private readonly textures: Record<string, GLTexture>;
  private readonly shadowTarget: GLRenderTarget;
  private readonly grounds = new Map<StageCourse, Geometry>();

  private constructor(
    private readonly gpu: Gpu,
    private readonly target: RenderTarget,
    private readonly effect: GLEffect,
  ) {
    const { gl } = gpu;
    const tiling = (texels: Uint8Array): GLTexture => {
      const sampling = { minFilter: gl.LINEAR_MIPMAP_LINEAR, wrapS: gl.REPEAT, wrapT: gl.REPEAT };
      const texture = createRawTexture(
        gpu,
        texels,
        TEXTURE_SIZE,
        TEXTURE_SIZE,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        sampling,
      );
      generateTextureMipMaps(gpu, texture);
      return texture;
    };
    const { albedo, packed } = generateSurface();
    this.shadowTarget = createRenderTarget(gpu, { width: SHADOW_SIZE, height: SHADOW_SIZE });
    const shadowTexture = this.shadowTarget.texture;
    this.textures = { albedoTexture: tiling(albedo), packedTexture: tiling(packed), shadowTexture };
  }

  static async create(gpu: Gpu, target: RenderTarget): Promise<TerrainRenderer> {
    return new TerrainRenderer(gpu, target, await compile(gpu, SURFACE));
  }

  draw(frame: CourseFrame, gpuModel: GpuModel, batch: OverlayBatch): void {
    const { course, moment, overlays } = frame;
    const camera = followCamera(frame);
    const palette = PALETTES[frame.theme];
    const { pose, skinnedMesh } = gpuModel;
    const toStage = poseOnCourse(pose, frame);
    skinnedMesh.setPose(pose, toStage);

    const stageToShadow = this.castShadow(frame, gpuModel);
    this.target.begin(frame);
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
    this.grounds.get(course)?.dispose();
    this.grounds.delete(course);
  }

  /** Seen along the walker's own up, so that it has a shadow under its feet on a wall or a ceiling too. */
  private castShadow(frame: CourseFrame, { skinnedMesh }: GpuModel): Mat4 {
    const { gpu } = this;
    const { up, ahead } = orientationOf(frame);
    const reach = (1.3 * frame.course.radius) / frame.course.legLength;
    const stageToShadow = mat4.ortho(newMat4(), -reach, reach, -reach, reach, -1.3 * reach, 1.3 * reach);
    mat4.multiply(
      stageToShadow,
      stageToShadow,
      mat4.lookAt(newMat4(), newVec3(), vec3.negate(newVec3(), up), ahead),
    );
    bindRenderTarget(gpu, this.shadowTarget);
    gpu.gl.clear(gpu.gl.COLOR_BUFFER_BIT);
    skinnedMesh.drawSilhouette(stageToShadow, {
      color: [0, 0, 0],
      opacity: 1,
      pass: 'over',
      once: 0,
      isRough: !frame.hasExactShadow,
    });
    return stageToShadow;
  }

  private drawGround(frame: CourseFrame, camera: Camera, stageToShadow: Mat4): void {
    const { gpu, effect } = this;
    const { course, moment } = frame;
    const ground = this.groundOf(course);
    const plate = Math.max(PLATE_IN_LEGS * course.legLength, FINEST_PLATE * course.radius);
    const radius = course.radius / course.legLength;
    const { up, right } = orientationOf(frame);
    const eyeDistance = frame.camera.view === 'orbit' ? vec3.length(camera.eye) : 0;
    // From the side the terrain is sliced, which shows the profile that it walks on.
    const isSection = frame.camera.view === 'side';
    beginPass(gpu, effect, 'solid');
    setUniforms(gpu, effect, {
      ...this.textures,
      viewProjection: camera.viewProjection,
      stageToShadow,
      terrainToStage: [...vectorAt(moment.focus, FOCUS.centre), 1 / course.legLength],
      // The walker's radius, how far below its centre something can still hide it, and the range of sight.
      reach: [radius, 0.35, SIGHT * radius, eyeDistance],
      section: [...right, isSection ? 0.8 * radius : 0],
      grain: 1 / (PLATES * plate),
      tint: PALETTES[frame.theme].course,
      keyLight: camera.light,
      toEye: camera.back,
      walkerUp: up,
    });
    const draw = (shift: Vec3, isInside = false): void => {
      const { gl } = gpu;
      gl.enable(gl.CULL_FACE);
      gl.cullFace(isInside ? gl.FRONT : gl.BACK);
      toggle(gpu, gl.POLYGON_OFFSET_FILL, isInside);
      gl.polygonOffset(1, 0);
      setUniforms(gpu, effect, { shift });
      ground.draw(effect);
    };
    draw([0, 0, 0]);
    // Insides are set back, and further where they slope away, or they would show as hairlines along outlines.
    draw([0, 0, SETBACK], true);
    // They would also show through cracks in the mask beyond a slice, so that is widened by half a pixel.
    if (isSection) for (const way of [1, -1]) draw([way / frame.width, way / frame.height, SETBACK / 2]);
    gpu.gl.cullFace(gpu.gl.BACK);
    gpu.gl.disable(gpu.gl.POLYGON_OFFSET_FILL);
  }

  private groundOf(course: StageCourse): Geometry {
    const { gpu, grounds } = this;
    if (!grounds.has(course)) {
      const { positions, normals, indices } = course.terrain;
      const vertices = [
        uploadAttribute(gpu, { name: 'position', data: positions, size: 3 }),
        uploadAttribute(gpu, { name: 'normal', data: normals, size: 3 }),
      ];
      grounds.set(course, new Geometry(gpu, vertices, indices));
    }
    return grounds.get(course)!;
  }
}
