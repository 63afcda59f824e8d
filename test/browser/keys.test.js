import { expect } from 'chai';
import { sendKeys } from '@web/test-runner-commands';
import { append, BIPED, click, find, findAll, openTools, still, unmountAll, until } from './support.js';

const SLIDING = `${BIPED}?slide=1`;
const LARGE = 'width: 760px; height: 580px';
const focused = (element) => element.shadowRoot.activeElement;

async function press(element, ...keys) {
  for (const key of keys) await sendKeys({ press: key });
  await element.settled();
}

describe("the page's own shortcuts", () => {
  const heard = [];
  const hear = ({ type, key }) => heard.push(`${type} ${key}`);
  const TYPES = ['keydown', 'keypress', 'keyup'];
  beforeEach(() => TYPES.forEach((type) => addEventListener(type, hear)));
  afterEach(() => {
    TYPES.forEach((type) => removeEventListener(type, hear));
    heard.length = 0;
    unmountAll();
  });

  const used = {
    '.surface': ['.', ',', ']', 'g', ' ', ' ', 'ArrowLeft', '-', '0'],
    '[role=slider]': ['ArrowRight', 'PageUp', 'End', '['],
    '.badge': [' ', 'Enter'],
    '[aria-label=View]': ['ArrowDown', 't'],
  };
  for (const [control, keys] of Object.entries(used)) {
    it(`do not hear the keys that ${control} uses`, async () => {
      const element = await still({ src: BIPED }, LARGE);
      find(element, control).focus();
      await press(element, ...keys);
      expect(heard).to.deep.equal([]);
    });
  }

  it('do not hear steering', async () => {
    const element = await still({ src: BIPED, gait: 'walk', drive: '' });
    await until(() => find(element, '.compass'));
    element.focus();
    await press(element, 'd');
    expect([element.heading, heard]).to.deep.equal([90, []]);
  });

  it('hear every other key, and the release of one that went down outside', async () => {
    const element = await still({ src: BIPED });
    await sendKeys({ down: 'g' });
    element.focus();
    await sendKeys({ up: 'g' });
    await press(element, 's', 'Escape', 'PageDown');
    expect(heard.filter((line) => !line.startsWith('keypress'))).to.deep.equal(
      ['g', 's', 'Escape', 'PageDown'].flatMap((key) => [`keydown ${key}`, `keyup ${key}`]),
    );
  });
});

describe('closing', () => {
  afterEach(unmountAll);

  const openers = {
    findings: '.badge',
    tools: '[aria-label="Tools and shortcuts"]',
    overlays: '[aria-label=Overlays]',
    graph: '[aria-label="Graph leg R"]',
  };
  for (const [part, opener] of Object.entries(openers)) {
    it(`by Escape takes the ${part} and not the dialog round it, and gives its button the focus`, async () => {
      const element = await still({ src: SLIDING }, 'width: 600px; height: 400px');
      const dialog = append(document.createElement('dialog'));
      dialog.append(element);
      dialog.showModal();
      await click(find(element, opener));
      const opened = () => find(element, '.panel, [open] .popover');
      await until(opened);
      opened().querySelector('button, input').focus();
      await press(element, 'Escape');
      expect([opened(), dialog.open]).to.deep.equal([null, true]);
      expect(focused(element) === find(element, opener)).to.equal(true);
      await press(element, 'Escape');
      await until(() => !dialog.open);
    });
  }

  it('by Escape works after a click on a blank part of a panel', async () => {
    const element = await still({ src: BIPED }, LARGE);
    await openTools(element);
    await click(find(element, '.tools strong'));
    await press(element, 'Escape');
    expect(find(element, '.tools')).to.equal(null);
  });

  for (const control of ['.surface', '[role=slider]', '.finding']) {
    it(`by Escape works after a reload, which gives the focus back to ${control}`, async () => {
      const element = await still({ src: SLIDING }, LARGE);
      await click(find(element, '[aria-label="Graph leg L"]'));
      await click(find(element, '.badge'));
      await element.settled();
      find(element, control).focus();
      await element.load();
      expect(focused(element) === find(element, control)).to.equal(true);
      await press(element, 'Escape');
      expect([Boolean(find(element, '.panel')), Boolean(find(element, '.graph'))]).to.deep.equal([
        false,
        true,
      ]);
    });
  }

  it('a graph by its button returns the focus, and it opens again with its angles', async () => {
    const element = await still({ src: BIPED }, LARGE);
    const opener = find(element, '[aria-label="Graph leg L"]');
    const open = async () => {
      await click(opener);
      await until(() => findAll(element, '.legend span').length === 3);
      return find(element, '.graph').innerText;
    };
    const first = await open();
    await click(find(element, '[aria-label="Close the graph"]'));
    await element.settled();
    expect([find(element, '.graph'), focused(element) === opener]).to.deep.equal([null, true]);
    expect(await open())
      .to.equal(first)
      .and.not.contain('0 to 0°');
  });
});
