import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { isRed, pixelsOf, region } from './pixels.js';
import {
  BIPED,
  click,
  eventsOf,
  failureOf,
  find,
  frames,
  loaded,
  mount,
  next,
  set,
  shownText,
  still,
  store,
  unmountAll,
  until,
} from './support.js';

const SKINNED = '/models/box.glb?skin=1';
const LARGE = 'width: 420px; height: 380px; border: 7px solid';

/** A Blockbench person who faces -z. The left foot is a small red cube about its own origin, and all else is grey. */
function marked() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 16 });
  Object.assign(canvas.getContext('2d'), { fillStyle: '#e00' }).fillRect(0, 0, 16, 16);
  const sides = ['north', 'south', 'east', 'west', 'up', 'down'];
  const cube = (uuid, from, to, face = {}) => ({
    ...{ uuid, from, to },
    faces: Object.fromEntries(sides.map((side) => [side, face])),
  });
  const group = (name, origin, ...children) => ({ uuid: name, name, origin, children });
  const leg = (side, x) =>
    group(`leg_${side}`, [x, 12, 0], `shin ${side}`, group(`foot_${side}`, [x, 0.6, 0], `shoe ${side}`));
  const cubes = (side, x, face) => [
    cube(`shin ${side}`, [x - 1, 4, -1], [x + 1, 12, 1]),
    cube(`shoe ${side}`, [x - 0.6, 0, -0.6], [x + 0.6, 1.2, 0.6], face),
  ];
  const swing = (sign) => ({
    keyframes: [0, 0.5, 1].map((time) => ({
      ...{ channel: 'rotation', time },
      data_points: [{ x: sign * (time === 0.5 ? -30 : 30), y: 0, z: 0 }],
    })),
  });
  const project = {
    meta: { format_version: '4.10', model_format: 'free' },
    textures: [{ name: 'red.png', source: canvas.toDataURL() }],
    elements: [
      cube('trunk', [-5, 12, -2], [5, 20, 2]),
      ...cubes('l', -4, { uv: [0, 0, 16, 16], texture: 0 }),
      ...cubes('r', 4),
    ],
    outliner: [group('body', [0, 12, 0], 'trunk', leg('l', -4), leg('r', 4))],
    animations: [{ name: 'walk', length: 1, loop: 'loop', animators: { leg_l: swing(1), leg_r: swing(-1) } }],
  };
  return store('marked.bbmodel', JSON.stringify(project));
}

/** The red pixels that the viewer sees, in CSS pixels from the element's corner. */
function redIn(element) {
  const pixels = pixelsOf(element);
  const red = region(pixels, isRed);
  const [outer, box] = [element, find(element, 'canvas')].map((each) => each.getBoundingClientRect());
  const scale = Math.min(box.width / pixels.width, box.height / pixels.height);
  const across = (x) => box.left - outer.left + box.width / 2 + scale * (x - pixels.width / 2);
  const down = (y) => box.top - outer.top + box.height / 2 + scale * (y - pixels.height / 2);
  return { x: across(red.x + 0.5), y: down(red.y + 0.5), top: down(red.top) };
}

function centreOf(child) {
  const [outer, box] = [child.parentElement, child].map((each) => each.getBoundingClientRect());
  return { x: box.left - outer.left + box.width / 2, y: box.top - outer.top + box.height / 2 };
}

const gap = (first, second) => Math.hypot(first.x - second.x, first.y - second.y);
const rounded = (values) => values.map((value) => Number(value.toFixed(3)) + 0);

async function pin(element, name, data, tag = 'button') {
  const child = Object.assign(document.createElement(tag), { slot: `hotspot-${name}`, textContent: name });
  Object.assign(child.dataset, data);
  element.append(child);
  await element.settled();
  return child;
}

