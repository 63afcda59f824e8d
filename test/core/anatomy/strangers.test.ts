import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { findAnatomy } from '../../../src/anatomy/find-anatomy.js';
import { buildFigure, clipless, nameless, placed } from '../../support/figures.js';
import { beast, block, blockMan, blockPig, both, box, head, human, run } from '../../support/menagerie.js';

const ROOT = { name: 'root', at: [0, 0, 0] };
const changed = (parts, pattern, change) =>
  parts.map((part) => (pattern.test(part.name) ? { ...part, ...change(part) } : part));
const swinging = (parts, radians) => parts.map((part) => ({ ...part, swing: [radians, 0] }));

/** The parts again, moved by `offset`, still, and filed under `parent`. */
function duplicate(parts, parent, offset) {
  const move = (point) => point?.map((value, axis) => value + offset[axis]);
  return parts.map((part) => ({
    name: `${part.name} 2`,
    parent: part.parent ? `${part.parent} 2` : parent,
    at: move(part.at),
    boxes: part.boxes?.map((corners) => corners.map(move)),
  }));
}

function levelSpider({ isBanked }) {
  const legs = [-7, -2.5, 2.5, 7].map((z, index) => ({
    name: `leg${index}`,
    parent: isBanked ? 'bank' : 'body',
    at: [3, 5, z / 7],
    to: [Math.sqrt(200 - z * z), 5, z],
    width: 1,
    swing: isBanked ? undefined : [0.3, index / 2, 0, [0, 1, 0]],
  }));
  const bank = { name: 'bank', parent: 'body', at: [3, 5, 0], swing: [0.3, 0, 0, [0, 1, 0]] };
  const body = block('body', 'root', [0, 5, 0], box([0, 5, 0], [6, 6, 6]), box([0, 5, -9], [10, 8, 12]));
  return [ROOT, body, head('body', [0, 1, 7], 8), ...both(isBanked ? [bank, ...legs] : legs)];
}

const cape = (radians) => {
  const joints = { a: [0.1, 0.93, -0.16], b: [0.1, 0.62, -0.16], c: [0.1, 0.31, -0.16] };
  return both(swinging(run('hips', joints, [0.1, 0, -0.16]), radians));
};
const LIMBS = { biped: ['leg.L', 'leg.R'], human: ['thigh.L', 'thigh.R'] };
const SPIDER = [3, 2, 1, 0].flatMap((pair) => [`leg${pair}.L`, `leg${pair}.R`]);

