import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mat4, quat } from 'gl-matrix';
import { characterFrom } from '../../../src/character/character.js';
import { readRig } from '../../../src/formats/read.js';
import { corpusSource, needsCorpus } from '../../support/corpus.js';
import { buildWalker, LEGS } from '../../support/gait-rigs.js';
import {
  boxMesh,
  builtIn,
  planeMesh,
  sceneOf,
  start,
  walkerOf,
  terrainFromRig,
} from '../../support/reactive-scenes.js';

/** Fails if any part of a leg turns more than 45° on its parent in one step. */
function runWithoutFlips(walker, ground, seconds, settings = {}, each = undefined) {
  const nodes = walker.anatomy.legs.flatMap(({ chain, ankle }) => (ankle < 0 ? chain : [...chain, ankle]));
  let last;
  start(walker, ground, settings).run(seconds, (simulation) => {
    const turns = nodes.map((node) => mat4.getRotation([], simulation.pose.localMatrix([], node)));
    last?.forEach((turn, index) => {
      const degrees = (360 / Math.PI) * Math.acos(Math.min(1, Math.abs(quat.dot(turn, turns[index]))));
      if (!(degrees <= 45))
        assert.fail(`${walker.rig.nodes[nodes[index]].name} turns ${degrees}° at ${simulation.time} s`);
    });
    last = turns;
    each?.(simulation);
  });
}

/** An open, round sheet that rises to its middle. */
function moundMesh(radius, sides = 24) {
  const bearings = Array.from({ length: sides }, (_, side) => (2 * Math.PI * side) / sides);
  const rim = bearings.flatMap((bearing) => [radius * Math.sin(bearing), 0, radius * Math.cos(bearing)]);
  return {
    positions: Float32Array.of(...rim, 0, radius / 20, 0),
    indices: Uint32Array.from(bearings.flatMap((_, side) => [sides, side, (side + 1) % sides])),
  };
}

test("a hound's legs do not flip in the corners of walls", async () => {
  runWithoutFlips(await builtIn('hound'), 'walls', 26);
});

test('nor do legs of other designs, hinged or free', () => {
  for (const design of ['pitch', 'hock', 'sprawled']) {
    for (const free of [false, true])
      runWithoutFlips(buildWalker(LEGS[design], { pairs: 2, free, skewed: true }), 'walls', 10);
  }
});

test("nor do a published fox's", needsCorpus, async () => {
  runWithoutFlips(walkerOf((await readRig(corpusSource('gltf/fox.glb'))).rig), 'walls', 12);
});

for (const name of ['spider', 'centipede']) {
  test(`a steered ${name} is turned back from the rim of an open mesh, square or round`, async () => {
    const walker = await builtIn(name);
    for (const mesh of [planeMesh(400), moundMesh(500)]) {
      const terrain = terrainFromRig(sceneOf([mesh]), characterFrom(walker.rig, walker.anatomy));
      let farthest = 0;
      runWithoutFlips(walker, terrain, 25, { heading: 30 }, ({ bearing: { up, centre } }) => {
        assert.ok(up[1] > 0.95);
        farthest = Math.max(farthest, Math.hypot(centre[0], centre[2]));
      });
      assert.ok(farthest > 200, `${farthest}`);
    }
  });
}

test('a steered walker still wraps round a closed solid', async () => {
  const walker = await builtIn('spider');
  const scene = sceneOf([boxMesh([-150, -80, -150], [150, 0, 150])]);
  let lowest = 1;
  runWithoutFlips(
    walker,
    terrainFromRig(scene, characterFrom(walker.rig, walker.anatomy)),
    12,
    { heading: 0 },
    ({ bearing }) => {
      lowest = Math.min(lowest, bearing.up[1]);
    },
  );
  assert.ok(lowest < -0.99);
});
