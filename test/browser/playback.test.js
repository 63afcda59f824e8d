import { expect } from 'chai';
import { emulateMedia } from '@web/test-runner-commands';
import { difference, pixelsOf } from './pixels.js';
import {
  BIPED,
  chromiumIt,
  click,
  clipOf,
  eventsOf,
  find,
  frames,
  loaded,
  next,
  pick,
  set,
  shownText,
  still,
  unmountAll,
  until,
} from './support.js';

const mediaIt = chromiumIt('Firefox cannot emulate media features');

describe('playback', () => {
  afterEach(unmountAll);

  it('plays by default, with a step at each touch-down and a loop at each end', async () => {
    const element = await loaded({ src: BIPED });
    const first = pixelsOf(element);
    expect(element.paused).to.equal(false);
    await until(() => difference(first, pixelsOf(element)) > 0.02);
    await until(() => eventsOf(element, 'loop').length >= 2);
    const steps = eventsOf(element, 'step').map(({ detail }) => detail.leg);
    expect(steps.slice(0, 4)).to.deep.equal(['L', 'R', 'L', 'R']);
    expect(eventsOf(element, 'timeupdate')).not.to.be.empty;
    expect(element.events.some((event) => event.bubbles)).to.equal(false);
    expect(element.hasAttribute('phase')).to.equal(false);
  });

  it('seeks without a step or a loop', async () => {
    const element = await still({ src: BIPED });
    for (const phase of [0.3, 0.9, 1, 0.2]) expect((await set(element, { phase })).phase).to.equal(phase);
    expect([...eventsOf(element, 'step'), ...eventsOf(element, 'loop')]).to.be.empty;
    expect(eventsOf(element, 'timeupdate')).to.have.length(4);
  });

  it('pauses and plays from its button', async () => {
    const element = await loaded({ src: BIPED });
    await click(find(element, '[aria-label=Pause]'));
    const { phase } = element;
    await frames(5);
    expect([element.paused, element.hasAttribute('paused'), element.phase]).to.deep.equal([
      true,
      true,
      phase,
    ]);
    await click(find(element, '[aria-label=Play]'));
    await until(() => element.phase !== phase);
  });

  it('takes its rate from the menu, and stands still at rate 0', async () => {
    const element = await loaded({ src: BIPED, 'playback-rate': 0, phase: 0.5 });
    await frames(5);
    expect(element.phase).to.equal(0.5);
    await pick(element, 'Playback rate', '0.1×');
    expect(element.playbackRate).to.equal(0.1);
    await until(() => element.phase > 0.5);
  });

  mediaIt('starts paused for a user who prefers reduced motion, until play() is called', async () => {
    await emulateMedia({ reducedMotion: 'reduce' });
    try {
      const element = await loaded({ src: BIPED });
      const { phase } = element;
      expect(phase, 'the first touch-down').to.be.closeTo(0.1, 0.02);
      await frames(5);
      expect([element.paused, element.phase]).to.deep.equal([true, phase]);
      element.play();
      await next(element, 'step');
    } finally {
      await emulateMedia({ reducedMotion: 'no-preference' });
    }
  });

  it('stops its clock while off screen', async () => {
    const element = await loaded({ src: BIPED }, 'margin-bottom: 5000px');
    scrollTo(0, 3000);
    await frames(5);
    const { phase } = element;
    await frames(5);
    expect(element.phase).to.equal(phase);
    scrollTo(0, 0);
    await until(() => element.phase !== phase);
  });

  it('keeps its phase while the speed is dragged, and drops stale solves', async () => {
    const element = await loaded({
      src: 'builtin:fortress',
      gait: 'tripod',
      'playback-rate': 0,
      phase: 0.37,
    });
    element.events.length = 0;
    for (let speed = 10; speed <= 29; speed++) {
      element.speed = speed;
      await element.updateComplete;
    }
    await element.settled();
    expect(
      eventsOf(element, 'report')
        .map(({ detail }) => detail.clips[0].beltSpeed)
        .at(-1),
    ).to.equal(29);
    expect(eventsOf(element, 'report').length).to.be.at.most(2);
    expect(clipOf(element).speed).to.be.closeTo(29, 0.3);
    expect(element.phase).to.equal(0.37);
  });

  for (const [walker, gait] of Object.entries({ strider: 'biped_walk', hound: 'trot', fortress: 'tripod' })) {
    it(`generates ${gait} with planted feet`, async () => {
      const clip = clipOf(await still({ src: `builtin:${walker}`, gait }));
      expect(clip).to.include({ gait, verdict: 'pass' });
      for (const { slide } of clip.legs) expect(slide).to.be.below(0.01);
    });
  }

  it('lets a viewer choose a clip or a gait, and forgets that with the file', async () => {
    const element = await still({ src: BIPED, gait: 'biped_run' });
    await pick(element, 'Clip or gait', 'fidget');
    expect([clipOf(element).name, element.clip, element.gait]).to.deep.equal(['fidget', 'fidget', undefined]);
    expect(eventsOf(element, 'change')).to.have.length(1);
    element.src = 'builtin:strider';
    await next(element, 'load');
    expect(clipOf(element).gait).to.equal('biped_run');
  });
});

describe('settings', () => {
  afterEach(unmountAll);

  it('takes them from the fragment, below attributes and properties', async () => {
    const element = await loaded({ src: `${BIPED}#clip=fidget&phase=0.25&paused&view=top`, view: 'side' });
    expect([clipOf(element).name, element.phase, element.paused, element.view]).to.deep.equal([
      'fidget',
      0.25,
      true,
      'side',
    ]);
    element.removeAttribute('view');
    expect(element.view).to.equal('top');
    element.paused = false;
    await next(element, 'timeupdate');
  });

  it('fires load for a new fragment, and seeks to its phase', async () => {
    const element = await still({ src: BIPED });
    element.src = `${BIPED}#phase=0.7&clip=fidget`;
    await next(element, 'load');
    expect([element.phase, clipOf(element).name]).to.deep.equal([0.7, 'fidget']);
    await set(element, { phase: 0.2 });
    expect((await set(element, { src: 'builtin:strider#phase=0.1' })).phase).to.equal(0.1);
    expect((await set(element, { phase: 0.4, src: `${BIPED}#phase=0.9` })).phase).to.equal(0.4);
  });

  it('takes properties in any order, and reflects them', async () => {
    const element = await still({ src: BIPED });
    Object.assign(element, {
      phase: 0.6,
      toeRoll: 5,
      gait: 'trot',
      overlays: ['paths', 'support'],
      src: 'builtin:hound',
    });
    await next(element, 'load');
    expect([element.phase, clipOf(element).gait]).to.deep.equal([0.6, 'trot']);
    expect([element.getAttribute('toe-roll'), element.getAttribute('overlays')]).to.deep.equal([
      '5',
      'paths support',
    ]);
    element.setAttribute('roll', '7');
    expect(element.toeRoll).to.equal(7);
  });

  it('meets an invalid value with a notice and the default', async () => {
    const element = await still({ src: BIPED, speed: 'fast', view: 'isometric', gait: 'moonwalk' });
    find(element, '.notices details').open = true;
    expect(shownText(element)).to.match(/speed must be a number.*view must be one of.*gait must be one of/);
    expect([element.speed, element.view, clipOf(element).name]).to.deep.equal([undefined, 'orbit', 'walk']);
    expect(eventsOf(element, 'error')).to.be.empty;
  });
});
