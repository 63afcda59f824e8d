import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCharacter } from '../../../src/character/character.js';
import { footChoicesOf } from '../../../src/session/foot-choices.js';
import { MENAGERIE } from '../../support/menagerie.js';

const man = MENAGERIE['twist bones beside the chain, and IK bones'].rig;
const renamed = (rename) => ({
  ...man,
  nodes: man.nodes.map((node) => ({ ...node, name: rename(node.name) })),
});

test('the feet are offered first, whatever the nodes are called', () => {
  const { nodes } = footChoicesOf(createCharacter(renamed(() => 'bone')));
  assert.equal(nodes.length, man.order.length);
  const first = nodes.slice(0, 2).map(({ node }) => man.nodes[node].name);
  assert.match(first.sort().join(), /^(foot|toe)\.L,\1\.R$/);
});

test('feet that share a name can each be named in `legs`', () => {
  const rig = renamed((name) => name.replace(/\.[LR]$/, ''));
  const { found, nodes } = footChoicesOf(createCharacter(rig));
  assert.deepEqual(found.toSorted(), ['toe', 'toe (2)']);
  assert.equal(nodes.find(({ name }) => name === 'toe (2)')?.parent, 'foot (2)');
  const { legs } = createCharacter(rig, { legs: found.map((foot) => ({ foot })) });
  assert.deepEqual(
    legs.map(({ foot }) => man.nodes[foot].name),
    ['toe.L', 'toe.R'],
  );
});
