import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { difference, pixelsIn, pixelsOf, region } from './pixels.js';
import { order } from './spies/workers.js';
import {
  BIPED,
  click,
  clipOf,
  download,
  elementIn,
  eventsOf,
  find,
  findAll,
  pick,
  serverState,
  set,
  shownText,
  still,
  unmountAll,
  until,
} from './support.js';

const SLIDING = `${BIPED}?slide=1`;
/** It earns `root-drift` too. */
const DRIFTING = `${SLIDING}&travel=1`;
const LARGE = 'width: 760px; height: 580px';
const POSE = { view: 'side', phase: 0.22 };

const codesOf = (element) => clipOf(element).findings.map(({ code }) => code);
const isGhost = ([red, green, blue, alpha]) => alpha > 60 && blue > green + 90 && red > green + 25;
/** An export is opaque, so there it is paler. */
const isExportedGhost = ([red, green, blue]) => blue > green + 40 && red > green + 10;
const ghostPixels = (element) => region(pixelsOf(element), isGhost).count;
const announced = (element) => find(element, '.frame > [role=status].unseen').textContent;

async function press(element, selector) {
  await click(find(element, selector));
  await element.settled();
  return element;
}

const withFindings = async (attributes) => press(await still(attributes, LARGE), '.badge');

async function fileFrom(act) {
  const { createObjectURL } = URL;
  let file;
  URL.createObjectURL = (blob) => createObjectURL((file = blob));
  const plainClick = HTMLAnchorElement.prototype.click;
  HTMLAnchorElement.prototype.click = () => undefined;
  try {
    await act();
    await until(() => file);
    return file;
  } finally {
    URL.createObjectURL = createObjectURL;
    HTMLAnchorElement.prototype.click = plainClick;
  }
}

describe('fixing', () => {
  afterEach(unmountAll);

  // First, since the page's one worker keeps what it has loaded.
  it('fetches the repair only when asked, and only into the worker', async () => {
    const repairsIn = (urls) => urls.filter((url) => /\/mend-[\w-]{8}\.js/.test(url)).length;
    const element = await withFindings({ src: SLIDING });
    expect(repairsIn(await order('solver', 'fetched'))).to.equal(0);
    await press(element, '[part=fix-all]');
    expect(repairsIn(await order('solver', 'fetched'))).to.equal(1);
    expect(repairsIn(performance.getEntriesByType('resource').map(({ name }) => name))).to.equal(0);
  });

  it('mends one finding at a time, and undoes each in turn', async () => {
    const element = await withFindings({ src: DRIFTING });
    const found = codesOf(element);
    await press(element, '[aria-label="Fix foot-slide"]');
    expect(codesOf(element)).to.deep.equal(['root-drift']);
    await press(element, '[aria-label="Fix root-drift"]');
    expect(element.fix).to.deep.equal(['foot-slide', 'root-drift']);
    expect(codesOf(element)).to.be.empty;
    expect((await press(element, '[part=undo]')).fix).to.deep.equal(['foot-slide']);
    expect(codesOf(await press(element, '[part=undo]'))).to.deep.equal(found);
    expect(find(element, '[part=undo], .mended, .compared')).to.equal(null);
    expect(eventsOf(element, 'change').map(({ detail }) => String(detail.names))).to.deep.equal(
      Array(4).fill('fix'),
    );
  });

  it('offers Fix only for what can be mended', async () => {
    const element = await withFindings({ src: SLIDING });
    const { findings, fixable } = clipOf(element);
    expect(fixable).to.include('foot-slide');
    expect(findAll(element, 'li').map((row) => Boolean(row.querySelector('[part=fix]')))).to.deep.equal(
      findings.map(({ code }) => fixable.includes(code)),
    );
    await set(element, { src: BIPED });
    expect(find(element, '.fixes')).to.equal(null);
  });

  it('offers to mend a slide that passes, and says so', async () => {
    const element = await withFindings({ src: BIPED, speed: 17.3 });
    expect(codesOf(element)).to.be.empty;
    expect(shownText(element)).to.match(/slide by [\d.]+% of a stride/);
    expect(clipOf(await press(element, '[part=fix-all]')).fix.mended).to.deep.equal(['foot-slide']);
  });

  it('mends all by keyboard, keeps the focus, and tells what changed', async () => {
    const element = await withFindings({ src: SLIDING });
    element.addEventListener('change', async () => {
      await element.updateComplete;
      element.meanwhile ??= find(element, '.fixes').innerText;
    });
    find(element, '[part=fix-all]').focus();
    await sendKeys({ press: 'Enter' });
    await element.settled();
    expect(element.meanwhile).to.contain('Working…');
    const { verdict, fix } = clipOf(element);
    expect(verdict).to.equal('pass');
    const figures = [fix.slide.before, fix.slide.after, fix.moved.mean, fix.moved.most];
    for (const text of [find(element, '.fixes').innerText, announced(element)]) {
      expect(text).to.contain('foot-slide');
      const shown = text.match(/[\d.]+(?=%)/g);
      expect(shown).to.have.length(figures.length);
      figures.forEach((figure, index) =>
        expect(shown[index] / 100).to.be.closeTo(figure, 0.05 * figure + 1e-4),
      );
    }
    await sendKeys({ press: 'Tab' });
    await sendKeys({ press: 'Enter' });
    await element.settled();
    expect([element.fix, announced(element)]).to.deep.equal([undefined, 'The fix was undone.']);
    expect(element.shadowRoot.activeElement.className).to.equal('fixes');
  });

  it('marks a walk that the attribute mended, and undoes that too', async () => {
    const element = await still({ src: SLIDING, fix: 'all' });
    expect(clipOf(element).verdict).to.equal('pass');
    await set(element, { labels: { mended: 'Réparée' } });
    expect(shownText(element)).to.contain('Réparée');
    await press(await press(element, '.mended'), '[part=undo]');
    expect(codesOf(element)).to.include('foot-slide');
  });

  it('says so when nothing changed, and draws no ghost for that or for root motion', async () => {
    const element = await withFindings({ src: BIPED, fix: 'all' });
    expect(shownText(element)).to.contain('The fix changed nothing.');
    expect(find(element, '.mended, .compared, [part=download]')).to.equal(null);
    await set(element, { fix: undefined, rootMotion: 'travel' });
    expect(clipOf(element).rootMotion).to.equal(true);
    expect(find(element, '.mended, .compared')).to.equal(null);
  });

  it("drops a viewer's fix with the clip, and keeps the page's", async () => {
    const element = await withFindings({ src: SLIDING });
    await press(element, '[part=fix-all]');
    await pick(element, 'Clip or gait', 'fidget');
    expect(element.fix).to.equal(undefined);
    await set(element, { fix: 'foot-slide' });
    await pick(element, 'Clip or gait', 'fidget');
    expect(element.fix).to.deep.equal(['foot-slide']);
  });

  it('reopens mended from its link', async () => {
    const element = await press(await withFindings({ src: SLIDING }), '[part=fix-all]');
    const reopened = await elementIn(element.link());
    await reopened.settled();
    expect(JSON.stringify(clipOf(reopened).fix)).to.equal(JSON.stringify(clipOf(element).fix));
    expect(find(reopened, '.mended')).not.to.equal(null);
  });

  it('downloads a model whose clip has lost the fault and kept its name', async () => {
    const element = await withFindings({ src: SLIDING, fix: 'all' });
    const { clips } = element;
    const file = await fileFrom(() => press(element, '[part=download]'));
    await until(() => shownText(element).includes(`Saved ${file.name}.`));
    element.fix = undefined;
    await element.openFiles([file]);
    expect(element.clips).to.deep.equal(clips);
    expect(clipOf(element)).to.include({ name: 'walk', verdict: 'pass' });
  });
});

