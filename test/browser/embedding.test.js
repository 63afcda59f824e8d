import { expect } from 'chai';
import { isSolid, pixelsOf, region } from './pixels.js';
import { append, BIPED, otherOrigin, unmountAll, until } from './support.js';

/** Opens a page in a frame, and waits for its element to show a walker or an error. */
async function elementIn(url) {
  const frame = append(
    Object.assign(document.createElement('iframe'), { src: url, width: 400, height: 400 }),
  );
  const element = () => frame.contentDocument?.querySelector('walker-preview');
  await until(() => element()?.shadowRoot?.querySelector('canvas[tabindex], [role=alert]'));
  expect(element().shadowRoot.querySelector('[role=alert]')?.innerText).to.equal(undefined);
  expect(region(pixelsOf(element()), isSolid).count).to.be.above(1000);
  return element();
}

const page = (query) => `/pages/embed.html?${new URLSearchParams(query)}`;
const tagFor = (src) => `<walker-preview src="${src}"></walker-preview>`;

describe('one script tag', () => {
  afterEach(unmountAll);

  for (const src of ['builtin:fortress#gait=tripod', '/models/box.glb?skin=1']) {
    it(`plays ${src} under default-src 'self'`, async () => {
      const element = await elementIn(page({ body: tagFor(src), policy: "default-src 'self'" }));
      expect(element.stats.worker).to.equal(true);
      expect(element.clientHeight).to.equal(360);
    });

    it(`plays ${src} from another origin, still in workers`, async () => {
      const policy = `script-src 'self' ${otherOrigin}; worker-src blob: ${otherOrigin}`;
      const script = `${otherOrigin}/cdn/dist/walker-preview.js`;
      expect((await elementIn(page({ body: tagFor(src), script, policy }))).stats.worker).to.equal(true);
    });

    it(`plays ${src} on the main thread when no worker may start`, async () => {
      expect(
        (await elementIn(page({ body: tagFor(src), policy: "worker-src 'none'" }))).stats.worker,
      ).to.equal(false);
    });
  }

  it('keeps properties that were set before it was defined', async () => {
    const early = `Object.assign(document.querySelector('walker-preview'), { src: '${BIPED}', phase: 0.3, paused: true })`;
    const element = await elementIn(
      page({ body: `<walker-preview></walker-preview><script>${early}</script>` }),
    );
    expect([element.phase, element.paused]).to.deep.equal([0.3, true]);
  });

  it('takes attributes from the query of view.html, and only its own', async () => {
    const element = await elementIn(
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
