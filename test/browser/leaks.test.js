import { executeServerCommand } from '@web/test-runner-commands';
import { expect } from 'chai';
import { order, uncaught } from './spies/workers.js';
import { BIPED, chromiumIt, find, set, unmountAll, until } from './support.js';

const ROUNDS = 200;
/** Enough for code to be compiled and for every cache to fill. */
const WARM_UP = 60;
const MOST_GROWTH = 1.1;
const leakIt = chromiumIt('only Chromium tells how much memory is held');

/** Nothing but the page holds it, so that it can be collected. */
function add(properties) {
  const element = Object.assign(document.createElement('walker-preview'), properties);
  element.style.cssText = 'width: 160px; height: 130px';
  return document.body.appendChild(element);
}

/** Each has a new URL, and the formats take turns. */
function sourceOf(round) {
  // A morph that moves is drawn by Babylon's PBR.
  const box = `/models/box.glb?${round % 2 ? 'skin' : 'morph'}=1&round=${round}`;
  return [`${BIPED}?round=${round}`, box, 'builtin:strider'][round % 3];
}

async function census() {
  // A removed element keeps its walker for a second.
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const { resources } = await order('stage', 'census');
  return { resources, ...(await executeServerCommand('memory')) };
}

function expectFlat(before, after) {
  expect(Object.keys(before)).to.include.members(['page', 'worker0', 'worker1', 'nodes', 'listeners']);
  for (const [measure, value] of Object.entries(before)) {
    expect(after[measure], `${measure}, from ${value}`).to.be.within(1, MOST_GROWTH * value);
  }
  expect(uncaught).to.be.empty;
}

async function expectFlatOver(work) {
  let round = 0;
  while (round < WARM_UP) await work(round++);
  const before = await census();
  // It ends on the same kind of file as it began.
  while (round < WARM_UP + ROUNDS || round % 3 !== WARM_UP % 3) await work(round++);
  expectFlat(before, await census());
}

describe('memory, GPU resources and listeners', function () {
  this.timeout(600_000);
  afterEach(() => {
    for (const element of document.querySelectorAll('walker-preview')) element.remove();
    unmountAll();
  });

  leakIt('stay flat over 200 swaps', async () => {
    const element = add({ paused: true });
    await expectFlatOver(async (round) => {
      await set(element, { src: sourceOf(round) });
      expect(element.report.clips).to.have.length(1);
    });
  });

  leakIt('stay flat over 200 remounts', async () => {
    await expectFlatOver(async (round) => {
      const element = add({ src: sourceOf(round), sync: 'grid', drive: round % 2 === 0 });
      await element.settled();
      expect(element.report.clips).to.have.length(1);
      element.remove();
    });
  });

  leakIt('stay flat over ten minutes of a reactive walker', async () => {
    const element = add({ src: 'builtin:spider', gait: 'reactive', terrain: 'walls', playbackRate: 16 });
    await element.settled();
    const walkUntil = async (seconds) => {
      element.play();
      await until(() => parseFloat(find(element, '[role=slider]').getAttribute('aria-valuetext')) > seconds);
      await set(element, { paused: true });
      return census();
    };
    expectFlat(await walkUntil(120), await walkUntil(720));
  });
});
