// The short suite for every engine. Each test has a page of its own, since a fault may show only in a first load.
import { expect } from 'chai';
import { difference, expectWalker, isRed, pixelsIn, pixelsOf, region } from './pixels.js';
import { colorsOf, picture, signs } from './signs.js';
import { elementIn, next, pageWith, set, unmountAll, until } from './support.js';

/** Lists what the page starts. With `withoutOffscreen`, only a canvas of the page gives WebGL 2, as in Safari 16. */
function watch(withoutOffscreen) {
  const refuse = () => {
    const { getContext } = OffscreenCanvas.prototype;
    OffscreenCanvas.prototype.getContext = function (kind, options) {
      return kind === 'webgl2' ? null : getContext.call(this, kind, options);
    };
  };
  const scriptOf = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  if (withoutOffscreen) refuse();
  window.running = new Set();
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(
        withoutOffscreen ? scriptOf(`import '${scriptOf(`(${refuse})()`)}'; import '${url}';`) : url,
        options,
      );
      window.running.add(this);
    }

    terminate() {
      window.running.delete(this);
      super.terminate();
    }
  };
  window.pageContexts = 0;
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    if (kind === 'webgl2') window.pageContexts++;
    return getContext.call(this, kind, options);
  };
  window.problems = [];
  addEventListener('error', ({ message }) => window.problems.push(message));
  addEventListener('unhandledrejection', ({ reason }) => window.problems.push(String(reason)));
}

const hasWebGlInWorkers = await new Promise((resolve) => {
  const code = "postMessage(Boolean(new OffscreenCanvas(1, 1).getContext('webgl2')))";
  const worker = new Worker(URL.createObjectURL(new Blob([code])));
  worker.onmessage = ({ data }) => (worker.terminate(), resolve(data));
});

async function expectMoving(element) {
  await next(element, 'step');
  const before = pixelsOf(element);
  await until(() => difference(before, pixelsOf(element), 16) > 0.005);
  await expectWalker(element);
}

for (const isInWorker of hasWebGlInWorkers ? [true, false] : [false]) {
  describe(isInWorker ? 'drawing in a worker' : 'drawing on a canvas of the page', () => {
    let view;

    async function open(attributes, script = '/dist/walker-preview.js') {
      const withoutOffscreen = hasWebGlInWorkers && !isInWorker;
      const body = `<script>(${watch})(${withoutOffscreen})</script><walker-preview ${attributes}></walker-preview>`;
      const element = await elementIn(pageWith({ body, script }));
      view = element.ownerDocument.defaultView;
      return element;
    }

    function expectOneStage() {
      expect([view.running.size, view.pageContexts]).to.deep.equal(isInWorker ? [2, 0] : [1, 1]);
      expect([...view.problems]).to.deep.equal([]);
    }

    afterEach(unmountAll);

    it('plays a built-in', async () => {
      const element = await open('src="builtin:fortress" gait="tripod"');
      await expectMoving(element);
      expect([element.report.clips[0].verdict, element.stats.worker]).to.deep.equal(['pass', true]);
      expectOneStage();
    });

    it('draws a textured, skinned glTF at its phase', async () => {
      const element = await open('src="/models/box.glb?skin=1" view="front" paused');
      const heightAt = async (phase) => {
        const { top, bottom } = region(pixelsOf(await set(element, { phase })), isRed);
        return bottom - top;
      };
      expect((await heightAt(0.5)) / (await heightAt(0))).to.be.closeTo(2, 0.1);
      expectOneStage();
    });

    it("draws a Blockbench model's texture upright", async () => {
      const src = signs([picture('#f00', '#0f0', '#00f')]);
      const [red, green, blue] = colorsOf(await open(`src="${src}" view="front" forward="-z" paused`));
      expect(red.count).to.be.above(500);
      expect([green.left - red.right, blue.top - red.bottom]).to.deep.equal([1, 1]);
      expectOneStage();
    });

    it('starts a reactive walker beside one that plays', async () => {
      const first = await open('src="builtin:strider" style="height: 180px"');
      first.insertAdjacentHTML('afterend', '<walker-preview style="height: 180px"></walker-preview>');
      const second = await set(first.nextElementSibling, {
        src: 'builtin:spider',
        gait: 'reactive',
        terrain: 'bumps',
      });
      await expectMoving(second);
      await expectMoving(await set(first, { gait: 'run' }));
      expectOneStage();
    });

    it("exports, with no second stage even when the script's address has a query", async () => {
      const element = await open('src="builtin:hound" paused', '/dist/walker-preview.js?ver=2');
      const isHound = ([red, , blue]) => Math.abs(red - blue) > 40;
      for (const format of ['png', 'sheet', 'gif']) {
        const pixels = pixelsIn(await createImageBitmap(await element.export({ format, frames: 4 })));
        expect(region(pixels, isHound).count, format).to.be.above(500);
      }
      await element.openFiles([await element.export({ format: 'glb' })]);
      expect([element.report.rig.format, element.report.clips[0].verdict]).to.deep.equal(['glb', 'pass']);
      await expectWalker(element);
      expectOneStage();
    });
  });
}
