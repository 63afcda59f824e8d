import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { add, cut, paint, sculpt } from '../../../src/walkers/sculpture.js';
import { box, disc, overlap, plan, profile, row } from '../../../src/walkers/shapes.js';
import { enclosedVolume } from '../../support/triangles.js';

const cellsOf = (shape) => enclosedVolume(sculpt(add(0xff0000, shape)));

describe('sculpting', () => {
  it('bevels the twelve edges of a box', () => {
    assert.equal(cellsOf(box(2, 2, [0, 4])), 64);
    assert.equal(cellsOf(box(2, 2, [0, 4], 1)), 64 - 12 * 2 - 8);
  });

  it('fills discs, and outlines drawn either way round', () => {
    assert.equal(cellsOf(disc('y', [0, 3], 2, [5, 1])), 2 * 3 * 12);
    assert.equal(cellsOf(profile(1, 0, [0, 0], [3, 0], [0, 3])), 2 * 6);
    assert.equal(cellsOf(profile(1, 0, [0, 3], [3, 0], [0, 0])), 2 * 6);
    assert.equal(cellsOf(plan([0, 1], 0, [3, 0], [1, 2])), 6 + 4);
  });

  it('repeats and overlaps shapes', () => {
    const rungs = row(3, [0, -2, 0], box(1, [0, 1], [0, 1]));
    assert.equal(cellsOf(rungs), 6);
    assert.equal(cellsOf(overlap(rungs, box(1, [-2, 9], 1))), 4);
  });

  it('mirrors the left half, and paints only what is there', () => {
    const bar = box([1, 4], [0, 1], [0, 1]);
    const mesh = sculpt(add(0xff0000, bar), cut(box([3, 9], 9, 9)), paint(0x0000ff, box(9, 9, 9)));
    const across = new Set(mesh.positions.filter((_, index) => index % 3 === 0));
    assert.deepEqual(across, new Set([-3, -1, 1, 3]));
    assert.ok(mesh.paint.colors.every((byte, index) => byte === (index % 4 < 2 ? 0 : 255)));
  });
});
