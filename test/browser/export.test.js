import { expect } from 'chai';
import { difference, isSolid, pixelsIn, pixelsOf, region } from './pixels.js';
import {
  BIPED,
  click,
  clipOf,
  download,
  failureOf,
  find,
  mount,
  openTools,
  pick,
  set,
  shownText,
  still,
  store,
  unmountAll,
  until,
} from './support.js';

const box = (uuid, from, to) => ({ uuid, from, to, faces: { up: {}, down: {}, north: {}, south: {} } });
const bone = (name, x, ...children) => ({ uuid: name, name, origin: [x, 12, 0], children });
const PROJECT = {
  meta: { format_version: '4.10', model_format: 'free' },
  elements: [
    box('a', [-4, 12, -2], [4, 24, 2]),
    box('b', [-4, 0, -2], [0, 12, 2]),
    box('c', [0, 0, -2], [4, 12, 2]),
  ],
  outliner: [bone('body', 0, 'a', bone('left_leg', -2, 'b'), bone('right_leg', 2, 'c'))],
};

async function jsonOfGlb(blob) {
  const length = new DataView(await blob.arrayBuffer()).getUint32(12, true);
  return JSON.parse(await blob.slice(20, 20 + length).text());
}

/** Clicks `button`, and gives the link that would have saved the file. */
async function savedBy(element, button) {
  const saved = [];
  HTMLAnchorElement.prototype.click = function () {
    saved.push(this);
  };
  try {
    await click(button);
    await until(() => shownText(element).includes('Saved'));
  } finally {
    delete HTMLAnchorElement.prototype.click;
  }
  return saved[0];
}

