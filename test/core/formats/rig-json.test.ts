import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { rigFromDocument } from '../../../src/formats/rig-json/rig-from-document.js';
import { originOf } from '../../../src/math/core.js';
import { Pose } from '../../../src/rig/pose.js';
import { assertNear, jointOf, partOf, placePoint, readFiles } from '../../support/model-files.js';

const { PI, sin, cos } = Math;
const hinge = jointOf('a', 'x', PI / 2, { pivot: [0, 10, 0] });
const lift = jointOf('a', 'y', 2, { kind: 'translation' });
const mounted = jointOf('a', 'y', PI / 2, { orient: [0, PI / 2, 0], offset: [1, 0, 0] });

// prettier-ignore
const POSES = [
  ['x is mirrored', [jointOf('a', 'x', 0.5)], [0, 0, 1], [0, sin(0.5), cos(0.5)]],
  ['z is right-handed', [jointOf('a', 'z', 0.5)], [1, 0, 0], [cos(0.5), sin(0.5), 0]],
  ['a slide along x is not mirrored', [jointOf('a', 'x', 2, { kind: 'translation' })], [0, 0, 0], [2, 0, 0]],
  ['a turn is about the pivot', [jointOf('a', 'y', PI, { pivot: [2, 0, 0] })], [0, 0, 0], [4, 0, 0]],
  ['values are clamped', [jointOf('a', 'y', 5, { min: -1, max: 1 })], [0, 0, 1], [sin(1), 0, cos(1)]],
  ['a mount shifts the origin', [mounted], [0, 0, 0], [1, 0, 0]],
  ['a mount adds its turn', [mounted], [0, 0, 1], [1, 0, -1]],
  ['a hanging leg swings forward', [jointOf('a', 'x', 0.5, { pivot: [0, 10, 0] })], [0, 0, 0], [0, 1.2242, 4.7943]],
  ['a mount about all axes', [jointOf('a', 'x', 0.4, { pivot: [1, 2, 3], orient: [0.1, 0.2, 0.3], offset: [4, 5, 6] })], [2, 0, 5], [6.6867, 6.6882, 11.4612]],
  ['a slide listed last runs along the turned axis', [hinge, lift], [0, 0, 0], [0, 10, 8]],
  ['a slide listed first does not', [lift, hinge], [0, 0, 0], [0, 12, 10]],
];

for (const [name, joints, point, expected] of POSES) {
  test(`posing: ${name}`, async () => {
    const { rig } = await readFiles({ parts: [partOf('a', undefined, [3, 1, 4])], joints });
    assertNear(placePoint(rig, new Pose(rig), 'a', point), expected, 1e-4);
  });
}

/** The format's rules applied straight to a point in model space, with no matrices and no node origins. */
function moveByJoint(point, { kind, axis, pivot, rest, offset, orient }) {
  const turn = (about, angle, [x, y, z]) => {
    const [c, s] = [cos(angle), sin(angle)];
    return {
      x: [x, c * y + s * z, c * z - s * y],
      y: [c * x + s * z, y, c * z - s * x],
      z: [c * x - s * y, s * x + c * y, z],
    }[about];
  };
  let moved = point.map((value, lane) => value - pivot[lane]);
  if (kind === 'rotation') moved = turn(axis, rest, moved);
  else moved['xyz'.indexOf(axis)] += rest;
  return turn('z', orient[2], turn('y', orient[1], turn('x', orient[0], moved))).map(
    (value, lane) => value + pivot[lane] + offset[lane],
  );
}

test('any chain of joints poses as the rules in model space say', () => {
  const small = fc.integer({ min: -8, max: 8 });
  const vector = fc.tuple(small, small, small);
  const kind = fc.constantFrom('rotation', 'translation');
  const joint = fc.record({
    part: fc.constantFrom('a', 'b'),
    kind,
    axis: fc.constantFrom(...'xyz'),
    pivot: vector,
    rest: small,
    offset: vector,
    orient: vector,
  });
  const agrees = (fields, pivot, point) => {
    const joints = fields.map((given) => jointOf('a', 'x', 0, given));
    const rig = rigFromDocument({ parts: [partOf('b', 'a', pivot), partOf('a')], joints });
    const chain = ['a', 'b'].flatMap((part) => joints.filter((each) => each.part === part));
    assertNear(placePoint(rig, new Pose(rig), 'b', point), chain.reduceRight(moveByJoint, point));
  };
  fc.assert(fc.property(fc.array(joint, { maxLength: 5 }), vector, vector, agrees), { seed: 1 });
});

