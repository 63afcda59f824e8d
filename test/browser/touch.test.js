import { expect } from 'chai';
import { isSolid, pixelsOf, region } from './pixels.js';
import { BIPED, chromiumIt, find, loaded, pointIn, set, still, touch, unmountAll, until } from './support.js';

const swipeIt = chromiumIt('synthetic touches do not scroll in Firefox');

// All in one file: after two fingers have touched one page, Chromium can drop the touches meant for the next.
describe('touch', () => {
  afterEach(unmountAll);

  it('scrubs by touch', async () => {
    const element = await still({ src: BIPED });
    await touch('touchStart', pointIn(find(element, '[role=slider]'), 0.2));
    await touch('touchMove', pointIn(find(element, '[role=slider]'), 0.4));
    await touch('touchMove', pointIn(find(element, '[role=slider]'), 0.6));
    await touch('touchEnd');
    expect(element.phase).to.be.closeTo(0.6, 0.01);
  });

  it('zooms with a pinch', async () => {
    const element = await still({ src: BIPED });
    const surface = find(element, 'canvas');
    const size = async () => region(pixelsOf(await set(element, {})), isSolid).count;
    const fitted = await size();
    await touch('touchStart', pointIn(surface, 0.3), pointIn(surface, 0.7));
    await touch('touchMove', pointIn(surface, 0.4), pointIn(surface, 0.6));
    await touch('touchEnd');
    expect(await size()).to.be.below(0.6 * fitted);
  });

  it('steers with two thumbs', async () => {
    const element = await loaded({ src: 'builtin:strider', drive: '', gait: 'walk', speed: 20 });
    await until(() => find(element, '.compass'));
    const surface = find(element, 'canvas');
    const [left, right] = [pointIn(surface, 0.25), pointIn(surface, 0.75)];
    await touch('touchStart', left, right);
    await touch('touchMove', [left[0], left[1] + 18], [right[0] - 60, right[1]]);
    expect([element.heading, element.aim, element.speed]).to.deep.equal([180, -90, 10]);
    await touch('touchEnd');
    expect(element.speed).to.equal(0);
  });

  swipeIt('leaves an upright swipe to the page', async () => {
    const element = await still({ src: BIPED, view: 'side', phase: 0.3 }, 'margin-bottom: 3000px');
    for (const target of [find(element, '[role=slider]'), find(element, 'canvas')]) {
      const [x, y] = pointIn(target, 0.8, 0.8);
      await touch('touchStart', [x, y]);
      for (const rise of [6, 20, 40]) await touch('touchMove', [x + 1, y - rise]);
      await touch('touchEnd');
    }
    expect([element.view, element.phase, scrollY > 0]).to.deep.equal(['side', 0.3, true]);
  });
});
