import { emulateMedia, executeServerCommand, sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import { difference, pixelsOf } from './pixels.js';
import {
  append,
  BIPED,
  chromiumIt,
  clipOf,
  find,
  frames,
  pick,
  pointIn,
  shownText,
  unmountAll,
  until,
} from './support.js';

const SLIDING = `${BIPED}?slide=1`;
const LEGLESS = '/models/box.glb';

const fired = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** It fills the window, so that its coordinates are the mouse's. */
async function frameWith(properties) {
  const frame = Object.assign(document.createElement('iframe'), properties);
  frame.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0';
  await fired(append(frame), 'load');
  return frame;
}

/** The playground in a frame. Each act waits for the element to answer it. */
class Playground {
  static async open(query = {}) {
    const page = new Playground();
    page.frame = await frameWith({ src: `/demo/index.html?${new URLSearchParams(query)}` });
    await page.preview.settled();
    return page;
  }

  get window() {
    return this.frame.contentWindow;
  }

  get preview() {
    return this.$('walker-preview');
  }

  get tag() {
    return this.$('#tag').textContent;
  }

  /** The tag's attributes, as HTML reads them. */
  get attributes() {
    const element = new DOMParser().parseFromString(this.tag, 'text/html').querySelector('walker-preview');
    return Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value]));
  }

  $(selector) {
    return this.frame.contentDocument.querySelector(selector);
  }

  click(selector) {
    this.$(selector).click();
    return this.preview.settled();
  }

  enter(control, value, type = 'input') {
    control.value = value;
    control.dispatchEvent(new Event(type));
    return this.preview.settled();
  }

  get disabled() {
    return Array.from(this.frame.contentDocument.querySelectorAll('[id]:disabled'), ({ id }) => id);
  }

  /** The number beside a slider. */
  shown(name) {
    return parseFloat(this.$(`output[for=${name}]`).textContent);
  }

  slide(name, value) {
    expect(this.disabled).not.to.include(name);
    return this.enter(this.$(`#${name}`), value);
  }

  choose(motion) {
    return this.enter(this.$('#motion'), motion, 'change');
  }

  load(url) {
    this.$('#address input').value = url;
    return this.click('#address button');
  }

  press(...keys) {
    for (const key of keys)
      find(this.preview, '.surface').dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    return this.preview.settled();
  }

  async pickFile(path, text) {
    const file = new this.window.File([text], path.split('/').at(-1));
    Object.defineProperty(file, 'webkitRelativePath', { value: path });
    Object.defineProperty(this.$('#folder'), 'files', { value: [file], configurable: true });
    await this.enter(this.$('#folder'), '', 'change');
    await this.preview.settled();
  }

  /** It waits until `isDone`, since the page first looks into the file. */
  async drop(name, content, isDone) {
    const dataTransfer = new this.window.DataTransfer();
    dataTransfer.items.add(new this.window.File([content], name));
    this.$('body').dispatchEvent(new this.window.DragEvent('drop', { dataTransfer, bubbles: true }));
    await until(isDone);
    await this.preview.settled();
  }

  async go(steps) {
    this.window.history.go(steps);
    await fired(this.window, 'popstate');
    await this.preview.settled();
  }

  async reload() {
    // As F5 would, it follows the release of a key.
    this.window.dispatchEvent(new KeyboardEvent('keyup'));
    this.window.location.reload();
    await fired(this.frame, 'load');
    await this.preview.settled();
  }
}

/** Pastes the tag into a blank page in another folder, and expects the same report and the same picture. */
async function expectSameWhenPasted({ preview, tag }, resolve) {
  const { width, height } = preview.getBoundingClientRect();
  const style = `walker-preview { position: fixed; inset: 0; width: ${width}px; height: ${height}px }`;
  const frame = await frameWith({ srcdoc: `<base href="/my/site/"><style>${style}</style>${tag}` });
  const pasted = frame.contentDocument.querySelector('walker-preview');
  pasted.resolve = resolve;
  await pasted.settled();
  await preview.settled();
  expect(pasted.report.error).to.equal(undefined);
  expect(JSON.stringify(pasted.report.clips)).to.equal(JSON.stringify(preview.report.clips));
  for (const name of ['paused', 'gait', 'joints', 'legs', 'loopRange', 'playbackRate', 'view', 'overlays'])
    expect(JSON.stringify(pasted[name]), name).to.equal(JSON.stringify(preview[name]));
  expect(difference(pixelsOf(pasted), pixelsOf(preview), 16)).to.be.below(0.002);
  frame.remove();
}