describe('export', () => {
  afterEach(unmountAll);

  it('bakes the gait shown into a GLB that plays the same', async () => {
    const element = await still({ src: 'builtin:hound', gait: 'trot', speed: 50, phase: 0.3 });
    const blob = await element.export({ format: 'glb', name: 'brisk', cycles: 1 });
    const { name, extras } = (await jsonOfGlb(blob)).animations.at(-1);
    expect([blob.type, name, extras.speed, extras.events.length]).to.deep.equal([
      'model/gltf-binary',
      'brisk',
      50,
      4,
    ]);

    const baked = await still({ src: URL.createObjectURL(blob), clip: 'brisk', phase: 0.3 });
    expect(clipOf(baked)).to.include({ gait: 'trot', verdict: 'pass' });
    const [before, after] = [element, baked].map((shown) => region(pixelsOf(shown), isSolid).count);
    expect(after).to.be.closeTo(before, before / 20);
  });

  it('bakes into a rig.json, keeping its clips', async () => {
    const element = await still({ src: BIPED, gait: 'biped_run' });
    const { animations } = JSON.parse(await (await element.export({ format: 'rig-json' })).text());
    expect(animations.map(({ name }) => name)).to.deep.equal(['fidget', 'walk', 'biped_run']);
  });

  it('offers Blockbench and Bedrock for a project alone, and the project reopens with its new gait', async () => {
    const style = 'width: 700px; height: 400px';
    const labels = ['Blockbench project', 'Bedrock animation'];
    expect(labels.map(await openTools(await still({ src: BIPED }, style)))).to.deep.equal([
      undefined,
      undefined,
    ]);

    const element = await still(
      { src: await store('tom.bbmodel', JSON.stringify(PROJECT)), gait: 'walk', speed: 12 },
      style,
    );
    const [project, animation] = labels.map(await openTools(element));
    expect(animation).not.to.equal(undefined);
    const saved = await savedBy(element, project);
    expect(saved.download).to.equal('tom-biped_walk.bbmodel');
    const reopened = clipOf(await still({ src: saved.href }));
    expect(reopened).to.include({ name: 'biped_walk', verdict: 'pass' });
    expect(reopened.speed).to.be.closeTo(12, 0.2);

    const file = await element.export({ format: 'bedrock' });
    expect(file.name).to.equal('tom-biped_walk.animation.json');
    expect(JSON.parse(await file.text()).animations).to.have.keys('animation.tom.biped_walk');
    const small = await jsonOfGlb(await element.export({ format: 'glb', scale: 0.5 }));
    expect(small.animations[0].extras.speed).to.equal(6);
  });

  it('gives the report of the latest settings', async () => {
    const element = await still({ src: BIPED });
    element.speed = 30;
    const report = JSON.parse(await (await element.export({ format: 'report' })).text());
    expect([report.schema, report.files[0].clips[0].beltSpeed]).to.deep.equal([1, 30]);
  });

  it('gives the picture as a PNG, at any size', async () => {
    const element = await still({ src: BIPED, phase: 0.3 });
    const shown = pixelsOf(element);
    const picture = pixelsIn(await createImageBitmap(await element.export({ format: 'png' })));
    const { x, y } = region(shown, isSolid);
    expect([...picture.at(Math.round(x), Math.round(y))]).to.deep.equal([
      ...shown.at(Math.round(x), Math.round(y)),
    ]);
    expect([picture.width, picture.height, ...picture.at(0, 0)]).to.deep.equal([
      shown.width,
      shown.height,
      247,
      248,
      250,
      255,
    ]);
    const wide = await createImageBitmap(await element.export({ format: 'png', width: 8192, height: 100 }));
    expect([wide.width, wide.height], 'over the limit, it keeps its shape').to.deep.equal([4096, 50]);
    const large = await createImageBitmap(await element.export({ format: 'png', width: 900, height: 500 }));
    expect([large.width, large.height]).to.deep.equal([900, 500]);
  });

  it('gives a contact sheet of evenly spaced phases', async () => {
    const element = await still({ src: BIPED, phase: 0.5 });
    const size = { width: 200, height: 150 };
    const sheet = await element.export({ format: 'sheet', frames: 8, ...size });
    const single = await element.export({ format: 'png', ...size });
    const body = async (blob, x, y) => pixelsIn(await createImageBitmap(blob, x + 2, y + 24, 196, 124));
    expect(difference(await body(sheet, 0, 150), await body(single, 0, 0))).to.equal(0);
    expect(difference(await body(sheet, 600, 150), await body(single, 0, 0))).to.be.above(0.05);
    expect(element.phase).to.equal(0.5);
  });

  it('gives one seamless cycle as a GIF, with progress', async () => {
    const element = await still({ src: BIPED });
    const shares = [];
    const blob = await element.export({
      format: 'gif',
      onProgress: ({ loaded, total }) => shares.push(loaded / total),
    });
    expect(shares).to.deep.equal(Array.from({ length: 50 }, (_, step) => (step + 1) / 50));
    const decoder = new ImageDecoder({ data: await blob.arrayBuffer(), type: blob.type });
    await Promise.all([decoder.completed, decoder.tracks.ready]);
    const decoded = [];
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      decoded.push({ pixels: pixelsIn(await createImageBitmap(image)), duration: image.duration });
      image.close();
    }
    expect([decoded.length, decoded.reduce((sum, { duration }) => sum + duration, 0)]).to.deep.equal([
      25, 1e6,
    ]);
    const changes = decoded.map(({ pixels }, index) => difference(pixels, decoded.at(index - 1).pixels, 16));
    expect(changes[0], 'across the seam').to.be.within(
      0.9 * Math.min(...changes.slice(1)),
      1.1 * Math.max(...changes.slice(1)),
    );
  });

  it('says why it cannot', async () => {
    const element = await still({ src: '/models/box.glb' });
    expect((await failureOf(element.export({ format: 'fbx' }))).message).to.contain('glb');
    expect((await failureOf(element.export({ format: 'rig-json' }))).code).to.equal('unsupported');
    expect((await failureOf(mount().export({ format: 'glb' }))).message).to.contain('no walker');
  });
});

