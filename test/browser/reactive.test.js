import { expect } from 'chai';
import { sendKeys } from '@web/test-runner-commands';
import { difference, isSolid, pixelsOf, region } from './pixels.js';
import {
  clipOf,
  corpusIt,
  eventsOf,
  find,
  frames,
  loaded,
  mount,
  next,
  pick,
  serverState,
  set,
  shownText,
  still,
  unmountAll,
  until,
} from './support.js';

const SPIDER = { src: 'builtin:spider', gait: 'reactive' };
const timeOf = (element) => parseFloat(find(element, '[role=slider]').getAttribute('aria-valuetext'));

function expectInSight(element) {
  const pixels = pixelsOf(element);
  const { count, left, right, top, bottom } = region(pixels, isSolid);
  expect(count, `pixels of the walker at ${timeOf(element)} s`).to.be.above(500);
  expect(Math.min(left, top, pixels.width - 1 - right, pixels.height - 1 - bottom)).to.be.above(0);
}

/** How many pixels are clear with terrain on all four sides, or the other way about. */
function specksIn(pixels) {
  const isClear = (x, y) => pixels.at(x, y)[3] < 8;
  let count = 0;
  for (let y = 2; y < pixels.height - 2; y++) {
    for (let x = 2; x < pixels.width - 2; x++) {
      const around = [pixels.at(x - 1, y), pixels.at(x + 1, y), pixels.at(x, y - 1), pixels.at(x, y + 1)];
      if (
        isClear(x, y)
          ? around.every(([, , , alpha]) => alpha > 128)
          : around.every(([, , , alpha]) => alpha < 8)
      )
        count++;
    }
  }
  return count;
}

