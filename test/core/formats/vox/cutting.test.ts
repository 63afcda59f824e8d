import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { check } from '../../../../src/core-node.js';
import { readVox } from '../../../../src/formats/vox/read.js';
import { chooseMotion } from '../../../../src/pipeline/motion.js';
import { characterOf } from '../../../../src/pipeline/open.js';
import { reportOn, reviewMotion } from '../../../../src/pipeline/review.js';
import { Pose } from '../../../../src/rig/pose.js';
import { needsWild, wildFiles } from '../../../support/corpus.js';
import { CHARACTERS, onePiece } from './characters.js';
import { sceneOf } from './vox-file.js';
import { both, FIGURES, OBJECTS } from './one-piece.js';
import { gapsBetweenParts, isCovered, picturesOf } from './voxel-probe.js';

const open = (...objects) => {
  const walker = { ...readVox(sceneOf(objects.map((boxes) => ({ boxes })))), source: 'test.vox' };
  return { walker, rig: walker.rig, character: characterOf(walker, {}) };
};
const namesOf = ({ rig }) => rig.nodes.map(({ name }) => name);
const quarterTurn = (boxes) => boxes.map(([x0, x1, y0, y1, ...rest]) => [-y1, -y0, x0, x1, ...rest]);

/** How far a part reaches along an axis. */
function extentOf({ rig }, name, axis) {
  const { positions } = rig.meshes.find(({ node }) => rig.nodes[node].name === name);
  const values = positions.filter((_, at) => at % 3 === axis);
  return Math.max(...values) - Math.min(...values);
}

async function walk(character) {
  const motion = await chooseMotion(character, {});
  return { clip: motion.clip, report: reviewMotion(character, motion, {}).report };
}

for (const [name, { boxes, legs, joints, limbs }] of Object.entries(FIGURES)) {
  describe(`${name}, in one piece`, () => {
    const opened = open(boxes);
    const { rig, character } = opened;

    it('gets its legs, their joints and its other limbs', () => {
      assert.equal(character.legs.length, legs);
      for (const { chain, ankle } of character.legs) assert.equal(chain.length + Number(ankle >= 0), joints);
      assert.deepEqual(
        namesOf(opened).filter((part) => /head|arm|tail/.test(part)),
        limbs,
      );
    });

    it('faces the way that it was built, however it is turned', () => {
      let turned = boxes;
      for (const forward of ['+z', '+x', '-z', '-x']) {
        const { character } = open(turned);
        assert.deepEqual([character.forward, character.legs.length], [forward, legs]);
        turned = quarterTurn(turned);
      }
    });

    it('walks with a pass, and no part leaves its parent', async () => {
      const { clip, report } = await walk(character);
      assert.equal(report.verdict, 'pass', JSON.stringify(report.findings));
      assert.ok(report.speed > 0);
      for (let phase = 0; phase < 1; phase += 0.125)
        assert.deepEqual(gapsBetweenParts(rig, new Pose(rig).sample(clip, phase).updateWorld()), []);
    });
  });
}

describe('the characters of several objects, fused into one', () => {
  for (const [name, { objects, feet }] of Object.entries(CHARACTERS)) {
    // Fused, nothing shows where the crab's legs part, nor what the floating pieces belong to.
    if (/side by side|gaps at/.test(name)) continue;
    it(`${name} keeps its ${feet.length} legs`, async () => {
      const { character } = open(onePiece(objects));
      assert.deepEqual([character.legs.length, character.forward], [feet.length, '+z']);
      assert.notEqual((await walk(character)).report.verdict, 'fail');
    });
  }
});