describe('an export that the element does not wait for', () => {
  afterEach(unmountAll);

  const STYLE = '--walker-background: #fed';
  const FORMATS = ['png', 'sheet', 'gif', 'report', 'glb', 'rig-json'];
  const exportAll = (element) =>
    Promise.all(FORMATS.map((format) => element.export({ format, frames: 2, width: 120 })));
  const digestsOf = (files) =>
    Promise.all(
      files.map(async (file) =>
        new Uint32Array(await crypto.subtle.digest('SHA-1', await file.arrayBuffer())).join(),
      ),
    );

  const upsets = {
    'a change of src': (element) => (element.src = 'builtin:spider'),
    'a removal': (element) => element.remove(),
    'other settings': (element) => Object.assign(element, { gait: 'biped_run', phase: 0.9, view: 'top' }),
  };
  for (const [upset, cause] of Object.entries(upsets)) {
    it(`is the same after ${upset}`, async () => {
      const element = await still({ src: BIPED, phase: 0.3, compare: `${BIPED}?scale=1.2` }, STYLE);
      const expected = await digestsOf(await exportAll(element));
      const files = exportAll(element);
      cause(element);
      expect(await digestsOf(await files)).to.deep.equal(expected);
    });

    it(`keeps settings that were not yet solved, and the file as it was shown, after ${upset}`, async () => {
      const src = URL.createObjectURL(await download(BIPED));
      const element = await still({ src, phase: 0.3, gait: 'biped_walk' }, STYLE);
      const expected = await digestsOf(await exportAll(element));
      await set(element, { gait: undefined });
      URL.revokeObjectURL(src);
      element.gait = 'biped_walk';
      const files = exportAll(element);
      cause(element);
      expect(await digestsOf(await files)).to.deep.equal(expected);
    });
  }

  it('gives each of a batch its own model', async () => {
    const element = await still({ src: BIPED });
    const files = ['builtin:hound', 'builtin:spider'].map((src) =>
      Object.assign(element, { src }).export({ format: 'report' }),
    );
    const reports = await Promise.all(
      files.map(async (file) => JSON.parse(await (await file).text()).files[0]),
    );
    expect(reports.map(({ rig }) => rig.legs.length)).to.deep.equal([4, 8]);
  });

  it('has a background even when asked of a removed element', async () => {
    const element = await still({ src: BIPED });
    element.remove();
    const gif = pixelsIn(await createImageBitmap(await element.export({ format: 'gif', frames: 2 })));
    for (const lane of gif.at(0, 0)) expect(lane).to.be.above(240);
  });
});

describe('a download', () => {
  afterEach(unmountAll);

  it('is named for the model and the clip', async () => {
    const element = await still({ src: `${BIPED}?clip=Armature|Walk 2` });
    const nameOf = async (format) => (await element.export({ format, frames: 1 })).name;
    expect(await nameOf('gif')).to.equal('biped-Armature-Walk-2.gif');
    await set(element, { src: 'builtin:hound', gait: 'trot' });
    expect(await nameOf('sheet')).to.equal('hound-trot.sheet.png');
    await set(element, {
      src: await store('red%20box.v2.glb', await download('/models/box.glb')),
      gait: undefined,
    });
    expect(await nameOf('report')).to.equal('red-box-v2-grow.report.json');
  });

  it('of a reactive walker records for as long as the tools show, and says so', async () => {
    const element = await still({ src: 'builtin:strider', gait: 'reactive' }, 'width: 700px; height: 400px');
    const button = await openTools(element);
    expect(find(element, '.recording select').value).to.equal('10 s');
    await pick(element, 'Length of the recording', '2 s');
    const saved = await savedBy(element, button('Baked GLB'));
    const { animations, accessors } = await jsonOfGlb(await download(saved.href));
    expect(accessors[animations.at(-1).samplers[0].input].max).to.deep.equal([2]);
    expect(shownText(element)).to.contain('The first 2 s of the walk are recorded.');
  });

  it('of a tuned gait says what the clip was named, and opens on that clip', async () => {
    const original = await (await still({ src: 'builtin:hound' })).export({ format: 'glb' });
    const element = await still(
      { src: await store('dog.glb', original), gait: 'walk', speed: 11 },
      'width: 700px; height: 400px',
    );
    const saved = await savedBy(element, (await openTools(element))('Baked GLB'));
    expect(saved.download).to.equal('dog-walk_2.glb');
    expect(shownText(element)).to.contain('The baked clip is named walk_2.');
    const reopened = clipOf(await still({ src: saved.href }));
    expect(reopened.name).to.equal('walk_2');
    expect(reopened.speed).to.be.closeTo(11, 0.2);
  });
});