describe('a reactive walker', () => {
  afterEach(unmountAll);

  corpusIt('keeps the head of a tall character in the picture', async () => {
    const tall = { src: '/corpus/gltf/kaykit-mage.glb', gait: 'reactive' };
    expectInSight(await still(tall, 'width: 480px; height: 300px'));
  });

  it('walks in the worker, steps, and draws a footfall chart', async () => {
    const element = await loaded({ ...SPIDER, terrain: 'bumps', overlays: 'stats' });
    await until(() => new Set(eventsOf(element, 'step').map(({ detail }) => detail.leg)).size === 8);
    expect(element.stats.worker).to.equal(true);
    expect(shownText(element)).to.match(/update \d+\.\d+ ms/);
    const chart = find(element, '.chart');
    const row = chart.getContext('2d').getImageData(0, 1, chart.width, 1).data;
    const isGreen = (x) => row[4 * x + 1] > row[4 * x] + 60;
    expect([isGreen(0), isGreen(chart.width - 1)]).to.deep.equal([true, false]);
  });

  it('is the same at one time however it got there', async () => {
    const sought = pixelsOf(await still({ ...SPIDER, terrain: 'walls', phase: 0.3 }));
    const element = await loaded({ ...SPIDER, terrain: 'walls', 'playback-rate': 2 });
    await until(() => element.phase > 0.35);
    await set(element, { paused: true });
    expect(timeOf(element), 'still in the first window').to.be.below(10);
    expect(difference(sought, pixelsOf(element))).to.be.above(0.05);
    expect(difference(sought, pixelsOf(await set(element, { phase: 0.3 })))).to.equal(0);
  });

  it('keeps the last ten seconds to scrub, and stays in sight all round the walls', async () => {
    const element = await loaded({ ...SPIDER, terrain: 'walls', 'playback-rate': 16 });
    for (let time = 12; time < 62; time += 10) {
      element.play();
      await until(() => timeOf(element) > time);
      await set(element, { paused: true });
      const steps = eventsOf(element, 'step').length;
      const latest = pixelsOf(await set(element, { phase: 1 }));
      const now = timeOf(element);
      for (const phase of [0.75, 0.5, 0.25, 0]) expectInSight(await set(element, { phase }));
      expect(timeOf(element)).to.be.closeTo(now - 10, 0.11);
      expect(difference(latest, pixelsOf(await set(element, { phase: 1 })))).to.equal(0);
      expect(eventsOf(element, 'step')).to.have.length(steps);
    }
  });

  it('takes up where it was after a time out of sight', async () => {
    const element = await loaded(SPIDER, 'margin-bottom: 5000px');
    await next(element, 'step');
    scrollTo(0, 3000);
    await frames(5);
    const { phase } = element;
    await frames(30);
    expect(element.phase).to.equal(phase);
    scrollTo(0, 0);
    await next(element, 'step');
  });

  it('shows homes, and changes speed without starting again', async () => {
    const element = await still({ ...SPIDER, phase: 0.1 });
    const plain = pixelsOf(element);
    expect(difference(plain, pixelsOf(await set(element, { overlays: ['homes'] })), 12)).to.be.above(0.005);
    expect(difference(plain, pixelsOf(await set(element, { overlays: [], speed: 0 })))).to.equal(0);
    // By then the camera, too, has come to rest.
    const stopped = pixelsOf(await set(element, { phase: 0.9 }));
    expect(difference(stopped, pixelsOf(await set(element, { phase: 1 })), 8)).to.be.below(0.002);
  });

  it('is steered with drive, and stands when let go', async () => {
    const element = await loaded({ ...SPIDER, drive: '' });
    await until(() => find(element, '.compass'));
    element.focus();
    await sendKeys({ down: 'd' });
    await next(element, 'step');
    expect([element.heading, element.gait, element.speed > 0]).to.deep.equal([90, 'reactive', true]);
    await sendKeys({ up: 'd' });
    expect(element.speed).to.equal(0);
  });

  it('walks on a glTF terrain, which a fragment may not name', async () => {
    expectInSight(await still({ ...SPIDER, terrain: '/models/box.glb?size=600', phase: 0.3 }));
    const element = await still({ src: 'builtin:spider#gait=reactive&terrain=/models/box.glb?linked' });
    expect(shownText(element)).to.contain('In a fragment, terrain must be');
    expect((await serverState()).requests.join()).not.to.contain('linked');
    expect((await next(mount({ ...SPIDER, terrain: '/models/absent.glb' }), 'error')).detail.code).to.equal(
      'not-found',
    );
  });

  it('shows the risers of the stairs that it climbs', async () => {
    const isRiser = ([red, , blue, alpha]) => alpha > 230 && alpha < 255 && blue < 175 && blue - red < 25;
    for (const src of ['builtin:strider', 'builtin:hound']) {
      const pixels = pixelsOf(await still({ src, gait: 'reactive', terrain: 'stairs', phase: 0.6 }));
      // The top half holds none of the walker's shadow.
      const { count } = region(pixels, isRiser, 0, Math.floor(pixels.height / 2));
      expect(count / (pixels.width * pixels.height), src).to.be.above(0.01);
    }
  });

  it('leaves no specks where the terrain is cut away', async () => {
    for (const settings of [
      { terrain: 'walls', phase: 0.2, camera: '-20 8 1' },
      { terrain: 'walls', phase: 0.2, view: 'front' },
      { terrain: 'bumps', phase: 0.9, view: 'side' },
      { terrain: 'stairs', phase: 0.6, view: 'side' },
    ]) {
      const element = await still({ src: 'builtin:hound', gait: 'reactive', ...settings });
      expect(specksIn(pixelsOf(element)), JSON.stringify(settings)).to.be.below(4);
    }
  });

  it('comes and goes by the menu', async () => {
    const element = await still({ src: 'builtin:hound' });
    const treadmill = pixelsOf(element);
    expectInSight(await pick(element, 'Clip or gait', 'reactive').then(() => element));
    expect(clipOf(element)).to.include({ name: 'reactive', verdict: 'unjudged' });
    element.clip = 'walk';
    expect(difference(treadmill, pixelsOf(await set(element, {})))).to.equal(0);
  });
});
