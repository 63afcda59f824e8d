import { expect } from 'chai';
import { isSolid, pixelsOf, region } from './pixels.js';
import { BIPED, clipOf, mount, still, unmountAll } from './support.js';

async function jsonOfGlb(blob) {
  const length = new DataView(await blob.arrayBuffer()).getUint32(12, true);
  return JSON.parse(await blob.slice(20, 20 + length).text());
}

const failureOf = (promise) =>
  promise.then(
    () => undefined,
    (error) => error,
  );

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

  it('gives the report of the latest settings', async () => {
    const element = await still({ src: BIPED });
    element.speed = 30;
    const report = JSON.parse(await (await element.export({ format: 'report' })).text());
    expect([report.schema, report.files[0].clips[0].beltSpeed]).to.deep.equal([1, 30]);
  });

  it('says why it cannot', async () => {
    const element = await still({ src: '/models/box.glb' });
    expect((await failureOf(element.export({ format: 'fbx' }))).message).to.contain('glb');
    expect((await failureOf(element.export({ format: 'rig-json' }))).code).to.equal('unsupported');
    expect((await failureOf(mount().export({ format: 'glb' }))).message).to.contain('no walker');
  });
});
