import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { difference, isSolid, pixelsIn, region } from './pixels.js';
import {
  BIPED,
  chromiumIt,
  click,
  elementIn,
  eventsOf,
  failureOf,
  find,
  findAll,
  next,
  set,
  shownText,
  still,
  store,
  unmountAll,
  until,
} from './support.js';

const LARGE = 'width: 700px; height: 420px';
const pixelsOfFile = async (file) => pixelsIn(await createImageBitmap(file));

describe('state for a host', () => {
  afterEach(unmountAll);

  it('gives the camera before and after a viewer moves it, and takes it back', async () => {
    const element = await still({ src: BIPED });
    expect([element.camera, element.link().includes('camera')]).to.deep.equal([[52, 19, 1], false]);
    element.focus();
    await sendKeys({ press: 'ArrowRight' });
    const { camera } = element;
    expect([camera, eventsOf(element, 'change').at(-1).detail.names]).to.deep.equal([
      [62, 19, 1],
      ['camera'],
    ]);
    await sendKeys({ press: '+' });
    expect((await set(element, { camera })).camera).to.deep.equal([62, 19, 1]);
  });

  it('shares a camera that the page sets with a partner', async () => {
    const [element, partner] = [
      await still({ src: BIPED, sync: 'a' }),
      await still({ src: BIPED, sync: 'a' }),
    ];
    for (const round of ['at first', 'after an orbit']) {
      await set(element, { camera: '100 30 2' });
      expect(partner.camera, round).to.deep.equal([100, 30, 2]);
      partner.focus();
      await sendKeys({ press: 'ArrowRight' });
    }
    const late = await still({ src: BIPED, sync: 'a' });
    expect([element.camera, late.camera]).to.deep.equal([
      [110, 30, 2],
      [110, 30, 2],
    ]);
  });

  it("gives the ghost's report, and says when it changes", async () => {
    const element = await still({ src: BIPED });
    const verdicts = () =>
      [element.report, element.compareReport].map((report) => report?.clips?.[0].verdict);
    expect(verdicts()).to.deep.equal(['pass', undefined]);
    await set(element, { compare: `${BIPED}?slide=1` });
    expect(verdicts()).to.deep.equal(['pass', 'fail']);
    await set(element, { compare: '/models/absent.glb' });
    expect(element.compareReport.error.code).to.equal('not-found');
    await set(element, { compare: undefined, src: `${BIPED}?slide=1`, fix: 'all' });
    expect(verdicts()).to.deep.equal(['pass', 'fail']);
    const told = eventsOf(element, 'comparereport').flatMap(({ detail }) => detail ?? []);
    expect([told.length, told.at(-1) === element.compareReport]).to.deep.equal([3, true]);
  });
});

describe('a list of controls', () => {
  afterEach(unmountAll);

  it('shows just those, at any size', async () => {
    const element = await still({ src: BIPED, controls: 'timeline play' }, LARGE);
    const shown = () =>
      findAll(element, '.toolbar :is(button, select, summary), [role=slider]')
        .filter((control) => control.offsetWidth > 0)
        .map((control) => control.ariaLabel ?? control.innerText);
    expect(shown()).to.deep.equal(['Phase', 'Play']);
    element.style.width = '140px';
    await until(() => find(element, '.narrow'));
    await set(element, { controls: 'step, view' });
    expect([element.controls, shown()]).to.deep.equal([
      'step view',
      ['Previous frame', 'Next frame', 'View'],
    ]);
    expect(shownText(await set(element, { controls: 'timeline pley' }))).to.contain('controls must be');
  });
});

describe('markers', () => {
  afterEach(unmountAll);

  it('stand at their phases, stay text, and take the viewer there', async () => {
    const element = await still({ src: BIPED }, LARGE);
    const text = '<img src=x> pops';
    const height = find(element, '.picture').clientHeight;
    const node = Object.assign(document.createElement('i'), { id: 'smuggled' });
    await set(element, {
      markers: [{ phase: 0.75, text: node }, { phase: 0.25, text }, { phase: 7, text }, null],
    });
    const [first, ...others] = findAll(element, '[part=marker]');
    const [box, track] = [first, find(element, '[role=slider]')].map((each) => each.getBoundingClientRect());
    expect(box.left + box.width / 2).to.be.closeTo(track.left + track.width / 4, 1);
    expect([others.length, first.ariaLabel, find(element, 'img, #smuggled')]).to.deep.equal([1, text, null]);
    expect(shownText(element)).not.to.contain(text);
    expect(find(element, '.picture').clientHeight).to.equal(height);
    const pair = [text, 'and slides'].map((words) => ({ phase: 0.25, text: words }));
    await set(element, { markers: pair, paused: false });
    const pressed = next(element, 'markerclick');
    await click(first);
    expect((await pressed).detail.markers).to.have.ordered.members(pair);
    expect([element.phase, element.paused]).to.deep.equal([0.25, true]);
    expect(shownText(element)).to.contain(`${text} and slides`);
    expect(findAll(await set(element, { markers: undefined }), '[part=marker]')).to.deep.equal([]);
  });
});

