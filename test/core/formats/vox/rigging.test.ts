import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { findAnatomy } from '../../../../src/anatomy/find-anatomy.js';
import { readVox } from '../../../../src/formats/vox/read.js';
import { maximumArborescence } from '../../../../src/autorig/voxel/arborescence.js';
import { createCharacter } from '../../../../src/character/character.js';
import { chooseMotion } from '../../../../src/pipeline/motion.js';
import { reviewMotion } from '../../../../src/pipeline/review.js';
import { Pose } from '../../../../src/rig/pose.js';
import { CHARACTERS } from './characters.js';
import { sceneOf } from './vox-file.js';

const read = (objects) => readVox(sceneOf(objects));
const indexOf = (rig, name) => rig.nodes.findIndex((node) => node.name === name);
const parentsOf = ({ nodes }) =>
  Object.fromEntries(nodes.map(({ name, parent }) => [name, nodes[parent]?.name]));

/** A quarter turn about z, with mirrored instances made real. */
const turned = ({ boxes, isMirrored, ...object }) => ({
  ...object,
  boxes: boxes.map(([x0, x1, y0, y1, z0, z1]) => [-y1, -y0, ...(isMirrored ? [-x1, -x0] : [x0, x1]), z0, z1]),
});

async function walk(objects) {
  const { rig } = read(objects);
  const character = createCharacter(rig);
  const motion = await chooseMotion(character, {});
  return { rig, clip: motion.clip, report: reviewMotion(character, motion, {}).report };
}

for (const [name, { objects, feet, segments }] of Object.entries(CHARACTERS)) {
  describe(name, () => {
    const shown = objects.filter(({ isLeftOut }) => !isLeftOut);
    const parents = Object.fromEntries(shown.map((object) => [object.name, object.parent]));

    it('is jointed as it was built, and stands on its feet', () => {
      const { rig } = read(objects);
      assert.deepEqual(parentsOf(rig), parents);
      const { legs, forward } = findAnatomy(rig);
      assert.deepEqual(
        legs.map(({ foot }) => rig.nodes[foot].name),
        feet,
      );
      assert.ok(legs.every(({ chain }) => chain.length === segments));
      assert.equal(forward, '+z');
    });

    it('is jointed alike when turned and listed backwards, and needs no names', () => {
      assert.deepEqual(parentsOf(read(objects.map(turned).toReversed()).rig), parents);
      const { rig } = read(objects.map((object) => ({ ...object, name: undefined })));
      assert.deepEqual(
        findAnatomy(rig)
          .legs.map(({ foot }) => shown[foot].name)
          .sort(),
        feet.toSorted(),
      );
    });

    it('walks with its feet planted', async () => {
      const { findings } = (await walk(objects)).report;
      const faults = findings.filter(
        ({ code }) => code !== 'gait-adjusted' && (code !== 'ik-miss' || segments > 1),
      );
      assert.deepEqual(faults, []);
    });
  });
}

describe('pivots', () => {
  const pivotOf = (character, name) => {
    const { rig } = read(CHARACTERS[character].objects);
    return new Pose(rig).world[indexOf(rig, name)].slice(12, 15);
  };

  it('lie in the middle of the faces that meet, so an ankle is over the heel', () => {
    assert.deepEqual(pivotOf('knight', 'thigh_l'), [2, 16, 0]);
    assert.deepEqual(pivotOf('knight', 'shin_r'), [-2, 9, 0]);
    assert.deepEqual(pivotOf('knight', 'foot_l'), [2, 2, 0]);
  });

  it('lie at the shoulder of an arm that touches all the way down, or floats', () => {
    assert.deepEqual(pivotOf('blocky', 'arm_l'), [6, 22, 0]);
    assert.deepEqual(pivotOf('gaps at every joint', 'arm_r'), [-6.5, 26.5, -0.5]);
  });

  it('lie near the root of a limb that sticks out, and inside an overlap', () => {
    assert.deepEqual(pivotOf('T-pose', 'arm_l'), [5.5, 21.5, -0.5]);
    assert.deepEqual(pivotOf('T-pose', 'forearm_l'), [10, 21.5, -0.5]);
    assert.deepEqual(pivotOf('overlapping', 'thigh_l'), [3, 15.5, 0]);
  });
});

