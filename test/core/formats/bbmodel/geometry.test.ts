import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertNear, posedVertices } from '../../../support/model-files.js';
import { beast, boundsOf, cube, facesOf, group, png, project, read, texture } from './project.js';

const UNIT = [
  [0, 0, 0],
  [1, 1, 1],
];
const inGroup = (elements, fields) => read(project([group('bone', [0, 0, 0], elements)], fields));
const textured = async (element, fields = {}) =>
  (await inGroup([element], { textures: [texture()], ...fields })).rig;

/** The texel coordinates, in an image 16 wide, of the corner at `point` of the face that looks along `normal`. */
function uvAt({ meshes: [{ positions, paint }] }, normal, point, size = 16) {
  const isAt = (values, vertex, wanted) =>
    wanted.every((value, axis) => Math.abs(values[3 * vertex + axis] - value) < 1e-4);
  const vertices = Array.from({ length: positions.length / 3 }, (_, vertex) => vertex);
  const vertex = vertices.find((at) => isAt(positions, at, point) && isAt(paint.normals, at, normal));
  return [0, 1].map((axis) => Math.round(10 * size * paint.texture.uvs[2 * vertex + axis]) / 10 + 0);
}

describe('Blockbench groups', () => {
  for (const version of ['3.6', '4.10', '5.0']) {
    it(`turn about their own origins, x first, in ${version}`, async () => {
      const arm = group('arm', [0, 10, 0], [cube([0, 10, 0], [1, 12, 4])], { rotation: [90, 0, 90] });
      const { rig } = await read(project([group('body', [0, 4, 0], [arm])], { version }));
      assert.deepEqual(
        rig.nodes.map(({ name, parent, translation }) => [name, parent, translation]),
        [
          ['body', -1, [0, 4, 0]],
          ['arm', 0, [0, 6, 0]],
        ],
      );
      // x takes (1, 2, 4) to (1, -4, 2), and z takes that to (4, 1, 2).
      assertNear(boundsOf(rig), [0, 10, 0, 4, 11, 2]);
    });
  }

  it('turn the other way about z before 3.2', async () => {
    const tree = [group('arm', [0, 0, 0], [cube([0, 0, 0], [4, 1, 1])], { rotation: [0, 0, 90] })];
    assertNear(boundsOf((await read(project(tree, { version: '3.0' }))).rig), [0, -4, 0, 1, 0, 1]);
  });

  it('get a common root when several at the top hold geometry, or none holds it', async () => {
    const { rig } = await read(project([...beast(), cube([0, 30, 0], [1, 31, 1])]));
    assert.deepEqual(
      rig.nodes.map(({ parent }) => parent),
      [-1, 0, 0, 0, 0, 0, 0],
    );
    assertNear(boundsOf(rig), [-6, 0, -14, 6, 31, 10]);
    assert.equal((await read(project([cube(...UNIT)]))).rig.nodes.length, 1);
  });

  it('keep their nodes but lose their geometry when hidden or not exported', async () => {
    const far = (fields) => cube([5, 5, 5], [6, 6, 6], fields);
    const hidden = group('hidden', [0, 0, 0], [group('inner', [0, 0, 0], [far({ visibility: false })])], {
      visibility: false,
    });
    const guide = group('guide', [0, 0, 0], [far()], { export: false });
    const { rig } = await inGroup([
      cube(...UNIT),
      far({ visibility: false }),
      far({ export: false }),
      hidden,
      guide,
    ]);
    assert.equal(rig.nodes.length, 4);
    assertNear(boundsOf(rig), UNIT);
    const shownAgain = await inGroup([
      group('hidden', [0, 0, 0], [cube(...UNIT)], { visibility: false }),
      far(),
    ]);
    assertNear(boundsOf(shownAgain.rig), [0, 0, 0, 6, 6, 6]);
  });
});

