/**
 * The slide of a retargeted walk, beside that of Babylon's `AnimatorAvatar` given the same pairs.
 * Run with `npx tsx bench/retarget.ts [<source> <model>]...`.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { AnimatorAvatar, LoadAssetContainerAsync, Logger, NullEngine, Scene } from '@babylonjs/core';
import '@babylonjs/loaders/glTF/index.js';
import { Document, NodeIO } from '@gltf-transform/core';
import { bake, check } from '../src/core-node.js';
import { openGlb } from '../test/support/baked-glb.js';
import { buildFigure } from '../test/support/figures.js';
import { bakedSlide, BAND } from '../test/support/lent-walk.js';
import { beast } from '../test/support/menagerie.js';
import { play, slideOf } from '../test/support/played-walk.js';
import { dwarf, renamed, tall, walking } from '../test/support/people.js';

const PATHS = { position: 'translation', rotationQuaternion: 'rotation', scaling: 'scale' };
/** Of our speed. */
const BELTS = Array.from({ length: 31 }, (_, step) => 0.5 + step / 30);

function accessorOf(gltf, type, values) {
  return gltf.createAccessor().setType(type).setArray(values).setBuffer(gltf.getRoot().listBuffers()[0]);
}

function addChannel(gltf, animation, node, path, times, values) {
  const sampler = gltf
    .createAnimationSampler()
    .setInput(accessorOf(gltf, 'SCALAR', Float32Array.from(times)))
    .setOutput(accessorOf(gltf, path === 'rotation' ? 'VEC4' : 'VEC3', Float32Array.from(values)));
  const channel = gltf.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
  animation.addSampler(sampler).addChannel(channel);
}

/** A skinned figure as a GLB. */
function glbOf({ nodes, bindings, meshes: [{ node, positions, binding }], clips }) {
  const gltf = new Document();
  gltf.createBuffer();
  const scene = gltf.createScene();
  const made = nodes.map(({ name, translation }) => gltf.createNode(name).setTranslation(translation));
  nodes.forEach(({ parent }, index) => (made[parent] ?? scene).addChild(made[index]));
  const inverseBinds = Float32Array.from(bindings.flatMap(({ inverseBind }) => inverseBind));
  const skin = gltf.createSkin().setInverseBindMatrices(accessorOf(gltf, 'MAT4', inverseBinds));
  for (const joint of bindings) skin.addJoint(made[joint.node]);
  const strip = Uint16Array.from({ length: positions.length - 6 }, (_, at) => Math.floor(at / 3) + (at % 3));
  const primitive = gltf
    .createPrimitive()
    .setIndices(accessorOf(gltf, 'SCALAR', strip))
    .setAttribute('POSITION', accessorOf(gltf, 'VEC3', positions))
    .setAttribute('JOINTS_0', accessorOf(gltf, 'VEC4', binding.bindings))
    .setAttribute('WEIGHTS_0', accessorOf(gltf, 'VEC4', binding.weights));
  made[node].setMesh(gltf.createMesh().addPrimitive(primitive)).setSkin(skin);
  for (const { name, tracks } of clips) {
    const animation = gltf.createAnimation(name);
    for (const { kind, target, times, values } of tracks)
      addChannel(gltf, animation, made[target], kind, times, values);
  }
  return new NodeIO().writeBinary(gltf);
}

/** The model's GLB with Babylon's version of the source's walk; undefined if it has no skin for Babylon to move. */
async function byBabylon(source, model, pairs) {
  const scene = new Scene(new NullEngine());
  const options = {
    pluginExtension: '.glb',
    pluginOptions: { gltf: { skipMaterials: true, animationStartMode: 0 } },
  };
  const [from, to] = await Promise.all(
    [source, model].map((glb) => LoadAssetContainerAsync(glb, scene, options)),
  );
  if (to.skeletons.length === 0) return undefined;
  const sourceOf = (role) => pairs.findLast((pair) => pair.role?.startsWith(role))?.source;
  const { targetedAnimations } = new AnimatorAvatar('model', to.rootNodes[0]).retargetAnimationGroup(
    from.animationGroups.find(({ name }) => name === 'measured'),
    {
      mapNodeNames: new Map(pairs.map((pair) => [pair.source, pair.target])),
      rootNodeName: sourceOf('pelvis'),
      groundReferenceNodeName: sourceOf('foot'),
      fixGroundReference: true,
    },
  );
  const gltf = await openGlb(model);
  const baked = gltf.createAnimation('babylon walk');
  for (const { animation, target } of targetedAnimations) {
    const node = gltf
      .getRoot()
      .listNodes()
      .find((each) => each.getName() === target.name);
    const [path, keys] = [PATHS[animation.targetProperty], animation.getKeys()];
    if (!node || !path) continue;
    const times = keys.map(({ frame }) => frame / animation.framePerSecond);
    addChannel(
      gltf,
      baked,
      node,
      path,
      times,
      keys.flatMap(({ value }) => value.asArray()),
    );
  }
  for (const extension of gltf.getRoot().listExtensionsUsed()) extension.dispose();
  return new NodeIO().writeBinary(gltf);
}

/** Babylon gives no speed, so its walk gets whichever belt suits it best, forward or back. */
async function leastSlide(glb, rig, { speed, strides }) {
  const played = await play(glb, 'babylon walk');
  const slides = [0, 180].flatMap((heading) =>
    BELTS.map((share) => {
      played.animation.setExtras({ speed: share * speed, heading });
      return slideOf(played, rig, strides, BAND);
    }),
  );
  return Math.min(...slides);
}

async function builtPairs(folder) {
  const rigs = {
    tall: walking(tall()),
    dwarf: walking(dwarf()),
    hound: walking(buildFigure(beast())),
    dachshund: walking(renamed(buildFigure(beast({ legScale: 0.6 })), (_, index) => `Bone${index}`)),
  };
  for (const [name, rig] of Object.entries(rigs))
    writeFileSync(join(folder, `${name}.glb`), await glbOf(rig));
  return ['tall', 'dwarf', 'dwarf', 'tall', 'hound', 'dachshund', 'dachshund', 'hound'].map((name) =>
    join(folder, `${name}.glb`),
  );
}

Logger.LogLevels = Logger.NoneLogLevel;
const percent = (slide) => (slide === undefined ? 'no skin' : `${(100 * slide).toFixed(1)}%`).padStart(8);
const folder = mkdtempSync(join(tmpdir(), 'retarget-'));
try {
  const files = process.argv.length > 2 ? process.argv.slice(2) : await builtPairs(folder);
  console.log('Slide of the worst foot, in strides\n  source    ours Babylon');
  for (let at = 0; at + 1 < files.length; at += 2) {
    const [clipSrc, model] = files.slice(at, at + 2);
    const [source, ours] = [await bakedSlide(clipSrc, {}), await bakedSlide(model, { clipSrc })];
    const { retarget, rig } = await check(model, { clipSrc, gait: 'walk' });
    const [plain] = (await bake(model, { gait: 'walk' })).files;
    const glb = await byBabylon(source.bytes, plain.bytes, retarget.pairs);
    const theirs = glb && (await leastSlide(glb, rig, ours.report));
    const slides = [source.slide, ours.slide, theirs].map(percent);
    console.log(`${slides.join('')}  ${basename(clipSrc)} on ${basename(model)}`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
