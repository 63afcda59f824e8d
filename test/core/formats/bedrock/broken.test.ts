import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readRig } from '../../../../src/formats/read.js';
import { WalkerError } from '../../../../src/rig/errors.js';
import { memorySource, toBytes } from '../../../support/model-files.js';
import { zipOf } from '../../../support/zip.js';
import { bone, box, entity, geo, play, read, tga, trot, yak } from './pack.js';

const ORIGIN = [0, 0, 0];
const chain = (count) =>
  Array.from({ length: count }, (_, at) => bone(`b${at}`, ORIGIN, at && { parent: `b${at - 1}` }));

const REFUSED = [
  [{ 'minecraft:geometry': [] }, 'invalid-file', /it holds no geometry/],
  [geo([]), 'invalid-file', /"geometry.yak" has no bones/],
  [
    geo([bone('a', ORIGIN, { parent: 'b' }), bone('b', ORIGIN, { parent: 'a' })]),
    'invalid-file',
    /bone "a" is its own ancestor/,
  ],
  [geo([bone('a', [0, 'x', 0])]), 'invalid-file', /"pivot" of bone "a" holds "x"/],
  [geo([bone('a', ORIGIN, { cubes: [box(ORIGIN, [1])] })]), 'invalid-file', /"size" of cube 1 of bone "a"/],
  [{ 'geometry.a:geometry.b': {}, 'geometry.b:geometry.a': {} }, 'invalid-file', /inherits from itself/],
  [
    { 'geometry.a:geometry.humanoid': {} },
    'invalid-file',
    /inherits from "geometry.humanoid", which was not found/,
  ],
  ['{ /* one\ntwo */ "minecraft:geometry": [\n1 2]}', 'invalid-file', /malformed at line 3/],
  [geo(chain(300)), 'too-large', /levels of groups/],
  [geo([bone('a', ORIGIN, { cubes: Array(50_001).fill({}) })]), 'too-large', /limit is 50,000/],
  [{ animations: {} }, 'unknown-format', /animations with no model; open their \.geo\.json/],
  [
    zipOf({ 'yak.animation.json': toBytes({ animations: {} }) }),
    'unknown-format',
    /animations with no model/,
  ],
  [entity({}), 'unknown-format', /holds no model; open its \.geo\.json/],
];
for (const [json, code, message] of REFUSED)
  test(`a Bedrock file is refused: ${message.source}`, () => assert.rejects(read(json), { code, message }));

const LEFT_OUT = [
  [{ 'yak.entity.json': '' }, /^Files that cannot be read are left out: "yak.entity.json" \(it is empty\)/],
  [{ 'yak.animation.json': '{"animations": {' }, /"yak.animation.json" \(its JSON is truncated/],
  [{ 'yak.tga': tga(4, 4, [1, 2, 3]) }, /"yak.tga" \(its TGA is truncated\)/],
  [{ 'yak.tga': tga(1, 1, [1], { type: 3, depth: 8 }) }, /a TGA of 24 or 32 bits/],
  [
    { 'yak.entity.json': entity({ animations: { walk: 'animation.quadruped.walk' } }) },
    /not found.*"animation.quadruped.walk"/,
  ],
  [{}, /No texture was found.*"yak.png"/],
];
for (const [beside, note] of LEFT_OUT) {
  test(`a Bedrock model opens with a note: ${note.source}`, async () =>
    assert.match((await read(geo(yak()), beside)).warnings.join(), note));
}

test('an outage while its animations are fetched fails the load', async () => {
  const source = memorySource(geo(yak()), {
    'model.animation.json': new WalkerError('network', 'The line is down.'),
  });
  await assert.rejects(readRig(source), { code: 'network' });
});

test('too many animations are refused', async () => {
  const many = Object.fromEntries(Array.from({ length: 2001 }, (_, at) => [`a${at}`, {}]));
  await assert.rejects(play(many), {
    code: 'too-large',
    message: /animations or more, and the limit is 2,000/,
  });
});

test('controllers that hold each other still end', async () => {
  const { pitchAt } = await play(
    { walk: trot('10 * q.is_moving') },
    {
      'yak.entity.json': entity({
        animations: { walk: 'walk', loop: 'controller.loop' },
        scripts: { animate: ['loop'] },
      }),
      'yak.animation_controllers.json': {
        animation_controllers: {
          'controller.loop': {
            states: { default: { animations: ['loop', 'loop', 'walk'], transitions: [{ default: 1 }] } },
          },
        },
      },
    },
  );
  assert.equal(Math.round(pitchAt('leg0', 0)), 10);
});
