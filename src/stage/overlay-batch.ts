import { Buffer, type VertexBuffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { Effect } from '@babylonjs/core/Materials/effect.pure.js';
import { vec3 } from 'gl-matrix';
import { newVec3, TAU, type Vec3 } from '../math/core.js';
import type { Camera } from '../scene/camera.js';
import { beginPass, compile, TRIANGLES, type Pass } from './gpu.js';
import type { Color } from './palette.js';
import { OVERLAY } from './shaders.js';

/** Position, then premultiplied colour. */
const FLOATS_PER_VERTEX = 7;
/** A multiple of 3, so that a full buffer ends on a whole triangle. */
const CAPACITY = 3 * 4096;
const DOT_SIDES = 12;

const side = newVec3();
const corners = [newVec3(), newVec3(), newVec3(), newVec3()];

/** Draws flat-coloured shapes given in stage space, in the order given, between `begin` and `end`. */
export class OverlayBatch {
  private readonly vertices = new Float32Array(CAPACITY * FLOATS_PER_VERTEX);
  private readonly buffer: Buffer;
  private readonly attributes: Record<string, VertexBuffer>;
  private count = 0;
  private camera!: Camera;

  private constructor(
    private readonly engine: Engine,
    private readonly effect: Effect,
  ) {
    this.buffer = new Buffer(engine, this.vertices, true, FLOATS_PER_VERTEX);
    this.attributes = {
      position: this.buffer.createVertexBuffer('position', 0, 3),
      color: this.buffer.createVertexBuffer('color', 3, 4),
    };
  }

  static async create(engine: Engine): Promise<OverlayBatch> {
    return new OverlayBatch(engine, await compile(engine, OVERLAY));
  }

  begin(camera: Camera, pass: Pass): void {
    this.camera = camera;
    beginPass(this.engine, this.effect, pass);
    this.effect.setMatrices('viewProjection', camera.viewProjection);
  }

  end(): void {
    if (this.count === 0) return;
    const { engine } = this;
    engine.updateDynamicVertexBuffer(
      this.buffer.getBuffer()!,
      this.vertices.subarray(0, this.count * FLOATS_PER_VERTEX),
    );
    engine.bindBuffers(this.attributes, null, this.effect);
    engine.drawArraysType(TRIANGLES, 0, this.count);
    this.count = 0;
  }

  /** A convex polygon. */
  fill(points: readonly Vec3[], color: Color, opacity: number): void {
    for (let corner = 2; corner < points.length; corner++) {
      this.vertex(points[0], color, opacity);
      this.vertex(points[corner - 1], color, opacity);
      this.vertex(points[corner], color, opacity);
    }
  }

  /** The band between two rings of equally many points, its opacity running from one to the other. */
  band(
    inner: readonly Vec3[],
    outer: readonly Vec3[],
    color: Color,
    innerOpacity: number,
    outerOpacity: number,
  ): void {
    for (let corner = 0; corner < inner.length; corner++) {
      const next = (corner + 1) % inner.length;
      this.vertex(inner[corner], color, innerOpacity);
      this.vertex(outer[corner], color, outerOpacity);
      this.vertex(outer[next], color, outerOpacity);
      this.vertex(inner[corner], color, innerOpacity);
      this.vertex(outer[next], color, outerOpacity);
      this.vertex(inner[next], color, innerOpacity);
    }
  }

  /** `width` is in CSS pixels. */
  line(from: Vec3, to: Vec3, width: number, color: Color, opacity = 1): void {
    vec3.cross(side, vec3.subtract(side, to, from), this.camera.back);
    vec3.scale(side, vec3.normalize(side, side), (width * this.camera.pixel) / 2);
    vec3.add(corners[0], from, side);
    vec3.add(corners[1], to, side);
    vec3.subtract(corners[2], to, side);
    vec3.subtract(corners[3], from, side);
    this.fill(corners, color, opacity);
  }

  outline(points: readonly Vec3[], width: number, color: Color, opacity = 1): void {
    points.forEach((point, index) =>
      this.line(point, points[(index + 1) % points.length], width, color, opacity),
    );
  }

  /** A disc that faces the camera. `diameter` is in CSS pixels. */
  dot(centre: Vec3, diameter: number, color: Color, opacity = 1): void {
    const { right, up, pixel } = this.camera;
    const radius = (diameter * pixel) / 2;
    for (let corner = 0; corner < DOT_SIDES; corner++) {
      this.vertex(centre, color, opacity);
      for (let step = corner; step <= corner + 1; step++) {
        vec3.scaleAndAdd(side, centre, right, radius * Math.cos((TAU * step) / DOT_SIDES));
        vec3.scaleAndAdd(side, side, up, radius * Math.sin((TAU * step) / DOT_SIDES));
        this.vertex(side, color, opacity);
      }
    }
  }

  private vertex(point: Vec3, color: Color, opacity: number): void {
    if (this.count === CAPACITY) this.end();
    const { vertices } = this;
    const at = this.count++ * FLOATS_PER_VERTEX;
    for (let component = 0; component < 3; component++) {
      vertices[at + component] = point[component];
      vertices[at + 3 + component] = color[component] * opacity;
    }
    vertices[at + 6] = opacity;
  }
}
