import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { quat, vec3 } from 'gl-matrix';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { rigFromDocument } from '../../../src/formats/rig-json/rig-from-document.js';
import { Pose } from '../../../src/rig/pose.js';
import { bindingMatrices, placeVertex } from '../../../src/rig/skinning.js';
import { loadWalker } from '../../../src/walkers/index.js';
import { buildFigure, nameless, placed } from '../../support/figures.js';
import { human, MENAGERIE } from '../../support/menagerie.js';

const man = buildFigure(human());

function assertNear(actual, expected, tolerance = 1e-5) {
  const gaps = [actual].flat().map((value, index) => Math.abs(value - [expected].flat()[index]));
  assert.ok(Math.max(...gaps) <= tolerance, `${actual} is not ${expected}`);
}

function solePoints({ sole }, pose) {
  const matrices = bindingMatrices(sole.bindings, pose);
  return Array.from({ length: sole.positions.length / 3 }, (_, vertex) =>
    placeVertex(sole, vertex, matrices, [0, 0, 0]),
  );
}

describe('a sole', () => {
  it('reaches from heel to toe, and no higher than 0.15 of the leg', () => {
    const [left] = findAnatomy(man).legs;
    const points = solePoints(left, new Pose(man));
    const range = (axis) => [Math.min, Math.max].map((pick) => pick(...points.map((point) => point[axis])));
    assertNear(range(2), [-0.055, 0.19], 0.01);
    assert.ok(range(1)[1] <= 0.15 * 0.95);
    assertNear(left.tread, [0.1, 0, 0.07]);
    assertNear(left.hip, [0.1, 0.95, 0]);
  });

  it('keeps at most 64 of a dense foot, and stays as low as it when rolled', () => {
    const egg = (x) =>
      Array.from({ length: 3000 }, (_, index) => {
        const y = 1 - (2 * index) / 2999;
        const radius = Math.sqrt(1 - y * y);
        return [
          x + 0.05 * radius * Math.cos(2.4 * index),
          0.05 + 0.05 * y,
          0.05 + 0.13 * radius * Math.sin(2.4 * index),
        ];
      });
    const shod = (part) => (/^foot/.test(part.name) ? { ...part, boxes: [], points: egg(part.at[0]) } : part);
    const rig = buildFigure(
      human()
        .filter(({ name }) => !/^toe/.test(name))
        .map(shod),
    );
    const points = solePoints(findAnatomy(rig).legs[0], new Pose(rig));
    assert.ok(points.length <= 64);
    const angle = (most) => fc.integer({ min: -most, max: most });
    const property = fc.property(angle(60), angle(10), (pitch, roll) => {
      const down = vec3.transformQuat([], [0, -1, 0], quat.fromEuler([], pitch, 0, roll));
      const depth = (list) => Math.max(...list.map((point) => vec3.dot(point, down)));
      assertNear(depth(points), depth(egg(0.1)), 0.003);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe('a rest pose that does not stand', () => {
  /** The figure tilted and shifted by a root which its clip puts right. */
  function askew(rig, placing) {
    const moved = placed(rig, placing);
    const track = (kind, values) => ({
      kind,
      target: rig.nodes.length,
      interpolation: 'step',
      times: Float32Array.of(0),
      values: Float32Array.from(values),
    });
    const tracks = [...rig.clips[0].tracks, track('rotation', [0, 0, 0, 1]), track('translation', [0, 0, 0])];
    return { ...moved, clips: [{ ...rig.clips[0], tracks }] };
  }

  for (const placing of [{ tilt: 90 }, { tilt: -90 }, { tilt: 180 }, { shift: [0, -0.92, 0] }]) {
    it(`gives way to a clip: ${JSON.stringify(placing)}`, () => {
      for (const [title, count] of [
        ['a humanoid in a T-pose', 2],
        ['a beast with its tail on the floor', 4],
        ['an insect with mandibles', 6],
      ]) {
        const { legs, forward, ground, standing } = findAnatomy(askew(MENAGERIE[title].rig, placing));
        assert.deepEqual([title, legs.length, forward, !!standing], [title, count, '+z', true]);
        assertNear(ground, 0, 0.1);
      }
    });
  }

  it('is not assumed of a rig that stands', () => {
    for (const [title, { rig }] of Object.entries(MENAGERIE))
      assert.equal(!!findAnatomy(rig).standing, title === 'a rest pose in mid-stride', title);
  });
});

describe('a walk that runs backward', () => {
  it('does not turn the creature round', () => {
    for (const title of [
      'a humanoid in a T-pose',
      'a beast with its tail on the floor',
      'a bird with four toes',
    ]) {
      const { rig } = MENAGERIE[title];
      const reverse = (track) => ({
        ...track,
        values: track.values.map((_, index, all) => all[all.length - 4 - 4 * (index >> 2) + (index % 4)]),
      });
      const backward = { ...rig, clips: [{ ...rig.clips[0], tracks: rig.clips[0].tracks.map(reverse) }] };
      assert.equal(findAnatomy(backward).forward, '+z');
      assert.equal(findAnatomy(nameless(placed(backward, { turn: 180 }))).forward, '-z');
    }
  });
});

describe('a hinge rig with no meshes', () => {
  /** `limb` lists a left leg's parts as `[name, pivot, axis]`; it is copied to both sides at each z. */
  function machine(limb, rows) {
    const parts = [
      { name: 'hull', pivot: [20, 20, 20] },
      { name: 'mast', parent: 'hull', pivot: [20, 30, 20] },
    ];
    const joints = [];
    for (const [row, z] of rows.entries()) {
      for (const [side, sign] of [
        ['a', 1],
        ['b', -1],
      ]) {
        limb.forEach(([part, [x, y], axis], index) => {
          const [name, pivot] = [part + side + row, [20 + sign * x, y, z]];
          parts.push({ name, parent: index > 0 ? parts.at(-1).name : 'hull', pivot });
          if (axis)
            joints.push({
              name,
              part: name,
              kind: 'rotation',
              axis,
              pivot,
              min: -1,
              max: 1,
              rest: 0,
              drive: 'auto',
            });
        });
      }
    }
    return rigFromDocument({ parts, joints, animations: [] });
  }
  const partsOf = (rig, { chain, ankle }) => [...chain, ankle].map((node) => rig.nodes[node]?.name);

  it('starts each leg at its coxa, and stands it on y = 0 under the foot', () => {
    const rig = machine(
      [
        ['coxa', [6, 18], 'y'],
        ['femur', [8, 18], 'z'],
        ['tibia', [16, 22], 'z'],
        ['pad', [19, 2], 'z'],
      ],
      [10, 20, 30],
    );
    const { legs, legLength, ground } = findAnatomy(rig);
    assert.deepEqual(
      legs.map(({ name }) => name),
      ['L1', 'R1', 'L2', 'R2', 'L3', 'R3'],
    );
    assert.deepEqual(partsOf(rig, legs[0]), ['coxaa2', 'femura2', 'tibiaa2', 'pada2']);
    assertNear(solePoints(legs[0], new Pose(rig)).flat(), [39, 0, 30]);
    assertNear([legLength, ground], [18, 0]);
  });

  it('keeps a hip that rolls at the pivot of the thigh', () => {
    const rig = machine(
      [
        ['hip', [4, 18], 'z'],
        ['thigh', [4, 18], 'x'],
        ['shin', [4, 9], 'x'],
      ],
      [20],
    );
    assert.deepEqual(partsOf(rig, findAnatomy(rig).legs[0]), ['hipa0', 'thigha0', 'shina0', undefined]);
  });

  it('finds one-piece legs', () => {
    assert.equal(findAnatomy(machine([['post', [4, 12], 'x']], [10, 30])).legs.length, 4);
  });
});

describe('the built-in walkers', () => {
  for (const [name, count] of Object.entries({
    strider: 2,
    hound: 4,
    fortress: 6,
    spider: 8,
    centipede: 40,
  })) {
    it(`${name} stands on ${count} feet, with or without names and meshes`, async () => {
      const { rig } = await loadWalker(name);
      for (const variant of [rig, nameless(rig), { ...rig, meshes: [] }]) {
        const { legs, ground } = findAnatomy(variant);
        assert.equal(legs.length, count);
        assertNear(ground, 0);
        for (const { ankle, side } of legs)
          assert.match(rig.nodes[ankle].name, new RegExp(`^foot_${side[0]}`));
      }
    });
  }
});

describe('any tree of boxes', () => {
  it('gives finite figures and well-formed legs', () => {
    const point = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -2, max: 2 })));
    const part = fc.record({ above: fc.nat(), at: point, corner: fc.option(point), isSwung: fc.boolean() });
    const style = fc.constantFrom('skinned', 'rigid', 'grouped', 'bare');
    const property = fc.property(
      fc.array(part, { maxLength: 14, size: 'max' }),
      style,
      fc.option(fc.nat()),
      (list, kind, hinted) => {
        const parts = list.map(({ above, at, corner, isSwung }, index) => ({
          name: `part${index}`,
          parent: `part${(above % (index + 1)) - 1}`,
          at,
          boxes: corner ? [[at, corner]] : [],
          swing: isSwung ? [0.5, 0] : undefined,
        }));
        const rig = buildFigure(parts, kind);
        const hints =
          hinted !== null && parts.length > 0 ? { legs: [{ foot: parts[hinted % parts.length].name }] } : {};
        const { legs, ground, legLength } = findAnatomy(rig, hints);
        assert.ok(Number.isFinite(ground + legLength) && legLength > 0);
        for (const { chain, ankle, hip, tread, sole } of legs) {
          assert.ok(chain.length > 0 && !chain.includes(ankle) && sole.positions.length > 0);
          assert.ok([...hip, ...tread].every(Number.isFinite));
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});
