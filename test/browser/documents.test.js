import { expect } from 'chai';
import { emulateMedia } from '@web/test-runner-commands';
import { difference, expectWalker, pixelsOf } from './pixels.js';
import {
  append,
  BIPED,
  chromiumIt,
  find,
  findAll,
  mount,
  next,
  set,
  shownText,
  still,
  unmountAll,
  until,
} from './support.js';

const boxOf = (style) => Object.assign(append(document.createElement('div')), { style });
const create = (properties) => Object.assign(document.createElement('walker-preview'), properties);
const canvasOf = (element) => find(element, 'canvas');

describe("in the page's layout", () => {
  afterEach(unmountAll);

  for (const layout of ['display: flex', 'display: grid; grid-template-columns: 1fr 1fr']) {
    it(`fits a narrow column of ${layout}`, async () => {
      const row = boxOf(`width: 390px; ${layout}`);
      row.innerHTML =
        '<div style="flex: 1"><walker-preview src="builtin:hound" paused></walker-preview></div>'.repeat(2);
      for (const element of row.querySelectorAll('walker-preview')) {
        await element.settled();
        expect([element.offsetWidth, element.offsetHeight]).to.deep.equal([195, 360]);
        const { right } = element.getBoundingClientRect();
        for (const control of findAll(element, '.toolbar > *'))
          expect(control.getBoundingClientRect().right).to.be.at.most(right);
      }
      expect(row.scrollWidth).to.equal(390);
    });
  }

  for (const style of ['float: left', 'display: inline-block']) {
    it(`is 480 px wide with ${style}, or as wide as there is room for`, async () => {
      for (const room of [600, 200]) {
        const element = boxOf(`width: ${room}px`).appendChild(create({ style }));
        await element.settled();
        expect([element.offsetWidth, element.offsetHeight]).to.deep.equal([Math.min(room, 480), 360]);
      }
    });
  }

  it('is drawn for the scale that an ancestor gives it, as that changes', async () => {
    const slide = boxOf('width: 160px; transform: scale(2.5); transform-origin: 0 0');
    const element = slide
      .attachShadow({ mode: 'open' })
      .appendChild(create({ src: BIPED, paused: true, style: 'height: 120px' }));
    await element.settled();
    expect(canvasOf(element).width).to.equal(400 * devicePixelRatio);
    slide.style.transform = 'scale(1.5)';
    await until(() => canvasOf(element).width === 240 * devicePixelRatio);
    slide.style.transition = 'transform 0.4s';
    slide.style.transform = 'scale(3)';
    await until(() => canvasOf(element).width === 480 * devicePixelRatio);
  });

  chromiumIt('only Chromium can emulate print')(
    'prints its alt or its name while it has no picture',
    async () => {
      const [described, bare] = [{ alt: 'A walking hound' }, {}].map((more) =>
        mount({ src: `${BIPED}?signature=secret`, ...more }, 'margin-top: 5000px'),
      );
      await bare.updateComplete;
      await emulateMedia({ media: 'print' });
      try {
        expect([described, bare].map((element) => shownText(element).trim())).to.deep.equal([
          'A walking hound',
          'Walk cycle preview: biped/rig.json',
        ]);
      } finally {
        await emulateMedia({ media: 'screen' });
      }
      expect(shownText(described).trim()).to.equal('Loading');
    },
  );

  it('loads once the page is printed, however far down it lies', async () => {
    const element = mount({ src: BIPED }, 'margin-top: 5000px');
    await element.updateComplete;
    dispatchEvent(new Event('beforeprint'));
    await next(element, 'load');
    await expectWalker(element);
  });
});

describe('in another document', () => {
  afterEach(unmountAll);

  async function openFrame() {
    const frame = append(
      Object.assign(document.createElement('iframe'), { srcdoc: '<body>', width: 400, height: 300 }),
    );
    await new Promise((resolve) => (frame.onload = resolve));
    return frame;
  }

  /** Where each part lies in the element, and its colour. */
  function looksOf(element) {
    const origin = element.getBoundingClientRect();
    return findAll(element, '.frame, .picture, .timeline, .toolbar, .badge').map((part) => {
      const { left, top, width, height } = part.getBoundingClientRect();
      return [left - origin.left, top - origin.top, width, height]
        .map(Math.round)
        .concat(getComputedStyle(part).color);
    });
  }

  it('looks and plays the same, there and back', async () => {
    const frame = await openFrame();
    const element = await still({ src: BIPED, phase: 0.3 });
    const [looks, pixels] = [looksOf(element), pixelsOf(element)];
    for (const parent of [frame.contentDocument.body, document.body]) {
      parent.append(element);
      expect(looksOf(element)).to.deep.equal(looks);
      element.play();
      await next(element, 'step');
      canvasOf(element).dispatchEvent(new KeyboardEvent('keydown', { key: '+' }));
      expect(element.camera[2]).to.equal(1.2);
      await set(element, { paused: true, phase: 0.3, camera: undefined });
      expect(difference(pixels, pixelsOf(element))).to.equal(0);
    }
  });

  it('may be made in one and first attached in the other', async () => {
    const frame = await openFrame();
    const original = await still({ src: BIPED, phase: 0.3 });
    const element = create({ src: BIPED, phase: 0.3, paused: true, style: original.style.cssText });
    frame.contentDocument.body.append(element);
    await next(element, 'load');
    expect(looksOf(element)).to.deep.equal(looksOf(original));
    element.style.width = '200px';
    await until(() => canvasOf(element).width === 200 * devicePixelRatio);
  });

  it("keeps time by that window's frames, since a hidden opener has none", async () => {
    const frame = await openFrame();
    const element = await still({ src: BIPED });
    const { requestAnimationFrame } = window;
    window.requestAnimationFrame = () => 0;
    try {
      frame.contentDocument.body.append(element);
      element.play();
      await next(element, 'step');
      expect(element.phase).to.be.above(0);
    } finally {
      window.requestAnimationFrame = requestAnimationFrame;
    }
  });

  it('lets go of its file when that window closes, and loads it again when it is brought back', async () => {
    const frame = await openFrame();
    const element = await still({ src: BIPED });
    frame.contentDocument.body.append(element);
    await element.settled();
    frame.remove();
    await until(() => element.report === undefined);
    await append(element).settled();
    await expectWalker(element);
  });
});
