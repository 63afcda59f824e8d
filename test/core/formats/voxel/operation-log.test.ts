import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { planLog } from '../../../../src/formats/voxel/operation-log.js';
import { partOf, readFiles } from '../../../support/model-files.js';

const replayLog = (log, extents) => planLog(log, extents).replay();

const color = '#ff0000';
const blue = '#0000ff';
const centre = { cx: 8, cy: 8, cz: 8 };
const dot = (x, y, z, paint = color) => ({ op: 'set_voxel', x, y, z, color: paint });
const cube = (at, size) => ({ x: at, y: at, z: at, width: size, height: size, depth: size });

/** The filled cells as a map from "x,y,z" to "#rrggbb". */
function cellsOf(log, extents = [16, 16, 16]) {
  const volume = replayLog(log, extents);
  const found = {};
  volume.update(volume.bounds, (x, y, z, cell) => {
    if (cell) found[[x, y, z].join()] = `#${cell.toString(16).slice(1)}`;
    return cell;
  });
  return found;
}
const placesOf = (...log) => Object.keys(cellsOf(log)).sort();
const countOf = (...log) => placesOf(...log).length;

describe('bad operation logs', () => {
  const cases = [
    [{}, /must be a JSON array/],
    [[dot(0, 0, 0), null], /\[1\] must be an object/],
    [[{ op: 'constructor' }], /\[0\]\.op must be one of set_voxel, .*copy_box, but is "constructor"/],
    [[dot(0, 0.5, 0)], /\[0\]\.y must be a 32-bit integer, but is 0\.5/],
    [[dot(0, 0, 1e300)], /\[0\]\.z must be a 32-bit integer/],
    [[dot(0, 0, 0, 'red')], /\[0\]\.color must be a colour .* but is "red"/],
    [[{ op: 'fill_sphere', ...centre, color }], /\[0\]\.r .* but is missing/],
    [[{ op: 'clear_box', ...cube(0, -1) }], /\[0\]\.width must be 0 or more/],
    [[{ op: 'mirror', plane: 'xy', at: 1 }], /\[0\]\.plane must be one of x, y, z/],
  ];
  for (const [log, message] of cases) {
    it(`refuses ${JSON.stringify(log)}`, () => {
      assert.throws(() => replayLog(log, undefined), { code: 'invalid-file', message });
    });
  }

  it('refuses too many cells, too much work and too many faces', () => {
    const tooLarge = (log, message) =>
      assert.throws(() => planLog(log, undefined).build(), { code: 'too-large', message });
    tooLarge([dot(0, 0, 0), dot(5000, 5000, 5000)], /\[1\] spreads the part over 5001×5001×5001/);
    tooLarge(Array(100).fill({ op: 'fill_box', ...cube(0, 256), color }), /would visit/);
    tooLarge([{ op: 'line', x0: -4e9, y0: 0, z0: 0, x1: 0, y1: 0, z1: 0, color }], /would visit/);
    tooLarge([{ op: 'fill_box', ...cube(0, 1100), height: 1, color }], /exposed faces/);
  });

  it('refuses a rig whose parts are each within the limits, but not all together', async () => {
    const log = Array(8).fill({ op: 'fill_box', ...cube(0, 256), color });
    const names = ['a', 'b', 'c', 'd'];
    const logs = Object.fromEntries(names.map((name) => [`parts/${name}.actions.json`, log]));
    const doc = { parts: names.map((name) => partOf(name)), joints: [] };
    await assert.rejects(readFiles(doc, logs), { code: 'too-large', message: /cells of voxel work/ });
  });

  it('allocates for what is painted, not for the declared extents', () => {
    assert.equal(replayLog([dot(900, 900, 900)], [1e6, 1e6, 1e6]).cells.length, 27);
    assert.equal(countOf({ op: 'fill_sphere', ...centre, r: 4e9, color }), 16 ** 3);
  });
});

