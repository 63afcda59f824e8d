import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { vec3 } from 'gl-matrix';
import { findAnatomy } from '../../../../src/anatomy/find-anatomy.js';
import { readRig } from '../../../../src/formats/read.js';
import { parseVox } from '../../../../src/formats/vox/chunks.js';
import { defaultPalette } from '../../../../src/formats/vox/palette.js';
import { readVox } from '../../../../src/formats/vox/read.js';
import { visibleInstances } from '../../../../src/formats/vox/scene.js';
import { Pose } from '../../../../src/rig/pose.js';
import { bindingMatrices, placeVertex } from '../../../../src/rig/skinning.js';
import { corpusFiles, corpusFolder, corpusSource, needsCorpus } from '../../../support/corpus.js';
import { chunk, group, integers, layer, model, shape, transform, voxFile } from './vox-file.js';

/** Every vertex of each mesh, back in the file's z-up axes. */
function placedMeshes(rig) {
  const matrices = bindingMatrices(rig.bindings, new Pose(rig));
  return rig.meshes.map((mesh) =>
    Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => {
      const [x, y, z] = placeVertex(mesh, vertex, matrices, [0, 0, 0]);
      return [x, -z, y].map((value) => Math.round(value * 1e6) / 1e6 + 0);
    }),
  );
}

