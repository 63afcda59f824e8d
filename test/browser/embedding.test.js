import { expect } from 'chai';
import { expectWalker } from './pixels.js';
import { BIPED, elementIn, otherOrigin, pageWith, unmountAll } from './support.js';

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
