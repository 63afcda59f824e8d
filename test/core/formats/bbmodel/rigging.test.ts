import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { bake } from '../../../../src/core-node.js';
import { originOf } from '../../../../src/math/core.js';
import { Pose } from '../../../../src/rig/pose.js';
import { assertValid } from '../../../support/baked-glb.js';
import { assertNear, posedVertices, readFiles, toBytes } from '../../../support/model-files.js';
import { animation, cube, group, key, project, read, texture } from './project.js';

function placeAt({ rig }, name, phase) {
  const node = rig.nodes.findIndex((other) => other.name === name);
  return new Pose(rig).sample(rig.clips[0], phase).updateWorld().world[node];
}

describe('IK in a Blockbench project', () => {
  const block = cube([-1, 0, -1], [1, 1, 1]);
  const limb = (control, keys) => {
    const foot = group('foot', [0, 2, 0], [block]);
    const leg = group('thigh', [0, 10, 0], [group('shin', [0, 6, -3], [foot])]);
    const goal = {
      type: 'null_object',
      name: 'goal',
      uuid: 'id-goal',
      position: [0, 2, 0],
      ik_target: 'id-foot',
      ...control,
    };
    const json = project([group('body', [0, 10, 0], [leg]), group('handle', [0, 0, 0])], {
      animations: [animation('move', 1, keys)],
    });
    json.elements.push(goal);
    (control.ik_source ? json.outliner[1] : json.outliner[0]).children.push(goal.uuid);
    return read(json);
  };
  const moving = [key('position', 0, [0, 0, 0]), key('position', 1, [0, 2, -4])];

  it('takes the target to a control that has keys, or whose group has', async () => {
    for (const file of [
      await limb({}, { goal: moving }),
      await limb({ ik_source: 'id-thigh' }, { handle: moving }),
    ]) {
      assert.deepEqual([file.warnings, file.rig.clips[0].isIncomplete], [[], undefined]);
      assertNear(originOf(placeAt(file, 'foot', 0.5)), [0, 3, -2], 0.01);
      assert.ok(originOf(placeAt(file, 'shin', 0.5))[2] < -3, 'The knee bends as it rests.');
    }
  });

  it('keeps the foot where it is under a body that sinks, and level if it is locked', async () => {
    const sinking = { body: [key('position', 0, [0, -2, 0])] };
    for (const isLocked of [false, true]) {
      const foot = placeAt(
        await limb({ ik_source: 'id-thigh', lock_ik_target_rotation: isLocked }, sinking),
        'foot',
        0,
      );
      assertNear(originOf(foot), [0, 2, 0], 0.01);
      assert.equal(foot[5] > 0.9999, isLocked);
    }
  });

  it('names a control that leads nowhere, and a pole', async () => {
    for (const control of [{ ik_target: 'lost' }, { ik_source: 'id-handle' }])
      assert.match((await limb(control, {})).warnings.join(), /no chain.*"goal"/);
    assert.match((await limb({ ik_pole: 'id-handle' }, {})).warnings.join(), /poles.*"goal"/);
  });
});

describe('an armature', () => {
  const bone = (name, origin, weights) => ({
    type: 'armature_bone',
    name,
    uuid: `id-${name}`,
    origin,
    vertex_weights: weights,
  });
  const json = {
    ...project([]),
    elements: [
      { type: 'armature', uuid: 'rig', name: 'rig' },
      {
        type: 'mesh',
        uuid: 'abcdef-1',
        vertices: { a: [0, 8, 0], b: [0, 4, 0], c: [1, 0, 0], d: [5, 5, 5] },
        faces: { f: { vertices: ['a', 'b', 'c'] }, g: { vertices: ['a', 'b', 'd'] } },
      },
      bone('upper', [0, 8, 0], { a: 1, 'abcdef:b': 2, 'other1:d': 1 }),
      bone('lower', [0, -4, 0], { b: 2, c: 1 }),
    ],
    outliner: [
      { uuid: 'rig', children: ['abcdef-1', { uuid: 'id-upper', children: [{ uuid: 'id-lower' }] }] },
    ],
    animations: [
      animation('move', 1, { lower: [key('rotation', 0, [90, 0, 0]), key('position', 0, [2, 0, 0])] }),
    ],
  };

  it('bends its mesh by the weights of its bones, in a baked GLB too', async () => {
    const { rig, warnings } = await read(json);
    const { files } = await bake(toBytes(json));
    await assertValid(files[0].bytes);
    assert.deepEqual(warnings, []);
    const [a, b, c, d] = [
      [0, 8, 0],
      [1, 4, 0],
      [3, 4, -4],
      [5, 5, 5],
    ];
    for (const each of [rig, (await readFiles(files[0].bytes)).rig])
      assertNear(posedVertices(each, 0.5), [a, b, c, a, b, d], 1e-4);
  });
});

describe('a Hytale project', () => {
  const hytale = (tree, keys, fields) =>
    read(
      project(tree, {
        meta: { model_format: 'hytale_character' },
        animations: [animation('move', 1, keys)],
        ...fields,
      }),
    );
  const arm = (fields) => [
    group(
      'arm',
      [0, 0, 0],
      [cube([0, 0, 0], [1, 2, 1]), group('hand', [0, 2, 0], [cube([0, 2, 0], [1, 3, 1])])],
      fields,
    ),
  ];

  it('loops from its last key to its first', async () => {
    const file = await hytale(arm(), {
      arm: [key('position', 0.25, [0, 0, 0]), key('position', 0.5, [6, 0, 0])],
    });
    assertNear(
      [0, 0.75].map((phase) => placeAt(file, 'arm', phase)[12]),
      [2, 4],
    );
  });

  it('turns by a key after the rest rotation', async () => {
    const file = await hytale(arm({ rotation: [0, 90, 0] }), { arm: [key('rotation', 0, [0, 0, 90])] });
    assertNear(originOf(placeAt(file, 'hand', 0)), [0, 0, 2], 1e-5);
  });

  it("scales a group's own cubes alone", async () => {
    const file = await hytale(arm(), { arm: [key('scale', 0, [1, 4, 1])] });
    assertNear(originOf(placeAt(file, 'hand', 0)), [0, 2, 0]);
    assertNear(Math.max(...posedVertices(file.rig, 0.5).map(([, y]) => y)), 8, 1e-4);
  });

  it('does not round the sizes of a box for its UVs, as other formats do', async () => {
    const box = [group('box', [0, 0, 0], [{ from: [0, 0, 0], to: [3.5, 1, 1], box_uv: true }])];
    for (const [format, reach] of [
      ['hytale_character', 9],
      ['modded_entity', 9],
      ['bedrock', 8],
    ]) {
      const { rig } = await hytale(box, {}, { meta: { model_format: format }, textures: [texture()] });
      assertNear(16 * Math.max(...rig.meshes[0].paint.texture.uvs), reach, 0.01);
    }
  });
});