describe('a picture', () => {
  afterEach(unmountAll);
  const size = { width: 160, height: 120 };
  const bare = { ...size, floor: false, background: 'transparent' };
  const apart = (settings) =>
    Object.assign(document.createElement('walker-preview'), { src: BIPED, ...settings });

  for (const gait of [undefined, 'reactive']) {
    it(`of a ${gait ?? 'clip'} can be only the walker, from an element that is in no page`, async () => {
      const take = async (options) =>
        pixelsOfFile(await apart({ gait }).export({ format: 'png', ...options }));
      const covered = (pixels) => region(pixels, ([, , , alpha]) => alpha > 0).count;
      const [alone, floored] = [await take(bare), await take({ ...bare, floor: true })];
      expect(region(alone, isSolid).count).to.be.within(
        Math.max(100, 0.5 * covered(alone)),
        0.3 * covered(floored),
      );
      expect([...(await take({ ...bare, background: '#123456' })).at(0, 119)]).to.deep.equal([
        18, 52, 86, 255,
      ]);
    });
  }

  it('is of the frame that was asked for, and refuses what is no colour', async () => {
    const [byFrame, byPhase, first] = await Promise.all(
      [{ frame: 10 }, { phase: 0.25 }, {}].map(async (at) =>
        pixelsOfFile(await apart(at).export({ format: 'png' })),
      ),
    );
    expect([difference(byFrame, byPhase), difference(byFrame, first) > 0]).to.deep.equal([0, true]);
    expect(await failureOf(apart().export({ format: 'png', background: 'clear' }))).to.include({
      code: 'invalid-setting',
    });
  });

  it('in a sheet is of the loop range', async () => {
    const sheet = await apart({ loopRange: [0.75, 0.25] }).export({ format: 'sheet', frames: 2, ...bare });
    for (const [cell, phase] of [0.75, 0].entries()) {
      const own = await apart({ phase }).export({ format: 'png', ...bare });
      // Clear of the cell's label and border.
      const inner = async (file, left) => pixelsIn(await createImageBitmap(file, left + 40, 4, 110, 110));
      expect(difference(await inner(sheet, 160 * cell), await inner(own, 0))).to.equal(0);
    }
  });

  chromiumIt('it decodes a GIF')(
    'in a GIF is of the loop range, and leaves no trail on a clear background',
    async () => {
      const gif = await apart({ loopRange: [0.2, 0.6] }).export({ format: 'gif', ...bare });
      const decoder = new ImageDecoder({ data: await gif.arrayBuffer(), type: gif.type });
      await Promise.all([decoder.completed, decoder.tracks.ready]);
      expect(decoder.tracks.selectedTrack.frameCount).to.equal(10);
      const { image } = await decoder.decode({ frameIndex: 9 });
      const last = region(await pixelsOfFile(image), isSolid);
      expect(image.duration).to.equal(40_000);
      image.close();
      const own = await apart({ phase: 0.56 }).export({ format: 'png', ...bare });
      expect(last).to.deep.equal(region(await pixelsOfFile(own), ([, , , alpha]) => alpha >= 128));
    },
  );
});

describe('the guide to building on the element', () => {
  afterEach(unmountAll);

  it('has a labelled walk whose play bar stays true, and pins a comment', async () => {
    const guide = await (await fetch('/docs/guide/building.md')).text();
    const [page, pinning] = ['html', 'js'].map(
      (language) => guide.split(`\`\`\`${language}\n`)[1].split('```')[0],
    );
    const html = `<!doctype html>${page.replace('/walker-preview/', '/dist/')}<script>${pinning}</script>`;
    const element = await elementIn(await store('building.html', html), { width: 500, height: 450 });
    const { play, seek, count, MouseEvent } = element.ownerDocument.defaultView;
    await until(() => play.textContent === 'Pause' && seek.valueAsNumber > 0);
    element.focus();
    await sendKeys({ press: 'Space' });
    expect(play.textContent).to.equal('Play');
    Object.assign(seek, { value: 8 }).oninput();
    await element.settled();
    expect([element.frame, count.textContent]).to.deep.equal([8, 'Frame 8']);
    expect([...element.children].map((label) => label.offsetWidth > 0)).to.deep.equal([true, true, true]);

    const { left, top } = element.getBoundingClientRect();
    const { x, y } = await element.project((await element.pose('foot_r')).position);
    element.dispatchEvent(new MouseEvent('contextmenu', { clientX: left + x, clientY: top + y }));
    await until(() => element.querySelector('button[data-visible]'));
    Object.assign(element, { frame: 20, camera: '0 40 2' });
    element.querySelector('button').click();
    expect([element.frame, element.camera, element.markers.length]).to.deep.equal([8, [52, 19, 1], 2]);
  });
});
