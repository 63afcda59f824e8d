import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { meshVolume } from '../../../../src/formats/voxel/mesher.js';
import { cellOf, Volume } from '../../../../src/formats/voxel/volume.js';
import { enclosedVolume, surfaceArea, trianglesOf } from '../../../support/triangles.js';

const bounds = { min: [-2, 3, 10], max: [3, 7, 13] };
const NEIGHBOURS = [0, 1, 2].flatMap((axis) => [-1, 1].map((sign) => [0, 0, 0].with(axis, sign)));

const volumes = fc
  .array(fc.constantFrom(0, cellOf(0), cellOf(0xfe8001), cellOf(0xfe8001)), { minLength: 60, maxLength: 60 })
  .map((cells) => {
    const volume = new Volume(bounds);
    let next = 0;
    volume.update(bounds, () => cells[next++]);
    return volume;
  });

function forAnyVolume(check) {
  fc.assert(
    fc.property(volumes, (volume) => check(volume, meshVolume(volume))),
    { seed: 2, numRuns: 60 },
  );
}

function filledCells(volume) {
  const filled = [];
  volume.update(bounds, (x, y, z, cell) => {
    if (cell) filled.push([x, y, z]);
    return cell;
  });
  return filled;
}

describe('the greedy mesher', () => {
  it('covers exactly the exposed faces', () => {
    forAnyVolume((volume, mesh) => {
      const exposed = filledCells(volume).flatMap((cell) =>
        NEIGHBOURS.filter((step) => !volume.get(...vec3.add([], cell, step))),
      );
      assert.equal(surfaceArea(mesh), exposed.length);
    });
  });

  it('encloses exactly the filled cells', () => {
    forAnyVolume((volume, mesh) => assert.equal(enclosedVolume(mesh), filledCells(volume).length));
  });

  it('winds each triangle about its normal, in the colour of the cell behind it', () => {
    forAnyVolume((volume, mesh) => {
      for (const { vertices, corners, cross } of trianglesOf(mesh)) {
        const normal = [...mesh.paint.normals.subarray(vertices[0] * 3, vertices[0] * 3 + 3)];
        assert.equal(vec3.dot(normal, cross), vec3.length(cross));
        const behind = normal.map((part, axis) =>
          Math.floor((corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3 - part / 2),
        );
        const [red, green, blue] = mesh.paint.colors.subarray(vertices[0] * 4);
        assert.equal(volume.get(...behind), cellOf((red << 16) | (green << 8) | blue));
      }
    });
  });

  it('merges a plain block into six fully lit rectangles', () => {
    const volume = new Volume(bounds);
    volume.fill(bounds, cellOf(0xffffff));
    const mesh = meshVolume(volume);
    assert.equal(mesh.indices.length, 36);
    assert.ok(mesh.paint.colors.every((byte) => byte === 255));
  });

  it('shades a floor only where it meets a wall, and keeps that shade in its corner', () => {
    const volume = new Volume({ min: [0, 0, 0], max: [7, 2, 7] });
    volume.fill({ min: [0, 0, 0], max: [7, 1, 7] }, cellOf(1));
    volume.fill({ min: [3, 1, 3], max: [4, 2, 4] }, cellOf(1));
    const mesh = meshVolume(volume);
    let shadedArea = 0;
    for (const { vertices, corners, cross } of trianglesOf(mesh)) {
      if (cross[1] <= 0 || corners[0][1] !== 1) continue;
      const lights = vertices.map((vertex) => mesh.paint.colors[vertex * 4 + 3]);
      const touching = corners.map(([x, , z]) => x >= 3 && x <= 4 && z >= 3 && z <= 4);
      assert.deepEqual(
        lights,
        touching.map((touches) => (touches ? 170 : 255)),
      );
      if (touching.includes(true)) shadedArea += cross[1] / 2;
    }
    assert.equal(shadedArea, 4 + 4 / 2, 'four whole faces beside the block and half of each diagonal one');
  });
});
