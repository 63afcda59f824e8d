import { expect } from 'chai';
import { sendKeys } from '@web/test-runner-commands';
import { difference, isSolid, pixelsOf, region } from './pixels.js';
import {
  BIPED,
  click,
  clipOf,
  drag,
  eventsOf,
  find,
  findAll,
  frames,
  loaded,
  next,
  openTools,
  pointIn,
  set,
  shownText,
  still,
  unmountAll,
  until,
} from './support.js';

const LARGE = 'width: 700px; height: 560px';

describe('reviewing', () => {
  afterEach(unmountAll);

  it('steps by frame and by footfall, from keys and from methods', async () => {
    const element = await still({ src: BIPED, phase: 0.5 });
    element.focus();
    const expected = [
      ['.', 21 / 40],
      [',', 0.5],
      [']', 0.6],
      [']', 0.1],
      ['[', 0.6],
    ];
    for (const [type, phase] of expected) {
      await sendKeys({ type });
      expect(element.phase, type).to.be.closeTo(phase, 0.02);
    }
    Object.assign(element, { phase: 0, paused: false });
    element.stepFrame(-3);
    expect([element.phase, element.paused]).to.deep.equal([37 / 40, true]);
    element.stepFootfall(2);
    expect(element.phase).to.be.closeTo(0.6, 0.02);
  });

  it('loops a range that may wrap', async () => {
    const element = await still({ src: BIPED, phase: 0.8 });
    element.focus();
    await sendKeys({ type: 'i' });
    element.phase = 0.2;
    await sendKeys({ type: 'o' });
    expect(element.getAttribute('loop-range')).to.equal('0.8 0.2');
    await set(element, { phase: 0.5, paused: false });
    await next(element, 'step');
    const phases = [];
    await until(() => phases.push(element.phase) && eventsOf(element, 'loop').length >= 4);
    expect(phases.filter((phase) => phase > 0.2001 && phase < 0.7999)).to.be.empty;
    expect(new Set(eventsOf(element, 'step').map(({ detail }) => detail.leg))).to.deep.equal(new Set(['L']));
    expect(find(element, '.outside').getBBox().width).to.be.closeTo(
      0.6 * find(element, '.track').clientWidth,
      1,
    );
    await sendKeys({ type: 'x' });
    expect(element.loopRange).to.equal(undefined);
  });

  it('lists each action with its key, as a button that does it', async () => {
    const element = await still({ src: BIPED }, LARGE);
    const button = await openTools(element);
    expect(button('Next footfall').querySelector('kbd').innerText).to.equal(']');
    await click(button('Next footfall'));
    await click(button('Onion skin'));
    expect([element.overlays, Math.round(10 * element.phase)]).to.deep.equal([['onion'], 1]);
    await click(button('Full screen'));
    await until(() => document.fullscreenElement === element);
    await document.exitFullscreen();
    await sendKeys({ press: 'Escape' });
    await until(() => !find(element, '.tools'));
  });

  it("moves a rig's caller joints with sliders", async () => {
    const element = await still({ src: 'builtin:fortress', phase: 0.2 }, LARGE);
    await openTools(element);
    await until(() => pixelsOf(element).width === find(element, 'canvas').clientWidth * devicePixelRatio);
    const before = pixelsOf(element);
    const slider = findAll(element, '.tools label').find((label) =>
      label.innerText.startsWith('turret_yaw'),
    ).control;
    slider.focus();
    await sendKeys({ press: 'End' });
    await element.settled();
    expect(element.joints.turret_yaw).to.be.closeTo(130, 1);
    expect(difference(before, pixelsOf(element), 8)).to.be.above(0.005);
    expect(clipOf(element).verdict).to.equal('pass');
    expect(shownText(await set(element, { joints: 'tower:5' }))).to.contain('no joint called tower');
  });
});

