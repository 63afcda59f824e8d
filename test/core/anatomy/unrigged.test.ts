import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { bakeWalker } from '../../../src/pipeline/bake.js';
import { checkModel } from '../../../src/pipeline/check.js';
import { characterOf, openFile } from '../../../src/pipeline/open.js';
import { memorySource } from '../../support/model-files.js';
import { cube, group, project } from '../formats/bbmodel/project.js';

const open = (tree) => openFile(memorySource(project(tree)));
const feetOf = ({ rig, legs }) => legs.map(({ foot }) => rig.nodes[foot].name);
const judge = async (walker, settings = {}) =>
  (await checkModel('', async () => walker, { settings })).clips[0];

/** `x` and `z` are its middle. */
const post = (x, z, low, high, width = 2, depth = width) =>
  cube([x - width / 2, low, z - depth / 2], [x + width / 2, high, z + depth / 2]);
const pair = (make) => [make('a', -1), make('b', 1)];
const four = (make) => [make('a', -3, -5), make('b', 3, -5), make('c', -3, 5), make('d', 3, 5)];
const trunk = (low, children = []) =>
  group(
    'trunk',
    [0, low, 0],
    [post(0, 0, low, low + 6, 8, 12), post(0, -9, low + 3, low + 8, 4, 6), ...children],
  );
const torso = (low, children = []) =>
  group('torso', [0, low, 0], [post(0, 0, low, low + 14, 8, 4), ...children]);
const posts = (prefix, origin = [0, 0, -1]) =>
  four((id, x, z) => group(prefix + id, origin, [post(x, z, 0, 4)]));
const [TWO, FOUR] = ['ab', 'abcd'].map((ids) => [...ids].map((id) => `leg_${id}`));

/** By title: the outliner, and the feet. */
const CREATURES = {
  'four legs that share a pivot on the ground': [[trunk(4), ...posts('leg_')], FOUR],
  'legs inside the trunk, with a pivot far above and aside': [[trunk(4, posts('leg_', [20, 9, 0]))], FOUR],
  'legs that are each pivoted off to one side': [
    [trunk(4), ...four((id, x, z) => group(`leg_${id}`, [x + 4, 3.8, z], [post(x, z, 0, 4, 3)]))],
    FOUR,
  ],
  'forelegs that are called arms': [
    [
      trunk(4),
      ...four((id, x, z) => group(`${z < 0 ? 'arm' : 'leg'}_${id}`, [0, 0, -1], [post(x, z, 0, 4)])),
    ],
    ['arm_a', 'arm_b', 'leg_c', 'leg_d'],
  ],
  'stubs that are pivoted in the middle': [
    [torso(3), ...pair((id, side) => group(`leg_${id}`, [2 * side, 1.5, 0], [post(2 * side, 0, 0, 3)]))],
    TWO,
  ],
  'overlays that are pivoted on the other side': [
    [
      torso(12),
      ...pair((id, side) =>
        group(
          `leg_${id}`,
          [2 * side, 12, 0],
          [
            post(2 * side, 0, 0, 12, 4),
            group(`cover_${id}`, [-2 * side, 12, 0], [post(2 * side, 0, -0.2, 12.2, 4.4)]),
          ],
        ),
      ),
    ],
    TWO,
  ],
  'feet that are pivoted far to one side': [
    [
      torso(8),
      ...pair((id, side) =>
        group(
          `leg_${id}`,
          [2 * side, 8, 0],
          [
            post(2 * side, 0, 1, 8),
            group(`foot_${id}`, [2 * side - 8, 0, 0], [post(2 * side, -1, 0, 1, 2, 4)]),
          ],
        ),
      ),
    ],
    TWO,
  ],
  'one leg drawn up, and its pivot with it less far': [
    [
      torso(7),
      group('leg_a', [-2, 7, 2], [post(-2, 0, 0, 7, 2, 4.4)]),
      group('leg_b', [2, 6.1, 0], [post(2, 0, 0.6, 7.6, 2, 4.4)]),
    ],
    TWO,
  ],
  'arms that are longer than its legs, and reach lower': [
    [
      torso(
        7,
        pair((id, side) =>
          group(
            `arm_${id}`,
            [5 * side, 16, 0],
            [post(5 * side, 0, 8, 16), group(`hand_${id}`, [5 * side, 8, 0], [post(5 * side, 0, -0.3, 8)])],
          ),
        ),
      ),
      ...pair((id, side) => group(`leg_${id}`, [2 * side, 7, 0], [post(2 * side, 0, 0, 7)])),
    ],
    TWO,
  ],
  'flat feet that are longer than its legs': [
    [
      trunk(5),
      ...four((id, x, z) =>
        group(
          `leg_${id}`,
          [2.3 * x, 7, 2 * z],
          [
            post(3 * x, 2 * z, 0, 9, 5, 6),
            group(`foot_${id}`, [3 * x, 0, 2 * z], [post(3 * x, 2 * z - 2, 0, 0, 12)]),
          ],
        ),
      ),
    ],
    ['foot_a', 'foot_b', 'foot_c', 'foot_d'],
  ],
  'feet filed beside their legs, and every pivot in the middle': [
    [
      trunk(6),
      ...four((id, x, z) => [
        group(`leg_${id}`, [x, 3.5, z], [post(x, z, 0.3, 6.3, 2.5)]),
        group(`foot_${id}`, [x, 0.6, z - 0.7], [post(x, z - 0.5, 0, 1.5, 3, 4)]),
      ]).flat(),
    ],
    ['foot_a', 'foot_b', 'foot_c', 'foot_d'],
  ],
};

