import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { decode } from 'fast-png';
import { bake } from '../../../../src/core-node.js';
import { readRig } from '../../../../src/formats/read.js';
import { Pose } from '../../../../src/rig/pose.js';
import { assertValid, openGlb } from '../../../support/baked-glb.js';
import { assertNear, memorySource, posedVertices, readFiles } from '../../../support/model-files.js';
import { png } from '../bbmodel/project.js';
import { tga } from '../bedrock/pack.js';
import { Fbx, layer, leg } from './fbx-file.js';

const rigOf = async (file) => (await readFiles(file.binary())).rig;
const namesOf = (items) => items.map(({ name }) => name);
const ramp = (from, to, seconds = 1) => [
  [0, from],
  [seconds, to],
];
const gltfOf = async ({ converted }) => (await openGlb(converted)).getRoot();

/** The default triangle on a node with `fields`, below nodes with those of `above`. */
function triangle(fields = {}, above = [], settings = {}) {
  const file = new Fbx(settings);
  const parent = above.reduce((parent, each, index) => file.node(`above${index}`, each, parent), 0n);
  const node = file.node('part', { kind: 'Mesh', ...fields }, parent);
  file.mesh(node);
  return Object.assign(file, { part: node });
}

describe('transforms', () => {
  const stretched = { size: [2, 1, 1] };
  const quarter = [0, 0, 90];
  // Where the corners on x, y and z land, worked out on paper.
  // prettier-ignore
  for (const [name, file, corners] of [
    ['x turns first by default', triangle({ turn: [90, 90, 0] }), [[0, 0, -1], [1, 0, 0], [0, -1, 0]]],
    ['another rotation order', triangle({ turn: [90, 90, 0], RotationOrder: 5 }), [[0, 1, 0], [0, 0, 1], [1, 0, 0]]],
    ['pre-rotation comes outside', triangle({ turn: [90, 0, 0], PreRotation: [0, 90, 0] }), [[0, 0, -1], [1, 0, 0], [0, -1, 0]]],
    ['post-rotation is inverted', triangle({ PostRotation: quarter }), [[0, -1, 0], [1, 0, 0], [0, 0, 1]]],
    ['a rotation pivot and offset', triangle({ turn: quarter, RotationPivot: [1, 0, 0], RotationOffset: [0, 0, 5] }), [[1, 0, 5], [0, -1, 5], [1, -1, 6]]],
    ['a scaling pivot and offset', triangle({ ...stretched, ScalingPivot: [1, 0, 0], ScalingOffset: [0, 3, 0] }), [[1, 3, 0], [-1, 4, 0], [-1, 3, 1]]],
    ["a parent's pivot", triangle({}, [{ turn: quarter, RotationPivot: [1, 0, 0] }]), [[1, 0, 0], [0, -1, 0], [1, -1, 1]]],
    ['a geometric transform moves its own mesh only', triangle({ GeometricTranslation: [0, 0, 1], GeometricScaling: [2, 1, 1] }, [{ GeometricTranslation: [9, 9, 9] }]), [[2, 0, 1], [0, 1, 1], [0, 0, 2]]],
    ["scale along the parent's axes", triangle({ at: [1, 0, 0], turn: quarter }, [stretched]), [[2, 1, 0], [0, 0, 0], [2, 0, 1]]],
    ["scale along the child's axes", triangle({ at: [1, 0, 0], turn: quarter, InheritType: 0 }, [stretched]), [[2, 2, 0], [1, 0, 0], [2, 0, 1]]],
    ['scale that is not inherited', triangle({ at: [1, 0, 0], turn: quarter, InheritType: 2 }, [stretched]), [[2, 1, 0], [1, 0, 0], [2, 0, 1]]],
    ['z up', triangle({}, [], { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 }), [[1, 0, 0], [0, 0, -1], [0, 1, 0]]],
    ['front towards -z', triangle({}, [], { FrontAxisSign: -1, CoordAxisSign: -1 }), [[-1, 0, 0], [0, 1, 0], [0, 0, -1]]],
    ['left-handed axes', triangle({}, [], { FrontAxisSign: -1 }), [[1, 0, 0], [0, 1, 0], [0, 0, -1]]],
  ])
    test(name, async () => assertNear(posedVertices(await rigOf(file)), corners, 1e-5));

  test("a rigid limb's origin is its pivot", async () => {
    const { nodes } = await rigOf(triangle({ at: [0, 1, 0], turn: quarter, RotationPivot: [3, 0, 0] }));
    assertNear(nodes.at(-1).translation, [3, 1, 0]);
  });
});

