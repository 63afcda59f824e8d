import { emulateMedia, sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import {
  BIPED,
  chromiumIt,
  corpusIt,
  eventsOf,
  find,
  frames,
  loaded,
  mount,
  next,
  set,
  still,
  unmountAll,
  until,
} from './support.js';

const heard = (element) =>
  element.events.map(({ type }) => type).filter((type) => ['play', 'pause', 'ended', 'loop'].includes(type));

describe('time', () => {
  afterEach(unmountAll);

  it('is one place in seconds, frames and phase, which the timeline shows', async () => {
    const element = await still({ src: BIPED, clip: 'walk' });
    expect([element.fps, element.frameCount]).to.deep.equal([40, 40]);
    await set(element, { frame: 10 });
    expect([element.frame, element.currentTime, element.phase]).to.deep.equal([10, 0.25, 0.25]);
    expect(find(element, '[part=time]').innerText.split('\n')).to.deep.equal(['10/40', '0.25 s']);
    await set(element, { currentTime: 0.5, fps: 12 });
    expect([element.frame, element.frameCount, element.fps]).to.deep.equal([6, 12, 12]);
    element.stepFrame();
    expect(element.currentTime).to.equal(7 / 12);
    expect(element.link()).to.contain('fps%3D12');
    for (const [currentTime, phase] of [
      [99, 1],
      [-1, 0],
      [0.5, 0.5],
      [NaN, 0.5],
      [undefined, 0.5],
    ])
      expect((await set(element, { currentTime })).phase).to.equal(phase);
    expect((await set(element, { fps: undefined })).link()).not.to.contain('fps');
  });

  corpusIt("counts the animator's frames", async () => {
    const element = await still({ src: '/wild/gltf/quat-trex.glb' });
    expect([element.fps, element.frameCount]).to.deep.equal([24, 33]);
    element.stepFrame(32);
    expect(element.currentTime).to.be.closeTo(32 / 24, 1e-6);
    element.stepFrame();
    expect(element.frame).to.equal(0);
  });

  it('can be set before the file loads, and with another motion, but only seeks once', async () => {
    const element = Object.assign(mount({ paused: '' }), { frame: 30, src: BIPED });
    expect(element.frame).to.equal(30);
    await element.settled();
    expect(element.phase).to.equal(0.75);
    await set(element, { gait: 'walk', frequency: 0.5, currentTime: 0.5 });
    expect([element.duration, element.phase]).to.deep.equal([2, 0.25]);
    expect((await set(element, { frequency: 1 })).phase).to.equal(0.25);
  });

  it('is not clamped to the motion that is going, whichever is set first', async () => {
    for (const order of [(entries) => entries, (entries) => entries.reverse()]) {
      const element = await still({ src: BIPED });
      const told = new Set();
      element.addEventListener('timeupdate', () => told.add(element.frame));
      const next = { src: `${BIPED}?timeline=1`, clipRange: '1 3', frame: 50 };
      Object.assign(element, Object.fromEntries(order(Object.entries(next))));
      element.stepFrame();
      await element.settled();
      expect([element.frame, [...told]]).to.deep.equal([51, [51]]);
    }
  });

  it('tells where a pause left it', async () => {
    const element = await loaded({ src: BIPED });
    await until(() => element.phase !== eventsOf(element, 'timeupdate').at(-1)?.detail.phase);
    element.pause();
    await next(element, 'pause');
    expect(eventsOf(element, 'timeupdate').at(-1).detail.phase).to.equal(element.phase);
  });

  it('fires play and pause once for each change, whether a call, a key or a partner makes it', async () => {
    const element = await loaded({ src: BIPED, sync: 'pair' });
    const partner = await loaded({ src: BIPED, sync: 'pair' });
    element.pause();
    element.pause();
    await element.play();
    element.focus();
    await sendKeys({ press: 'Space' });
    await sendKeys({ press: '.' });
    for (const each of [element, partner])
      expect(heard(each).filter((type) => type !== 'loop')).to.deep.equal(['play', 'pause', 'play', 'pause']);
    expect(heard(await still({ src: BIPED }))).to.deep.equal([]);
  });

  chromiumIt('it emulates a preference')('fires pause when the user asks for less motion', async () => {
    const element = await loaded({ src: BIPED });
    const paused = next(element, 'pause');
    await emulateMedia({ reducedMotion: 'reduce' });
    await paused.finally(() => emulateMedia({ reducedMotion: 'no-preference' }));
    expect(eventsOf(element, 'pause')).to.have.length(1);
  });
});

describe('once', () => {
  afterEach(unmountAll);

  it('stops at the end with its partner, and plays again from the start', async () => {
    const element = await still({ src: BIPED, once: '', sync: 'pair', 'playback-rate': 3 });
    const partner = await still({ src: BIPED, sync: 'pair' });
    for (const round of [1, 2]) {
      const ended = next(partner, 'ended');
      void element.play();
      expect([element.phase, partner.phase, element.ended]).to.deep.equal([0, 0, false]);
      await ended;
      await frames(2);
      for (const each of [element, partner]) {
        expect([each.ended, each.paused, each.currentTime]).to.deep.equal([true, true, each.duration]);
        expect(heard(each)).to.deep.equal(Array(round).fill(['play', 'pause', 'ended']).flat());
        expect(eventsOf(each, 'step')).to.have.length(2 * round);
      }
    }
    element.frame = 3;
    expect([element.ended, element.paused]).to.deep.equal([false, true]);
  });

  for (const [range, rate, end] of [
    ['0.2 0.6', 2, 0.6],
    ['0.8 0.3', 2, 0.3],
    ['0.2 0.6', -2, 0.2],
    ['', -2, 0],
  ]) {
    it(`ends at ${end} for a range of "${range}" at a rate of ${rate}`, async () => {
      const element = mount({ src: BIPED, once: '', 'loop-range': range, 'playback-rate': rate });
      await next(element, 'ended');
      expect([element.phase, heard(element)]).to.deep.equal([end, ['play', 'pause', 'ended']]);
      expect(eventsOf(element, 'timeupdate').some(({ detail }) => detail.phase !== end)).to.equal(true);
    });
  }

  it('plays the next file', async () => {
    const element = mount({ src: BIPED, once: '', 'playback-rate': 8 });
    await next(element, 'ended');
    element.src = `${BIPED}?scale=2`;
    await next(element, 'ended');
    expect(heard(element)).to.deep.equal(['play', 'pause', 'ended', 'play', 'pause', 'ended']);
  });
});
