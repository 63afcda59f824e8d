import { expect } from 'chai';
import { isSolid, pixelsOf, region, walkerPixels } from './pixels.js';
import {
  append,
  BIPED,
  clipOf,
  eventsOf,
  find,
  frames,
  isAbandoned,
  mount,
  next,
  otherOrigin,
  serverState,
  set,
  shownText,
  still,
  unmountAll,
  until,
} from './support.js';

describe('loading', () => {
  afterEach(unmountAll);

  it('says what to do when it has no src', async () => {
    const element = await set(mount(), {});
    expect(shownText(element)).to.contain('Set src');
    expect(element.events).to.be.empty;
    expect([element.report, element.clips, element.duration]).to.deep.equal([undefined, [], 0]);
  });

  it('fires load once, with the final picture on screen and the solve done in a worker', async () => {
    const element = mount({ src: BIPED, paused: '' });
    let atLoad;
    element.addEventListener('load', () => (atLoad = pixelsOf(element)));
    const event = await next(element, 'load');
    expect(event.bubbles).to.equal(false);
    expect(region(atLoad, isSolid).count).to.be.above(1000);
    expect(atLoad.height).to.equal(find(element, 'canvas').clientHeight * devicePixelRatio);
    expect(element.clips).to.deep.equal(['fidget', 'walk']);
    expect(element.duration).to.equal(1);
    expect(element.stats.worker).to.equal(true);
    expect(element.stats.solveMs).to.be.above(0);
    expect(shownText(element)).to.contain('stand-in');
    await set(element, { clip: 'fidget', view: 'top' });
    expect(eventsOf(element, 'load')).to.have.length(1);
  });

  it('shows progress while the file arrives', async () => {
    const element = mount({ src: '/models/slow/rig.json?id=progress' });
    const { detail } = await next(element, 'progress');
    expect(detail.loaded).to.be.within(1, detail.total / 2);
    await until(() => find(element, '[role=progressbar]').getAttribute('aria-valuenow') === '50');
    void fetch('/test-server/release?id=progress');
    await next(element, 'load');
    expect(eventsOf(element, 'progress').at(-1).detail.loaded).to.equal(detail.total);
    expect(find(element, '[role=progressbar]')).to.equal(null);
  });

  const failures = [
    ['a missing file', { src: '/models/absent.glb' }, 'not-found', /\/models\/absent\.glb.*404/],
    ['a failing server', { src: '/models/broken-server.glb' }, 'http-error', /503/],
    [
      'a server without CORS',
      { src: `${otherOrigin}/models/box.glb` },
      'network',
      /\/models\/box\.glb.*CORS/,
    ],
    ['a web page', { src: '/models/sign-in.glb' }, 'html-page', /\/models\/sign-in\.glb.*page/],
    ['an unknown built-in', { src: 'builtin:dragon' }, 'not-found', /strider, hound/],
    ['an unknown clip', { src: `${BIPED}#clip=sprint` }, 'unknown-clip', /sprint.*fidget, walk/],
    ['a gait that does not fit', { src: `${BIPED}#gait=tripod` }, 'unfit-gait', /biped_walk/],
  ];
  for (const [cause, attributes, code, message] of failures) {
    it(`names ${cause}, and recovers with a good src`, async () => {
      const element = mount(attributes);
      const { detail, bubbles } = await next(element, 'error');
      await element.settled();
      expect([detail.code, bubbles]).to.deep.equal([code, false]);
      expect(detail.message).to.match(message);
      expect(find(element, '[role=alert]').innerText).to.contain(detail.message);
      expect(element.report.error).to.deep.equal(detail);

      element.src = BIPED;
      await next(element, 'load');
      expect(find(element, '[role=alert]')).to.equal(null);
      expect(walkerPixels(element)).to.be.above(1000);
      expect(eventsOf(element, 'error')).to.have.length(1);
    });
  }

  it('reads another origin that allows it', async () => {
    expect(walkerPixels(await still({ src: `${otherOrigin}/models/box.glb?cors` }))).to.be.above(1000);
  });

  it('recovers when a wrong clip is put right', async () => {
    const element = await still({ src: BIPED });
    await set(element, { clip: 'sprint' });
    expect(walkerPixels(element)).to.equal(0);
    await set(element, { clip: 'Walk' });
    expect(clipOf(element).name).to.equal('walk');
    expect(walkerPixels(element)).to.be.above(1000);
  });

  it('lets the last src win, and abandons the download before it', async () => {
    const element = mount({ src: '/models/slow/rig.json?id=overtaken' });
    await next(element, 'progress');
    element.src = 'builtin:spider';
    await element.updateComplete;
    element.src = 'builtin:hound';
    await next(element, 'load');
    expect(element.report.source).to.equal('builtin:hound');
    await until(() => isAbandoned('overtaken'));
    expect(eventsOf(element, 'load')).to.have.length(1);
  });

  it('abandons the download of a removed element, silently', async () => {
    const element = mount({ src: '/models/slow/rig.json?id=removed' });
    await next(element, 'progress');
    element.remove();
    await until(() => isAbandoned('removed'));
    expect(eventsOf(element, 'error')).to.be.empty;
  });

  it('keeps its walker and phase when it is moved in the page', async () => {
    const element = await still({ src: `${BIPED}?moved`, phase: 0.4 });
    append(document.createElement('div')).append(element);
    await frames(3);
    await element.settled();
    expect(element.phase).to.equal(0.4);
    expect(walkerPixels(element)).to.be.above(1000);
    expect((await serverState()).requests.filter((url) => url.endsWith('?moved'))).to.have.length(1);
  });

  it('empties when src is removed', async () => {
    const element = await still({ src: BIPED });
    element.removeAttribute('src');
    await element.settled();
    expect(walkerPixels(element)).to.equal(0);
    expect(element.report).to.equal(undefined);
  });

  it('fetches nothing until it nears the viewport, unless eager', async () => {
    const lazy = mount({ src: `${BIPED}?lazy`, poster: 'data:,' }, 'margin-top: 5000px');
    await still({ src: BIPED, loading: 'eager' }, 'display: none');
    expect((await serverState()).requests.join()).not.to.contain('?lazy');
    expect(find(lazy, 'img').getAttribute('src')).to.equal('data:,');
    lazy.scrollIntoView();
    await next(lazy, 'load');
    expect(find(lazy, 'img')).to.equal(null);
  });

  it('settles with a picture, even when lazy and out of sight', async () => {
    const element = mount({ src: BIPED }, 'margin-top: 5000px');
    await element.settled();
    expect([clipOf(element).name, eventsOf(element, 'load').length]).to.deep.equal(['walk', 1]);
    expect(walkerPixels(element)).to.be.above(1000);
  });

  it('shows names from a file as text', async () => {
    const name = '<img src=x onerror=alert(1)> walk';
    const element = await still({ src: `${BIPED}?clip=${encodeURIComponent(name)}` });
    expect(find(element, '.menu span').textContent).to.equal(name);
    await set(element, { clip: '<b>bold</b>' });
    expect(shownText(element)).to.contain('<b>bold</b>').and.contain(name);
    expect(find(element, 'img, b')).to.equal(null);
  });
});
