import { expect } from 'chai';
import { isRed, pixelsOf, region } from './pixels.js';
import { BIPED, clipOf, eventsOf, mount, next, set, shownText, still, unmountAll } from './support.js';

const PRIVATE = '/models/private/box.gltf';
const withToken = (url) => fetch(url, { headers: { authorization: 'Bearer token' } });
const expectTextured = (element) => expect(region(pixelsOf(element), isRed).count).to.be.above(1000);

function privateFiles(names = ['red.png', 'box.gltf', 'box.bin']) {
  return Promise.all(
    names.map(async (name) => new File([await (await withToken(`/models/private/${name}`)).blob()], name)),
  );
}

describe('resolve', () => {
  afterEach(unmountAll);

  const resolvers = {
    'a response': withToken,
    'a signed URL': (url) => `${url}?signature=${new URL(url).pathname}`,
    bytes: async (url) => new Uint8Array(await (await withToken(url)).arrayBuffer()),
  };
  for (const [kind, resolver] of Object.entries(resolvers)) {
    it(`supplies a model and the files beside it as ${kind}, even when set after a refusal`, async () => {
      const element = mount({ src: PRIVATE, paused: '' });
      expect((await next(element, 'error')).detail.message).to.contain('401');
      const asked = [];
      expectTextured(await set(element, { resolve: (url) => (asked.push(url), resolver(url)) }));
      const folder = `${location.origin}/models/private/`;
      expect(asked).to.have.members(['box.gltf', 'box.bin', 'red.png'].map((name) => folder + name));
    });
  }

  it('may pass, deny or throw', async () => {
    const outcome = async (resolve) => (await set(mount({ src: BIPED }), { resolve })).report;
    expect((await outcome(() => undefined)).clips[0].name).to.equal('walk');
    expect((await outcome(() => null)).error.code).to.equal('not-found');
    expect((await outcome(() => Promise.reject(new Error('token expired')))).error.message).to.contain(
      'token expired',
    );
  });
});

describe('crossorigin', () => {
  afterEach(unmountAll);

  it('sends cookies to another origin only with use-credentials', async () => {
    const { port } = await (await fetch('/test-server/second-port')).json();
    document.cookie = 'pass=1; path=/models/private';
    try {
      const element = await set(
        mount({ src: `http://${location.hostname}:${port}${PRIVATE}`, paused: '' }),
        {},
      );
      expect(element.report.error.message).to.contain('401');
      expectTextured(await set(element, { crossorigin: 'use-credentials' }));
    } finally {
      document.cookie = 'pass=; path=/models/private; max-age=0';
    }
  });
});

describe('openFiles', () => {
  afterEach(unmountAll);

  it('shows loose files in place of src, until src is set again', async () => {
    const element = await still({ src: BIPED });
    await element.openFiles(await privateFiles());
    expectTextured(element);
    expect([element.src, element.report.source, eventsOf(element, 'load').length]).to.deep.equal([
      undefined,
      'box.gltf',
      2,
    ]);
    expect(clipOf(await set(element, { src: BIPED })).name).to.equal('walk');
  });

  it('takes a drop', async () => {
    const drop = new DataTransfer();
    for (const file of await privateFiles()) drop.items.add(file);
    const element = mount({ paused: '' });
    await element.openFiles(drop);
    expectTextured(element);
  });

  it('searches a folder', async () => {
    const folder = await (
      await navigator.storage.getDirectory()
    ).getDirectoryHandle('model', { create: true });
    const inner = await folder.getDirectoryHandle('export', { create: true });
    for (const file of await privateFiles()) {
      await file
        .stream()
        .pipeTo(await (await inner.getFileHandle(file.name, { create: true })).createWritable());
    }
    const element = mount({ paused: '' });
    await element.openFiles(folder);
    expectTextured(element);
  });

  it('plays on without a texture, and says so', async () => {
    const element = mount({ paused: '' });
    await element.openFiles(await privateFiles(['box.gltf', 'box.bin']));
    expect(shownText(element)).to.contain('red.png');
    expect(eventsOf(element, 'load')).to.have.length(1);
  });

  it('fires error when there is no model among them', async () => {
    const element = mount();
    await element.openFiles(await privateFiles(['red.png', 'box.bin']));
    expect(eventsOf(element, 'error')).to.have.length(1);
  });
});

describe('clip-src', () => {
  afterEach(unmountAll);

  it("plays another file's clips, and lets go of them again", async () => {
    const element = await still({ src: BIPED, 'clip-src': `${BIPED}?slide=1&clip=shuffle_walk` });
    expect(element.clips).to.include.members(['shuffle_walk', 'walk']);
    expect(clipOf(element)).to.include({ name: 'shuffle_walk', verdict: 'fail' });
    await set(element, { clipSrc: undefined });
    expect([element.clips, clipOf(element).verdict]).to.deep.equal([['fidget', 'walk'], 'pass']);
  });
});
