import { updateVertexBuffer, type GLEffect } from '@babylonjs/lite-gl';
import { vec3 } from 'gl-matrix';
import { newVec3, TAU, type Vec3 } from '../math/core.js';
import type { Camera } from '../scene/camera.js';
import { Geometry, uploadAttribute } from './geometry.js';
import { beginPass, compile, setUniforms, type Gpu, type Pass } from './gpu.js';
import type { Color } from './palette.js';
import { OVERLAY } from './shaders.js';

/** A multiple of 3, so that a full buffer ends on a whole triangle. */
const CAPACITY = 3 * 4096;
const DOT_SIDES = 12;

const side = newVec3();
const corners = [newVec3(), newVec3(), newVec3(), newVec3()];

/** Draws flat-coloured shapes given in stage space, in the order given, between `begin` and `end`. */
export class OverlayBatch {
  private readonly positions = new Float32Array(3 * CAPACITY);
  /** Premultiplied. */
  private readonly colors = new Float32Array(4 * CAPACITY);
  private readonly geometry: Geometry;
  private count = 0;
  private camera!: Camera;

  private constructor(
    private readonly gpu: Gpu,
    private readonly effect: GLEffect,
  ) {
    const vertices = [
      uploadAttribute(gpu, { name: 'position', data: this.positions, size: 3 }, true),
      uploadAttribute(gpu, { name: 'color', data: this.colors, size: 4 }, true),
    ];
    this.geometry = new Geometry(
      gpu,
      vertices,
      new Uint32Array(CAPACITY).map((_, index) => index),
    );
  }

  static async create(gpu: Gpu): Promise<OverlayBatch> {
    return new OverlayBatch(gpu, await compile(gpu, OVERLAY));
  }

  begin(camera: Camera, pass: Pass): void {
    this.camera = camera;
    beginPass(this.gpu, this.effect, pass);
    setUniforms(this.gpu, this.effect, { viewProjection: camera.viewProjection });
  }

  end(): void {
    const { gpu, geometry, count } = this;
    if (count === 0) return;
    updateVertexBuffer(gpu, geometry.vertices[0].buffer, this.positions.subarray(0, 3 * count));
    updateVertexBuffer(gpu, geometry.vertices[1].buffer, this.colors.subarray(0, 4 * count));
    geometry.draw(this.effect, 0, count);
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
    const { positions, colors } = this;
    const at = this.count++;
    for (let component = 0; component < 3; component++) {
      positions[3 * at + component] = point[component];
      colors[4 * at + component] = color[component] * opacity;
    }
    colors[4 * at + 3] = opacity;
  }
}
