import { expect } from 'chai';
import { difference, isSolid, pixelsOf, region } from './pixels.js';
import { order, workers } from './spies/workers.js';
import {
  BIPED,
  clipOf,
  frames,
  loaded,
  mount,
  next,
  serverState,
  set,
  still,
  unmountAll,
  until,
} from './support.js';

const TILE = 'display: inline-block; width: 160px; height: 120px';
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

describe('many elements', () => {
  afterEach(unmountAll);

  it('share one download, and one set of GPU buffers', async () => {
    const src = '/models/box.glb?skin=1&shared';
    const tiles = [0, 0.5, 0].map((phase) => mount({ src, phase, paused: '', loading: 'eager' }, TILE));
    await Promise.all(tiles.map((tile) => tile.settled()));
    expect((await serverState()).requests.filter((url) => url === src)).to.have.length(1);
    const { resources } = await order('stage', 'census');
    tiles.push(await still({ src, phase: 0.5 }, TILE));
    expect((await order('stage', 'census')).resources).to.equal(resources);

    const [first, second, third, fourth] = tiles.map(pixelsOf);
    expect([difference(first, third), difference(second, fourth)]).to.deep.equal([0, 0]);
    expect(difference(first, second)).to.be.above(0.02);
    for (const tile of tiles.slice(0, 3)) tile.src = undefined;
    expect(difference(first, pixelsOf(await set(tiles[3], { phase: 0 })))).to.equal(0);
  });

  it('keep their own settings on a shared rig', async () => {
    const tiles = [{}, { forward: '-z' }, { gait: 'run' }].map((own) => mount({ src: BIPED, ...own }, TILE));
    await Promise.all(tiles.map((tile) => tile.settled()));
    expect(tiles.map(({ report }) => report.rig.forward)).to.deep.equal(['+z', '-z', '+z']);
    expect(tiles.map((tile) => clipOf(tile).name === 'walk')).to.deep.equal([true, true, false]);
  });

  it('show a file as it is now, although another element still shows it as it was', async () => {
    const old = await still({ src: '/models/changing/rig.json' }, TILE);
    const fresh = await still({ src: '/models/changing/rig.json' }, TILE);
    expect(fresh.report.rig.legLength).to.be.above(old.report.rig.legLength);
  });

  it('all draw, a hundred of them, with two workers and one context', async function () {
    this.timeout(180_000);
    const names = ['strider', 'hound', 'fortress', 'spider'];
    const tiles = Array.from({ length: 100 }, (_, index) =>
      mount({ src: `builtin:${names[index % 4]}`, paused: '', phase: index / 100 }, TILE),
    );
    await Promise.all(tiles.map((tile) => tile.settled()));
    expect(tiles.filter((tile) => region(pixelsOf(tile), isSolid).count > 300)).to.have.length(100);
    expect([workers.solver.length, workers.stage.length]).to.deep.equal([1, 1]);
    expect((await order('stage', 'census')).contexts).to.equal(1);
  });
});

describe('a large model', () => {
  afterEach(unmountAll);

  it('reaches the stage without passing through the page’s memory', async () => {
    const small = await still({ src: '/models/box.glb?skin=1' });
    const { postMessage } = Worker.prototype;
    const sent = [];
    Worker.prototype.postMessage = function (message, transfer) {
      sent.push(...(message.request?.added?.values() ?? []));
      postMessage.call(this, message, transfer);
    };
    const large = await still({ src: '/models/box.glb?skin=1&padding=3000000' });
    delete Worker.prototype.postMessage;
    const { glb, packed } = sent.find(({ skeleton }) => skeleton);
    expect([glb, packed.blob.size > 3e6]).to.deep.equal([undefined, true]);
    expect(difference(pixelsOf(small), pixelsOf(large))).to.equal(0);
  });
});