/** The biped, with a head that a page may turn. */
async function rigText(query = {}) {
  const rig = await (await fetch(`${BIPED}?${new URLSearchParams(query)}`)).json();
  rig.joints.push({ ...rig.joints[1], name: 'head yaw', part: 'head', axis: 'y', drive: 'caller' });
  return JSON.stringify(rig);
}

describe('the playground', () => {
  afterEach(unmountAll);

  it('keeps a fix in its tag and address, through a slider and a reload, until Reset', async () => {
    const page = await Playground.open({ src: SLIDING, paused: '' });
    for (const button of ['.badge', '[aria-label="Fix foot-slide"]', '.badge']) {
      find(page.preview, button).click();
      await page.preview.settled();
    }
    await page.slide('aim', 10);
    await page.click('[value=travel]');
    await page.reload();
    expect(page.attributes).to.include({ fix: 'foot-slide', 'root-motion': 'travel' });
    expect(page.$('#fix :checked').value).to.equal('some');
    expect([clipOf(page.preview).fix.mended, clipOf(page.preview).rootMotion]).to.deep.equal([
      ['foot-slide'],
      true,
    ]);
    await expectSameWhenPasted(page);
    await page.click('#reset');
    expect(page.attributes).not.to.have.any.keys('fix', 'root-motion');
  });

  it('offers fix for a clip, and root motion for any cycle', async () => {
    const page = await Playground.open({ src: SLIDING, paused: '' });
    const offered = () => ['fix', 'rootMotion'].filter((name) => !page.$(`#${name}`).hidden);
    expect(offered()).to.deep.equal(['fix', 'rootMotion']);
    await page.click('#fix [value=all]');
    expect(clipOf(page.preview).verdict).to.equal('pass');
    await page.choose('gait:walk');
    expect([offered(), page.preview.fix]).to.deep.equal([['rootMotion'], undefined]);
    await page.choose('gait:reactive');
    expect(offered()).to.be.empty;
  });

  describe('has sliders', () => {
    const expectInUse = (page, names) => {
      const { used } = clipOf(page.preview);
      for (const name of names)
        expect(page.shown(name), name).to.be.closeTo(used[name], 0.05 * used[name] + 0.005);
    };

    it('that show the value in use on Auto, for a gait and for a reactive walker', async () => {
      const page = await Playground.open({ walker: 'hound', gait: 'trot', paused: '' });
      const names = ['speed', 'frequency', 'stride', 'duty', 'clearance', 'bob', 'toeRoll', 'legLength'];
      expectInUse(page, names);
      const usual = page.shown('frequency');
      await page.slide('speed', page.shown('speed') / 2);
      expect(page.shown('frequency')).to.be.below(usual);
      await page.click('[aria-label="Auto speed"]');
      expect(page.shown('frequency')).to.equal(usual);

      await page.choose('gait:reactive');
      expectInUse(page, ['speed', 'clearance', 'stepThreshold']);
      const threshold = page.shown('stepThreshold');
      await page.slide('speed', page.shown('speed') / 2);
      expect(page.shown('stepThreshold')).to.be.below(threshold);
    });

    it('that are disabled where they would do nothing', async () => {
      const page = await Playground.open({ walker: 'hound', clip: 'walk', paused: '' });
      const enabled = () =>
        Array.from(page.$('.panel').querySelectorAll('.slider input:enabled'), ({ id }) => id);
      expect(enabled()).to.deep.equal(['speed', 'aim', 'turn']);
      expect(page.disabled).to.include.members(['baseClip', 'knee']);
      await page.choose('gait:reactive');
      expect(enabled()).to.deep.equal([
        'speed',
        'heading',
        'aim',
        'turn',
        'stepThreshold',
        'clearance',
        'exaggerate',
      ]);
      await page.choose('gait:trot');
      await page.slide('speed', 30);
      expect(page.disabled).to.deep.equal(['stepThreshold']);
      await page.slide('frequency', 2);
      expect([page.disabled, page.shown('stride')]).to.deep.equal([['stepThreshold', 'stride'], 15]);
      await page.slide('exaggerate', 0);
      expect(page.disabled).to.include.members(['clearance', 'bob', 'pitch', 'toeRoll']);
    });

    it('and a base clip, which reach the tag, the link and a reload, and go with the gait', async () => {
      const page = await Playground.open({ src: BIPED, gait: 'walk', paused: '' });
      expect(Array.from(page.$('#baseClip').options, ({ value }) => value)).to.deep.equal([
        '',
        'none',
        'fidget',
        'walk',
      ]);
      await page.slide('stride', 8);
      await page.enter(page.$('#baseClip'), 'fidget', 'change');
      await page.reload();
      expect(page.attributes).to.include({ stride: '8', 'base-clip': 'fidget' });
      expect(page.$('#baseClip').value).to.equal('fidget');
      expect(decodeURIComponent(page.preview.link())).to.include('stride=8&base-clip=fidget');
      await expectSameWhenPasted(page);
      await page.choose('clip:walk');
      expect(page.attributes).to.have.keys('src', 'clip', 'paused');
    });
  });

  it('offers the gait auto, as the element does', async () => {
    const page = await Playground.open({ walker: 'hound', gait: 'walk', paused: '' });
    await pick(page.preview, 'Clip or gait', 'auto');
    expect([page.$('#motion').value, page.attributes.gait]).to.deep.equal(['gait:auto', 'auto']);
  });

  describe('gives a tag', () => {
    it('that shows the same when pasted, with what was set in the element’s own controls', async () => {
      const page = await Playground.open({ walker: 'strider', gait: 'walk', paused: '', phase: 0.1 });
      await page.slide('duty', 0.7);
      await page.click('[value=skeleton]');
      await page.press('i', '.', '.', '.', 'o', 'ArrowLeft', 'ArrowLeft', 'ArrowDown', '+', '?');
      await until(() => find(page.preview, '.tools input'));
      await page.enter(find(page.preview, '.tools input:enabled'), 20);
      await page.press('?');
      expect(page.attributes).to.include.keys('joints', 'loop-range', 'camera', 'phase');
      await expectSameWhenPasted(page);
    });

    it('for a relative URL whose fragment has since been overridden and cleared', async () => {
      const page = await Playground.open({ paused: '' });
      await page.load(`..${BIPED}#gait=run&speed=9&view=top&loop-range=0.1+0.4&legs=a2+b2&phase=0.3`);
      expect(page.attributes).to.include({ gait: 'run', speed: '9', view: 'top', phase: '0.3' });
      await page.click('[aria-label="Auto speed"]');
      await page.click('[value=orbit]');
      await page.press('x');
      await pick(page.preview, 'Clip or gait', 'walk');
      expect(page.attributes).to.have.keys('src', 'clip', 'legs', 'paused', 'phase');
      expect(page.attributes.src).to.equal(location.origin + BIPED);
      await expectSameWhenPasted(page);
    });

    it('for a folder, whatever its names hold', async () => {
      const [path, clip] = ['my "mech" #2 100%/rig.json', 'a "walk" & <b> #1 50%'];
      const text = await rigText({ clip });
      const page = await Playground.open({ paused: '' });
      await page.pickFile(path, text);
      await page.choose(`clip:${clip}`);
      await page.press(']', '?');
      await until(() => find(page.preview, '.tools input'));
      await page.enter(find(page.preview, '.tools input'), 30);
      await page.press('?');
      await expectSameWhenPasted(page, (url) =>
        decodeURIComponent(new URL(url).pathname) === `/my/site/${path}` ? new Blob([text]) : null,
      );
    });

    it('with corrected feet and facing, which outlast a reload but not the model', async () => {
      const src = `${BIPED}?${new URLSearchParams({ foot: 'right, "foot"' })}`;
      const page = await Playground.open({ src, paused: '' });
      const use = async (selector) => {
        await until(() => find(page.preview, selector));
        find(page.preview, selector).click();
        await page.preview.settled();
      };
      await page.press('l');
      await use('[aria-label="Remove a2"]');
      await use('[aria-label="Add a1"]');
      await use('.facing label:nth-of-type(3) input');
      await page.press('l');
      expect(page.attributes).to.include({ legs: '["right, \\"foot\\"","a1"]', forward: '-z' });
      await expectSameWhenPasted(page);
      const { tag } = page;
      await page.reload();
      expect(page.tag).to.equal(tag);

      for (const openAnother of [
        () => page.load(BIPED),
        async () => page.pickFile('rig.json', await rigText()),
      ]) {
        await page.press('l');
        await use('.taken button');
        await use('.facing label:nth-of-type(2) input');
        await page.press('l');
        expect(page.attributes).to.include.keys('legs', 'forward');
        await openAnother();
        expect(page.attributes).to.have.keys('src', 'paused');
        expect(page.preview.report.rig).to.include({ forward: '+z' });
      }
    });

    it('with the part of a clip that was picked, until another motion is', async () => {
      const page = await Playground.open({ src: `${BIPED}?timeline=1&clip=take`, paused: '' });
      await pick(page.preview, 'Clip or gait', find(page.preview, '.motion optgroup :last-child').text);
      const [from, to] = clipOf(page.preview).range;
      expect(from).to.be.at.least(3.9);
      await page.slide('speed', 20);
      expect(page.attributes).to.include({ clip: 'take', 'clip-range': `${from} ${to}` });
      await expectSameWhenPasted(page);
      await page.reload();
      expect(clipOf(page.preview).range).to.deep.equal([from, to]);
      await page.choose('clip:fidget');
      expect(page.attributes).not.to.include.keys('clip-range');
    });

    chromiumIt('it cannot emulate media')(
      'that holds the pose of a walker paused for reduced motion',
      async () => {
        await emulateMedia({ reducedMotion: 'reduce' });
        try {
          const { attributes } = await Playground.open({ src: BIPED });
          expect(attributes).to.include.keys('paused');
          expect(Number(attributes.phase)).to.be.closeTo(0.1, 0.03);
        } finally {
          await emulateMedia({ reducedMotion: 'no-preference' });
        }
      },
    );

    it('without the settings of another motion or another rig', async () => {
      const page = await Playground.open({ src: BIPED, paused: '', gait: 'walk', duty: 0.7, turn: 10 });
      await page.click('[value=stairs]');
      expect(page.attributes).to.have.keys('src', 'paused', 'gait', 'turn', 'terrain');
      await pick(page.preview, 'Clip or gait', 'biped_run');
      expect(page.attributes).to.have.keys('src', 'paused', 'gait', 'turn', 'duty');
      await pick(page.preview, 'Clip or gait', 'fidget');
      expect(page.attributes).to.have.keys('src', 'paused', 'clip');
      expect(page.$('#reset').hidden).to.equal(true);

      await page.load(`${BIPED}#legs=a2+b2&body=hull&joints=a0:5&loop-range=0.1+0.4&camera=9+9+2&view=side`);
      await page.click('[value="builtin:hound"]');
      expect(page.attributes).to.deep.equal({ src: 'builtin:hound', gait: 'walk', view: 'side', paused: '' });
    });
  });

  describe('goes back from a gait that a setting started', () => {
    for (const [name, selector] of Object.entries({ Reset: '#reset', Auto: '[aria-label="Auto turn"]' })) {
      it(`to the sliding clip, on ${name}`, async () => {
        const page = await Playground.open({ src: SLIDING, paused: '' });
        const before = clipOf(page.preview);
        expect(before.findings.map(({ code }) => code)).to.include('foot-slide');
        await page.slide('turn', 10);
        expect(page.preview.gait).to.equal('walk');
        await page.click(selector);
        expect(clipOf(page.preview)).to.deep.equal(before);
      });

      it(`to a model with no legs, on ${name}`, async () => {
        const page = await Playground.open({ src: LEGLESS, paused: '' });
        await page.slide('turn', 10);
        expect(page.preview.report.error.code).to.equal('no-legs');
        expect(page.$('#motion').value).to.equal('gait:walk');
        await page.click(selector);
        expect(clipOf(page.preview).name).to.equal('grow');
      });
    }

    it('to the chosen clip, once no setting needs a gait, and across a reload', async () => {
      const page = await Playground.open({ src: BIPED, clip: 'fidget', paused: '' });
      await page.slide('turn', 10);
      await page.click('[value=flat]');
      await page.reload();
      expect(page.preview.gait).to.equal('reactive');
      await page.click('[aria-label="Auto turn"]');
      expect(page.preview.gait).to.equal('reactive');
      await page.click('#reset');
      expect(clipOf(page.preview).name).to.equal('fidget');
    });

    it('but not from one that the viewer has since chosen', async () => {
      const page = await Playground.open({ src: BIPED, paused: '' });
      await page.slide('turn', 10);
      await pick(page.preview, 'Clip or gait', 'biped_run');
      await page.click('#reset');
      expect(page.preview.gait).to.equal('biped_run');
    });
  });

  describe('keeps its settings in the address', () => {
    if (navigator.userAgent.includes('Chrome')) beforeEach(() => executeServerCommand('clear-history'));

    it('for reload, Back and Forward', async () => {
      const clip = 'a+b & "c" #1 50%';
      const page = await Playground.open({ walker: 'hound', gait: 'trot', paused: '', phase: 0.25 });
      const tags = [page.tag];
      for (const act of [
        () => page.load(`${BIPED}?${new URLSearchParams({ clip })}`),
        () => page.choose(`clip:${clip}`),
        () => page.press('ArrowLeft', '+', ']'),
        () => page.slide('turn', 10),
      ]) {
        await act();
        tags.push(page.tag);
      }
      await page.go(-1);
      expect(page.tag).to.equal(tags[3]);
      await page.go(-3);
      expect(page.tag).to.equal(tags[0]);
      expect(page.$('[value="builtin:hound"]').checked).to.equal(true);
      await page.go(2);
      expect(page.tag).to.equal(tags[2]);
      await page.go(2);
      await page.reload();
      expect(page.tag).to.equal(tags[4]);
      await page.click('#reset-camera');
      expect(page.attributes).not.to.include.keys('camera');
    });

    it('with one entry for a drag of a slider, and one for an orbit', async () => {
      const page = await Playground.open({ src: BIPED, paused: '' });
      const tags = [page.tag];
      for (const target of [page.$('#speed'), find(page.preview, '.surface')]) {
        target.scrollIntoView({ block: 'nearest' });
        await sendMouse({ type: 'move', position: pointIn(target, 0.3) });
        await sendMouse({ type: 'down' });
        const seen = new Set();
        for (const across of [0.4, 0.5, 0.6]) {
          await sendMouse({ type: 'move', position: pointIn(target, across) });
          await frames(2);
          seen.add(page.tag);
        }
        await sendMouse({ type: 'up' });
        expect(seen.size).to.equal(3);
        tags.push(page.tag);
      }
      for (const [steps, index] of [
        [-1, 1],
        [-1, 0],
        [2, 2],
      ]) {
        await page.go(steps);
        expect(page.tag).to.equal(tags[index]);
      }
    });

    it('without writing the history for every step of a gesture', async () => {
      const page = await Playground.open({ src: BIPED, paused: '' });
      const { history } = page.window;
      let calls = 0;
      for (const method of ['pushState', 'replaceState']) {
        const write = history[method].bind(history);
        history[method] = (...entry) => (calls++, write(...entry));
      }
      for (let heading = 1; heading <= 150; heading++) void page.slide('heading', heading);
      await until(() => page.window.location.search.includes('heading=150'));
      expect(calls).to.equal(2);
    });

    it('and returns to a local file, or after a reload asks for it', async () => {
      const page = await Playground.open({ paused: '' });
      await page.pickFile('mech/rig.json', await rigText());
      await page.choose('clip:fidget');
      const { tag } = page;
      await page.click('[value="builtin:hound"]');
      await page.go(-1);
      expect([page.tag, clipOf(page.preview).name]).to.deep.equal([tag, 'fidget']);

      await page.reload();
      expect(page.preview.report).to.equal(undefined);
      expect(shownText(page.preview)).to.include('Open mech/rig.json again');
      await page.pickFile('mech/rig.json', await rigText());
      expect([page.tag, clipOf(page.preview).name]).to.deep.equal([tag, 'fidget']);

      await page.reload();
      await page.pickFile('other/rig.json', await rigText());
      expect(clipOf(page.preview).name).to.equal('walk');
    });

    it('and opens the gallery’s links', async () => {
      const page = await Playground.open('walker=hound&gait=reactive&terrain=stairs');
      expect(page.attributes).to.deep.equal({ src: 'builtin:hound', gait: 'reactive', terrain: 'stairs' });
      expect(clipOf(page.preview).name).to.equal('reactive');
    });

    it('and takes from it only text and legal settings', async () => {
      const markup = '"><img id="injected">';
      const named = await Playground.open({
        file: markup,
        clip: markup,
        onclick: 'x',
        poster: '/poster.png',
      });
      expect(named.$('#injected')).to.equal(null);
      expect(named.attributes).to.deep.equal({ src: encodeURIComponent(markup), clip: markup });

      const page = await Playground.open({ src: BIPED, paused: '', duty: 7 });
      expect(shownText(page.preview)).to.include('duty must be');
      expect(page.attributes).to.have.keys('src', 'paused');
    });
  });

  describe('takes a dropped file', () => {
    const stroll = async () => (await fetch('/models/stroll.bvh')).text();
    const isOf = (page, name) => () => page.preview.report?.retarget?.source.includes(name);

    it('of clips as a walk for its model, in the tag too, and gives it up again', async () => {
      const page = await Playground.open({ src: BIPED, clip: 'fidget', paused: '' });
      const text = await stroll();
      await page.drop('my stroll.bvh', text, isOf(page, 'stroll'));
      const { name, legs } = clipOf(page.preview);
      expect([name, page.preview.report.rig.format]).to.deep.equal(['my stroll', 'rig-json']);
      expect(Math.max(...legs.map(({ slide }) => slide))).to.be.below(0.02);
      expect(find(page.preview, '.mended')).to.equal(null);
      expect(page.attributes['clip-src']).to.equal('my%20stroll.bvh');
      await expectSameWhenPasted(page, (url) => (url.endsWith('.bvh') ? new Blob([text]) : undefined));

      await page.click('#remove-clips');
      expect(clipOf(page.preview).name).to.equal('walk');
      await page.go(-1);
      expect(clipOf(page.preview).name).to.equal('my stroll');
      await page.click('#open-alone');
      await until(() => page.preview.report?.rig?.format === 'bvh');
    });

    it('of clips in a format that could hold a model', async () => {
      const page = await Playground.open({ src: BIPED, paused: '' });
      await page.drop('stroll.fbx', await (await fetch('/models/stroll.fbx')).blob(), isOf(page, 'stroll'));
      expect([page.preview.report.rig.format, page.attributes['clip-src']]).to.deep.equal([
        'rig-json',
        'stroll.fbx',
      ]);
    });

    it('of clips again after a reload, and fetches nothing in its place', async () => {
      const page = await Playground.open({ src: BIPED, paused: '' });
      await page.drop('stroll.bvh', await stroll(), isOf(page, 'stroll'));
      await page.reload();
      expect(clipOf(page.preview).name).to.equal('walk');
      expect(page.$('#clip-file p').textContent).to.include('Drop stroll.bvh again');
      await page.drop('stroll.bvh', await stroll(), isOf(page, 'stroll'));
    });

    it('with meshes as a model, whose clips can be picked for another', async () => {
      const page = await Playground.open({ src: BIPED, paused: '' });
      const glb = await page.preview.export({ format: 'glb' });
      await page.drop('robot.glb', glb, () => page.preview.report?.rig?.format === 'glb');
      expect(page.attributes).not.to.have.property('clip-src');

      await page.load(BIPED);
      Object.defineProperty(page.$('#clips'), 'files', { value: [new page.window.File([glb], 'robot.glb')] });
      await page.enter(page.$('#clips'), '', 'change');
      expect(isOf(page, 'robot')()).to.equal(true);
    });

    it('of clips for another number of legs, and says why it cannot play them', async () => {
      const page = await Playground.open({ walker: 'hound', paused: '' });
      await page.drop('stroll.bvh', await stroll(), () => page.preview.report?.error);
      expect(shownText(page.preview)).to.include('has 2 legs');
      await page.click('#remove-clips');
      expect(page.preview.report.rig.legs).to.have.length(4);
    });
  });

  it('fetches the same URL again on Load, and keeps its settings', async () => {
    const page = await Playground.open({ src: '/models/changing/rig.json', clip: 'fidget', paused: '' });
    const { legLength } = page.preview.report.rig;
    await page.click('#address button');
    expect(page.preview.report.rig.legLength).to.be.above(legLength);
    expect(clipOf(page.preview).name).to.equal('fidget');
  });
});
