import { expect } from 'chai';
import { difference, groundRow, isPlantedMark, isSolid, pixelsOf, region, rowShift } from './pixels.js';
import { BIPED, clipOf, corpusIt, eventsOf, next, set, still, unmountAll, until } from './support.js';

const LARGE = 'width: 640px; height: 480px';

/** Pixels that the lowest foot and the belt each move between two phases, seen from the side. */
async function footAndBelt(attributes, from, to) {
  const element = await still({ view: 'side', controls: 'none', phase: from, ...attributes }, LARGE);
  const before = pixelsOf(element);
  const after = pixelsOf(await set(element, { phase: to }));
  const ground = groundRow(before);
  const [start, end] = [before, after].map((pixels) => region(pixels, isSolid, ground - 3, ground - 1));
  expect(start.count, 'pixels of a foot on the belt').to.be.above(0);
  element.remove();
  return { foot: end.x - start.x, belt: rowShift(before, after, ground + 14, 36) };
}

describe('the treadmill', () => {
  afterEach(unmountAll);

  it('runs the grid back exactly as fast as the planted foot', async () => {
    const { foot, belt } = await footAndBelt({ src: BIPED }, 0.32, 0.46);
    expect(foot).to.be.below(-15);
    expect(belt).to.be.closeTo(foot, 1.5);
  });

  it('runs at a declared speed instead, so that the foot is seen to slide', async () => {
    const { foot, belt } = await footAndBelt({ src: BIPED, speed: 25 / 3 }, 0.32, 0.46);
    expect(belt).to.be.closeTo(foot / 2, 1.5);
  });

  it('holds a clip with root motion on station', async () => {
    const inPlace = await still({ src: BIPED, phase: 0.8 });
    const travelling = await still({ src: `${BIPED}?travel=1`, phase: 0.8 });
    expect(clipOf(travelling).rootMotion).to.equal(true);
    const [expected, actual] = [inPlace, travelling].map((element) => region(pixelsOf(element), isSolid));
    expect(actual.x).to.be.closeTo(expected.x, 2);
    const { foot, belt } = await footAndBelt({ src: `${BIPED}?travel=1` }, 0.32, 0.46);
    expect(belt).to.be.closeTo(foot, 1.5).and.below(-15);
  });

  it('locks the feet of a generated tripod to the grid', async () => {
    const { foot, belt } = await footAndBelt({ src: 'builtin:fortress', gait: 'tripod' }, 0.22, 0.34);
    expect(foot).to.be.below(-5);
    expect(belt).to.be.closeTo(foot, 1.5);
  });

  corpusIt("locks bulwark's feet to the grid", async () => {
    const { foot, belt } = await footAndBelt({ src: '/corpus/rig-json/bulwark/rig.json' }, 0.24, 0.4);
    expect(foot).to.be.below(-10);
    expect(belt).to.be.closeTo(foot, 1.5);
  });

  it('marks the belt under a foot that is down, and only there', async () => {
    const element = await still({ src: BIPED, view: 'front', controls: 'none', phase: 0.4 }, LARGE);
    const markAt = async (phase) => {
      const pixels = pixelsOf(await set(element, { phase }));
      return region(pixels, isPlantedMark, groundRow(pixels));
    };
    // Seen from the front, the walker's left is on the right of the picture.
    expect((await markAt(0.4)).left).to.be.above(320);
    expect((await markAt(0.9)).right).to.be.within(0, 320);
    expect(await markAt(0.15)).to.satisfy(({ left, right }) => left < 320 && right > 320);
  });

  for (const attributes of [
    { src: BIPED },
    { src: 'builtin:fortress', gait: 'tripod' },
    { src: '/models/box.glb?skin=1' },
  ]) {
    it(`gives one picture for one phase of ${attributes.src}`, async () => {
      const element = await still({ ...attributes, phase: 0.3 });
      const first = pixelsOf(element);
      expect(difference(first, pixelsOf(await set(element, { phase: 0.55 })))).to.be.above(0.02);
      Object.assign(element, { playbackRate: 8, paused: false });
      await until(() => eventsOf(element, 'loop').length >= 2);
      expect(difference(first, pixelsOf(await set(element, { paused: true, phase: 0.3 })))).to.equal(0);
      expect(difference(first, pixelsOf(await still({ ...attributes, phase: 0.3 })))).to.equal(0);
    });
  }

  it('shows after many loops what a seek to the same phase shows', async () => {
    const element = await still({ src: BIPED, 'playback-rate': 16 });
    element.play();
    for (let loop = 0; loop < 6; loop++) await next(element, 'loop');
    const played = pixelsOf(await set(element, { paused: true }));
    expect(difference(played, pixelsOf(await set(element, { phase: element.phase })), 8)).to.be.below(0.001);
  });

  it('is not changed by what other elements draw on the shared context', async () => {
    const sources = [BIPED, '/models/box.glb', '/models/box.glb?skin=1'];
    const alone = [];
    for (const src of sources) {
      const element = await still({ src, phase: 0.3 });
      alone.push(pixelsOf(element));
      element.remove();
    }
    const noisy = { src: '/models/box.glb?morph=1', overlays: 'onion skeleton', view: 'top' };
    const [, ...together] = await Promise.all([
      still(noisy, 'width: 200px; height: 150px'),
      ...sources.map((src) => still({ src, phase: 0.3, loading: 'eager' }, 'float: left')),
    ]);
    together.forEach((element, index) => expect(difference(alone[index], pixelsOf(element))).to.equal(0));
  });
});
