import { expect } from 'chai';
import { walkerPixels } from './pixels.js';
import {
  BIPED,
  clipOf,
  download,
  drag,
  eventsOf,
  find,
  frames,
  mount,
  otherOrigin,
  pointIn,
  set,
  still,
  store,
  unmountAll,
} from './support.js';

const [sound, sliding] = await Promise.all([BIPED, `${BIPED}?slide=1`].map(download));
const failed = (attributes) => set(mount({ paused: '', ...attributes }), {});

describe('load()', () => {
  afterEach(unmountAll);

  it('shows a file that was exported again, past the cache, and keeps the view', async () => {
    const element = await still({ src: await store('again/rig.json', sliding), phase: 0.4 });
    await drag(pointIn(find(element, 'canvas')), pointIn(find(element, 'canvas'), 0.8, 0.6));
    const { camera } = element;
    expect([camera.length, eventsOf(element, 'change').at(-1).detail.names]).to.deep.equal([3, ['camera']]);
    expect(clipOf(element).verdict).to.equal('fail');
    await store('again/rig.json', sound);
    await element.load();
    expect([clipOf(element).verdict, element.phase, element.camera]).to.deep.equal(['pass', 0.4, camera]);
    expect(eventsOf(element, 'load')).to.have.length(2);
    expect((await set(element, { src: BIPED })).camera).to.deep.equal([52, 19, 1]);
  });

  it('fetches clip-src and compare again too', async () => {
    const other = await store('other/rig.json', sliding);
    const ghost = await store('ghost/rig.json', '', { status: 404 });
    const element = await still({ src: BIPED, 'clip-src': other, compare: ghost });
    expect([clipOf(element).verdict, find(element, '.compared')]).to.deep.equal(['fail', null]);
    await Promise.all(['other', 'ghost'].map((name) => store(`${name}/rig.json`, sound)));
    await element.load();
    expect(clipOf(element).verdict).to.equal('pass');
    expect(find(element, '.compared')).not.to.equal(null);
  });

  it('recovers from a 404 that was mended, and says again when it was not', async () => {
    const element = await failed({ src: '/stored/mended/rig.json' });
    await element.load();
    expect(eventsOf(element, 'error').map(({ detail }) => detail.code)).to.deep.equal([
      'not-found',
      'not-found',
    ]);
    await store('mended/rig.json', sound);
    await element.load();
    expect(walkerPixels(element)).to.be.above(1000);
  });
});

describe('a new resolve', () => {
  afterEach(unmountAll);
  const supplying = (rig) => (url) => (url.endsWith('/rig.json') ? rig : null);

  it('is tried at once after a failure, and otherwise at the next load()', async () => {
    const element = await set(mount({ paused: '' }), { resolve: () => null, src: '/kept/rig.json' });
    expect(element.report.error.code).to.equal('not-found');
    expect(clipOf(await set(element, { resolve: supplying(sound) })).verdict).to.equal('pass');
    expect(clipOf(await set(element, { resolve: supplying(sliding) })).verdict).to.equal('pass');
    await element.load();
    expect(clipOf(element).verdict).to.equal('fail');
  });

  it('that comes with every event, as from a framework, does not fetch without end', async () => {
    const element = mount();
    let asked = 0;
    const render = () => (element.resolve = () => (asked++, new Blob(['<!doctype html><html>'])));
    for (const type of ['error', 'progress']) element.addEventListener(type, render);
    render();
    await set(element, { src: '/kept/rig.json' });
    await frames(10);
    expect([asked, eventsOf(element, 'error').length]).to.deep.equal([2, 1]);
  });
});

describe('a part that does not arrive', () => {
  afterEach(unmountAll);

  /** A rig whose one mesh is served so. Its other parts are missing, and those 404s have no CORS headers. */
  async function rigWith(name, serving, origin = '') {
    const part = await store(`${name}/meshes/hull.glb`, await download('/models/box.glb'), {
      cors: '',
      ...serving,
    });
    const src = await store(`${name}/rig.json`, sound, { cors: '' });
    return { element: await failed({ src: `${origin}${src}?signature=secret` }), part };
  }

  const faults = [
    ['a dropped connection', { drop: 'start' }, 'network'],
    ['a download that is cut short', { drop: 'middle' }, 'network'],
    ['a failing server', { status: 503 }, 'http-error'],
    ['a rate limit', { status: 429 }, 'http-error'],
  ];
  for (const [where, origin] of Object.entries({ "the page's origin": '', 'another origin': otherOrigin })) {
    faults.forEach(([fault, serving, code], index) => {
      it(`for ${fault} on ${where} is an error that names its URL`, async () => {
        const { element, part } = await rigWith(`part-${index}-${origin.length}`, serving, origin);
        expect(element.report.error?.code).to.equal(code);
        expect(element.report.error.message)
          .to.contain((origin || location.origin) + part)
          .and.not.contain('secret');
        expect(eventsOf(element, 'report')).to.be.empty;
      });
    });
  }

  it('is no error when it does not exist, even if the 404 has no CORS headers', async () => {
    const { element } = await rigWith('part-absent', {}, otherOrigin);
    expect(clipOf(element).name).to.equal('walk');
  });

  it('is an error when resolve fails for it', async () => {
    const resolve = (url) => (url.endsWith('hull.glb') ? Promise.reject(new Error('offline')) : undefined);
    const { report } = await set(mount(), { resolve, src: BIPED });
    expect(report.error).to.include({ code: 'network' });
    expect(report.error.message).to.contain('/meshes/hull.glb');
  });
});