function boundsOf(rig) {
  const points = placedMeshes(rig).flat();
  const extreme = (pick) =>
    [0, 1, 2].map((axis) => points.map((point) => point[axis]).reduce((a, b) => pick(a, b)));
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

const placed = (content, frames) => readVox(voxFile([content, transform(0, 1, {}, frames), shape(1, 0)]));
const namesOf = ({ rig }) => rig.nodes.map(({ name }) => name);
const firstColor = ({ rig }) => [...rig.meshes[0].paint.colors.subarray(0, 3)];

describe('placing a model', () => {
  it('puts the origin at half the grid, rounded down, whatever is filled', () => {
    const { rig } = placed(
      model([3, 4, 9], (_x, _y, z) => z < 2),
      [{ _t: '10 20 -30' }],
    );
    assert.deepEqual(boundsOf(rig), { min: [9, 18, -34], max: [12, 22, -32] });
  });

  it('turns code 17 a quarter about z', () => {
    const corner = model([6, 4, 2], (x, y, z) => x === 5 && y === 3 && z === 1);
    assert.deepEqual(boundsOf(placed(corner, [{ _r: 17 }]).rig), { min: [-2, 2, 0], max: [-1, 3, 1] });
  });

  it('accepts 48 rotation codes, each different, with every triangle facing out', () => {
    const corner = model([8, 6, 4], (x, y, z) => x === 7 && y === 5 && z === 3);
    const places = new Set();
    for (let code = 0; code < 128; code++) {
      const columns = [code & 3, (code >> 2) & 3];
      if (columns.includes(3) || columns[0] === columns[1]) {
        assert.throws(() => placed(corner, [{ _r: code }]), /node 0 has the rotation code/);
        continue;
      }
      const { rig } = placed(corner, [{ _r: code }]);
      const [points] = placedMeshes(rig);
      const { indices } = rig.meshes[0];
      let volume = 0;
      for (let at = 0; at < indices.length; at += 3) {
        const [a, b, c] = [0, 1, 2].map((slot) => points[indices[at + slot]]);
        volume += vec3.dot(a, vec3.cross([0, 0, 0], b, c)) / 6;
      }
      assert.ok(Math.abs(volume - 1) < 1e-9, `code ${code} encloses ${volume}`);
      places.add(boundsOf(rig).min.join());
    }
    assert.equal(places.size, 48);
  });
});

describe('the scene graph', () => {
  const cube = model([2, 2, 2]);

  it('places a shared group once for each path, through its parents, on one vertex buffer', () => {
    const result = readVox(
      voxFile([
        ...[cube, transform(0, 1), group(1, [2, 3])],
        transform(2, 4, { _name: 'near' }),
        transform(3, 4, { _name: 'far' }, [{ _t: '100 0 0', _r: 17 }]),
        ...[group(4, [5]), transform(5, 6, {}, [{ _t: '10 0 0' }]), shape(6, 0)],
      ]),
    );
    assert.deepEqual(namesOf(result), ['near', 'far']);
    assert.deepEqual(boundsOf(result.rig), { min: [9, -1, -1], max: [101, 11, 1] });
    assert.equal(result.rig.meshes[0].positions, result.rig.meshes[1].positions);
  });

  it('leaves out hidden objects, groups and layers and empty models, and numbers the rest', () => {
    const result = readVox(
      voxFile([
        ...[cube, model([2, 2, 2], () => 0), shape(20, 0), shape(21, 1)],
        ...[layer(0, { _hidden: 0 }), layer(1, { _hidden: 1 })],
        ...[transform(0, 1), group(1, [2, 3, 4, 5, 6, 7, 7])],
        transform(2, 20, { _name: 'hidden', _hidden: 1 }),
        transform(3, 20, { _name: 'on a hidden layer' }, [{}], 1),
        ...[transform(4, 8, { _hidden: 1 }), group(8, [7])],
        transform(5, 21, { _name: 'empty' }),
        transform(6, 20, {}, [{}], 0),
        transform(7, 20, { _name: 'épée' }),
      ]),
    );
    assert.deepEqual(namesOf(result), ['object_1', 'épée', 'épée (2)']);
  });

  it('shows the earliest keyframe, and says so', () => {
    const { rig, warnings } = readVox(
      voxFile([
        ...[model([8, 8, 8]), cube],
        transform(0, 1, { _name: 'ball' }, [
          { _f: 9, _t: '50 0 0' },
          { _f: 0, _t: '5 0 0' },
        ]),
        shape(1, [0, 4], [1, 0]),
      ]),
    );
    assert.deepEqual(boundsOf(rig), { min: [4, -1, -1], max: [6, 1, 1] });
    assert.match(warnings[0], /keyframes are not played.*: "ball"\.$/);
  });

  it('shows only the first model of a file with no graph, past chunks that it does not know', () => {
    const chunks = [chunk('PACK', integers(2)), chunk('NEW!', integers(1, 2)), cube, model([8, 8, 8])];
    const { rig, warnings } = readVox(voxFile(chunks, 150));
    assert.deepEqual(boundsOf(rig), { min: [-1, -1, -1], max: [1, 1, 1] });
    assert.match(warnings[0], /2 models are frames/);
  });
});

describe('colours', () => {
  it('takes colour i from entry i - 1 of the palette, and tells black from empty', () => {
    const palette = Buffer.alloc(1024);
    palette.set([10, 20, 30, 255], 4 * 6);
    const painted = (index) => readVox(voxFile([model([1, 1, 1], () => index), chunk('RGBA', palette)]));
    assert.deepEqual(firstColor(painted(7)), [10, 20, 30]);
    assert.deepEqual(firstColor(painted(255)), [0, 0, 0]);
  });

  it('falls back on the published default palette', () => {
    const published = {
      1: 0xffffff,
      2: 0xffffcc,
      7: 0xffccff,
      215: 0x000033,
      216: 0xee0000,
      236: 0x0000ee,
      255: 0x111111,
    };
    for (const [index, rgb] of Object.entries(published))
      assert.equal(defaultPalette()[index] & 0xffffff, rgb);
    assert.deepEqual(firstColor(readVox(voxFile([model([1, 1, 1], () => 226)]))), [0, 238, 0]);
  });
});

describe('third-party files', needsCorpus, () => {
  for (const file of corpusFiles(['vox'])) {
    it(file.path, async () => {
      const { rig, warnings } = await readRig(corpusSource(file.path));
      assert.deepEqual(boundsOf(rig), file.bounds);
      assert.equal(rig.clips.length, file.clipCount);
      assert.equal(rig.meshes.length, file.instanceCount - file.hiddenInstances);

      const stored = parseVox(readFileSync(join(corpusFolder, file.path)));
      const voxelsIn = (models) => models.reduce((sum, { voxels }) => sum + voxels.length / 4, 0);
      assert.equal(stored.models.length, file.modelCount);
      assert.equal(voxelsIn(stored.models), file.voxelCount);
      assert.equal(voxelsIn(visibleInstances(stored, []).map(({ model }) => model)), file.visibleVoxelCount);

      const { legs, forward } = findAnatomy(rig);
      assert.deepEqual(
        legs.map(({ foot }) => rig.nodes[foot].name),
        file.feet,
      );
      assert.deepEqual(
        legs.map(({ side }) => side),
        file.sides,
      );
      if (file.forward) assert.equal({ '+z': '-y', '-z': '+y' }[forward] ?? forward, file.forward);
      assert.equal(
        warnings.some((warning) => warning.includes('stands still')),
        file.legs === 0,
      );
    });
  }
});