describe('the ghost of the original', () => {
  afterEach(unmountAll);

  it('shows in the picture, the lanes and an export, from one download', async () => {
    const src = `${SLIDING}&once`;
    const element = await still({ src, ...POSE }, LARGE);
    expect(ghostPixels(element)).to.equal(0);
    await set(element, { fix: 'all' });
    expect(ghostPixels(element)).to.be.above(200);
    expect(find(element, '.lane .sliding')).to.equal(null);
    expect(find(element, '.track svg > .sliding')).not.to.equal(null);
    const exported = pixelsIn(await createImageBitmap(await element.export({ format: 'png' })));
    expect(region(exported, isExportedGhost).count).to.be.above(200);
    expect((await serverState()).requests.filter((url) => url.includes('&once'))).to.have.length(1);
  });

  it('shows for a dropped file', async () => {
    const element = await still({ src: BIPED, fix: 'all', ...POSE }, LARGE);
    await element.openFiles([new File([await download(SLIDING)], 'rig.json')]);
    expect(ghostPixels(await set(element, { phase: POSE.phase }))).to.be.above(200);
  });

  it('does not discolour the walker', async () => {
    const hound = { src: 'builtin:hound', clip: 'walk', speed: 40 };
    const element = await still({ ...hound, fix: 'all', ...POSE }, LARGE);
    const picture = async () =>
      pixelsIn(await createImageBitmap(await element.export({ format: 'png', width: 600, height: 400 })));
    const withGhost = await picture();
    // A compare that fails leaves no ghost.
    await set(element, { compare: '/models/absent.glb' });
    const changed = difference(withGhost, await picture(), 8);
    const ghost = region(withGhost, isExportedGhost).count / (600 * 400);
    expect(changed).to.be.within(ghost / 2, 2 * ghost);
  });

  it('gives way to compare, which is mended only if its fragment asks', async () => {
    const element = await withFindings({ src: SLIDING, fix: 'all', compare: `${SLIDING}&scale=2` });
    const ghostFigure = (name) =>
      parseFloat(
        findAll(element, 'tr').find(({ innerText }) => innerText.startsWith(name)).cells[2].innerText,
      );
    expect(ghostFigure('Stride')).to.be.above(1.5 * clipOf(element).stride);
    expect(ghostFigure('Worst slide')).to.be.above(5);
    await set(element, { compare: `${SLIDING}#fix=all` });
    expect(ghostFigure('Worst slide')).to.be.below(2);
  });
});
