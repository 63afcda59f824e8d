import { readRig } from '../../../../src/formats/read.js';
import { Pose } from '../../../../src/rig/pose.js';
import { memorySource } from '../../../support/model-files.js';
import { png } from '../bbmodel/project.js';

export function bone(name, pivot, fields = {}) {
  return { name, pivot, ...fields };
}

export function box(origin, size, fields = {}) {
  return { origin, size, uv: [0, 0], ...fields };
}

export function geo(bones, identifier = 'geometry.yak') {
  const description = { identifier, texture_width: 64, texture_height: 64 };
  return { format_version: '1.12.0', 'minecraft:geometry': [{ description, bones }] };
}

/** A beast on legs 12 units long, with its head towards -z. */
export function yak() {
  const leg = (name, x, z) =>
    bone(name, [x, 12, z], { parent: 'body', cubes: [box([x - 2, 0, z - 2], [4, 12, 4])] });
  return [
    bone('body', [0, 18, 0], { cubes: [box([-6, 12, -8], [12, 10, 18])] }),
    bone('head', [0, 20, -8], { parent: 'body', cubes: [box([-4, 16, -14], [8, 8, 6])] }),
    ...[leg('leg0', -4, 7), leg('leg1', 4, 7), leg('leg2', -4, -6), leg('leg3', 4, -6)],
  ];
}

/** A trot, with `swing` as the angle of one pair of legs. */
export function trot(swing, fields = {}) {
  const [along, against] = [swing, `-(${swing})`].map((angle) => ({ rotation: [angle, 0, 0] }));
  return { loop: true, bones: { leg0: along, leg1: against, leg2: against, leg3: along }, ...fields };
}

export function entity(description) {
  return {
    'minecraft:client_entity': { description: { geometry: { default: 'geometry.yak' }, ...description } },
  };
}

/** A resource pack in which only the entity says which files go together. */
export function resourcePack() {
  return {
    'manifest.json': { format_version: 2 },
    'models/entity/yak.geo.json': geo(yak()),
    'models/blocks/crate.geo.json': geo(
      [bone('crate', [0, 0, 0], { cubes: [box([0, 0, 0], [9, 9, 9])] })],
      'geometry.crate',
    ),
    'entity/herd/bull.json': entity({
      textures: { default: 'textures/entity/herd/brown' },
      animations: { walk: 'animation.cattle.walk' },
      scripts: { animate: ['walk'] },
    }),
    'animations/shared.json': {
      animations: { 'animation.cattle.walk': trot('math.cos(q.anim_time * 360) * 25') },
    },
    'animations/other.json': { animations: { 'animation.other.walk': trot(1) } },
    'textures/entity/herd/brown.png': png(64, 64),
    'textures/entity/brown.png': png(8, 8),
  };
}

/** Reads `yak.geo.json` with `beside` as its neighbours, where they can be listed. */
export function read(json, beside = {}) {
  return readRig({
    ...memorySource(json, beside),
    name: 'yak.geo.json',
    listPack: async () => Object.keys(beside),
  });
}

/** The yak with these animations, and helpers that give a bone's place and its angle about x in the first clip. */
export async function play(animations, beside = {}, bones = yak()) {
  const result = await read(geo(bones), {
    'yak.animation.json': { animations },
    'yak.png': png(64, 64),
    ...beside,
  });
  const { rig } = result;
  const nodeOf = (name) => rig.nodes.findIndex((node) => node.name === name);
  const poseAt = (time, clip) =>
    time === undefined ? new Pose(rig) : new Pose(rig).sample(clip, time / clip.duration || 0).updateWorld();
  return {
    ...result,
    notes: result.warnings.join('\n'),
    clip: rig.clips[0],
    nodeOf,
    poseAt,
    placeAt: (name, time, clip = rig.clips[0]) => [...poseAt(time, clip).translations[nodeOf(name)]],
    /** In the game's sign. With no time, at rest. */
    pitchAt(name, time, clip = rig.clips[0]) {
      const [x, , , w] = poseAt(time, clip).rotations[nodeOf(name)];
      return (-360 / Math.PI) * Math.atan2(x, w);
    },
  };
}

/** `pixels` are the bytes after the header. */
export function tga(width, height, pixels, { type = 2, depth = 32, flags = 0 } = {}) {
  return Uint8Array.from([0, 0, type, ...Array(9).fill(0), width, 0, height, 0, depth, flags, ...pixels]);
}
