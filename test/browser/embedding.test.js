import { expect } from 'chai';
import { expectWalker } from './pixels.js';
import {
  append,
  BIPED,
  elementIn,
  failureOf,
  isAbandoned,
  otherOrigin,
  pageWith,
  serverState,
  store,
  unmountAll,
  until,
} from './support.js';

async function drawnIn(url) {
  const element = await elementIn(url);
  await expectWalker(element);
  return element;
}

const tagFor = (src) => `<walker-preview src="${src}"></walker-preview>`;

describe('one script tag', () => {
  afterEach(unmountAll);

  for (const src of ['builtin:fortress#gait=tripod', '/models/box.glb?skin=1']) {
    it(`plays ${src} under default-src 'self'`, async () => {
      const element = await drawnIn(pageWith({ body: tagFor(src), policy: "default-src 'self'" }));
      expect(element.stats.worker).to.equal(true);
      expect(element.clientHeight).to.equal(360);
    });

    it(`plays ${src} from another origin, still in workers`, async () => {
      const policy = `script-src 'self' ${otherOrigin}; worker-src blob: ${otherOrigin}`;
      const script = `${otherOrigin}/cdn/dist/walker-preview.js`;
      expect((await drawnIn(pageWith({ body: tagFor(src), script, policy }))).stats.worker).to.equal(true);
    });

    it(`plays ${src} on the main thread when no worker may start`, async () => {
      expect(
        (await drawnIn(pageWith({ body: tagFor(src), policy: "worker-src 'none'" }))).stats.worker,
      ).to.equal(false);
    });
  }

  it('gives the registered class from a second copy of the script', async () => {
    const element = await drawnIn(pageWith({ body: tagFor(BIPED), script: '/dist/walker-preview.js?v=2' }));
    const { WalkerPreview } = await element.ownerDocument.defaultView.eval(
      "import('/dist/walker-preview.js')",
    );
    expect(element instanceof WalkerPreview).to.equal(true);
  });

  it('says so when a part of its script is missing', async () => {
    const page = pageWith({ body: tagFor('/models/box.glb'), script: '/partial/dist/walker-preview.js' });
    expect((await failureOf(elementIn(page))).message).to.contain(
      "Could not load a part of walker-preview's script",
    );
  });

  it('keeps properties that were set before it was defined', async () => {
    const early = `Object.assign(document.querySelector('walker-preview'), { src: '${BIPED}', phase: 0.3, paused: true })`;
    const element = await drawnIn(
      pageWith({ body: `<walker-preview></walker-preview><script>${early}</script>` }),
    );
    expect([element.phase, element.paused]).to.deep.equal([0.3, true]);
  });

  it('takes attributes from the query of view.html, and only its own', async () => {
    const element = await drawnIn(
      '/dist/view.html?src=builtin:hound&gait=trot&paused&phase=0.25&forward=+z&onclick=alert(1)',
    );
    expect([element.report.clips[0].gait, element.phase, element.forward]).to.deep.equal([
      'trot',
      0.25,
      '+z',
    ]);
    expect(element.hasAttribute('onclick')).to.equal(false);
    expect(element.clientHeight).to.equal(400);
  });
});

describe("a page's first model", () => {
  afterEach(unmountAll);

  const newId = () => Math.random().toString(36).slice(2);
  const requestsFor = async (id) => (await serverState()).requests.filter((url) => url.includes(id));

  /** Gives the elements of a page once the server has been asked for `id`. */
  async function asking(id, body) {
    const frame = append(Object.assign(document.createElement('iframe'), { src: pageWith({ body }) }));
    await until(async () => (await requestsFor(id)).length > 0);
    return frame.contentDocument.querySelectorAll('walker-preview');
  }

  it('is fetched before any worker has started, and abandoned with its element', async () => {
    const id = newId();
    const neverStarts = '<script>window.Worker = class {}</script>';
    const [element] = await asking(id, neverStarts + tagFor(`/models/slow/rig.json?id=${id}`));
    element.remove();
    await until(() => isAbandoned(id));
  });

  it('is abandoned once the solver has taken it over, too', async () => {
    const id = newId();
    const count = "<script>addEventListener('progress', () => (document.hasBegun = true), true)</script>";
    const [element] = await asking(id, count + tagFor(`/models/slow/rig.json?id=${id}`));
    await until(() => element.ownerDocument.hasBegun);
    element.remove();
    await until(() => isAbandoned(id));
  });

  it('is fetched once for two elements, and arrives although the first has gone', async () => {
    const id = newId();
    const count =
      "<script>addEventListener('progress', ({ target }) => (target.hasBegun = true), true)</script>";
    const tag = `<walker-preview loading="eager" src="/models/slow/rig.json?id=${id}"></walker-preview>`;
    const [first, second] = await asking(id, count + tag + tag);
    await until(() => second.hasBegun);
    first.src = 'builtin:hound';
    await first.settled();
    await fetch(`/test-server/release?id=${id}`);
    await second.settled();
    expect(second.clips).to.deep.equal(['fidget', 'walk']);
    expect(await requestsFor(id)).to.have.length(1);
  });

  it('is reported when it is not there, after one request', async () => {
    const id = newId();
    const { message } = await failureOf(elementIn(pageWith({ body: tagFor(`/models/${id}.glb`) })));
    expect(message).to.contain('404');
    expect(await requestsFor(id)).to.have.length(1);
  });

  it('is reported when it is empty', async () => {
    const { message } = await failureOf(elementIn(pageWith({ body: tagFor(await store('void.glb', '')) })));
    expect(message).to.contain('empty');
  });

  it('is left to the solver when the page cannot fetch it', async () => {
    const body = `<script>window.fetch = () => Promise.reject(new TypeError())</script>${tagFor(BIPED)}`;
    expect((await drawnIn(pageWith({ body }))).clips).to.deep.equal(['fidget', 'walk']);
  });
});
