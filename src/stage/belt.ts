import type { VertexBuffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { Effect } from '@babylonjs/core/Materials/effect.pure.js';
import { mat4, vec3 } from 'gl-matrix';
import { clamp, newMat4, type Vec3 } from '../math/core.js';
import type { Camera } from '../scene/camera.js';
import type { Frame } from '../scene/frame.js';
import { beginPass, compile, createAttribute, TRIANGLES } from './gpu.js';
import { PALETTES } from './palette.js';
import { stageDirection } from '../scene/placement.js';
import { BELT } from './shaders.js';

const LINE_PIXELS = 1.8;
/** Below this fraction of the travel across the picture, stripes that kept pace would be too fine to see. */
const LEAST_CROSSING = 0.25;

/** Two triangles for the half on one side, which is all of the wall in a level view, then the other half. */
// prettier-ignore
const CORNERS = Float32Array.of(
  -1, 0, 1, 0, 1, 1,    -1, 0, 1, 1, -1, 1,
  -1, 0, 1, 0, 1, -1,   -1, 0, 1, -1, -1, -1,
);

/** A quad of corners from -1 to 1: its axes in stage space, and its grid coordinates as linear maps. */
interface BeltQuad {
  first: Vec3;
  second: Vec3;
  along: Vec3;
  across: Vec3;
}

/** The treadmill's grid. */
export class BeltRenderer {
  private readonly buffers: Record<string, VertexBuffer>;

  private constructor(
    private readonly engine: Engine,
    private readonly effect: Effect,
  ) {
    this.buffers = { corner: createAttribute(engine, 'corner', CORNERS, 2) };
  }

  static async create(engine: Engine): Promise<BeltRenderer> {
    return new BeltRenderer(engine, await compile(engine, BELT));
  }

  draw(frame: Frame, camera: Camera): void {
    const { engine, effect } = this;
    const palette = PALETTES[frame.theme];
    const { square } = frame.grid;
    const { first, second, along, across } = (camera.isLevel ? edgeOf : surfaceOf)(frame, camera, square);
    const cornerToStage = [...first, 0, ...second, 0, 0, 0, 0, 0, 0, 0, 0, 1];

    beginPass(engine, effect, 'decal');
    effect.setMatrices(
      'cornerToClip',
      mat4.multiply(newMat4(), camera.viewProjection, cornerToStage) as number[],
    );
    effect.setArray3('cornerToAlong', along);
    effect.setArray3('cornerToAcross', across);
    effect.setArray3('floorColor', palette.floor as Vec3);
    effect.setArray3('checkerColor', palette.floorChecker as Vec3);
    effect.setArray3('lineColor', palette.gridLine as Vec3);
    effect.setFloat('lineWidth', clamp((LINE_PIXELS * camera.pixel) / square, 0.02, 0.12));
    engine.bindBuffers(this.buffers, null, effect);
    engine.drawArraysType(TRIANGLES, 0, camera.isLevel ? 6 : 12);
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