describe('other evidence', () => {
  it("lets the artist's groups settle what a staff belongs to", () => {
    const holder = (members) => {
      const objects = [...CHARACTERS.knight.objects, { name: 'staff', boxes: [[3, 5, -3, -2, 10, 16]] }];
      const grouped = objects.map((object) => ({
        ...object,
        group: members.includes(object.name) ? 'held' : undefined,
      }));
      return parentsOf(read(grouped).rig).staff;
    };
    assert.equal(holder(['staff', 'hand_l', 'forearm_l', 'arm_l']), 'hand_l');
    assert.equal(holder(['staff', 'thigh_l', 'shin_l', 'foot_l']), 'thigh_l');
  });

  it('finds the legs of a figure caught in mid-step', () => {
    const [torso, head] = CHARACTERS.blocky.objects;
    const ahead = {
      name: 'ahead',
      boxes: [
        [0, 4, -2, 2, 7, 12],
        [0, 4, -5, -1, 1, 7],
      ],
    };
    const behind = {
      name: 'behind',
      boxes: [
        [-4, 0, -2, 2, 6, 12],
        [-4, 0, 0, 4, 0, 6],
      ],
    };
    assert.equal(findAnatomy(read([torso, head, ahead, behind]).rig).legs.length, 2);
  });

  it('says that the ground plate is left out', () => {
    assert.match(read(CHARACTERS['on a plate'].objects).warnings[0], /treadmill takes the place of "plate"/);
  });
});

describe('legs with no knee', () => {
  const { objects } = CHARACTERS.blocky;

  it('roll over the edges of their soles without slipping, and the arms swing against them', async () => {
    const { rig, clip, report } = await walk(objects);
    assert.ok(report.legs.every(({ slide }) => slide < 0.003));
    const pose = new Pose(rig).sample(clip, 0);
    const [leg, arm] = ['leg_l', 'arm_l'].map((name) => pose.rotations[indexOf(rig, name)][0]);
    assert.ok(leg < -0.1 && arm > 0.1, `${leg} ${arm}`);
  });

  it('are carried along like feet when they are longer than they are tall', async () => {
    const boots = [
      [1, 5, -3, 3, 6, 12],
      [1, 5, -11, 3, 6, 8],
    ];
    const { report } = await walk(
      objects
        .map((object) => (object.name.startsWith('leg') ? { ...object, boxes: boots } : object))
        .filter(({ name }) => !name.startsWith('arm')),
    );
    assert.equal(report.verdict, 'pass');
    assert.ok(report.legs.every(({ slide }) => slide < 0.003));
  });
});

describe('what is no walker', () => {
  const box = (name, ...boxes) => ({ name, boxes });
  const cases = {
    'a house with two trees': [
      [
        box('house', [-8, 8, -8, 8, 0, 12]),
        box('roof', [-9, 9, -9, 9, 12, 16]),
        box('oak', [12, 14, 0, 2, 0, 15]),
        box('elm', [-14, -12, 0, 2, 0, 15]),
      ],
      /nothing under it parts.*make each leg an object/,
    ],
    'a table of five objects': [
      [
        box('top', [-8, 8, -12, 12, 10, 12]),
        ...[-8, 6].flatMap((x) => [-12, 10].map((y) => box('leg', [x, x + 2, y, y + 2, 0, 10]))),
      ],
      /like furniture/,
    ],
    'a brick wall': [
      Array.from({ length: 30 }, (_, brick) => {
        const row = Math.floor(brick / 6);
        const x = 8 * (brick % 6) + 4 * (row % 2);
        return box('brick', [x, x + 8, 0, 4, 4 * row, 4 * row + 4]);
      }),
      /nothing under it parts/,
    ],
    'a town': [
      Array.from({ length: 301 }, (_, x) => box('hut', [x, x + 1, 0, 1, 0, 1])),
      /too large to be one character/,
    ],
  };
  for (const [name, [objects, reason]] of Object.entries(cases)) {
    it(`${name} stands, with the reason`, () => {
      const { rig, warnings } = read(objects);
      assert.equal(findAnatomy(rig).legs.length, 0);
      assert.equal(rig.meshes.length, objects.length);
      assert.match(warnings.join(), reason);
    });
  }
});

describe('the best tree', () => {
  it('is as good as any found by trying them all', () => {
    const nodes = [0, 1, 2, 3, 4];
    const check = (scores) => {
      const meritOf = (parent, child) => scores[parent * 5 + child];
      const totalOf = (parents) => {
        const isRooted = (node) => nodes.reduce((step) => step && parents[step], node) === 0;
        return nodes.every(isRooted)
          ? nodes.slice(1).reduce((sum, child) => sum + meritOf(parents[child], child), 0)
          : -Infinity;
      };
      const links = nodes.flatMap((parent) =>
        nodes
          .filter((child) => child && child !== parent)
          .map((child) => ({ parent, child, score: meritOf(parent, child) })),
      );
      const found = [0];
      for (const { parent, child } of maximumArborescence(links)) found[child] = parent;
      const every = Array.from({ length: 5 ** 4 }, (_, code) =>
        nodes.map((node) => Math.floor((code * 5) / 5 ** node) % 5),
      );
      assert.equal(totalOf(found), Math.max(...every.map(totalOf)));
    };
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 25, maxLength: 25 }), check),
      { seed: 6 },
    );
  });
});
