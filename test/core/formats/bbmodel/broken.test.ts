import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { WalkerError } from '../../../../src/rig/errors.js';
import { posedVertices } from '../../../support/model-files.js';
import { animation, beast, cube, group, key, png, project, read, texture } from './project.js';

const box = () => cube([0, 0, 0], [1, 1, 1]);
const holding = (element, fields) => project([group('leg', [0, 0, 0], [element])], fields);
const keyed = (keys, length = 1) =>
  holding(box(), { animations: [animation('walk', length, { leg: keys })] });
const changed = (json, change) => (change(json), json);

describe('a broken Blockbench file', () => {
  for (const [json, message] of [
    [
      changed(holding(box()), ({ outliner }) => outliner[0].children.push('id-leg')),
      'group "leg" lies inside itself, so the outliner has a cycle',
    ],
    [
      changed(holding(box()), ({ groups }) => groups.pop()),
      'the outliner refers to group "id-leg", which does not exist',
    ],
    [
      holding(cube([0, null, 0], [1, 1, 1])),
      '"from" of cube "cube" in group "leg" holds null where a finite number belongs',
    ],
    [
      project([group('leg', [0, 'NaN', 0])]),
      '"origin" of group "leg" holds "NaN" where a finite number belongs',
    ],
    [
      holding({ type: 'mesh', faces: { f: { vertices: ['a', 'b', 'c'] } } }),
      'face "f" of mesh "mesh" in group "leg" refers to vertex "a", which does not exist',
    ],
    [
      keyed([key('scale', 'soon', [1, 1, 1])]),
      '"time" of a scale key of "leg" in clip "walk" holds "soon" where a finite number belongs',
    ],
    [holding(box(), { elements: 3 }), 'elements must be a list, but is 3'],
    [holding(box(), { version: 'new' }), 'meta.format_version must be like "4.10", but is "new"'],
    [project([]), 'it has no groups and no visible elements'],
  ]) {
    it(`says: ${message}`, () => assert.rejects(read(json), { code: 'invalid-file', message }));
  }

  it('plays on without an element that is listed but missing', async () => {
    const { rig, warnings } = await read(
      changed(holding(box()), ({ outliner }) => outliner[0].children.push('lost')),
    );
    assert.deepEqual(warnings, ['The outliner lists elements that the file does not have: "lost".']);
    assert.equal(rig.meshes.length, 1);
  });
});

describe('an oversized Blockbench file', () => {
  const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const spin = (index) => key('rotation', index, [(index % 2) * 1e6, (index % 2) * 1e6, 0]);
  const busy = 'loop(1024, {t.a = math.sin(t.a + q.anim_time) + math.cos(t.a + q.anim_time);}); return t.a;';
  for (const [what, json] of Object.entries({
    'levels of groups': project([
      many(300, String).reduce((inner, name) => group(name, [0, 0, 0], [inner]), box()),
    ]),
    'Blockbench elements': holding(box(), { elements: many(50_001, () => ({})) }),
    textures: holding(box(), { textures: many(1001, () => ({})) }),
    'sampled keys': keyed(many(2200, spin), 2200),
    'steps of Molang': keyed([key('position', 0, [busy, busy, busy])], 20),
  })) {
    it(`is refused for its ${what}`, () =>
      assert.rejects(read(json), { code: 'too-large', message: new RegExp(what) }));
  }
});

describe('a mutated Blockbench file', () => {
  const mesh = {
    type: 'mesh',
    vertices: { a: [0, 0, 0], b: [1, 0, 0], c: [0, 1, 0] },
    faces: { f: { vertices: ['a', 'b', 'c'], uv: { a: [1, 1] }, texture: 0 } },
  };
  const keys = [
    key('rotation', 0, ['math.sin(q.anim_time * v.rate)', 0, 0], { interpolation: 'catmullrom' }),
    key('rotation', 0.5, [5, 5, 5], { interpolation: 'bezier', bezier_left_time: [-1, 0, 0] }),
    key('scale', 0.2, [1, 2, 1], { interpolation: 'step' }),
  ];
  const sample = JSON.stringify(
    project(
      [
        group(
          'leg',
          [0, 1, 0],
          [mesh, cube([0, 0, 0], [1, 1, 0], { box_uv: true, inflate: 0, faces: undefined }), beast()[2]],
          { rotation: [1, 2, 3] },
        ),
      ],
      {
        textures: [texture(png(4, 4, (x) => 80 * x))],
        variable_placeholders: 'v.rate=360',
        animations: [animation('walk', 0.5, { leg: keys })],
      },
    ),
  );
  const ODD = [
    undefined,
    null,
    true,
    -1,
    0,
    1e-300,
    1e9,
    1e308,
    '',
    'id-leg',
    '__proto__',
    'constructor',
    '((',
    [],
    [[]],
    {},
    { toString: 1 },
    [{ toString: 1 }],
    [0, 0, 0],
  ];

  function slotsOf(json) {
    const slots = Object.keys(json).map((name) => [json, name]);
    for (const [holder, name] of slots) {
      const value = holder[name];
      if (value && typeof value === 'object')
        slots.push(...Object.keys(value).map((inner) => [value, inner]));
    }
    return slots;
  }

  async function assertSurvives(json) {
    const result = await read(json).catch((error) => {
      assert.ok(error instanceof WalkerError && !error.message.includes('\n'), error.stack);
    });
    if (!result) return;
    const { rig } = result;
    assert.ok(
      posedVertices(rig, rig.clips.length > 0 ? 0.3 : undefined)
        .flat()
        .every(Number.isFinite),
    );
    for (const { times } of rig.clips.flatMap(({ tracks }) => tracks))
      assert.ok(times.length > 0 && times.every((time, at) => time >= (times[at - 1] ?? 0)));
  }

  it('gives a sound rig or a one-line error, whichever values are replaced', () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...ODD)), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(fc.noBias(edits), (chosen) => {
      const json = JSON.parse(sample);
      const slots = slotsOf(json);
      for (const [slot, value] of chosen) {
        const [holder, name] = slots[slot % slots.length];
        holder[name] = structuredClone(value);
      }
      return assertSurvives(json);
    });
    return fc.assert(property, { seed: 6, numRuns: 400 });
  });

  it('plays on, whichever byte of its texture is changed', async () => {
    const bytes = png(4, 4);
    for (const at of bytes.keys()) {
      const { rig } = await read(
        project(beast(), {
          textures: [texture(bytes.map((byte, index) => (index === at ? byte ^ 0x55 : byte)))],
        }),
      );
      assert.equal(rig.nodes.length, 7);
    }
  });

  it('plays on, whatever its Molang says', () => {
    const word = fc.constantFrom(
      ..."( ) { } ; , ? : ?? = == - * ! 1 .5 ' v.a q.anim_time loop( math.pow( return break constructor __proto__ slider(".split(
        ' ',
      ),
    );
    const property = fc.asyncProperty(fc.array(word, { maxLength: 12 }), (words) =>
      assertSurvives(keyed([key('position', 0, [words.join(''), 0, 0])], 0.05)),
    );
    return fc.assert(property, { seed: 6, numRuns: 200 });
  });
});