describe('a picture under load', () => {
  afterEach(async () => {
    unmountAll();
    await order('stage', 'recover');
  });

  it('loses resolution while it moves, and is sharp again at rest and in an export', async () => {
    const element = await still(
      { src: 'builtin:hound', phase: 0.3, controls: 'none' },
      'width: 760px; height: 560px',
    );
    const sharp = pixelsOf(element);
    await order('stage', 'labour');
    element.play();
    await until(() => pixelsOf(element).width < 0.6 * sharp.width);
    const share = (pixels) => region(pixels, isSolid).count / (pixels.width * pixels.height);
    expect(share(pixelsOf(element)) / share(sharp)).to.be.within(0.8, 1.25);
    expect((await createImageBitmap(await element.export({ format: 'png' }))).width).to.equal(sharp.width);
    expect(pixelsOf(await set(element, { paused: true })).width).to.equal(sharp.width);
    expect(difference(sharp, pixelsOf(await set(element, { phase: 0.3 })))).to.equal(0);
  });

  it('stops drawing a loop once it has its pictures, and still answers a change at once', async () => {
    const element = await loaded({ src: BIPED, 'playback-rate': 3, controls: 'none' });
    const drawn = async () => (await order('stage', 'census')).pictures;
    await order('stage', 'labour');
    // A slow machine reaches some phases late, so wait for a spell in which the picture moves and nothing is drawn.
    await until(async () => {
      const [known, first] = [await drawn(), pixelsOf(element)];
      await pause(1500);
      await until(() => difference(first, pixelsOf(element)) > 0.01);
      return (await drawn()) === known;
    });
    const before = pixelsOf(element);
    element.camera = '52 19 3';
    await until(() => region(pixelsOf(element), isSolid).count > 2 * region(before, isSolid).count);
  });

  it('takes one draw call for a voxel walker, and one for each of its shadow, the belt and the marks on it', async () => {
    const element = await still({ src: 'builtin:centipede' });
    const drawsFor = async (properties) => {
      const before = await order('stage', 'census');
      await set(element, properties);
      const { draws, pictures } = await order('stage', 'census');
      return (draws - before.draws) / (pictures - before.pictures);
    };
    expect([await drawsFor({ phase: 0.5 }), await drawsFor({ view: 'side' })]).to.deep.equal([4, 3]);
  });
});

describe('an idle element', () => {
  const plainRequest = requestAnimationFrame;
  let requested = 0;
  before(() => (window.requestAnimationFrame = (callback) => (requested++, plainRequest(callback))));
  after(() => (window.requestAnimationFrame = plainRequest));
  afterEach(() => {
    unmountAll();
    delete document.hidden;
  });

  /** Animation frames asked for, and messages and timers of both workers, in a second. */
  async function activity() {
    const count = async () => [
      requested,
      ...(await Promise.all(['solver', 'stage'].map((kind) => order(kind, 'census')))).map(
        ({ wakes }) => wakes,
      ),
    ];
    const before = await count();
    await pause(1000);
    return (await count()).map((value, index) => value - before[index]);
  }

  const ways = {
    paused: (element) => element.pause(),
    'off screen': (element) => (element.style.marginTop = '5000px'),
    'just beyond the edge of the screen': ({ style }) =>
      Object.assign(style, { position: 'fixed', top: '100%' }),
    'not displayed': (element) => (element.style.display = 'none'),
    'in a hidden tab': () => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    },
  };
  for (const [way, rest] of Object.entries(ways)) {
    it(`asks for no frame and wakes no worker when ${way}`, async () => {
      const elements = [
        await loaded({ src: BIPED }, TILE),
        await loaded({ src: BIPED, gait: 'reactive' }, TILE),
      ];
      await next(elements[1], 'step');
      for (const count of await activity()) expect(count).to.be.above(0);
      elements.forEach(rest);
      await frames(5);
      await pause(1500);
      expect(await activity()).to.deep.equal([0, 0, 0]);
    });
  }
});
