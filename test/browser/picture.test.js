import { expect } from 'chai';
import { sendKeys } from '@web/test-runner-commands';
import { difference, isRed, isSolid, pixelsOf, region } from './pixels.js';
import {
  BIPED,
  clipOf,
  corpusIt,
  drag,
  find,
  hasCorpus,
  pick,
  pointIn,
  set,
  still,
  unmountAll,
  until,
} from './support.js';

const { files = [] } = hasCorpus ? await (await fetch('/corpus/expected.json')).json() : {};
const corpusFiles = files.filter(({ format }) => ['glb', 'gltf', 'rig-json'].includes(format));

const heightOf = ({ top, bottom }) => bottom - top;

/** The walker stays clear of every edge over the cycle, and yet fills the picture one way. */
async function expectFramed(element, phases = [0, 0.25, 0.5, 0.75]) {
  let filled = 0;
  for (const phase of phases) {
    const pixels = pixelsOf(await set(element, { phase }));
    const { left, right, top, bottom } = region(pixels, isSolid);
    const margin = Math.min(left, top, pixels.width - 1 - right, pixels.height - 1 - bottom);
    expect(margin, `margin at ${phase} in ${element.view}`).to.be.within(1, pixels.width);
    filled = Math.max(filled, (right - left) / pixels.width, (bottom - top) / pixels.height);
  }
  expect(filled, `share filled in ${element.view}`).to.be.above(0.6);
}

describe('the picture', () => {
  afterEach(unmountAll);

  for (const [name, legs] of Object.entries({
    strider: 2,
    hound: 4,
    fortress: 6,
    spider: 8,
    centipede: 40,
  })) {
    it(`frames builtin:${name} in every view`, async () => {
      const element = await still({ src: `builtin:${name}` });
      expect(element.report.rig.legs.length).to.be.within(legs, legs > 8 ? 200 : legs);
      expect(clipOf(element)).to.include({ name: 'walk', verdict: 'pass' });
      for (const view of ['orbit', 'side', 'front', 'top'])
        await expectFramed(await set(element, { view }), [0, 0.4]);
    });
  }

  it('draws a rig the same at any scale', async () => {
    const [small, large] = await Promise.all(
      [1, 1000].map((scale) => still({ src: `${BIPED}?scale=${scale}`, phase: 0.3 })),
    );
    await expectFramed(large, [0.3]);
    expect(difference(pixelsOf(small), pixelsOf(large), 24)).to.be.below(0.01);
  });

  for (const variant of ['node', 'morph', 'skin']) {
    it(`poses a glTF ${variant}, with its texture`, async () => {
      const element = await still({ src: `/models/box.glb?${variant}=1`, view: 'side', phase: 0 });
      const atRest = region(pixelsOf(element), isRed);
      const grown = region(pixelsOf(await set(element, { phase: 0.5 })), isRed);
      expect(atRest.count).to.be.above(500);
      expect(heightOf(grown) / heightOf(atRest)).to.be.closeTo(2, 0.08);
      expect(grown.bottom).to.be.closeTo(atRest.bottom, 1);
    });
  }

  it('gives a metal something to reflect', async () => {
    const pixels = pixelsOf(await still({ src: '/models/box.glb?metal=1' }));
    expect(region(pixels, isRed).count).to.be.above(0.8 * region(pixels, isSolid).count);
  });

  it('keeps a blended surface in front of the belt', async () => {
    const [opaque, blended] = await Promise.all(
      ['', '?blend=1'].map((query) => still({ src: `/models/box.glb${query}` })),
    );
    expect(difference(pixelsOf(opaque), pixelsOf(blended), 16)).to.be.below(0.005);
  });

  it('follows the page into the dark', async () => {
    const element = await still({ src: BIPED });
    const floor = () => pixelsOf(element).at(60, 130)[0];
    expect(floor()).to.be.above(150);
    element.style.color = 'oklch(95% 0 0)';
    await until(() => floor() < 130);
    expect(getComputedStyle(find(element, '.frame')).colorScheme).to.equal('dark');
  });

  it('follows its box', async () => {
    const element = await still({ src: BIPED, controls: 'none' });
    element.style.width = '500px';
    await until(() => pixelsOf(element).width === 500 * devicePixelRatio);
    await expectFramed(element, [0.3]);
  });

  it('orbits by drag and by key, leaving a fixed view, and goes home on 0', async () => {
    const element = await still({ src: BIPED });
    const home = pixelsOf(element);
    await pick(element, 'View', 'side');
    expect(element.getAttribute('view')).to.equal('side');
    const surface = find(element, 'canvas');
    await drag(pointIn(surface), pointIn(surface, 0.9, 0.7));
    const dragged = pixelsOf(await set(element, {}));
    expect(element.view).to.equal('orbit');
    expect(difference(home, dragged)).to.be.above(0.1);
    await sendKeys({ press: 'ArrowLeft' });
    expect(difference(dragged, pixelsOf(await set(element, {})))).to.be.above(0.1);
    await sendKeys({ press: '0' });
    expect(difference(home, pixelsOf(await set(element, {})))).to.equal(0);
  });

  it('leaves a plain wheel to the page, and zooms with a modifier', async () => {
    const element = await still({ src: BIPED });
    const surface = find(element, 'canvas');
    const size = async () => region(pixelsOf(await set(element, {})), isSolid).count;
    const wheel = (init) =>
      surface.dispatchEvent(new WheelEvent('wheel', { cancelable: true, deltaY: 100, ...init }));
    const fitted = await size();
    expect(wheel({}), 'the page may scroll').to.equal(true);
    expect(await size()).to.equal(fitted);
    expect(wheel({ ctrlKey: true }), 'the page may scroll').to.equal(false);
    const zoomedOut = await size();
    expect(zoomedOut).to.be.below(0.8 * fitted);
  });
});

describe('the corpus', () => {
  afterEach(unmountAll);
  corpusIt('plays the fox in its own colours', async () => {
    const element = await still({ src: '/corpus/gltf/fox.glb', phase: 0.1 });
    const pixels = pixelsOf(element);
    const isOrange = ([red, green, blue, alpha]) =>
      alpha === 255 && red > 170 && green > 80 && green < 180 && blue < 110;
    expect(clipOf(element).name).to.equal('Walk');
    expect(region(pixels, isOrange).count).to.be.above(0.5 * region(pixels, isSolid).count);
  });
  for (const { path, clipCount } of corpusFiles) {
    it(`plays and frames ${path}`, async () => {
      const element = await still({ src: `/corpus/${path}` });
      expect(element.clips).to.have.length(clipCount);
      const first = pixelsOf(element);
      await expectFramed(element);
      expect(difference(first, pixelsOf(element), 8)).to.be.above(0.005);
    });
  }
});
