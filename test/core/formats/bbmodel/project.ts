import { crc32, deflateSync } from 'node:zlib';
import { readBbmodel } from '../../../../src/formats/bbmodel/read.js';
import { memorySource, posedVertices } from '../../../support/model-files.js';

export const SIDES = ['north', 'south', 'east', 'west', 'up', 'down'];

export function facesOf(face, sides = SIDES) {
  return Object.fromEntries(sides.map((side) => [side, { ...face }]));
}

export function cube(from, to, fields = {}) {
  return { name: 'cube', from, to, faces: facesOf({}), ...fields };
}

/** Its uuid is its name after `id-`. */
export function group(name, origin, children = [], fields = {}) {
  return { name, uuid: `id-${name}`, origin, children, ...fields };
}

/** Lays a tree of `group`s and `cube`s out as the given version of Blockbench saves it. */
export function project(tree, { version = '5.0', meta = {}, ...fields } = {}) {
  const elements = [];
  const groups = [];
  const entryOf = ({ children, ...own }) => {
    if (!children) return `element-${elements.push({ uuid: `element-${elements.length + 1}`, ...own })}`;
    if (version.startsWith('5')) groups.push(own);
    return { ...(version.startsWith('5') ? { uuid: own.uuid } : own), children: children.map(entryOf) };
  };
  const outliner = tree.map(entryOf);
  return {
    meta: { format_version: version, model_format: 'free', ...meta },
    resolution: { width: 16, height: 16 },
    elements,
    groups,
    outliner,
    ...fields,
  };
}

export function key(channel, time, [x, y, z], fields = {}) {
  return { channel, time, data_points: [{ x, y, z }], interpolation: 'linear', ...fields };
}

/** `keysByGroup` maps a group's name to its keyframes. */
export function animation(name, length, keysByGroup, fields = {}) {
  const animators = Object.entries(keysByGroup).map(([bone, keyframes]) => [
    `id-${bone}`,
    { name: bone, keyframes },
  ]);
  return { name, length, loop: 'loop', animators: Object.fromEntries(animators), ...fields };
}

export function read(json, sidecars = {}) {
  return readBbmodel(json, memorySource(json, sidecars));
}

export function pngChunk(name, data) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(name), Buffer.from(data), Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** `rows` are as PNG stores them: each opens with the number of its filter. */
export function packPng(width, height, rows, { depth = 8, colorType = 6, interlace = 0, extra = [] } = {}) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colorType, 0, 0, interlace]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    pngChunk('IHDR', header),
    ...extra,
    pngChunk('IDAT', deflateSync(Buffer.from(rows.flat()))),
    pngChunk('IEND', []),
  ]);
}

export function png(width = 16, height = 16, alphaAt = () => 255) {
  const row = (y) => Array.from({ length: width }, (_, x) => [200, 100, 50, alphaAt(x, y)]).flat();
  return packPng(
    width,
    height,
    Array.from({ length: height }, (_, y) => [0, ...row(y)]),
  );
}

export function texture(bytes = png(), fields = {}) {
  return { name: 'skin.png', source: `data:image/png;base64,${bytes.toString('base64')}`, ...fields };
}

const painted = (from, to, fields) =>
  cube(from, to, { faces: facesOf({ uv: [0, 0, 4, 4], texture: 0 }), ...fields });

/** A beast in the game's own style, facing -z: one-piece legs, and no group above the others. */
export function beast() {
  const leg = (name, x, z) => group(name, [x, 12, z], [painted([x - 2, 0, z - 2], [x + 2, 12, z + 2])]);
  return [
    group('body', [0, 19, 2], [painted([-6, 12, -8], [6, 22, 10])]),
    group('head', [0, 20, -8], [painted([-4, 16, -14], [4, 24, -8])]),
    leg('a', -4, -6),
    leg('b', 4, -6),
    leg('c', -4, 7),
    leg('d', 4, 7),
  ];
}

/** `beast` trotting on Molang, with `swing` as the angle of one pair of legs. */
export function trotter(swing, fields = {}) {
  const [along, against] = [swing, `-(${swing})`].map((angle) => [key('rotation', 0, [angle, 0, 0])]);
  const walk = animation('walk', 0, { a: along, b: against, c: against, d: along });
  return project(beast(), { textures: [texture()], animations: [walk], ...fields });
}

/** Each thigh is a tilted group of its own inside an empty hip, as artists build them to rotate a cube. */
export function person() {
  const leg = (side, x) =>
    group(
      `hip_${side}`,
      [x, 12, 0],
      [
        group(`thigh_${side}`, [x, 9, 0], [painted([x - 1.5, 6, -1.5], [x + 1.5, 12, 1.5])], {
          rotation: [2, 0, 0],
        }),
        group(`shin_${side}`, [x, 6, 0], [painted([x - 1.5, 0, -1.5], [x + 1.5, 6, 1.5])]),
      ],
    );
  const torso = group(
    'torso',
    [0, 12, 0],
    [painted([-4, 12, -2], [4, 24, 2]), painted([-4, 24, -4], [4, 32, 4])],
  );
  return [group('all', [0, 0, 0], [torso, leg('a', -2), leg('b', 2)])];
}

/** The least x, y and z at rest, then the greatest. */
export function boundsOf(rig) {
  const points = posedVertices(rig);
  return [Math.min, Math.max].flatMap((pick) =>
    [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis]))),
  );
}
