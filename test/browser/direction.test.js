import { expect } from 'chai';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { difference, pixelsOf } from './pixels.js';
import { clipOf, corpusIt, find, frames, loaded, pointIn, set, still, unmountAll, until } from './support.js';

const apart = (first, second) => Math.abs(((((first - second) % 360) + 540) % 360) - 180);

async function driven(attributes) {
  const element = await loaded({ src: 'builtin:strider', drive: '', ...attributes });
  await until(() => find(element, '.compass'));
  return element;
}

describe('direction', () => {
  afterEach(unmountAll);

  it('walks a generated gait along heading minus aim, and turns the body to aim', async () => {
    const element = await still({ src: 'builtin:strider', gait: 'walk', heading: 60 });
    const lookingAhead = pixelsOf(element);
    await set(element, { heading: 150, aim: 90 });
    expect(clipOf(element).heading).to.be.closeTo(60, 1);
    for (const { slide } of clipOf(element).legs) expect(slide).to.be.below(0.01);
    expect(difference(lookingAhead, pixelsOf(element), 8)).to.be.above(0.05);
  });

  it("snaps to the nearest of the strider's eight clips, with hysteresis", async () => {
    const element = await still({ src: 'builtin:strider' });
    const headingFor = async (heading, aim = 0) => clipOf(await set(element, { heading, aim })).heading;
    for (let heading = -180; heading < 180; heading += 45)
      expect(apart(await headingFor(heading + 12), heading)).to.be.below(2);
    expect(apart(await headingFor(10, 100), -90)).to.be.below(2);
    const snapped = [];
    for (const heading of [0, 24, 30, 21, 15]) snapped.push(Math.abs(Math.round(await headingFor(heading))));
    expect(snapped).to.deep.equal([0, 0, 45, 45, 0]);
  });

  corpusIt("chooses among the swat's runs by their measured headings, keeping the foot phase", async () => {
    const element = await loaded({
      src: '/corpus/gltf/quaternius-swat-meshopt.glb',
      'playback-rate': 0,
      heading: 0,
    });
    const midStance = () => {
      const [down, up] = clipOf(element).legs[0].contacts[0];
      return (down + ((up - down + 1) % 1) / 2) % 1;
    };
    element.phase = midStance();
    for (const [heading, name] of [
      [0, 'Run'],
      [100, 'Run_Right'],
      [170, 'Run_Back'],
      [-80, 'Run_Left'],
    ]) {
      expect(clipOf(await set(element, { heading })).name).to.equal(`CharacterArmature|${name}`);
      expect(apart(360 * element.phase, 360 * midStance()), name).to.be.below(2);
    }
  });

  it('steers with WASD and the pointer only while it has focus', async () => {
    const element = await driven({ gait: 'walk' });
    const { speed } = clipOf(element);
    const surface = find(element, 'canvas');
    await sendKeys({ press: 'd' });
    await sendMouse({ type: 'move', position: pointIn(surface, 0.1) });
    expect([element.heading, element.aim]).to.deep.equal([undefined, undefined]);

    element.focus();
    await sendKeys({ down: 'd' });
    expect(element.heading).to.equal(90);
    await sendKeys({ down: 's' });
    await sendMouse({ type: 'move', position: pointIn(surface, 0.9) });
    await element.settled();
    expect(element.heading).to.equal(135);
    expect(element.aim).to.be.closeTo(90, 2);
    expect(element.speed).to.be.within(0.5 * speed, speed);
    expect(clipOf(element).heading).to.be.closeTo(45, 3);
    expect(find(element, '.compass').getAttribute('aria-label')).to.match(/Heading 135°, aim (89|9\d)°/);

    surface.blur();
    expect(element.speed).to.equal(0);
    expect(clipOf(await set(element, {})).verdict).not.to.equal('fail');
    for (const up of ['d', 's']) await sendKeys({ up });
    await set(element, { drive: false });
    expect([element.heading, element.speed, element.gait]).to.deep.equal([undefined, undefined, 'walk']);
  });

  it('goes back to its clips after standing', async () => {
    const element = await driven();
    element.focus();
    for (const [key, heading] of [
      ['a', -90],
      ['s', 180],
    ]) {
      await sendKeys({ down: key });
      await element.settled();
      expect(element.clips).to.include(clipOf(element).name);
      expect(apart(clipOf(element).heading, heading)).to.be.below(2);
      await sendKeys({ up: key });
      expect(clipOf(await set(element, {})).beltSpeed).to.equal(0);
    }
  });

  it('keeps its heading, its aim and its standstill when the page changes the gait', async () => {
    const element = await driven();
    element.focus();
    for (const press of ['a', 'ArrowDown']) await sendKeys({ press });
    for (const gait of ['run', 'reactive', undefined]) {
      await set(element, { gait });
      expect([element.heading, element.aim, element.speed], gait).to.deep.equal([-90, 180, 0]);
      expect(element.gait).to.equal(gait ?? 'walk');
    }
  });

  it('steers with the two sticks of a gamepad', async () => {
    const element = await driven({ gait: 'walk', speed: 20 });
    navigator.getGamepads = () => [null, { axes: [-0.5, 0, 0, 1] }];
    try {
      await frames(3);
      expect(element.heading).to.equal(undefined);
      element.focus();
      await until(() => element.heading === -90);
      expect([element.aim, element.speed]).to.deep.equal([180, 10]);
    } finally {
      delete navigator.getGamepads;
    }
  });
});
