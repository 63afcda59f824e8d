import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bake, check } from '../../../src/core-node.js';
import { assertValid, jsonOf } from '../../support/baked-glb.js';
import { GltfBuilder, readFiles } from '../../support/model-files.js';

/** A nameless avatar whose feet do not show its front, in a skirt of four strands that reach the floor. */
function avatar(extensionsFor, { hasLegMeshes = true } = {}) {
  const file = new GltfBuilder();
  const { nodes } = file.json;
  const add = (parent, translation, length) => {
    const corners = [0, -length].flatMap((y) => [-0.04, y, -0.04, 0.04, y, -0.04, 0, y, 0.04]);
    if (length)
      file.meshNode(
        {
          POSITION: file.accessor('VEC3', corners, {
            min: [-0.04, -length, -0.04].map(Math.fround),
            max: [0.04, 0, 0.04].map(Math.fround),
          }),
        },
        {},
        { translation },
      );
    else nodes.push({ translation });
    if (parent >= 0) (nodes[parent].children ??= []).push(nodes.length - 1);
    return nodes.length - 1;
  };
  const bones = { hips: add(-1, [0, 1, 0], 0.1) };
  bones.spine = add(bones.hips, [0, 0.6, 0], 0.6);
  for (const [side, x] of Object.entries({ left: 0.1, right: -0.1 })) {
    const cover = Number(hasLegMeshes);
    bones[`${side}UpperLeg`] = add(bones.hips, [x, 0, 0], 0.45 * cover);
    bones[`${side}LowerLeg`] = add(bones[`${side}UpperLeg`], [0, -0.45, 0.02], 0.45 * cover);
    bones[`${side}Foot`] = add(bones[`${side}LowerLeg`], [0, -0.45, -0.02], 0.1 * cover);
    for (const z of [0.3, -0.3]) add(add(bones.hips, [3 * x, 0, z], 0.5), [0, -0.5, 0], 0.5);
  }
  const extensions = extensionsFor(bones);
  Object.assign(file.json, {
    scene: 0,
    scenes: [{ nodes: [0] }],
    extensions,
    extensionsUsed: Object.keys(extensions),
  });
  return { glb: file.glb(), bones, extensions };
}

const listed = (bones) => ({
  humanoid: { humanBones: Object.entries(bones).map(([bone, node]) => ({ bone, node })) },
});
const keyed = (bones) => ({
  humanoid: { humanBones: Object.fromEntries(Object.entries(bones).map(([bone, node]) => [bone, { node }])) },
});

for (const [extension, mapOf, forward] of [
  ['VRM', listed, '-z'],
  ['VRMC_vrm', keyed, '+z'],
  ['VRMC_vrm_animation', keyed, '+z'],
]) {
  test(`the map in ${extension} gives two legs under a skirt, facing ${forward}, and a bake keeps it`, async () => {
    const { glb, bones, extensions } = avatar((bones) => ({ [extension]: mapOf(bones) }));
    assert.deepEqual((await readFiles(glb)).rig.humanoid, bones);
    const { rig, warnings } = await check(glb);
    assert.deepEqual([rig.legs.length, rig.forward, warnings], [2, forward, undefined]);
    const [{ bytes }] = (await bake(glb)).files;
    await assertValid(bytes);
    assert.deepEqual(jsonOf(bytes).extensions, extensions);
    assert.deepEqual(
      jsonOf(bytes).nodes.map(({ children }) => children),
      jsonOf(glb).nodes.map(({ children }) => children),
    );
  });
}

test('legs that no mesh covers are found from the bones', async () => {
  const { rig, warnings } = await check(
    avatar((bones) => ({ VRMC_vrm: keyed(bones) }), { hasLegMeshes: false }).glb,
  );
  assert.equal(rig.legs.length, 2);
  assert.match(warnings[0], /No mesh covers the legs/);
});

test("VRM 0.x's thumbs get the names of 1.0", async () => {
  const { glb } = avatar((bones) => ({
    VRM: listed({ ...bones, leftThumbProximal: 5, leftThumbIntermediate: 6 }),
  }));
  const { humanoid } = (await readFiles(glb)).rig;
  assert.deepEqual([humanoid.leftThumbMetacarpal, humanoid.leftThumbProximal], [5, 6]);
});

test('a damaged map is ignored, with a warning', async () => {
  for (const leftFoot of [undefined, 999, -1, 1.5, '4', 0, 1]) {
    const { rig, warnings } = await readFiles(
      avatar((bones) => ({ VRMC_vrm: keyed({ ...bones, leftFoot }) })).glb,
    );
    assert.equal(rig.humanoid, undefined);
    assert.match(warnings[0], /humanoid map in VRMC_vrm/);
  }
});

test('a map with any bone changed to anything gives two legs, or a warning', async () => {
  const bone = fc.constantFrom(...Object.keys(avatar(() => ({})).bones), 'head', 'leftHand');
  const node = fc.oneof(fc.integer({ min: -2, max: 18 }), fc.jsonValue({ maxDepth: 1 }));
  const property = fc.asyncProperty(bone, node, fc.boolean(), async (name, value, isOld) => {
    const [extension, mapOf] = isOld ? ['VRM', listed] : ['VRMC_vrm', keyed];
    const { glb } = avatar((bones) => ({ [extension]: mapOf({ ...bones, [name]: value }) }));
    const { rig, warnings = [] } = await check(glb, { gait: 'walk' });
    assert.ok(rig, 'it is read');
    if (!/humanoid map/.test(warnings.join())) assert.equal(rig.legs.length, 2);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
