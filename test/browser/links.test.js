import { expect } from 'chai';
import { emulateMedia } from '@web/test-runner-commands';
import { difference, pixelsOf } from './pixels.js';
import {
  append,
  BIPED,
  chromiumIt,
  click,
  clipOf,
  download,
  drag,
  elementIn,
  find,
  findAll,
  loaded,
  mount,
  openTools,
  otherOrigin,
  pageWith,
  pointIn,
  set,
  shownText,
  still,
  store,
  unmountAll,
  until,
} from './support.js';

const LARGE = { width: 700, height: 560 };
const LARGE_STYLE = 'width: 700px; height: 560px';
const SLIDING = `${BIPED}?slide=1`;

/** Waits for the tools to say why there is no link, and checks that they offer none. */
async function reasonIn(element) {
  if (!find(element, '.tools')) find(element, '[data-opens=tools]').click();
  await until(() => shownText(element).includes('No link'));
  expect(shownText(element)).not.to.contain('Copy link');
  return shownText(element);
}

describe('a link', () => {
  afterEach(unmountAll);

  it('restores the picture', async () => {
    const attributes = {
      src: 'builtin:hound#overlays=paths',
      gait: 'trot',
      speed: 40,
      phase: 0.37,
      joints: 'head_yaw:20',
    };
    const element = await still(
      { ...attributes, compare: 'builtin:hound#gait=pace' },
      'width: 400px; height: 400px',
    );
    await drag(pointIn(find(element, 'canvas')), pointIn(find(element, 'canvas'), 0.8, 0.6));
    await element.settled();
    const link = new URL(element.link());
    expect(link.pathname).to.equal('/dist/view.html');
    expect(link.searchParams.get('src')).to.match(/^builtin:hound#gait=trot&speed=40&.*paused=&phase=0\.37/);

    const frame = append(
      Object.assign(document.createElement('iframe'), { src: link, width: 400, height: 400 }),
    );
    await until(() => frame.contentDocument?.querySelector('walker-preview')?.settled);
    const restored = frame.contentDocument.querySelector('walker-preview');
    await restored.settled();
    await until(() => pixelsOf(restored).height === pixelsOf(element).height);
    expect(difference(pixelsOf(element), pixelsOf(restored), 8)).to.be.below(0.001);
    element.linkBase = '/tools/view.html';
    expect(element.link()).to.contain('/tools/view.html?');
  });

  chromiumIt('only Chromium can emulate the preference')(
    'opens paused if made so for reduced motion',
    async () => {
      await emulateMedia({ reducedMotion: 'reduce' });
      let link, phase;
      try {
        const element = await loaded({ src: BIPED });
        [link, phase] = [element.link(), element.phase];
      } finally {
        await emulateMedia({ reducedMotion: 'no-preference' });
      }
      const opened = await elementIn(link);
      expect(opened.paused).to.equal(true);
      expect(opened.phase).to.be.closeTo(phase, 1e-4);
    },
  );

  it('that the first release made still opens', async () => {
    const src = 'builtin:hound#gait=trot&speed=30&paused=&phase=0.6&camera=120+30+1.5';
    const opened = await elementIn(`/dist/view.html?${new URLSearchParams({ src })}`);
    expect(clipOf(opened)).to.include({ name: 'trot', beltSpeed: 30 });
    expect([opened.paused, opened.phase, ...opened.camera]).to.deep.equal([true, 0.6, 120, 30, 1.5]);
  });

  it('opens on the finding that it was made from', async () => {
    const element = await loaded({ src: SLIDING }, LARGE_STYLE);
    await click(find(element, '.badge'));
    await element.settled();
    const index = clipOf(element).findings.findLastIndex(({ leg }) => leg === 'R');
    const { message, phase } = clipOf(element).findings[index];
    await click(findAll(element, '.finding')[index]);

    const opened = await elementIn(element.link(), LARGE);
    await opened.settled();
    expect([opened.paused, opened.phase]).to.deep.equal([true, phase]);
    expect(find(opened, '.finding[aria-pressed=true]').innerText).to.contain(message);
    expect(findAll(opened, '.lane').map((lane) => lane.matches('.dimmed'))).to.deep.equal([true, false]);
    const link = element.link();
    unmountAll();
    expect(shownText(await elementIn(link))).to.contain(message);
  });

  it('may name a finding alone, and one that is not there is passed over', async () => {
    const element = await loaded({ src: `${SLIDING}#finding=foot-slide:R` });
    const { phase, message } = clipOf(element).findings.find(
      ({ code, leg }) => code === 'foot-slide' && leg === 'R',
    );
    expect([element.paused, element.phase]).to.deep.equal([true, phase]);
    expect(shownText(element)).to.contain(message);
    expect((await loaded({ src: BIPED, finding: 'foot-slide' })).paused).to.equal(false);
  });

  it('is copied, and the word that says so clears', async () => {
    const element = await still({ src: BIPED }, LARGE_STYLE);
    const copied = [];
    navigator.clipboard.writeText = async (text) => copied.push(text);
    try {
      await click((await openTools(element))('Copy link'));
      await until(() => shownText(element).includes('Copied'));
      await until(() => !shownText(element).includes('Copied'));
      expect(copied).to.deep.equal([element.link()]);
    } finally {
      delete navigator.clipboard.writeText;
    }
  });

  it('is not offered for what resolve supplies, and is when resolve leaves the file alone', async () => {
    const bytes = await download(BIPED);
    const resolve = (url) =>
      url.endsWith('/kept/rig.json') ? bytes : url.includes('/kept/') ? null : undefined;
    const element = await set(mount({ paused: '' }, LARGE_STYLE), { resolve, src: '/kept/rig.json' });
    expect(() => element.link()).to.throw('supplies');
    expect(await reasonIn(element)).to.contain('supplies');
    await set(element, { src: BIPED });
    expect(shownText(element)).to.contain('Copy link');
    await set(element, { compare: '/kept/rig.json' });
    expect(await reasonIn(element)).to.contain('supplies');
  });

  it('is not offered when any of its files is local', async () => {
    const blob = await download(BIPED);
    for (const name of ['src', 'compare', 'clip-src']) {
      const element = await still({ src: BIPED, [name]: URL.createObjectURL(blob) });
      expect(await reasonIn(element), name).to.contain('local file');
    }
  });

  it('is not offered when its page is missing', async () => {
    const element = await still({ src: BIPED, 'link-base': '/stored/absent/view.html' }, LARGE_STYLE);
    expect(await reasonIn(element)).to.contain('/stored/absent/view.html');
  });

  it("is not offered when its page is on a CDN that may not fetch the site's model", async () => {
    const script = `${otherOrigin}/cdn/dist/walker-preview.js`;
    const box = await download('/models/box.glb');
    const [closed, open] = [await store('closed.glb', box), await store('open.glb', box, { cors: '' })];
    const element = await elementIn(
      pageWith({ script, body: `<walker-preview paused src="${closed}"></walker-preview>` }),
    );
    expect(await reasonIn(element)).to.contain('CORS');
    await set(element, { src: open });
    await download(`${BIPED}?delay=300`);
    expect(shownText(element)).to.contain('Copy link');
  });
});