describe('sync', () => {
  afterEach(unmountAll);

  const pair = () =>
    Promise.all([BIPED, 'builtin:strider'].map((src) => loaded({ src, sync: 'pair' }, 'float: left')));

  it('keeps one phase through playing, pausing and seeking', async () => {
    const [first, second] = await pair();
    const apart = await loaded({ src: BIPED, sync: 'other', phase: 0.5, paused: '' }, 'float: left');
    for (let frame = 0; frame < 10; frame++) {
      await frames();
      expect(second.phase).to.equal(first.phase);
    }
    await next(second, 'step');
    await set(second, { paused: true, phase: 0.3 });
    expect([first.paused, first.phase, apart.phase]).to.deep.equal([true, 0.3, 0.5]);
    first.play();
    await until(() => second.phase !== 0.3 && !second.paused);
    first.remove();
    await next(second, 'loop');
  });

  it('holds the phase that follows a pause, however busy the page', async () => {
    const [first, second] = await pair();
    for (const [pauser, seeker] of [
      [second, first],
      [first, second],
      [first, first],
    ]) {
      await set(seeker, { src: seeker.src === BIPED ? 'builtin:hound' : BIPED, paused: false });
      await next(first, 'timeupdate');
      // On a busy page, frames come before the elements' next updates.
      for (const element of [first, second])
        element.scheduleUpdate = () => frames(2).then(() => element.performUpdate());
      pauser.pause();
      seeker.phase = 0.73;
      await frames(5);
      for (const element of [first, second]) delete element.scheduleUpdate;
      expect([first.phase, second.phase]).to.deep.equal([0.73, 0.73]);
    }
  });

  it('shares the camera, and brings a newcomer into step', async () => {
    const first = await still({ src: BIPED, sync: 'pair', phase: 0.4 }, 'float: left');
    await drag(pointIn(find(first, 'canvas')), pointIn(find(first, 'canvas'), 0.9, 0.7));
    const second = await loaded({ src: BIPED, sync: 'pair' }, 'float: left');
    const expectAlike = async () => {
      await Promise.all([first.settled(), second.settled()]);
      expect(difference(pixelsOf(first), pixelsOf(second))).to.equal(0);
    };
    await expectAlike();
    await drag(pointIn(find(second, 'canvas')), pointIn(find(second, 'canvas'), 0.1));
    await expectAlike();
    await set(second, { view: 'top' });
    expect(first.view).to.equal('top');
    await expectAlike();
  });
});

describe('compare', () => {
  afterEach(unmountAll);

  it('lines the ghost up by footfall, in the picture and in the lanes', async () => {
    const element = await still({ src: BIPED, phase: 0.4, view: 'side' }, LARGE);
    await set(element, { compare: BIPED });
    await until(() => pixelsOf(element).height === find(element, 'canvas').clientHeight * devicePixelRatio);
    const same = pixelsOf(element);
    const lanes = () =>
      findAll(element, '.compared').map((bar) => Math.round(parseFloat(bar.getAttribute('x')) / 10));
    expect(lanes()).to.deep.equal([1, 0, 6]);
    await set(element, { compare: `${BIPED}?late=0.25` });
    expect(lanes()).to.deep.equal([1, 0, 6]);
    expect(difference(same, pixelsOf(element), 24)).to.be.below(0.004);
    await set(element, { compare: `${BIPED}#gait=biped_run` });
    expect(difference(same, pixelsOf(element), 24)).to.be.above(0.01);
  });

  it('gives the change in each measurement', async () => {
    const element = await still(
      { src: 'builtin:hound', gait: 'trot', speed: 50, compare: 'builtin:hound#speed=40' },
      LARGE,
    );
    await click(find(element, '.badge'));
    await element.settled();
    const row = findAll(element, 'tr').find(({ innerText }) => innerText.startsWith('Speed'));
    expect([...row.cells].map(({ innerText }) => innerText)).to.deep.equal(['Speed', '50 u/s', '40', '+10']);
  });

  it('plays on when the second version is missing', async () => {
    const element = await still({ src: BIPED, compare: '/models/absent.glb' });
    expect(shownText(element)).to.contain('absent.glb was not found');
    expect(eventsOf(element, 'error')).to.be.empty;
    expect(region(pixelsOf(element), isSolid).count).to.be.above(1000);
  });
});
