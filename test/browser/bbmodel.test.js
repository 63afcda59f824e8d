import { expect } from 'chai';
import { difference, isSolid, pixelsOf, region } from './pixels.js';
import { colorsOf, picture, signs } from './signs.js';
import { clipOf, corpusIt, hasCorpus, set, shownText, still, unmountAll } from './support.js';

const { files = [] } = hasCorpus ? await (await fetch('/corpus/expected.json')).json() : {};

const shown = (src) => still({ src, view: 'front', forward: '-z', controls: 'none' });

describe('a Blockbench model', () => {
  afterEach(unmountAll);
  const flag = picture('#f00', '#0f0', '#00f');

  it('shows its texture upright, unmirrored and crisp, with a hole', async () => {
    const element = await shown(signs([flag]));
    const [red, green, blue] = colorsOf(element);
    expect(red.count).to.be.above(500);
    expect([green.left - red.right, blue.top - red.bottom]).to.eql([1, 1]);
    expect(isSolid(pixelsOf(element).at(Math.round(green.x), Math.round(blue.y)))).to.equal(false);
  });

  it('shows a face from behind as well', async () => {
    const [red, green] = colorsOf(await shown(signs([flag], 'south')));
    expect(red.left - green.right).to.equal(1);
  });

  it('shows a second texture through the holes of the first', async () => {
    const [red, green] = colorsOf(
      await shown(signs([picture('#f00'), picture('#0f0', '#0f0', '#0f0', '#0f0')])),
    );
    expect(green.count / red.count).to.be.closeTo(3, 0.2);
  });

  it('is grey, and says why, when its texture is broken', async () => {
    const element = await shown(signs([flag.slice(0, 82)]));
    expect(region(pixelsOf(element), isSolid).count).to.be.above(2000);
    expect(shownText(element)).to.contain('"sign0.png" (its PNG is truncated)');
  });

  it('is grey when only the browser finds its texture broken', async () => {
    const element = await shown(signs([`data:image/jpeg;base64,${btoa('\xff\xd8\xff and no more')}`]));
    expect(region(pixelsOf(element), isSolid).count).to.be.above(2000);
  });

  it('looks the same way round once it is exported', async () => {
    const blob = await (await shown(signs([flag]))).export({ format: 'glb' });
    const pixels = pixelsOf(await shown(URL.createObjectURL(blob)));
    const leads = (lane) => (pixel) =>
      isSolid(pixel) && pixel[lane] > pixel[(lane + 1) % 3] + pixel[(lane + 2) % 3];
    const [red, green, blue] = [0, 1, 2].map((lane) => region(pixels, leads(lane)));
    expect([green.left - red.right, blue.top - red.bottom]).to.eql([1, 1]);
  });

  for (const { path, legs } of files.filter(({ format }) => format === 'bbmodel')) {
    corpusIt(`walks ${path}`, async () => {
      const element = await still({ src: `/corpus/${path}`, gait: 'walk', view: 'side' });
      expect(clipOf(element).legs).to.have.length(legs);
      const before = pixelsOf(element);
      expect(region(before, isSolid).count).to.be.above(1000);
      expect(difference(before, pixelsOf(await set(element, { phase: 0.3 })), 8)).to.be.above(0.002);
    });
  }
});