describe('Blockbench cubes', () => {
  it('are inflated, then stretched about their middle, then turned about their origin', async () => {
    const fields = { inflate: 1, stretch: [2, 1, 1], origin: [10, 0, 0], rotation: [0, 0, 90] };
    assertNear(
      boundsOf((await inGroup([cube([0, 0, 0], [2, 2, 2], fields)])).rig),
      [7, -13, -1, 11, -5, 3],
      1e-5,
    );
  });

  it('have two sides that do not coincide, and no edges, when flat', async () => {
    const { rig } = await inGroup([cube([0, 3, 0], [4, 3, 4])]);
    assert.equal(rig.meshes[0].indices.length, 12);
    assertNear(boundsOf(rig), [0, 2.995, 0, 4, 3.005, 4]);
  });

  it('lose a face whose texture is null', async () => {
    const { rig } = await inGroup([cube(...UNIT, { faces: { ...facesOf({}), up: { texture: null } } })]);
    assert.equal(rig.meshes[0].indices.length, 30);
  });

  // Per side: its normal, then its top left and top right corners as seen from outside.
  const SIDES = {
    north: [
      [0, 0, -1],
      [1, 1, 0],
      [0, 1, 0],
    ],
    south: [
      [0, 0, 1],
      [0, 1, 1],
      [1, 1, 1],
    ],
    east: [
      [1, 0, 0],
      [1, 1, 1],
      [1, 1, 0],
    ],
    west: [
      [-1, 0, 0],
      [0, 1, 0],
      [0, 1, 1],
    ],
    up: [
      [0, 1, 0],
      [0, 1, 0],
      [1, 1, 0],
    ],
    down: [
      [0, -1, 0],
      [0, 0, 1],
      [1, 0, 1],
    ],
  };
  for (const [side, [normal, topLeft, topRight]] of Object.entries(SIDES)) {
    it(`show the ${side} face upright, flipped and turned clockwise`, async () => {
      const topEdge = async (face) => {
        const rig = await textured(cube(...UNIT, { faces: facesOf({ texture: 0, ...face }, [side]) }));
        return [...uvAt(rig, normal, topLeft), ...uvAt(rig, normal, topRight)];
      };
      assert.deepEqual(await topEdge({ uv: [2, 3, 6, 9] }), [2, 3, 6, 3]);
      assert.deepEqual(await topEdge({ uv: [6, 3, 2, 9] }), [6, 3, 2, 3]);
      assert.deepEqual(await topEdge({ uv: [2, 3, 6, 9], rotation: 90 }), [2, 9, 2, 3]);
      assert.deepEqual(await topEdge({ uv: [2, 3, 6, 9], rotation: 270 }), [6, 3, 6, 9]);
    });
  }

  const topLefts = async (fields, file) => {
    const size = [2.5, 3, 4];
    const box = cube([0, 0, 0], size, { uv_offset: [1, 2], faces: facesOf({ texture: 0 }), ...fields });
    const rig = await textured(box, { meta: { box_uv: true }, ...file });
    return Object.values(SIDES).map(([normal, corner]) =>
      uvAt(
        rig,
        normal,
        corner.map((end, axis) => end * size[axis]),
      ),
    );
  };

  it('unfold box UV from whole sizes', async () => {
    const expected = [
      [5, 6],
      [11, 6],
      [1, 6],
      [7, 6],
      [7, 6],
      [9, 2],
    ];
    assert.deepEqual(await topLefts({}), expected);
    assert.deepEqual(await topLefts({ faces: undefined }), expected);
    assert.deepEqual(await topLefts({ shade: false }), expected);
  });

  it('mirror box UV, which `shade: false` meant before 4.5', async () => {
    const expected = [
      [7, 6],
      [13, 6],
      [11, 6],
      [5, 6],
      [5, 6],
      [7, 2],
    ];
    assert.deepEqual(await topLefts({ mirror_uv: true }), expected);
    assert.deepEqual(await topLefts({ shade: false }, { version: '4.0' }), expected);
  });

  it("divide by a generic texture's own UV size, and otherwise by the resolution", async () => {
    const face = cube(...UNIT, { faces: facesOf({ texture: 0, uv: [8, 8, 9, 9] }) });
    const textures = [texture(png(), { uv_width: 32, uv_height: 32 })];
    const corner = async (meta) => uvAt(await textured(face, { textures, meta }), ...SIDES.north.slice(0, 2));
    assert.deepEqual(await corner({}), [4, 4]);
    assert.deepEqual(await corner({ model_format: 'figura' }), [4, 4]);
    assert.deepEqual(await corner({ model_format: 'bedrock' }), [8, 8]);
  });

  it('show the first frame of an animated strip', async () => {
    const face = cube(...UNIT, { faces: facesOf({ texture: 0, uv: [0, 16, 16, 0] }) });
    const rig = await textured(face, { textures: [texture(png(16, 64))] });
    assert.deepEqual(uvAt(rig, ...SIDES.north.slice(0, 2)), [0, 4]);
  });
});