describe('a cut', () => {
  it('changes nothing that shows at rest', () => {
    for (const name of ['a dog', 'a person whose legs touch all the way up']) {
      const { boxes } = FIGURES[name];
      const scenery = [40, 60, 0, 20, 0, 20];
      // Beside something larger it is part of a scene, and is left whole.
      const whole = open(boxes, [scenery]).rig;
      assert.equal(whole.nodes.length, 2);
      assert.deepEqual(picturesOf(open(boxes).rig), picturesOf({ ...whole, meshes: [whole.meshes[0]] }));
    }
  });

  it('opens no wedge at the hip of a leg that is flush with the flank', () => {
    const { rig, character } = open(FIGURES['a bear'].boxes);
    const [leg] = character.legs;
    const pose = new Pose(rig);
    pose.rotations[leg.chain[0]] = [Math.sin(0.25), 0, 0, Math.cos(0.25)];
    pose.updateWorld();
    // Just under the belly, which is 4 voxels up, straight below the hip.
    for (const ahead of [-0.8, 0, 0.8])
      assert.ok(isCovered(rig, pose, [leg.hip[0], 3.9, leg.hip[2] + ahead - 1]), `${ahead}`);
  });

  it('shows the colour of the surface where the model was hollow or filled with another', () => {
    const [skin, filling] = [20, 150];
    const boxes = [
      ...FIGURES['a bear'].boxes.map((box) => [...box.slice(0, 6), box[6] ?? skin]),
      [-4, 4, -6, 6, 5, 9, filling],
      [-3, 3, -2, 2, 6, 8, 0],
      ...both([3, 5, -6, -4, 1, 6, filling]),
    ];
    const colorsOf = ({ rig }) =>
      new Set(
        rig.meshes.flatMap(({ paint }) => [...new Uint32Array(paint.colors.buffer)].map((c) => c << 8)),
      );
    assert.deepEqual(colorsOf(open(boxes)), colorsOf(open(boxes.slice(0, -4))));
  });
});

describe('what is around a figure', () => {
  const { boxes } = FIGURES['a person'];

  it('a plinth is left out, with a note', () => {
    const { character, walker } = open([...boxes, [-7, 7, -7, 7, -3, -1], [-6, 6, -6, 6, -1, 0]]);
    assert.deepEqual([character.legs.length, character.ground], [2, 0]);
    assert.match(walker.warnings.join(), /stands on or beside is left out/);
  });

  it('big shoes that touch are no plinth', () => {
    const { character, walker } = open([...boxes, [-5, 5, -6, 3, 0, 2]]);
    assert.deepEqual([character.legs.length, character.ground, walker.warnings], [2, 0, []]);
  });

  it('a staff on the floor is no leg, and goes with the arm', () => {
    const opened = open([...boxes, [6, 7, -3, -2, 0, 30]]);
    assert.deepEqual([opened.character.legs.length, extentOf(opened, 'arm_1', 1)], [2, 30]);
  });

  it('a sword held across the body goes with the arm, all the way to its point', () => {
    const opened = open([...boxes, [5, 6, -5, -2, 13, 14], [-3, 6, -5, -4, 13, 14]]);
    assert.equal(extentOf(opened, 'arm_1', 0), 10);
  });

  it('a hand that lies against a thigh goes with the arm', () => {
    assert.equal(extentOf(open([...boxes, ...both([4, 7, -1, 1, 8, 20])]), 'thigh_1', 0), 3);
  });

  it('thighs that touch are parted up to the waist, which is 12 voxels high', () => {
    const legs = both([0, 4, -1, 2, 5, 12, 212]).concat(
      both([1, 4, -1, 2, 0, 5, 212]),
      both([4, 5, -1, 2, 0, 5, 212]),
    );
    const [{ hip }] = open([...boxes.filter((box) => box[4] >= 12), ...legs]).character.legs;
    assert.ok(hip[1] >= 12 && hip[1] < 14, `${hip[1]}`);
  });

  it('a tail on the floor is no leg', () => {
    const opened = open([...boxes, [-1, 1, 2, 6, 11, 13], [-1, 1, 5, 7, 0, 12]]);
    assert.equal(opened.character.legs.length, 2);
    assert.ok(namesOf(opened).includes('tail'));
  });
});

