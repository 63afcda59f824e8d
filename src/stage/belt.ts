import type { GLEffect } from '@babylonjs/lite-gl';
import { mat4, vec3 } from 'gl-matrix';
import { clamp, newMat4, type Vec3 } from '../math/core.js';
import type { Camera } from '../scene/camera.js';
import type { Frame } from '../scene/frame.js';
import { Geometry, uploadAttribute } from './geometry.js';
import { beginPass, compile, setUniforms, type Gpu } from './gpu.js';
import { PALETTES } from './palette.js';
import { stageDirection } from '../scene/placement.js';
import { BELT } from './shaders.js';

const LINE_PIXELS = 1.8;
/** Below this fraction of the travel across the picture, stripes that kept pace would be too fine to see. */
const LEAST_CROSSING = 0.25;

const CORNERS = Float32Array.of(-1, 0, 1, 0, 1, 1, -1, 1, 1, -1, -1, -1);
/** Two triangles for the half on one side, which is all of the wall in a level view, then the other half. */
const HALVES = Uint32Array.of(0, 1, 2, 0, 2, 3, 0, 1, 4, 0, 4, 5);

/** A quad of corners from -1 to 1: its axes in stage space, and its grid coordinates as linear maps. */
interface BeltQuad {
  first: Vec3;
  second: Vec3;
  along: Vec3;
  across: Vec3;
}

/** The treadmill's grid. */
export class BeltRenderer {
  private readonly quad: Geometry;

  private constructor(
    private readonly gpu: Gpu,
    private readonly effect: GLEffect,
  ) {
    this.quad = new Geometry(gpu, [uploadAttribute(gpu, { name: 'corner', data: CORNERS, size: 2 })], HALVES);
  }

  static async create(gpu: Gpu): Promise<BeltRenderer> {
    return new BeltRenderer(gpu, await compile(gpu, BELT));
  }

  draw(frame: Frame, camera: Camera): void {
    const { gpu, effect } = this;
    const palette = PALETTES[frame.theme];
    const { square } = frame.grid;
    const { first, second, along, across } = (camera.isLevel ? edgeOf : surfaceOf)(frame, camera, square);
    const cornerToStage = [...first, 0, ...second, 0, 0, 0, 0, 0, 0, 0, 0, 1];

    beginPass(gpu, effect, 'decal');
    setUniforms(gpu, effect, {
      cornerToClip: mat4.multiply(newMat4(), camera.viewProjection, cornerToStage),
      cornerToAlong: along,
      cornerToAcross: across,
      floorColor: palette.floor,
      checkerColor: palette.floorChecker,
      lineColor: palette.gridLine,
      lineWidth: clamp((LINE_PIXELS * camera.pixel) / square, 0.02, 0.12),
    });
    this.quad.draw(effect, 0, camera.isLevel ? 6 : 12);
  }
}

function surfaceOf({ grid }: Frame, { beltRadius }: Camera, square: number): BeltQuad {
  const squares = beltRadius / square;
  return {
    first: scaled(stageDirection(grid.angle), beltRadius),
    second: scaled(stageDirection(grid.angle + 90), beltRadius),
    along: [squares, 0, grid.along],
    across: [0, squares, grid.across],
  };
}

/** Seen edge on, the surface is a mere line, so a wall below it carries stripes that keep pace with the feet. */
function edgeOf({ grid, layers, aim }: Frame, { beltRadius, right }: Camera, square: number): BeltQuad {
  const { heading } = layers[layers.length - 1].motion.measurement.belt;
  const crossing = vec3.dot(stageDirection(aim + heading), right);
  const width = 2 * beltRadius;
  const moves = Math.abs(crossing) >= LEAST_CROSSING;
  return {
    first: scaled(right, width),
    second: [0, -beltRadius, 0],
    along: moves ? [width / (square * crossing), 0, grid.distance] : [width / square, 0, 0],
    across: [0, beltRadius / square, 0],
  };
}

function scaled(direction: Vec3, length: number): Vec3 {
  return vec3.scale([0, 0, 0], direction, length);
}
