import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import {
  BIPED,
  click,
  clipOf,
  eventsOf,
  find,
  findAll,
  mount,
  set,
  shownText,
  still,
  unmountAll,
  until,
} from './support.js';

const feetOf = (element) => element.report.rig.legs.map(({ foot }) => foot);
const textsOf = (element, selector) => findAll(element, selector).map(({ innerText }) => innerText.trim());
const focusedIn = (element) => element.shadowRoot.activeElement;

/** An element with the biped, changed by `edit`. */
async function bipedWith(edit) {
  const rig = await (await fetch(BIPED)).json();
  edit(rig);
  const element = mount({ paused: '' });
  await element.openFiles([new File([JSON.stringify(rig)], 'rig.json')]);
  return element;
}

/** Clicks a control once it is there. */
async function use(element, selector) {
  await until(() => find(element, selector));
  await click(find(element, selector));
  await element.settled();
}

async function press(element, ...keys) {
  for (const key of keys) {
    await sendKeys({ press: key });
    await element.settled();
  }
}

async function openFeet(element) {
  element.focus();
  await press(element, 'l');
  await until(() => find(element, '.feet[aria-busy=false]'));
  return element;
}

describe('correcting the feet and the facing', () => {
  afterEach(unmountAll);

  it('lists the feet, removes and adds one, turns the rig, and goes back to automatic', async () => {
    const element = await still({ src: BIPED });
    await use(element, '.badge');
    await use(element, '.panel .offer');
    await until(() => find(element, '.taken li'));
    expect(textsOf(element, '.taken b, .taken span')).to.deep.equal(['L', 'a2', 'R', 'b2']);

    await use(element, '[aria-label="Remove a2"]');
    expect(feetOf(element)).to.deep.equal(['b2']);
    expect(textsOf(element, '.nodes span')[0], 'the likeliest').to.equal('a2');
    await use(element, '[aria-label="Add a2"]');
    expect(feetOf(element)).to.have.members(['a2', 'b2']);
    await use(element, '.facing label:nth-of-type(3)');
    expect(clipOf(element).findings.map(({ code }) => code)).to.include('backward-walk');

    const linked = await still({ src: new URL(element.link()).searchParams.get('src') });
    expect([linked.legs, linked.forward]).to.deep.equal([[{ foot: 'b2' }, { foot: 'a2' }], '-z']);
    linked.remove();

    await use(element, '.feet .offer');
    expect([element.legs, element.forward, clipOf(element).verdict]).to.deep.equal([
      undefined,
      undefined,
      'pass',
    ]);
    expect(eventsOf(element, 'change').map(({ detail }) => String(detail.names))).to.deep.equal([
      'legs',
      'legs',
      'forward',
      'legs,forward',
    ]);
  });

  it('works by keyboard, and searches hundreds of nodes whose names stay text', async () => {
    const name = '<b>x</b>, left toe';
    const element = await bipedWith(({ parts }) => {
      for (let index = 0; index < 200; index++)
        parts.push({ name: `hair ${index}`, parent: 'head', pivot: [0, 33, 0] });
      parts.push({ name, parent: 'a2', pivot: [4, 0, 2] });
    });
    await sendMouse({ type: 'move', position: [0, 0] });
    await openFeet(await set(element, { legs: 'a2 b2' }));
    expect(findAll(element, '.nodes li')).to.have.length(8);
    await press(element, 'Tab', 'Tab', 'ArrowRight');
    expect(element.forward).to.equal('+x');
    await press(element, 'ArrowLeft', 'Tab');
    expect(findAll(element, '.lane').map((lane) => lane.matches('.dimmed'))).to.deep.equal([false, true]);

    // With both removed, the detected feet must not come back into the list.
    await press(element, 'Enter', 'Enter');
    expect(findAll(element, '.taken li')).to.be.empty;
    expect(focusedIn(element)).to.equal(find(element, '.feet'));
    find(element, '[type=search]').focus();
    await sendKeys({ type: 'TOE x left' });
    await element.settled();
    expect(textsOf(element, '.nodes span')).to.deep.equal([name]);
    await press(element, 'Tab', 'Enter');
    expect([element.legs, element.paused]).to.deep.equal([[{ foot: name }], true]);
    expect(find(element, '.feet .unseen').textContent).to.equal(`Added ${name}.`);
    await press(element, 'Escape');
    expect(find(element, '.panel')).to.equal(null);
    expect(focusedIn(element)).to.equal(find(element, '.surface'));
  });

  it('is offered where no legs were found, in the page’s words', async () => {
    const element = await still({ src: '/models/box.glb' });
    await set(element, {
      labels: { noLegs: 'Aucune patte.', pickFeet: 'Choisir', addFoot: 'Ajouter {name}' },
    });
    expect(shownText(element)).to.include('Aucune patte. Choisir');
    await use(element, '[part=prompt] button');
    await use(element, '[aria-label="Ajouter box"]');
    expect(element.legs).to.deep.equal([{ foot: 'box' }]);
  });

  it('leads out of an error, and keeps what the page said of the other legs', async () => {
    const element = mount({ src: BIPED, paused: '', legs: '["gone", {"foot": "a2", "side": "right"}]' });
    await use(element, '[part=prompt] button');
    expect(element.report.error.code).to.equal('unknown-node');
    await use(element, '[aria-label="Remove gone"]');
    expect(element.report.rig.legs).to.deep.equal([{ name: 'R', side: 'right', foot: 'a2' }]);
  });

  it('lets a gait for another number of legs give way', async () => {
    const element = await openFeet(await still({ src: 'builtin:hound', gait: 'trot' }));
    await use(element, '.taken button');
    await use(element, '.taken button');
    expect([element.gait, feetOf(element).length]).to.deep.equal(['walk', 2]);
  });

  it('starts again for another file', async () => {
    const element = await openFeet(await still({ src: BIPED }));
    await use(element, '[aria-label="Remove a2"]');
    await set(element, { src: 'builtin:hound' });
    await until(() => findAll(element, '.taken li').length === 4);
    expect(element.legs).to.equal(undefined);
  });
});

describe('a file with no clip that walks', () => {
  afterEach(unmountAll);

  it('says so at once, and offers a generated walk', async () => {
    const element = await bipedWith(({ animations }) => animations.pop());
    expect(find(element, '[part=prompt] p').innerText).to.equal('Its one clip is no walk cycle.');
    await use(element, '[part=prompt] button');
    expect([element.gait, clipOf(element).verdict]).to.deep.equal(['walk', 'pass']);
    expect(find(element, '[part=prompt]')).to.equal(null);
  });

  it('is not one whose walk is merely not playing, where the findings give the reason', async () => {
    const element = await still({ src: BIPED, clip: 'fidget' });
    expect(find(element, '[part=prompt]')).to.equal(null);
    const reason = clipOf(element).reason.replaceAll('`', '');
    expect(find(element, '.badge').title).to.equal(reason);
    await use(element, '.badge');
    expect(shownText(element)).to.include(reason).and.not.include('foot-slide');
  });
});