test('a node lies at its first hinge, else its pivot, else among its children, else at its parent', () => {
  const rig = rigFromDocument({
    parts: [
      partOf('body'),
      partOf('leg', 'body', [9, 9, 9]),
      partOf('fin', 'body', [6, 2, 0]),
      partOf('tip', 'leg'),
    ],
    joints: [
      jointOf('leg', 'y', 0, { kind: 'translation' }),
      jointOf('leg', 'x', 0, { pivot: [2, 4, 0] }),
      jointOf('leg', 'z', 0, { pivot: [2, 5, 0] }),
    ],
  });
  assertNear(
    new Pose(rig).world.map((matrix) => originOf(matrix)),
    [4, 3, 0, 2, 4, 0, 6, 2, 0, 2, 4, 0],
  );
  assert.deepEqual(rig.joints[2].pivot, [0, 1, 0]);
  assert.deepEqual(
    rig.bindings.map(({ node }) => node),
    [0, 1, 2, 3],
  );
});

test('a cycle is cut at the part whose parent is already on the path', async () => {
  const { rig, warnings } = await readFiles({
    parts: [partOf('tail', 'a'), partOf('a', 'b'), partOf('b', 'a'), partOf('self', 'self')],
    joints: [],
  });
  assert.deepEqual(
    rig.nodes.map(({ parent }) => parent),
    [1, 2, -1, -1],
  );
  assert.deepEqual(rig.order, [2, 3, 1, 0]);
  assert.match(warnings.join(), /cycle.*"b", "self"/);
});

test('dangling names are ignored with a warning each, and repeated clip names are numbered', async () => {
  const tracks = ['ghost_x', 'a_x'].map((joint) => ({ joint, keyframes: [] }));
  const clip = { name: 'walk', periodMs: 0, looping: true, autoPlay: true, joints: [], tracks };
  const { rig, warnings } = await readFiles({
    parts: [partOf('a', 'nobody'), partOf('b', null)],
    joints: [jointOf('ghost', 'x', 0), jointOf('a', 'x', 0)],
    animations: [clip, clip, { ...clip, name: 'walk (2)', tracks: undefined }],
  });
  assert.deepEqual(rig.order, [0, 1]);
  assert.deepEqual(
    rig.clips.map(({ name }) => name),
    ['walk', 'walk (3)', 'walk (2)'],
  );
  assert.deepEqual(rig.clips[0].tracks, [{ kind: 'curve', target: 0, keys: [] }]);
  assert.match(warnings.join('\n'), /^Parts.*"a"\.\nJoints.*"ghost_x"\.\nTracks.*"ghost_x"\.$/);
});

test('a wrong type is named by its place', async () => {
  const clip = (key, periodMs = 1) => [
    { name: 'walk', periodMs, looping: true, tracks: [{ joint: 'a_x', keyframes: [key] }] },
  ];
  for (const [fields, message] of [
    [
      { joints: [hinge, { ...hinge, axis: 'w' }] },
      /^model: joints\[1\]\.axis must be one of x, y, z, but is "w"\.$/,
    ],
    [{ joints: undefined }, /joints must be a list, but is missing/],
    [{ parts: [partOf('a', undefined, [0, null, 0])] }, /parts\[0\]\.pivot\[1\] must be a finite number/],
    [{ parts: [7] }, /parts\[0\] must be an object/],
    [{ animations: clip({ tMs: 0, value: '1' }) }, /animations\[0\]\.tracks\[0\]\.keyframes\[0\]\.value/],
    [{ animations: clip({ tMs: 0, value: 1 }, -1) }, /animations\[0\]\.periodMs/],
  ]) {
    await assert.rejects(readFiles({ parts: [], joints: [], ...fields }), { code: 'invalid-file', message });
  }
});

test('too many parts are refused', async () => {
  await assert.rejects(readFiles({ parts: Array(5001).fill(0), joints: [] }), {
    code: 'too-large',
    message: /5,001 parts/,
  });
});