describe('skins', () => {
  for (const [name, content] of [
    ['text', leg().text()],
    ['32-bit binary', leg().binary()],
    ['64-bit binary', leg().binary(7500)],
  ]) {
    test(`a knee bends its vertices, in ${name}`, async () => {
      const { rig } = await readFiles(content);
      assert.equal(rig.format, 'fbx');
      assertNear(posedVertices(rig, 0.5), [0, 1, -1, 1, 1, -1, 0, 2, 0], 1e-5);
    });
  }

  test('the strongest four weights count, and a vertex with none stays with its mesh', async () => {
    const file = new Fbx();
    const bones = [1, 2, 3, 4, 5].map((index) => file.node(`bone${index}`));
    file.skin(
      file.mesh(file.node('body', { kind: 'Mesh' })),
      bones.map((bone, index) => [bone, [0, 0, 0], { 0: index + 1 }]),
    );
    file.take(
      'lift',
      [0, 1],
      [
        [bones[0], 'T', 'Y', ramp(100, 100)],
        [bones[4], 'T', 'Y', ramp(14, 14)],
      ],
    );
    assertNear(posedVertices(await rigOf(file), 0), [1, 5, 0, 0, 1, 0, 0, 0, 1], 1e-5);
  });

  for (const [name, size, atRest] of [
    ['the bind pose', 1, [1, 0, 0]],
    ['the saved pose, once the model has been resized', 2, [4, 4, 0]],
  ]) {
    test(`the rest pose is ${name}`, async () => {
      const file = new Fbx();
      const group = file.node('group', { kind: 'Null', size: [size, size, size] });
      const bone = file.node('bone', { at: [1, 1, 0], turn: [0, 0, 90] }, group);
      file.skin(file.mesh(file.node('body', { kind: 'Mesh' }, group)), [[bone, [0, 1, 0], { 0: 1 }]]);
      file.take('fall', [0, 1], [[group, 'T', 'Z', ramp(0, 1)]]);
      const rig = await rigOf(file);
      assertNear(posedVertices(rig)[0], atRest, 1e-5);
      // What a take does not key keeps its saved value.
      assertNear(posedVertices(rig, 0)[0], [2 * size, 2 * size, 0], 1e-5);
    });
  }
});

