import { expect } from 'chai';
import { difference, isPlantedMark, isSlidingMark, pixelsOf, region } from './pixels.js';
import {
  BIPED,
  BIPED_SPEED,
  click,
  clipOf,
  eventsOf,
  find,
  findAll,
  loaded,
  set,
  still,
  unmountAll,
  until,
} from './support.js';

const SLIDING = `${BIPED}?slide=1`;
const LARGE = 'width: 760px; height: 580px';
const isHighlight = ([red, green, blue, alpha]) => alpha === 255 && red > green + 30 && blue > green + 30;

describe('judging', () => {
  afterEach(unmountAll);

  it('passes a sound walk, and reports it', async () => {
    const element = await still({ src: BIPED });
    expect(element.report.rig.legs.map(({ foot }) => foot)).to.deep.equal(['a2', 'b2']);
    expect(clipOf(element).speed).to.be.closeTo(BIPED_SPEED, BIPED_SPEED / 100);
    expect(eventsOf(element, 'report')[0].detail).to.equal(element.report);
    expect(find(element, '.badge').innerText).to.equal('Pass');
    expect(find(element, '.lane .sliding')).to.equal(null);
  });

  it('fails a sliding one, colours its lanes, and heeds profile and ignore', async () => {
    const element = await still({ src: SLIDING });
    expect(find(element, '.badge').ariaLabel).to.match(/\d errors?/);
    expect(findAll(element, '.lane').every((lane) => lane.querySelector('.sliding'))).to.equal(true);
    expect(clipOf(await set(element, { profile: 'creature' })).verdict).not.to.equal('fail');
    await set(element, { profile: 'machine' });
    const ignore = clipOf(element).findings.map(({ code }) => code);
    expect(clipOf(await set(element, { ignore })).findings).to.be.empty;
  });

  it('names the worst finding first, with the figure that the table gives', async () => {
    const element = await still({ src: SLIDING });
    const { findings } = clipOf(element);
    expect(find(element, '.badge').title).to.equal(findings[0].message);
    await click(find(element, '.badge'));
    await element.settled();
    expect(findAll(element, '.finding strong').map(({ innerText }) => innerText)).to.deep.equal(
      findings.map(({ code }) => code),
    );
    const row = findAll(element, 'tr').find(({ innerText }) => innerText.startsWith('Worst slide'));
    expect(findings.find(({ code }) => code === 'foot-slide').message).to.include(
      ` ${row.cells[1].innerText}`,
    );
  });

  it('lets legs and forward correct the detection', async () => {
    const element = await still({ src: BIPED, forward: '-z' });
    expect(clipOf(element).findings.map(({ code }) => code)).to.include('backward-walk');
    await set(element, {
      forward: 'z',
      legs: [
        { foot: 'b2', side: 'left' },
        { foot: 'a2', side: 'right' },
      ],
    });
    expect(element.report.rig.legs[0]).to.include({ foot: 'b2', side: 'left' });
  });

  for (const [layout, style] of Object.entries({ large: LARGE, small: '' })) {
    it(`seeks to a chosen finding and highlights its leg, when ${layout}`, async () => {
      const element = await loaded({ src: SLIDING }, style);
      expect(region(pixelsOf(element), isHighlight).count).to.equal(0);
      await click(find(element, '.badge'));
      await element.settled();
      const { findings } = clipOf(element);
      const index = findings.findIndex(({ leg }) => leg === 'R');
      const button = findAll(element, '.finding')[index];
      expect(button.innerText).to.contain(findings[index].message).and.contain(findings[index].hint);
      await click(button);
      await until(() => region(pixelsOf(element), isHighlight).count > 100);
      expect([element.paused, element.phase]).to.deep.equal([true, findings[index].phase]);
      expect(findAll(element, '.lane').map((lane) => lane.matches('.dimmed'))).to.deep.equal([true, false]);
      expect(find(element, '.panel') === null, 'the list is out of the way').to.equal(layout === 'small');
    });
  }

  it("graphs a leg's height, slip and angles", async () => {
    const element = await still({ src: BIPED }, LARGE);
    await click(find(element, '[aria-label="Graph leg L"]'));
    await until(() => findAll(element, '.legend span').length === 3);
    const plots = findAll(element, 'figure');
    expect(plots.map((plot) => plot.querySelectorAll('path:not(.zero)').length)).to.deep.equal([1, 1, 3, 3]);
    // The formula lifts the foot by 4 units and keeps it level.
    expect(plots[0].innerText).to.match(/Sole height\s+0 to (4|3\.9\d) u/);
    expect(plots[3].querySelector('.series-2').getBBox().height).to.be.below(0.01);
    expect(plots[2].querySelector('.series-2').getBBox().height).to.be.above(0.1);
  });

  for (const overlay of ['skeleton', 'paths', 'footprints', 'support', 'onion']) {
    it(`draws the ${overlay} overlay from its menu`, async () => {
      const element = await still({ src: BIPED, phase: 0.15 });
      const plain = pixelsOf(element);
      await click(find(element, '[aria-label=Overlays]'));
      await click(findAll(element, '.popover label').find((label) => label.innerText === overlay));
      expect(element.overlays).to.deep.equal([overlay]);
      expect(difference(plain, pixelsOf(await set(element, {})), 12)).to.be.above(0.002);
    });
  }

  it('leaves crisp prints behind a planted foot, and smears behind a sliding one', async () => {
    const attributes = { src: BIPED, view: 'top', overlays: 'footprints', phase: 0.4, controls: 'none' };
    const element = await still(attributes, LARGE);
    const behind = (test) => {
      const pixels = pixelsOf(element);
      return region({ ...pixels, width: 200 }, test).count;
    };
    const isTinted = ([red, green, blue, alpha]) =>
      alpha > 100 && Math.max(red, green) - Math.min(red, blue) > 25;
    const [crisp, covered] = [behind(isPlantedMark), behind(isTinted)];
    expect(crisp).to.be.above(0.6 * covered);
    expect(behind(isSlidingMark)).to.equal(0);
    await set(element, { speed: BIPED_SPEED * 1.8 });
    expect(behind(isPlantedMark)).to.be.below(0.3 * behind(isTinted));
  });
});
