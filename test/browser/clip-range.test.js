import { expect } from 'chai';
import { BIPED, clipOf, eventsOf, find, findAll, pick, set, still, unmountAll } from './support.js';

const TIMELINE = `${BIPED}?timeline=1&clip=take`;
const MENU = 'Clip or gait';

const entriesOf = (element) =>
  findAll(element, '.motion optgroup:first-of-type option').map(({ text }) => text);

describe('a clip that holds several actions', () => {
  afterEach(unmountAll);

  it('has each walk in the menu, which shows the range that plays', async () => {
    const element = await still({ src: TIMELINE });
    const [fidget, whole, slow, fast, ...others] = entriesOf(element);
    expect([fidget, whole, others]).to.deep.equal(['fidget', 'take, 0–6.5 s', []]);
    expect(find(element, '.motion select').value).to.equal(slow);
    expect(`take, ${find(element, '.motion small').innerText}`).to.equal(slow);

    await pick(element, MENU, fast);
    expect(eventsOf(element, 'change')[0].detail.names).to.have.members(['clip', 'clipRange', 'gait']);
    expect(element.clipRange[0]).to.be.at.least(3.9);
    expect(find(element, '.motion select').value).to.equal(fast);
    const linked = await still({ src: new URL(element.link()).searchParams.get('src') });
    expect(clipOf(linked).range).to.deep.equal(element.clipRange);
    await pick(element, MENU, whole);
    expect(element.duration).to.equal(6.5);
  });

  it('drops its range for another clip or a gait, whoever picks it', async () => {
    const element = await still({ src: TIMELINE, clip: 'take', 'clip-range': '1.25 2.25' });
    expect(find(element, '.motion select').value).to.equal('take, 1.25–2.25 s');
    for (const other of ['fidget', 'biped_run']) {
      await pick(element, MENU, other);
      expect(element.clipRange).to.equal(undefined);
      await pick(element, MENU, 'take, 0–6.5 s');
    }
    await set(element, { clipRange: undefined });
    await pick(element, MENU, 'take, 0–6.5 s');
    expect((await set(element, { clip: 'fidget' })).clipRange).to.equal(undefined);
  });
});