describe('takes', () => {
  const heightAt = (rig, clip, phase) =>
    new Pose(rig).sample(rig.clips[clip], phase).updateWorld().world.at(-1)[13];
  const lifted = (range, keys, settings = {}) => {
    const file = triangle({}, [], settings);
    file.take('lift', range, [[file.part, 'T', 'Y', keys]]);
    return rigOf(file);
  };
  const lengthsOf = ({ clips }) => clips.map(({ name, duration }) => [name, duration]);

  test('a clip is the declared range', async () => {
    const rig = await lifted([1, 4], ramp(0, 6, 3));
    assert.deepEqual(lengthsOf(rig), [['lift', 3]]);
    assertNear(
      [0, 0.5, 0.9].map((phase) => heightAt(rig, 0, phase)),
      [2, 5, 6],
      1e-5,
    );
  });

  test('a range that misses the keys gives way to them', async () => {
    assert.deepEqual(
      lengthsOf(
        await lifted(
          [0, 1],
          [
            [5, 0],
            [7, 1],
          ],
        ),
      ),
      [['lift', 2]],
    );
  });

  test('a lone take with most keys outside its range is also offered whole', async () => {
    const keys = [0, 1, 2, 3, 4, 5].map((time) => [time, time]);
    assert.deepEqual(lengthsOf(await lifted([0, 1], keys)), [
      ['lift', 1],
      ['lift (all keys)', 5],
    ]);
  });

  test("frames are the header's, unless the keys lie on others", async () => {
    const every = (rate) => Array.from({ length: rate + 1 }, (_, key) => [key / rate, key % 2]);
    const framesOf = async (keys) =>
      (await lifted([0, 1], keys, { TimeMode: 11 })).clips[0].tracks[0].times.length - 1;
    assert.deepEqual([await framesOf(every(12)), await framesOf(every(60))], [24, 60]);
  });

  test('a second layer adds to the first', async () => {
    const file = triangle();
    file.take('both', [0, 1], [[file.part, 'T', 'Y', ramp(0, 2)]], [[file.part, 'T', 'Y', ramp(10, 10)]]);
    assertNear(heightAt(await rigOf(file), 0, 0.5), 11, 1e-5);
  });

  test("an empty take is dropped, and Mixamo's goes by the file's name", async () => {
    const file = triangle();
    file.take('Take 001', [0, 3], []);
    file.take('mixamo.com', [0, 1], [[file.part, 'T', 'Y', ramp(0, 1)]]);
    const { rig } = await readRig({ ...memorySource(file.binary()), name: 'Happy Walk.FBX' });
    assert.deepEqual(namesOf(rig.clips), ['Happy Walk']);
  });

  test('version 6 has its axes among the objects, and its keys in the takes', async () => {
    const { rig } = await readFiles(`; FBX 6.1.0 project file
      Objects: {
        Model: "Model::part", "Limb" { Properties60: { Property: "Lcl Scaling", "Lcl Scaling", "A+",1,1,1 } }
        GlobalSettings: { Properties60: {
          Property: "UpAxis", "int", "",2  Property: "FrontAxis", "int", "",1  Property: "FrontAxisSign", "int", "",-1
        } }
      }
      Connections: { Connect: "OO", "Model::part", "Model::Scene" }
      Takes: { Take: "lift" { LocalTime: 0,46186158000
        Model: "Model::part" { Channel: "Transform" { Channel: "T" {
          Channel: "Z" { Default: 0 KeyVer: 4005 KeyCount: 2 Key: 0,0,L,46186158000,8,L }
        } } }
      } }
      Version5: { Settings: { FrameRate: "25" } }`);
    assertNear([heightAt(rig, 0, 0.5), rig.clips[0].tracks[0].times.length], [4, 26], 1e-5);
  });
});

describe('what is drawn', () => {
  test('cameras and lights are no nodes, and a hidden mesh is not drawn', async () => {
    const file = triangle({}, [{ Visibility: 0 }]);
    for (const kind of ['Camera', 'Light']) file.node(kind, { kind });
    file.mesh(file.node('proxy', { kind: 'Mesh' }, file.node('helpers', { kind: 'Null', Visibility: 0 })));
    const { rig, omissions } = await readFiles(file.binary());
    assert.deepEqual(namesOf(rig.nodes), ['RootNode', 'above0', 'part', 'helpers', 'proxy']);
    assert.deepEqual(
      rig.meshes.map(({ node }) => node),
      [2],
    );
    assert.match(omissions.join(), /Hidden meshes.*"proxy"/);
  });

  test('polygons go to their materials, whose colours are linear only from Blender', async () => {
    for (const [creator, red] of [
      ['Maya', 0.214],
      ['Blender (stable FBX IO)', 0.5],
    ]) {
      const file = new Fbx({}, creator);
      const node = file.node('part', { kind: 'Mesh' });
      file.mesh(node, {
        points: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1],
        polygons: [
          [0, 1, 2, 3],
          [0, 1, 4],
        ],
        layers: [
          layer('Material', 'Materials', [1, 0], 'ByPolygon'),
          layer('Color', 'Colors', Array(20).fill(0.5)),
        ],
      });
      for (const name of ['first', 'second']) file.material(node, name, { DiffuseColor: [0.5, 0, 1] });
      const [quad, other] = (await gltfOf(await readFiles(file.binary()))).listMeshes()[0].listPrimitives();
      const summary = (primitive) => [primitive.getMaterial().getName(), primitive.getIndices().getCount()];
      assert.deepEqual([quad, other].map(summary), [
        ['second', 6],
        ['first', 3],
      ]);
      assertNear(quad.getMaterial().getBaseColorFactor(), [red, 0, 1, 1], 1e-3);
      assertNear(quad.getAttribute('COLOR_0').getElement(0, []), [0.214, 0.214, 0.214], 1e-3);
    }
  });

  test('a mirrored mesh still faces outwards', async () => {
    const file = new Fbx();
    const layers = [layer('Normal', 'Normals', [1, 0, 0], 'AllSame')];
    file.mesh(file.node('part', { GeometricScaling: [-2, 1, 1] }), {
      points: [1, 0, 0, 1, 1, 0, 1, 0, 1],
      layers,
    });
    const [primitive] = (await gltfOf(await readFiles(file.binary()))).listMeshes()[0].listPrimitives();
    assertNear(primitive.getAttribute('POSITION').getArray(), [-2, 0, 0, -2, 0, 1, -2, 1, 0]);
    assertNear(primitive.getAttribute('NORMAL').getElement(0, []), [-1, 0, 0]);
  });
});