/** By title: the parts, the nodes at which the legs start, and what detection may need. */
const FIGURES = {
  'a cape on two chains that sway': [human({ extras: cape(0.04) }), LIMBS.human, { style: 'skinned' }],
  'a cape that flutters as far as the feet go': [
    human({ extras: cape(0.2).map((part) => ({ ...part, swing: [0.2, 0] })) }),
    LIMBS.human,
    { style: 'skinned' },
  ],
  'one leg in a further group': [
    changed(blockMan([{ name: 'group', parent: 'root', at: [0, 12, -4] }]), /leg.L/, () => ({
      parent: 'group',
    })),
    LIMBS.biped,
  ],
  'one leg in the torso and one beside it': [
    changed(blockMan(), /leg.L/, () => ({ parent: 'body' })),
    LIMBS.biped,
  ],
  'one leg of four that hangs from another': [
    changed(blockPig().concat({ name: 'group', parent: 'head', at: [0, 0, 0] }), /front.L/, () => ({
      parent: 'group',
    })),
    ['front.L', 'front.R', 'hind.L', 'hind.R'],
  ],
  'pivots at unlike heights': [changed(blockMan(), /leg.L/, () => ({ at: [2, 8, 0] })), LIMBS.biped],
  'both pivots in the middle': [changed(blockMan(), /leg/, () => ({ at: [0, 12, 0] })), LIMBS.biped],
  'both pivots on the floor': [changed(blockMan(), /leg/, ({ at }) => ({ at: [at[0], 0, 0] })), LIMBS.biped],
  'a shoe whose pivot was left far away': [
    blockMan([
      block('shoe.L', 'leg.L', [2, 1, 3], box([2, 1, 3], [4, 2, 2])),
      block('shoe.R', 'leg.R', [14, -6, -9], box([-2, 1, 3], [4, 2, 2])),
      ...both([block('lace', 'shoe.*', [2, 2, 3], box([2, 2, 3], [1, 1, 1]))]),
    ]),
    LIMBS.biped,
  ],
  'arms that reach the floor': [
    changed(blockMan(), /arm/, ({ at }) => ({ boxes: [box([1.6 * at[0], 12, 0], [4, 24, 4])] })),
    LIMBS.biped,
  ],
  'toenails in pairs under each foot': [
    blockMan(both([1, 3].map((x) => block(`nail${x}`, 'leg.*', [x, 1, 2], box([x, 0.5, 2.5], [0.8, 1, 1]))))),
    LIMBS.biped,
  ],
  'a weapon in each hand, down to the floor': [
    blockMan(both([block('sword', 'arm.*', [6, 13, 2], box([6, 6.5, 2], [1, 13, 2]))])),
    LIMBS.biped,
  ],
  'a weapon in each hand, through the floor': [
    blockMan(both([block('sword', 'arm.*', [6, 13, 2], box([6, 5, 2], [1, 16, 2]))])),
    LIMBS.biped,
  ],
  'flippers that end beside the hips': [
    changed(
      changed(blockMan(), /arm/, ({ at }) => ({
        at: [0.6 * at[0], 24, 0],
        boxes: [box([0.6 * at[0], 18.5, 0], [1, 11, 3])],
        swing: [0.02, 0],
      })),
      /leg/,
      ({ swing }) => ({ swing: [0.3, swing[1]] }),
    ),
    LIMBS.biped,
  ],
  'toes as long as the leg': [
    [
      ROOT,
      block('body', 'root', [0, 6, 0], box([0, 6, 0], [6, 6, 8])),
      head('body', [0, 8, 5], 4),
      ...both([
        { ...block('leg', 'body', [2, 3, 0], box([2, 1.5, 0], [1, 3, 1])), swing: [0.5, 0] },
        ...[-1.5, 1.5].flatMap((x, toe) => run('leg', { [`toe${toe}`]: [2, 0.2, 0] }, [2 + x, 0.2, 3], 0.4)),
      ]),
    ],
    LIMBS.biped,
  ],
  'short forelegs that stop short of the floor': [
    changed(blockPig(), /front/, ({ name, at }) => ({
      name: name.replace('front', 'foreleg'),
      at: [at[0], 4, 6],
      boxes: [box([at[0], 2.5, 6], [2, 3, 2])],
    })),
    ['foreleg.L', 'foreleg.R', 'hind.L', 'hind.R'],
    { needsNames: true },
  ],
  'a second layer on each leg, keyed alike': [
    blockMan(
      both([{ ...block('trousers', 'root', [2, 12, 0], box([2, 7, 0], [4.5, 10, 4.5])), swing: [0.6, 0] }]),
    ),
    LIMBS.biped,
  ],
  'coat tails that swing with the legs': [
    blockMan(
      both([{ ...block('flap', 'body', [2, 13, -3], box([2, 7, -3], [4, 12, 0.2])), swing: [0.3, 0] }]),
    ),
    LIMBS.biped,
  ],
  'a staff that goes below the feet': [
    blockMan([block('staff', 'arm.L', [6, 13, 2], box([6, 14, 2], [1, 32, 1]))]),
    LIMBS.biped,
  ],
  'a tail that wags on the floor': [
    blockMan([
      { ...block('tail', 'body', [0, 12, -3], box([0, 6, -4], [4, 12, 4])), swing: [0.5, 0, 0, [0, 0, 1]] },
    ]),
    LIMBS.biped,
  ],
  'a robe down to the floor': [
    blockMan([block('robe', 'body', [0, 24, 0], box([0, 11, 0], [9, 22, 6]))]),
    LIMBS.biped,
  ],
  'a belly that hangs below the feet': [
    changed(blockPig(), /body/, () => ({ boxes: [box([0, 6, 0], [2, 14, 16])] })),
    ['front.L', 'front.R', 'hind.L', 'hind.R'],
  ],
  'a duplicate in another pose, at the same place': [
    changed([...blockMan(), ...duplicate(blockMan(), 'root', [0, 0, 1.5])], /^root$/, () => ({
      swing: [0.02, 0],
    })),
    LIMBS.biped,
  ],
  'a rider on a mount': [
    [...blockPig(), ...duplicate(blockMan(), 'body', [0, 4, 0])],
    ['front.L', 'front.R', 'hind.L', 'hind.R'],
  ],
  'fore and hind quarters side by side in the tree': [
    changed(
      [
        ...changed(blockPig(), /body/, () => ({ boxes: [box([0, 10, 4], [10, 8, 8])] })),
        block('rump', 'root', [0, 10, 0], box([0, 10, -4], [10, 8, 8])),
      ],
      /hind/,
      () => ({ parent: 'rump' }),
    ),
    ['front.L', 'front.R', 'hind.L', 'hind.R'],
  ],
  'level legs above the belly': [levelSpider({ isBanked: false }), SPIDER],
  'level legs that are keyed a side at a time': [
    levelSpider({ isBanked: true }),
    SPIDER,
    { needsNames: true },
  ],
};