describe('several legs in one object', () => {
  const { boxes } = FIGURES['a dog'];
  const [legs, rest] = [boxes.filter((box) => box[4] === 0), boxes.filter((box) => box[4] > 0)];

  it('are cut apart, whether all are in it or those of one side', () => {
    const sides = [legs.filter(([x]) => x > 0), legs.filter(([x]) => x < 0)];
    for (const objects of [[legs], sides]) assert.equal(open(rest, ...objects).character.legs.length, 4);
  });

  it('are not cut when each is an object already', () => {
    assert.deepEqual(
      namesOf(open(rest, ...legs.map((leg) => [leg]))),
      [1, 2, 3, 4, 5].map((number) => `object_${number}`),
    );
  });
});

describe('what is no creature', () => {
  for (const [name, [boxes, reason]] of Object.entries(OBJECTS)) {
    it(`${name} stands still in one piece, and says why`, () => {
      for (const turned of [boxes, quarterTurn(boxes)]) {
        const { walker, character, rig } = open(turned);
        assert.deepEqual([character.legs.length, rig.nodes.length], [0, 1]);
        assert.match(walker.warnings.join(), reason);
      }
    });
  }
});

describe('any creature', () => {
  const size = (min, max) => fc.integer({ min, max });

  it('is reported as a guess', () => {
    const { walker, character } = open(FIGURES['a dog'].boxes);
    assert.equal(reportOn(walker, character, []).rig.guessed, true);
  });

  it('of any proportions and with any number of pairs has as many legs as it was given', () => {
    const holds = (pairs, thick, long, gap, girth, spacing) => {
      const [half, pitch] = [gap + thick, thick + spacing];
      const length = Math.max(pairs * pitch, 2 * half + 4);
      const top = long + half + girth;
      const rows = Array.from({ length: pairs }, (_, row) =>
        Math.round((row * (length - thick)) / (pairs - 1)),
      );
      const { character } = open([
        [-half, half, 0, length, long, top],
        [-half, half, -4, 1, top - 1, top + 4],
        ...both([half - 1, half, -4, -3, top + 2, top + 3, 255]),
        ...rows.flatMap((y) => both([gap, half, y, y + thick, 0, long])),
      ]);
      assert.deepEqual([character.legs.length, character.forward], [2 * pairs, '+z']);
    };
    fc.assert(fc.property(size(2, 4), size(1, 3), size(2, 9), size(1, 2), size(1, 4), size(2, 4), holds), {
      seed: 17,
      numRuns: 40,
    });
  });

  it('or any heap of boxes opens, with every voxel in some part or a note that it was left out', () => {
    const box = fc
      .tuple(size(0, 5), size(1, 4), size(-6, 6), size(1, 5), size(0, 9), size(1, 6), size(1, 255))
      .map(([x, width, y, depth, z, height, color]) =>
        both([x, x + width, y, y + depth, z, z + height, color]),
      );
    const holds = (heap) => {
      const boxes = heap.flat();
      const { rig, walker } = open(boxes);
      assert.ok(rig.nodes.every(({ translation }) => translation.every(Number.isFinite)));
      if (walker.warnings.some((warning) => /left out/.test(warning))) return;
      const pose = new Pose(rig);
      for (const [x, , y, , z] of boxes) assert.ok(isCovered(rig, pose, [x + 0.5, z + 0.5, -y - 0.5]));
    };
    fc.assert(fc.property(fc.array(box, { minLength: 1, maxLength: 8 }), holds), { seed: 17, numRuns: 300 });
  });
});

describe("other authors' voxel models", needsWild, () => {
  for (const { path, file, legs, forward } of wildFiles('vox').filter(({ ambiguous }) => !ambiguous)) {
    it(path, async () => {
      const { rig, clips } = await check(file, legs > 0 ? { gait: 'walk' } : {});
      assert.equal(rig.legs.length, legs);
      if (legs > 0) assert.deepEqual([rig.forward, clips[0].verdict], [forward, 'pass']);
    });
  }
});