const OBJECTS = {
  'a table': [group('top', [0, 4, 0], [post(0, 0, 4, 5, 14, 20)]), ...posts('leg_')],
  'a chair': [
    group('seat', [0, 4, 0], [post(0, 0, 4, 5, 8, 12), post(0, 6.5, 5, 14, 8, 1)]),
    ...posts('leg_'),
  ],
  'a bench': [
    group('seat', [0, 4, 0], [post(0, 0, 4, 5, 16, 4)]),
    ...pair((id, side) => group(`leg_${id}`, [0, 0, -1], [post(6 * side, 0, 0, 4, 2, 4)])),
  ],
  'a wagon with a shaft': [trunk(4), ...posts('wheel_')],
};

describe('a model that no clip has ever moved', () => {
  for (const [title, [tree, feet]] of Object.entries(CREATURES)) {
    it(`walks, and reads back as it was baked: ${title}`, async () => {
      const walker = await open(tree);
      const before = characterOf(walker, {});
      assert.deepEqual([feetOf(before), before.forward], [feet, '-z']);

      const { files, report } = await bakeWalker(walker, { gait: 'walk' }, { format: 'bbmodel' });
      const baked = await openFile(memorySource(JSON.parse(new TextDecoder().decode(files[0].bytes))));
      const after = characterOf(baked, {});
      assert.deepEqual([feetOf(after), after.legLength], [feet, before.legLength]);
      const { verdict, speed } = await judge(baked, {});
      assert.deepEqual([report.verdict, verdict], ['pass', 'pass']);
      assert.ok(speed < 1.6 * before.legLength, `${speed} is too fast for its legs`);
      assert.ok(Math.abs(speed / report.speed - 1) < 0.02, `${speed} against ${report.speed}`);
    });
  }

  for (const [title, tree] of Object.entries(OBJECTS)) {
    it(`has no legs: ${title}`, async () => assert.deepEqual(feetOf(characterOf(await open(tree), {})), []));
  }

  for (const [place, tree] of [
    ['beside', [trunk(4), ...posts('')]],
    ['inside', [trunk(4, posts('', [20, -1, 0]))]],
    [
      'pivoted half way up, inside',
      [
        trunk(
          4,
          four((id, x, z) => group(id, [x, 2, z], [post(x, z, 0, 4)])),
        ),
      ],
    ],
  ]) {
    it(`walks on the groups that are named as its feet, ${place} the trunk`, async () => {
      const walker = await open(tree);
      const legs = [...'abcd'].map((foot) => ({ foot }));
      const character = characterOf(walker, { legs });
      assert.deepEqual([feetOf(character), character.legLength], [[...'abcd'], 4]);
      assert.equal((await judge(walker, { gait: 'walk', legs })).verdict, 'pass');
    });
  }
});