describe('textures', () => {
  const image = png(2, 2);
  function textured(path, content = undefined, fields = {}) {
    const file = new Fbx();
    const node = file.node('part', { kind: 'Mesh' });
    file.mesh(node, { layers: [layer('UV', 'UV', [0, 0, 1, 0, 0, 0.25])] });
    file.texture(file.material(node, 'cloth'), path, content, fields);
    return file;
  }
  const imageOf = async (read) => (await gltfOf(read)).listMaterials()[0].getBaseColorTexture()?.getImage();

  for (const [name, content, sidecars] of [
    ['embedded in binary', textured('a.png', image).binary()],
    ['embedded in text', textured('a.png', image).text()],
    ['by a Windows path in text', textured('maps\\new.png').text(), { 'maps/new.png': image }],
    ["by a path of the author's machine", textured('C:\\art\\a.png').binary(), { 'a.png': image }],
    ['in the .fbm folder', textured('..\\..\\a.png').binary(), { 'model.fbm/a.png': image }],
    ['as a PNG of a Photoshop file', textured('a.psd').binary(), { 'textures/a.png': image }],
  ]) {
    test(`an image is found ${name}`, async () => {
      const read = await readFiles(content, sidecars);
      assert.deepEqual([read.warnings, Buffer.from(await imageOf(read))], [[], image]);
    });
  }

  test('a TGA becomes a PNG', async () => {
    const read = await readFiles(textured('a.tga').binary(), { 'a.tga': tga(1, 1, [1, 2, 3, 255]) });
    assert.deepEqual([...decode(await imageOf(read)).data], [3, 2, 1, 255]);
  });

  test('a missing image is a warning, and no other host is asked for it', async () => {
    const source = memorySource(textured('\\\\studio\\art\\a.png').binary());
    assert.deepEqual((await readRig(source)).warnings, ['Textures are left out: "a.png" (missing).']);
    assert.deepEqual(source.requests, ['a.png', 'model.fbm/a.png', 'textures/a.png', '../textures/a.png']);
  });

  test('coordinates are placed as the texture says, and counted from the top', async () => {
    const read = await readFiles(textured('a.png', image, { Scaling: [2, 2, 1] }).binary());
    const [primitive] = (await gltfOf(read)).listMeshes()[0].listPrimitives();
    assertNear(primitive.getAttribute('TEXCOORD_0').getArray(), [0, 1, 2, 1, 0, 0.5]);
  });
});

test("a bake starts from the converted file, and the original stays the user's own", async () => {
  const [bytes, image] = [leg().binary(), png(1, 1)];
  const { original } = await readFiles(bytes, { 'skin.png': image });
  assert.deepEqual([original.bytes, [...original.sidecars]], [bytes, [['skin.png', image]]]);

  const { files, notes } = await bake({ bytes, readSidecar: () => image }, { clip: 'kick', legs: 'knee' });
  await assertValid(files[0].bytes);
  const root = (await openGlb(files[0].bytes)).getRoot();
  assert.deepEqual([root.listSkins().length, root.listTextures().length], [1, 1]);
  assert.match(notes.join(), /A scale of 0\.0254 gives.*skin\.png/);
});