describe('operations', () => {
  it('meshes an empty log to nothing', () => {
    assert.deepEqual(planLog([], undefined).build(), []);
  });

  it('sets, replaces and clears cells, black included', () => {
    const log = [dot(1, 2, 3), dot(1, 2, 3, '#00FF00'), dot(4, 4, 4, '#000000'), dot(5, 5, 5)];
    log.push({ op: 'clear_voxel', x: 5, y: 5, z: 5 });
    assert.deepEqual(cellsOf(log), { '1,2,3': '#00ff00', '4,4,4': '#000000' });
  });

  it('fills, strokes and clears boxes', () => {
    assert.equal(countOf({ op: 'fill_box', ...cube(-1, 3), color }), 8);
    assert.equal(countOf({ op: 'stroke_box', ...cube(0, 3), color }), 20);
    assert.equal(countOf({ op: 'fill_box', ...cube(0, 3), depth: 0, color }), 0);
    assert.equal(countOf({ op: 'fill_box', ...cube(0, 3), color }, { op: 'clear_box', ...cube(1, 9) }), 19);
  });

  it('fills spheres and ellipsoids', () => {
    const spheres = [0, 1, 2, 3].map((r) => countOf({ op: 'fill_sphere', ...centre, r, color }));
    assert.deepEqual(spheres, [1, 7, 33, 123]);
    assert.equal(countOf({ op: 'fill_ellipsoid', ...centre, rx: 3, ry: 1, rz: 3, color }), 31);
    assert.equal(countOf({ op: 'fill_ellipsoid', ...centre, rx: 2, ry: 0, rz: 2, color }), 25);
  });

  it('stacks a cylinder from its point along its axis', () => {
    assert.equal(countOf({ op: 'fill_cylinder', ...centre, r: 2, height: 4, axis: 'y', color }), 52);
    const rod = { op: 'fill_cylinder', ...centre, r: 0, height: 2, axis: 'z', color };
    assert.deepEqual(placesOf(rod), ['8,8,8', '8,8,9']);
  });

  it('rounds a line according to its direction', () => {
    const line = (x0, y0, x1, y1) => placesOf({ op: 'line', x0, y0, z0: 0, x1, y1, z1: 0, color });
    assert.deepEqual(line(0, 0, 4, 2), ['0,0,0', '1,1,0', '2,1,0', '3,2,0', '4,2,0']);
    assert.deepEqual(line(4, 2, 0, 0), ['0,0,0', '1,0,0', '2,1,0', '3,1,0', '4,2,0']);
    assert.deepEqual(line(3, 3, 3, 3), ['3,3,0']);
  });

  it('mirrors the low side only, and erases nothing', () => {
    const mirror = { op: 'mirror', plane: 'x', at: 2 };
    assert.deepEqual(placesOf(dot(0, 0, 0), mirror), ['0,0,0', '3,0,0']);
    assert.deepEqual(placesOf(dot(0, 0, 0), dot(2, 0, 0), mirror), ['0,0,0', '2,0,0', '3,0,0']);
  });

  it('recolours exact matches', () => {
    const log = [dot(0, 0, 0), dot(2, 0, 0, '#ff0001'), { op: 'replace_color', from: '#FF0000', to: blue }];
    assert.deepEqual(cellsOf(log), { '0,0,0': blue, '2,0,0': '#ff0001' });
  });

  it('loses what is moved out of the volume', () => {
    const move = (dx) => ({ op: 'translate', dx, dy: 0, dz: 0 });
    assert.deepEqual(placesOf(dot(0, 0, 0), dot(15, 1, 0), move(1), move(-1)), ['0,0,0']);
    assert.deepEqual(placesOf(dot(0, 0, 0), dot(15, 1, 0), move(-1), move(1)), ['15,1,0']);
  });

  it('copies a box from a snapshot, onto itself too', () => {
    const log = [dot(0, 0, 0), dot(1, 0, 0, blue), dot(3, 0, 0)];
    log.push({ op: 'copy_box', ...cube(0, 3), dx: 1, dy: 0, dz: 0 });
    assert.deepEqual(cellsOf(log), { '0,0,0': color, '1,0,0': color, '2,0,0': blue, '3,0,0': color });
  });

  it('gives the same cells as a volume allocated in full', () => {
    const place = fc.integer({ min: -3, max: 9 });
    const size = fc.nat(5);
    const shift = fc.integer({ min: -4, max: 4 });
    const operation = fc.record({
      op: fc.constantFrom('fill_box', 'stroke_box', 'clear_box', 'mirror', 'translate', 'copy_box'),
      ...{ x: place, y: place, z: place, width: size, height: size, depth: size, at: size },
      ...{ dx: shift, dy: shift, dz: shift },
      plane: fc.constantFrom('x', 'y', 'z'),
      color: fc.constantFrom(color, blue),
    });
    const allocate = [
      { op: 'fill_box', ...cube(0, 8), color },
      { op: 'clear_box', ...cube(0, 8) },
    ];
    const property = fc.property(fc.array(operation, { minLength: 4 }), (log) => {
      assert.deepEqual(cellsOf(log, [8, 8, 8]), cellsOf([...allocate, ...log], [8, 8, 8]));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