describe('Blockbench meshes', () => {
  const vertices = { a: [0, 0, 0], b: [2, 0, 0], c: [2, 1, 0], d: [0, 1, 0] };
  const uv = { a: [0, 16], b: [16, 16], c: [16, 0], d: [0, 0] };
  const mesh = (order, fields) => ({
    type: 'mesh',
    vertices,
    faces: { f: { vertices: [...order], uv, texture: 0 } },
    ...fields,
  });
  const areasOf = (rig) => {
    const points = posedVertices(rig);
    return [0, 3].map((first) => {
      const [a, b, c] = [...rig.meshes[0].indices.subarray(first, first + 3)].map((index) => points[index]);
      return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    });
  };

  for (const order of ['abcd', 'abdc', 'acdb']) {
    it(`untangle a quad stored as ${order}`, async () => {
      const rig = await textured(mesh(order));
      assertNear(areasOf(rig), [1, 1]);
      assert.deepEqual(uvAt(rig, [0, 0, 1], vertices.b), [16, 16]);
    });
  }

  it('read UVs that were saved as null', async () => {
    const faces = { f: { vertices: [...'abcd'], uv: { ...uv, b: [null, null] }, texture: 0 } };
    assert.deepEqual(uvAt(await textured(mesh('abcd', { faces })), [0, 0, 1], vertices.b), [0, 0]);
  });

  it('cut a dented quad through its dent', async () => {
    const rig = await textured(
      mesh('abcd', { vertices: { a: [0, 0, 0], b: [2, 1, 0], c: [4, 0, 0], d: [2, 4, 0] } }),
    );
    assert.ok(areasOf(rig).every((area) => area > 0) || areasOf(rig).every((area) => area < 0));
    assertNear(Math.abs(areasOf(rig)[0] + areasOf(rig)[1]), 6);
  });

  it('lie about their origin, turned z first', async () => {
    const rig = await textured(mesh('abcd', { origin: [5, 5, 5], rotation: [90, 0, 90] }));
    assertNear(boundsOf(rig), [4, 5, 5, 5, 5, 7]);
  });
});

describe('what is not part of the creature', () => {
  const leftHalf = { textures: [texture(png(16, 16, (x, y) => (x < 8 && y < 12 ? 255 : 0)))] };
  const painted = (from, to, uv) => cube(from, to, { faces: facesOf({ texture: 0, uv }) });

  it('drops faces that are wholly clear', async () => {
    const { rig } = await inGroup(
      [painted(...UNIT, [0, 0, 4, 4]), painted([-9, -9, -9], [9, 9, 9], [8, 0, 16, 16])],
      leftHalf,
    );
    assertNear(boundsOf(rig), UNIT);
  });

  it('stands a plate on its paint, and leaves other margins alone', async () => {
    const { rig } = await inGroup(
      [painted([0, -4, 0], [0, 12, 8], [0, 0, 8, 16]), painted([0, 20, 0], [16, 24, 0], [0, 0, 16, 4])],
      leftHalf,
    );
    assertNear(boundsOf(rig), [0, 0, 0, 16, 24, 8], 0.006);
  });

  for (const [kind, marker] of Object.entries({
    'by the name of its group': group(
      'Hit_Box',
      [0, 0, 0],
      [painted([20, -5, 20], [30, 5, 30], [0, 0, 4, 4])],
    ),
    'by having no texture': cube([-20, -1, -20], [20, 30, 20]),
    'by having no UVs': painted([-20, -1, -20], [20, 30, 20], [0, 0, 0, 0]),
  })) {
    it(`knows a hitbox ${kind}`, async () => {
      const { rig, warnings } = await read(project([...beast(), marker], leftHalf));
      assertNear(boundsOf(rig), [-6, 0, -14, 6, 24, 10]);
      assert.match(warnings.join(), /hitboxes are left out/);
    });
  }

  it('keeps a part that is merely unpainted', async () => {
    const { rig, warnings } = await read(project([...beast(), cube([0, 24, 0], [2, 40, 2])], leftHalf));
    assert.deepEqual([boundsOf(rig)[4], warnings], [40, []]);
  });
});