describe('pose, project and pick', () => {
  afterEach(unmountAll);

  it('agree with the keys and with the pixels of a rigid rig', async () => {
    const element = await still({ src: await marked(), camera: '-40 15 1' }, LARGE);
    expect(element.nodes).to.deep.equal(['body', 'leg_l', 'foot_l', 'leg_r', 'foot_r']);
    element.phase = 0.25;
    expect(rounded((await element.pose('foot_l')).position)).to.deep.equal([-4, 0.6, 0]);
    element.phase = 0;
    const { position, rotation } = await element.pose('foot_l');
    // A leg of 11.4, swung back by 30°.
    expect([position, rotation].map(rounded)).to.deep.equal([
      [-4, 2.127, 5.7],
      [-0.259, 0, 0, 0.966],
    ]);
    for (const view of ['orbit', 'front']) {
      await set(element, { view });
      const { x, y } = await element.project(position);
      expect(gap({ x, y }, redIn(element)), view).to.be.below(1);
      const hit = await element.pick(x, y);
      expect(hit.node).to.equal('foot_l');
      expect(Math.max(...hit.localPosition.map(Math.abs))).to.be.closeTo(0.6, 1e-4);
      expect(gap(await element.project(hit.position), { x, y })).to.be.below(0.01);
    }
    expect([await element.pick(12, 12), await element.pick(200, 9999)]).to.deep.equal([null, null]);
  });

  it('follow a skin', async () => {
    // The lid rises by half the box, in an armature three times the size.
    const element = await still({ src: SKINNED, phase: 0.25, view: 'front' }, LARGE);
    expect(rounded((await element.pose('lid')).position)).to.deep.equal([0, 1.5, 0]);
    const top = await element.project([0, 4.5, 0]);
    expect(top.y).to.be.closeTo(redIn(element).top, 1);
    const foot = await element.project([0, 0.2, 0]);
    const hits = await Promise.all([top.y - 3, top.y + 3, foot.y].map((y) => element.pick(top.x, y)));
    expect(hits.map((hit) => hit?.node)).to.deep.equal([undefined, 'lid', 'base']);
    expect(rounded(hits[2].position)).to.deep.equal([0, 0.2, 1.5]);
    const label = await pin(element, 'lid', { node: 'lid', position: '0m 1m 0m' });
    expect(gap(centreOf(label), top)).to.be.below(1);
  });

  it('follow root motion, and a reactive walker', async () => {
    const element = await still({ src: `${BIPED}?travel=1`, phase: 0.6 });
    const hull = await element.pose('hull');
    expect(hull.position[2]).to.be.closeTo(10, 1e-3);
    for (const settings of [{}, { gait: 'reactive', terrain: 'stairs' }]) {
      await set(element, settings);
      const { x, y } = await element.project((await element.pose('a1')).position);
      expect(
        pixelsOf(element).at(Math.round(x), Math.round(y - find(element, '.picture').offsetTop))[3],
      ).to.equal(255);
      expect((await element.pick(x, y)).node).to.match(/^[ab][01]$/);
    }
  });

  it('wait for the file, and say what is wrong', async () => {
    const element = mount({ src: BIPED });
    expect(await failureOf(element.pose('hul'))).to.include({ code: 'unknown-node' });
    expect((await failureOf(element.pose('hul'))).message).to.match(/nearest names are "hull"/);
    expect(await failureOf(element.project([1, 2]))).to.include({ code: 'invalid-setting' });
    element.src = '/models/absent.glb';
    expect(await failureOf(element.pose('hull'))).to.include({ code: 'not-found' });
  });
});

