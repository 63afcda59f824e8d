import { expect } from 'chai';
import { sendKeys } from '@web/test-runner-commands';
import { difference, pixelsOf } from './pixels.js';
import { BIPED, drag, find, findAll, loaded, pointIn, set, still, unmountAll } from './support.js';

const sliderOf = (element) => find(element, '[role=slider]');

/** Where a shape lies along the timeline, as phases. */
function phasesOf(element, shape) {
  const track = sliderOf(element).getBoundingClientRect();
  const { left, right } = shape.getBoundingClientRect();
  return [left, right].map((x) => (x - track.left) / track.width);
}

describe('the timeline', () => {
  afterEach(unmountAll);

  it('has a lane per leg, with its stance and its touch-down', async () => {
    const element = await still({ src: BIPED, phase: 0.4 });
    const [left, right] = findAll(element, '.lane');
    const spans = (lane) => [...lane.querySelectorAll('.planted')].flatMap((span) => phasesOf(element, span));
    spans(left).forEach((phase, index) => expect(phase).to.be.closeTo([0.1, 0.7][index], 0.03));
    spans(right).forEach((phase, index) => expect(phase).to.be.closeTo([0.6, 1, 0, 0.2][index], 0.03));
    expect([spans(left).length, spans(right).length]).to.deep.equal([2, 4]);
    expect(phasesOf(element, right.querySelector('.touch-down'))[0]).to.be.closeTo(0.6, 0.03);
    expect(phasesOf(element, find(element, '.playhead'))[0]).to.be.closeTo(0.4, 0.005);
    expect(sliderOf(element).getAttribute('aria-valuetext')).to.equal('40% of the cycle, L down');
  });

  it('scrubs by mouse, which pauses, and the picture follows', async () => {
    const element = await loaded({ src: BIPED });
    await drag(pointIn(sliderOf(element), 0.1), pointIn(sliderOf(element), 0.75, -3));
    await element.settled();
    expect(element.paused).to.equal(true);
    expect(element.phase).to.be.closeTo(0.75, 0.01);
    expect(
      difference(pixelsOf(element), pixelsOf(await still({ src: BIPED, phase: element.phase }))),
    ).to.equal(0);
  });

  it('scrubs by keyboard', async () => {
    const element = await still({ src: BIPED, phase: 0.5 });
    sliderOf(element).focus();
    const expected = { ArrowRight: 0.51, PageDown: 0.41, End: 1, Home: 0, ArrowLeft: 0.99 };
    for (const [press, phase] of Object.entries(expected)) {
      await sendKeys({ press });
      expect(element.phase, press).to.be.closeTo(phase, 1e-9);
    }
    await sendKeys({ press: ' ' });
    expect(element.paused).to.equal(false);
  });

  it('shows every one of 40 legs at 320 × 240, below a picture that keeps over half the height', async () => {
    const element = await still({ src: 'builtin:centipede' });
    const picture = find(element, 'canvas').getBoundingClientRect();
    const lanes = findAll(element, '.lane .swing').map((lane) => lane.getBoundingClientRect());
    expect(lanes).to.have.length(element.report.rig.legs.length);
    expect(Math.min(...lanes.map(({ height }) => height))).to.be.at.least(1);
    expect(lanes[0].top).to.be.at.least(picture.bottom);
    expect(lanes.at(-1).bottom).to.be.at.most(find(element, '.toolbar').getBoundingClientRect().top);
    expect(picture.height).to.be.above(120);
  });

  it('gives way to the picture with controls="none"', async () => {
    const element = await set(await still({ src: '/models/box.glb' }), { controls: 'none' });
    expect(find(element, 'canvas').clientHeight).to.equal(240);
    expect(find(element, '[role=slider], select, button')).to.equal(null);
  });
});
