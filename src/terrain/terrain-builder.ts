import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../math/core.js';
import { between, cross } from '../math/vector.js';
import type { Terrain } from './terrain.js';

/** A point of a side view. */
export type OutlinePoint = [z: number, y: number];

/** Gathers the triangles of a terrain. */
export class TerrainBuilder {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly indices: number[] = [];

  /** A flat face, counter-clockwise from outside. Corners may coincide. */
  quad(...corners: Vec3[]): void {
    for (const triangle of [corners.slice(0, 3), [corners[0], corners[2], corners[3]]]) {
      const normal = cross(between(triangle[0], triangle[1]), between(triangle[0], triangle[2]));
      if (vec3.length(normal) === 0) continue;
      vec3.normalize(normal, normal);
      for (const corner of triangle) this.indices.push(this.vertex(corner, normal));
    }
  }

  /** A solid between two outlines, from `right` to `left` in x. `walked` runs as the walker does; `backing` pairs with it. */
  extrude(walked: OutlinePoint[], backing: OutlinePoint[], right: number, left: number): void {
    const at = (x: number, [z, y]: OutlinePoint): Vec3 => [x, y, z];
    for (let next = 1; next < walked.length; next++) {
      const [from, to, under, beyond] = [walked[next - 1], walked[next], backing[next - 1], backing[next]];
      this.quad(at(right, from), at(right, to), at(left, to), at(left, from));
      this.quad(at(left, under), at(left, beyond), at(right, beyond), at(right, under));
      this.quad(at(left, from), at(left, to), at(left, beyond), at(left, under));
      this.quad(at(right, under), at(right, beyond), at(right, to), at(right, from));
    }
  }

  /** A smooth slab between two corners, whose top is `heightAt`. That must be 0 along the rim. */
  relief(least: Vec3, greatest: Vec3, cell: number, heightAt: (x: number, z: number) => number): void {
    const [columns, rows] = [0, 2].map((axis) => Math.ceil((greatest[axis] - least[axis]) / cell));
    const first = this.positions.length / 3;
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const x = least[0] + ((greatest[0] - least[0]) * column) / columns;
        const z = least[2] + ((greatest[2] - least[2]) * row) / rows;
        const fall = (byX: number, byZ: number): number =>
          heightAt(x - byX, z - byZ) - heightAt(x + byX, z + byZ);
        const normal: Vec3 = [fall(cell / 2, 0), cell, fall(0, cell / 2)];
        const corner = this.vertex([x, heightAt(x, z), z], vec3.normalize(normal, normal));
        const behind = corner - columns - 1;
        if (behind >= first && column > 0)
          this.indices.push(behind - 1, corner - 1, corner, behind - 1, corner, behind);
      }
    }
    const rim = (y: number): Vec3[] => [
      [least[0], y, least[2]],
      [greatest[0], y, least[2]],
      [greatest[0], y, greatest[2]],
      [least[0], y, greatest[2]],
    ];
    const [top, bottom] = [rim(0), rim(least[1])];
    this.quad(...bottom);
    top.forEach((corner, side) =>
      this.quad(corner, top[(side + 1) % 4], bottom[(side + 1) % 4], bottom[side]),
    );
  }

  finish(course: Vec3[], bounds: Terrain['bounds']): Terrain {
    return {
      positions: Float32Array.from(this.positions),
      indices: Uint32Array.from(this.indices),
      normals: Float32Array.from(this.normals),
      course,
      bounds,
    };
  }

  private vertex(position: Vec3, normal: Vec3): number {
    this.normals.push(...normal);
    return this.positions.push(...position) / 3 - 1;
  }
}
