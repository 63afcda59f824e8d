import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { splitGlb } from '../../../src/formats/glb/container.js';
import { readRig } from '../../../src/formats/read.js';
import { Pose } from '../../../src/rig/pose.js';
import { corpusFiles, corpusSource, needsCorpus } from '../../support/corpus.js';
import { assertNear, placePoint, posedVertices, readFiles } from '../../support/model-files.js';

/** Its hands' weights sum to as much as 1.76, and its listed width and depth take them as they are. */
const UNNORMALISED = 'gltf/robot-expressive.glb';

function boundsOf(rig) {
  const vertices = posedVertices(rig);
  return [Math.min, Math.max].map((pick) =>
    vertices.reduce((bound, vertex) => bound.map((value, axis) => pick(value, vertex[axis]))),
  );
}

describe('real files', needsCorpus, () => {
  for (const file of corpusFiles()) {
    test(file.path, async () => {
      const { rig, materials } = await readRig(corpusSource(file.path));
      assert.deepEqual([rig.format, rig.clips.length], [file.format, file.clipCount]);
      for (const { name, duration } of file.clips)
        assertNear(rig.clips.find((clip) => clip.name === name).duration, duration, 1e-4);
      if (!file.bounds) return assert.deepEqual(rig.meshes, []);
      const bounds = boundsOf(rig);
      const axes = file.path === UNNORMALISED ? [1] : [0, 1, 2];
      const along = (corners) => corners.map((corner) => axes.map((axis) => corner[axis]));
      assertNear(along(bounds), along([file.bounds.min, file.bounds.max]), 1e-3);

      assert.ok(materials.arePlain(rig));
      const bytes = await materials.glbOf(rig);
      const again = (await readFiles(bytes)).rig;
      const shapes = ({ meshes }) => meshes.map(({ positions, indices }) => [positions, indices]);
      assert.deepEqual([shapes(again), again.clips], [shapes(rig), []]);
      assert.doesNotMatch(JSON.stringify(splitGlb(bytes).json), /"uri"|_compression/);
    });
  }

  // prettier-ignore
  for (const [name, clipName, part, point, times, expected] of [
    ['bulwark', 'walk', 'foot_l', [13, 4, 10], [0, 434, 868, 1120], [[13, 4, 15], [13, 4, 10], [13, 4, 5], [13, 10.3016, 9.2231]]],
    ['scarab', 'walk', 'leg_fl_tibia', [1, 0, 21], [680], [[1, 1.7919, 23.8443]]],
    ['aegis', 'march', 'rf_foot', [106, 7, 134], [0, 1560], [[106, -0.7412, 124.8868], [106, 14.7819, 140.5311]]],
  ]) {
    test(`${name} puts ${part} where the format says`, async () => {
      const { rig } = await readRig(corpusSource(`rig-json/${name}/rig.json`));
      const clip = rig.clips.find((each) => each.name === clipName);
      const placed = times.map((ms) => placePoint(rig, new Pose(rig).sample(clip, ms / 1000 / clip.duration), part, point));
      assertNear(placed, expected, 1e-3);
    });
  }
});
