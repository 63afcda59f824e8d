import { expect } from 'chai';
import { sendKeys } from '@web/test-runner-commands';
import '/node_modules/axe-core/axe.min.js';
import { append, BIPED, click, find, mount, set, shownText, still, unmountAll, until } from './support.js';

const LARGE = 'width: 760px; height: 580px';
const SLIDING = `${BIPED}?slide=1`;

async function expectAccessible(element) {
  const { violations } = await window.axe.run(element);
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
  ).to.deep.equal([]);
}

describe('access', () => {
  afterEach(unmountAll);

  for (const [layout, style] of Object.entries({ large: LARGE, 'small and dark': 'color: white' })) {
    it(`gives axe nothing to find when ${layout}`, async () => {
      const element = await set(mount({}, style), {});
      await expectAccessible(element);
      await expectAccessible(await set(element, { src: '/models/absent.glb' }));
      await expectAccessible(await set(element, { src: SLIDING, compare: BIPED, paused: true }));
      for (const [opener, opened] of [
        ['.gutter button', '.graph'],
        ['.badge', '.finding'],
        ['[aria-label="Tools and shortcuts"]', '.tools'],
        ['.tools button', '.nodes button'],
        ['[aria-label=Overlays]', 'details[open] .popover'],
      ]) {
        await click(find(element, opener));
        await until(() => find(element, opened));
        await expectAccessible(element);
      }
      await click(find(element, '.feet header button'));
      await expectAccessible(await set(element, { compare: undefined, fix: 'all' }));
      await click(find(element, '.badge'));
      await until(() => find(element, '[part=undo]'));
      await expectAccessible(element);
      await expectAccessible(await set(element, { src: '/models/box.glb' }));
      await set(element, { src: 'builtin:fortress', gait: 'reactive', drive: true });
      await expectAccessible(element);
    });
  }

  it('would hear of a fault from axe', async () => {
    const element = await still({ src: BIPED });
    find(element, '[aria-label=Play]').removeAttribute('aria-label');
    expect((await window.axe.run(element)).violations.map(({ id }) => id)).to.deep.equal(['button-name']);
  });

  it('reaches a finding by keyboard alone, and keeps the focus', async () => {
    const element = await still({ src: SLIDING });
    const tabTo = async (selector) => {
      for (let presses = 0; presses < 20 && !element.shadowRoot.activeElement?.matches(selector); presses++) {
        await sendKeys({ press: 'Tab' });
      }
      await sendKeys({ press: 'Enter' });
      await element.settled();
    };
    element.focus();
    await tabTo('.badge');
    await tabTo('.finding');
    expect(element.phase).to.equal(element.report.clips[0].findings[0].phase);
    expect(document.activeElement).to.equal(element);
  });

  it('speaks in the labels that it is given', async () => {
    const element = await still({ src: BIPED, phase: 0.4 });
    await set(element, {
      labels: {
        play: 'Lecture',
        pass: 'Réussi',
        place: '{percent} % du cycle',
        feetDown: '{place}, au sol : {feet}',
      },
    });
    expect(find(element, '[aria-label=Lecture]')).not.to.equal(null);
    expect(shownText(element)).to.contain('Réussi');
    expect(find(element, '[role=slider]').getAttribute('aria-valuetext')).to.equal(
      '40 % du cycle, au sol : L',
    );
  });

  it('shows the poster, the timeline and the findings without WebGL', async () => {
    const poster = 'data:image/svg+xml,<svg xmlns=%22http://www.w3.org/2000/svg%22/>';
    const body = `<script>HTMLCanvasElement.prototype.getContext = () => null</script>
      <walker-preview src="${SLIDING}" poster="${poster}"></walker-preview>`;
    const src = `/pages/embed.html?${new URLSearchParams({ body, policy: "worker-src 'none'" })}`;
    const frame = append(Object.assign(document.createElement('iframe'), { src, width: 600, height: 400 }));
    const shown = (selector) =>
      frame.contentDocument?.querySelector('walker-preview')?.shadowRoot?.querySelector(selector);
    await until(() => shown('[role=alert]'));
    expect(shown('[role=alert]').innerText).to.contain('WebGL');
    expect([shown('.poster'), shown('.lane .sliding')]).not.to.include(null);
    shown('.badge').click();
    await until(() => shown('.finding'));
  });

  it('causes no layout shift, whatever it shows', async () => {
    const element = mount({ paused: '' });
    element.style.cssText = '';
    const below = append(document.createElement('p'));
    const place = below.getBoundingClientRect().top;
    for (const src of ['builtin:centipede', '/models/absent.glb', BIPED]) {
      await set(element, { src });
      expect(below.getBoundingClientRect().top).to.equal(place);
    }
  });

  it('comes back from display: none at its size, and draws at a high pixel ratio', async () => {
    const element = await still({ src: BIPED, controls: 'none', loading: 'eager' }, 'display: none');
    const ratio = Object.getOwnPropertyDescriptor(window, 'devicePixelRatio');
    Object.defineProperty(window, 'devicePixelRatio', { value: 2, configurable: true });
    try {
      element.style.display = '';
      await until(() => find(element, 'canvas').width === 640);
    } finally {
      Object.defineProperty(window, 'devicePixelRatio', ratio);
    }
  });

  it('is themed by custom properties', async () => {
    const element = await still(
      { src: BIPED },
      '--walker-background: rgb(1, 2, 3); --walker-accent: rgb(4, 5, 6)',
    );
    expect(getComputedStyle(find(element, '.frame')).backgroundColor).to.equal('rgb(1, 2, 3)');
    expect(getComputedStyle(find(element, '.playhead'), '::before').backgroundColor).to.equal('rgb(4, 5, 6)');
  });
});
