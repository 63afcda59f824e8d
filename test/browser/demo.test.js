import { expect } from 'chai';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { append, clipOf, unmountAll, until } from './support.js';

/** Gives the page's document, with its walkers paused, since only their reports matter here. */
async function open(name) {
  const frame = Object.assign(document.createElement('iframe'), { src: `/demo/${name}`, width: 400 });
  await new Promise((resolve) => append(frame).addEventListener('load', resolve));
  for (const preview of frame.contentDocument.querySelectorAll('walker-preview')) preview.pause();
  return frame.contentDocument;
}

async function parse(name) {
  return new DOMParser().parseFromString(await (await fetch(`/demo/${name}`)).text(), 'text/html');
}

const targetsIn = (page, selector) =>
  Array.from(page.querySelectorAll(selector), (link) => link.getAttribute('href'));
const rules = targetsIn(await parse('rules.html'), 'nav[aria-label=Rules] a');

describe('the demo', () => {
  afterEach(unmountAll);

  it('leads from every page to every other, and marks the one that is open', async () => {
    const pages = targetsIn(await parse('index.html'), 'nav[aria-label=Pages] a');
    expect(pages).to.include.members(['index.html', 'gaits.html', 'rules.html', 'review.html']);
    for (const name of pages) {
      const page = await parse(name);
      expect(targetsIn(page, 'nav[aria-label=Pages] a'), name).to.deep.equal(pages);
      expect(targetsIn(page, 'nav [aria-current=page]')).to.deep.equal([name]);
    }
  });

  it('switches mode on the twin-stick page without taking the controls from the player', async () => {
    const page = await open('twin-stick.html');
    const preview = page.querySelector('walker-preview');
    await until(() => preview.shadowRoot.querySelector('.compass'));
    await preview.settled();
    preview.focus();
    await sendKeys({ press: 'ArrowDown' });
    await sendKeys({ down: 'a' });
    const mode = page.querySelector('[value=gait]');
    mode.scrollIntoView({ block: 'center' });
    const [frame, box] = [page.defaultView.frameElement, mode].map((node) => node.getBoundingClientRect());
    const position = [frame.x + box.x + box.width / 2, frame.y + box.y + box.height / 2].map(Math.round);
    await sendMouse({ type: 'click', position });
    await preview.settled();
    const { heading, aim, gait, speed } = preview;
    await sendKeys({ up: 'a' });
    expect([mode.checked, page.activeElement === preview]).to.deep.equal([true, true]);
    expect([heading, aim, Boolean(gait), speed === 0]).to.deep.equal([-90, 180, true, false]);
  });

  it('plays each gait of the gallery on the walker that its link opens', async function () {
    this.timeout(180_000);
    const figures = [...(await open('gaits.html')).querySelectorAll('figure')];
    expect(figures).not.to.be.empty;
    for (const figure of figures) {
      const preview = figure.querySelector('walker-preview');
      const link = new URL(figure.querySelector('a').href).searchParams;
      await preview.settled();
      expect(preview.report.error, link.toString()).to.equal(undefined);
      const gait = clipOf(preview).gait ?? clipOf(preview).name;
      expect([preview.report.source, gait]).to.deep.equal([
        `builtin:${link.get('walker')}`,
        link.get('gait'),
      ]);
    }
  });
});

describe('the rules of a good walk', () => {
  let page;
  before(async () => (page = await open('rules.html')));
  after(unmountAll);

  it('are each in the list at the top', () => {
    expect(Array.from(page.querySelectorAll('main section'), ({ id }) => `#${id}`)).to.deep.equal(rules);
  });

  it('end with a walk that fails, beside the same one mended', async () => {
    const pair = [...page.querySelectorAll('#mend walker-preview')];
    await Promise.all(pair.map((preview) => preview.settled()));
    const [before, after] = pair.map(clipOf);
    expect([before.verdict, after.verdict]).to.deep.equal(['fail', 'pass']);
    expect(after.fix.before.findings).to.deep.equal(before.findings);
  });

  for (const rule of rules) {
    it(`show a walk that passes beside one that gets ${rule.slice(1)}, and pause both at the fault`, async () => {
      const pair = [...page.querySelectorAll(`${rule} walker-preview`)];
      await Promise.all(pair.map((preview) => preview.settled()));
      const [good, bad] = pair;
      const fault = clipOf(bad).findings.find(({ code }) => `#${code}` === rule);
      expect([clipOf(good).verdict, Boolean(fault)]).to.deep.equal(['pass', true]);

      good.play();
      await good.updateComplete;
      expect(bad.paused, 'they share a clock').to.equal(false);
      page.querySelector(`${rule} button`).click();
      await Promise.all(pair.map((preview) => preview.settled()));
      for (const { paused, phase } of pair) {
        expect(paused).to.equal(true);
        expect(phase).to.be.closeTo(fault.phase, 1e-6);
      }
    });
  }
});