describe("a stranger's figure", () => {
  for (const [title, [parts, hips, { style = 'rigid', needsNames } = {}]] of Object.entries(FIGURES)) {
    it(`has its legs and its facing: ${title}`, () => {
      const rig = buildFigure(parts, style);
      for (const variant of needsNames ? [rig] : [rig, nameless(rig)]) {
        const { legs, forward, notes } = findAnatomy(variant);
        assert.deepEqual(
          [forward, legs.map(({ chain }) => rig.nodes[chain[0]].name), notes],
          ['+z', hips, []],
        );
      }
    });
  }

  it('has both legs with no clips, though one is filed deeper', () => {
    const [parts] = FIGURES['one leg in the torso and one beside it'];
    assert.equal(findAnatomy(nameless(clipless(buildFigure(parts, 'rigid')))).legs.length, 2);
  });

  it('has the forelegs that are raised at rest, and that step in its walk', () => {
    const rig = buildFigure(beast());
    const rotation = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
    const nodes = rig.nodes.map((node) => (node.name.startsWith('arm') ? { ...node, rotation } : node));
    const { legs } = findAnatomy(nameless({ ...rig, nodes }));
    assert.deepEqual(
      legs.map(({ foot }) => nodes[foot].name),
      ['hand.L', 'hand.R', 'foot.L', 'foot.R'],
    );
    assert.ok(legs.every(({ tread }) => tread[1] < 0.1));
  });

  it('stands inside wrappers that turn and scale it, and undo that', () => {
    const inner = placed(buildFigure(human()), { tilt: 90, scale: 100 });
    const { legs, forward, legLength, foreign } = findAnatomy(
      placed(placed(inner, { scale: 0.01 }), { tilt: -90 }),
    );
    assert.deepEqual([legs.length, forward, legLength.toFixed(2), foreign.size], [2, '+z', '0.95', 0]);
  });
});

it('finds a leg whose top bone got no weights on one side', () => {
  const leg = (name, z) => {
    const joints = { [name]: [0.05, 0.79, z], [`${name}Up`]: [0.2, 0.8, z], [`${name}Low`]: [0.2, 0.4, z] };
    const [top, upper, lower] = run('body', joints, [0.2, 0, z], 0.08);
    // Most of a leg's vertices are in its lower part.
    return [top, upper, { ...lower, boxes: Array(20).fill(box([0.2, 0.1, z], [0.1, 0.2, 0.1])) }];
  };
  const body = block('body', 'root', [0, 0.9, 0], box([0, 0.95, 0], [0.3, 0.3, 1.4]));
  const parts = [ROOT, body, ...both([...leg('frontLeg', 0.5), ...leg('backLeg', -0.5)])];
  const { legs } = findAnatomy(buildFigure(changed(parts, /^backLeg\.R/, () => ({ to: undefined }))));
  assert.equal(legs.length, 4);
});