describe('a hotspot', () => {
  afterEach(unmountAll);

  it('stays within 2 px of its foot while playing, orbiting and resizing', async () => {
    const element = await loaded({ src: await marked(), camera: '-70 15 1', 'playback-rate': 2 }, LARGE);
    const label = await pin(element, 'foot', { node: 'foot_l' });
    element.focus();
    const upsets = {
      playing: () => undefined,
      orbiting: (frame) => sendKeys({ press: frame % 8 < 4 ? 'ArrowRight' : 'ArrowLeft' }),
      resizing: (frame) =>
        Object.assign(element.style, {
          width: `${260 + ((frame * 97) % 240)}px`,
          height: `${280 + ((frame * 61) % 160)}px`,
        }),
    };
    for (const [name, upset] of Object.entries(upsets)) {
      const places = new Set();
      for (let frame = 0; places.size < 12; frame++) {
        await upset(frame);
        // At once, while the picture is still the old one, and again when the page next paints.
        for (const wait of [0, 1]) {
          await frames(wait);
          expect(gap(centreOf(label), redIn(element)), name).to.be.below(2);
        }
        const { position } = await element.pose('foot_l');
        expect(gap(await element.project(position), redIn(element)), name).to.be.below(2);
        places.add(position.join());
      }
    }
  });

  it('knows when the model hides it, though a joint is always inside its limb', async () => {
    const element = await still({ src: await marked(), phase: 0.25, view: 'side' }, LARGE);
    const pins = [
      await pin(element, 'a', { node: 'foot_l' }),
      await pin(element, 'b', { node: 'foot_r' }),
      await pin(element, 'c', { node: 'leg_l' }),
      await pin(element, 'd', { node: 'body', position: '5 4 0', visibilityAttribute: 'seen' }),
    ];
    const seen = () =>
      pins.map((child) => child.matches('[data-visible]:not([data-visibility-attribute]), [data-seen]'));
    expect(seen()).to.deep.equal([false, true, false, true]);
    await until(() => getComputedStyle(pins[0].assignedSlot.parentElement).opacity === '0.25');
    const told = new Promise((resolve) => pins[0].addEventListener('hotspot-visibility', resolve));
    await set(element, { forward: 'z' });
    expect([seen(), (await told).detail]).to.deep.equal([[true, false, true, false], { visible: true }]);
  });

  it('shows only in its range, and follows its attributes', async () => {
    const element = await still({ src: BIPED });
    const label = await pin(element, 'a', { node: 'head', range: '0.9 0.4' });
    for (const [phase, isShown] of [
      [0, true],
      [0.4, true],
      [0.41, false],
      [0.95, true],
    ]) {
      await set(element, { phase });
      expect([label.offsetWidth > 0, 'visible' in label.dataset], `at ${phase}`).to.deep.equal([
        isShown,
        isShown,
      ]);
    }
    label.dataset.node = 'a2';
    await frames();
    expect(gap(centreOf(label), await element.project((await element.pose('a2')).position))).to.be.below(1);
    label.remove();
    await frames();
    expect(find(element, 'slot')).to.equal(null);
  });

  it('is hidden and named when its node does not exist, until a file has it', async () => {
    const element = await still({ src: BIPED });
    const failed = next(element, 'error');
    const label = await pin(element, 'a', { node: '<i>toe</i>' });
    expect((await failed).detail).to.include({ code: 'unknown-node', slot: 'hotspot-a' });
    await set(element, { phase: 0.5 });
    expect(shownText(element)).to.contain('hotspot-a: The rig has no node named "<i>toe</i>"');
    expect([label.offsetWidth, eventsOf(element, 'error').length, element.report.error]).to.deep.equal([
      0,
      1,
      undefined,
    ]);
    await set(element, { src: `${BIPED}?foot=<i>toe</i>` });
    expect(label.offsetWidth).to.be.above(0);
    expect(shownText(element)).not.to.contain('hotspot-a');
    await pin(element, 'a', { node: 'head' });
    await pin(element, 'b', { node: 'head', range: 'soon' });
    expect(
      eventsOf(element, 'error')
        .map(({ detail }) => detail.message)
        .slice(1),
    ).to.deep.equal([
      'hotspot-a: Each hotspot needs a slot of its own.',
      'hotspot-b: data-range must be two different phases.',
    ]);
  });

  it('waits for a file that is named along with it', async () => {
    const element = await still({ src: BIPED });
    const first = await pin(element, 'a', { node: 'b2' });
    first.dataset.node = 'toe';
    const second = pin(element, 'b', { node: 'toe' });
    element.src = `${BIPED}?foot=toe`;
    await second;
    await element.settled();
    expect([eventsOf(element, 'error').length, first.offsetWidth > 0]).to.deep.equal([0, true]);
  });

  it("takes clicks and keys as the page's own", async () => {
    const element = await loaded({ src: BIPED });
    const field = await pin(element, 'note', { node: 'hull' }, 'input');
    const keys = [];
    element.addEventListener('keydown', ({ key }) => keys.push(key));
    await click(field);
    await sendKeys({ type: 'go, .' });
    await pin(element, 'other', { node: 'a2' });
    expect([field.value, keys.join(''), element.paused]).to.deep.equal(['go, .', 'go, .', false]);
    expect(document.activeElement === field).to.equal(true);
  });
});
