import { expect } from 'chai';
import { difference, pixelsOf, walkerPixels } from './pixels.js';
import { hurryWatchdogs, order, uncaught, workers } from './spies/workers.js';
import {
  BIPED,
  clipOf,
  eventsOf,
  frames,
  isAbandoned,
  loaded,
  mount,
  next,
  serverState,
  set,
  shownText,
  still,
  unmountAll,
  until,
} from './support.js';

const MODELS = { voxel: 'builtin:hound', glTF: '/models/box.glb?skin=1', PBR: '/models/box.glb?morph=1' };
const contexts = async () => (await order('stage', 'census')).contexts;

async function expectMoving(element) {
  const before = pixelsOf(element);
  await until(() => difference(before, pixelsOf(element)) > 0.01);
  expect(walkerPixels(element)).to.be.above(500);
  expect(eventsOf(element, 'error')).to.be.empty;
}

describe('faults', () => {
  before(hurryWatchdogs);
  afterEach(() => {
    unmountAll();
    expect(uncaught.splice(0)).to.be.empty;
  });

  for (const [kind, src] of Object.entries(MODELS)) {
    it(`keeps a ${kind} picture through a lost context, and comes back with the same phase and camera`, async () => {
      const element = await still({ src, phase: 0.3, camera: '140 30 1.3' });
      const [before, known] = [pixelsOf(element), await contexts()];
      await order('stage', 'loseContext');
      do expect(difference(before, pixelsOf(element))).to.equal(0);
      while (await frames().then(async () => (await contexts()) === known));

      expect(difference(before, pixelsOf(await set(element, { phase: 0.6 })))).to.be.above(0.01);
      expect(difference(before, pixelsOf(await set(element, { phase: 0.3 })))).to.equal(0);
      expect(eventsOf(element, 'error')).to.be.empty;
    });
  }

  it('plays on through contexts lost while it loads and while it plays', async () => {
    const reactive = await loaded({ src: 'builtin:spider', gait: 'reactive', terrain: 'bumps' });
    const element = mount({ src: '/models/box.glb?morph=1' });
    const isLoaded = next(element, 'load');
    await next(element, 'report');
    await frames(2);
    await order('stage', 'loseContext');
    await isLoaded;
    const known = await contexts();
    await order('stage', 'loseContext');
    await until(async () => (await contexts()) > known);
    await expectMoving(element);
    await expectMoving(reactive);
  });

  it('gives up a model that loses the context at every draw, and its neighbour plays on', async () => {
    const neighbour = await loaded({ src: MODELS.voxel }, 'width: 160px; height: 120px');
    const known = await contexts();
    await order('stage', 'failAtBoxes');
    const fatal = mount({ src: MODELS.glTF });
    const { detail } = await next(fatal, 'error');
    expect([detail.code, shownText(fatal).includes('context was lost')]).to.deep.equal(['stalled', true]);
    await expectMoving(neighbour);
    const made = await contexts();
    expect(made - known).to.be.within(3, 8);
    await frames(30);
    expect(await contexts()).to.equal(made);

    await order('stage', 'copeWithBoxes');
    await fatal.load();
    expect(walkerPixels(fatal)).to.be.above(1000);
  });

  for (const fault of ['die', 'hang']) {
    it(`replaces a stage that is made to ${fault}`, async () => {
      const element = await still({ src: MODELS.voxel, phase: 0.6 });
      const wanted = pixelsOf(element);
      const before = pixelsOf(await set(element, { phase: 0.3 }));
      const old = workers.stage.at(-1);
      void order('stage', fault);
      element.phase = 0.6;
      await until(() => old.isTerminated);
      expect(difference(before, pixelsOf(element))).to.equal(0);
      await element.settled();
      expect(difference(wanted, pixelsOf(element))).to.equal(0);
      expect(eventsOf(element, 'error')).to.be.empty;
    });

    it(`replaces a solver that is made to ${fault}`, async () => {
      const element = await still({ src: BIPED, phase: 0.3 });
      const reactive = await loaded({ src: 'builtin:spider', gait: 'reactive' });
      const old = workers.solver.at(-1);
      void order('solver', fault);
      await set(element, { clip: 'fidget' });
      expect([old.isTerminated, clipOf(element).name, element.phase]).to.deep.equal([true, 'fidget', 0.3]);
      expect(element.stats.worker).to.equal(true);
      expect(walkerPixels(element)).to.be.above(1000);
      await next(reactive, 'step');
      await expectMoving(reactive);
      expect([element, reactive].map((each) => eventsOf(each, 'load').length)).to.deep.equal([1, 1]);
    });
  }

  it('makes a GIF although the solver has died, and opens a file again after failing to', async () => {
    let isServed = true;
    const element = mount({ src: `${BIPED}?reopened`, paused: '' });
    await set(element, { resolve: () => (isServed ? undefined : null) });
    void order('solver', 'die');
    expect((await element.export({ format: 'gif', frames: 2 })).size).to.be.above(1000);
    isServed = false;
    await set(element, { clip: 'fidget' });
    expect(element.report.error.code).to.equal('not-found');
    isServed = true;
    await set(element, { clip: 'walk' });
    expect(walkerPixels(element)).to.be.above(1000);
  });

  it('blames only the file that hangs the solver, and its neighbours play and load', async function () {
    this.timeout(180_000);
    const playing = await loaded({ src: MODELS.voxel }, 'width: 160px; height: 120px');
    const downloading = mount({ src: '/models/slow/rig.json?id=neighbour', paused: '' });
    await next(downloading, 'progress');
    const bad = mount({ src: `${BIPED}?hangs`, loading: 'eager' });
    const failure = next(bad, 'error').then(({ detail }) => [
      detail,
      eventsOf(downloading, 'progress').length,
    ]);
    const later = mount({ src: BIPED, paused: '', loading: 'eager' });
    await frames(10);
    await expectMoving(playing);
    playing.pause();

    const [detail, known] = await failure;
    expect(detail.code).to.equal('stalled');
    expect(shownText(bad)).to.contain('stopped answering');
    await until(() => eventsOf(downloading, 'progress').length > known);
    await fetch('/test-server/release?id=neighbour');
    for (const neighbour of [downloading, later]) {
      await neighbour.settled();
      expect([eventsOf(neighbour, 'error'), clipOf(neighbour).name]).to.deep.equal([[], 'walk']);
    }
    expect(walkerPixels(await set(bad, { src: BIPED, paused: true }))).to.be.above(1000);
    expect(workers.solver.filter(({ isTerminated }) => !isTerminated)).to.have.length(1);
  });

  it('lets the last of a burst of sources win, and aborts each download that had begun', async () => {
    const ids = Array.from({ length: 12 }, (_, index) => `burst-${index}-`);
    const element = mount({ paused: '' });
    for (const [index, id] of ids.entries()) {
      element.src = `/models/slow/rig.json?id=${id}`;
      await [next(element, 'progress'), frames(), element.updateComplete][index % 3];
    }
    element.src = MODELS.voxel;
    await element.settled();
    expect(element.report.source).to.equal(MODELS.voxel);
    expect(['load', 'report', 'error'].map((type) => eventsOf(element, type).length)).to.deep.equal([
      1, 1, 0,
    ]);
    await until(async () => {
      const { requests } = await serverState();
      const begun = ids.filter((id) => requests.some((url) => url.includes(id)));
      return begun.length >= 4 && (await Promise.all(begun.map(isAbandoned))).every(Boolean);
    });
  });

  it('leaves nothing behind and throws nothing, at whatever point of loading it is removed', async () => {
    await still({ src: MODELS.glTF }).then(unmountAll);
    const settledResources = async () => {
      // A removed element keeps its walker for a second.
      await new Promise((resolve) => setTimeout(resolve, 2000));
      return (await order('stage', 'census')).resources;
    };
    const before = await settledResources();
    const moments = [() => 0, (element) => element.updateComplete, 'progress', 'report', 'drawing', 'load'];
    const removed = [];
    for (const [index, moment] of moments.entries()) {
      const element = mount({ src: `${MODELS.glTF}&removed=${index}` });
      if (moment === 'drawing') await next(element, 'report').then(() => frames(2));
      else await (typeof moment === 'string' ? next(element, moment) : moment(element));
      element.remove();
      removed.push(element);
    }
    await until(async () => (await settledResources()) <= before);
    expect(removed.flatMap((element) => eventsOf(element, 'error'))).to.be.empty;
    expect(removed.map(({ report }) => report)).to.deep.equal(moments.map(() => undefined));
  });
});
