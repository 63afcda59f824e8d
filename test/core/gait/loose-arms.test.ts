import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCharacter } from '../../../src/character/character.js';
import { generateGait } from '../../../src/gait/generate.js';
import { originOf } from '../../../src/math/core.js';
import { Pose } from '../../../src/rig/pose.js';
import { clipless } from '../../support/figures.js';
import { MENAGERIE } from '../../support/menagerie.js';

test('arms still swing when each limb is a root node of its own', () => {
  const joined = clipless(MENAGERIE['a humanoid in a T-pose'].rig);
  const { world } = new Pose(joined);
  const arms = joined.order.filter((node) => /^arm/.test(joined.nodes[node].name));
  const nodes = joined.nodes.map((node, index) =>
    /^(arm|thigh)/.test(node.name) ? { ...node, parent: -1, translation: originOf(world[index]) } : node,
  );
  const rig = { ...joined, nodes };
  const { clip } = generateGait(createCharacter(rig), { gait: 'walk', profile: 'creature' });
  const turned = clip.tracks.filter(({ kind }) => kind === 'rotation').map(({ target }) => target);
  assert.deepEqual(
    arms.map((arm) => turned.includes(arm)),
    [true, true],
  );
});
