import { expect } from 'chai';
import { colorsOf, picture } from './signs.js';
import { clipOf, mount, set, unmountAll } from './support.js';

const sign = { origin: [-4, 0, 0], size: [8, 8, 0], uv: { north: { uv: [0, 0], uv_size: [2, 2] } } };
const PACK = {
  'models/entity/sign.geo.json': {
    'minecraft:geometry': [
      {
        description: { identifier: 'geometry.sign', texture_width: 2, texture_height: 2 },
        bones: [{ name: 'post', cubes: [sign] }],
      },
    ],
  },
  'entity/sign.entity.json': {
    'minecraft:client_entity': {
      description: { geometry: { default: 'geometry.sign' }, textures: { default: 'textures/entity/flag' } },
    },
  },
  'animations/sign.animation.json': {
    animations: { rise: { bones: { post: { position: { 0: [0, 0, 0], 1: [0, 1, 0] } } } } },
  },
};

describe('a Bedrock model', () => {
  afterEach(unmountAll);

  it("shows the texture and the clip from its pack's folders, upright and unmirrored", async () => {
    const resolve = (url) => {
      const path = url.split('/pack/')[1];
      if (path === 'textures/entity/flag.png') return fetch(picture('#f00', '#0f0', '#00f'));
      return path in PACK ? new Blob([JSON.stringify(PACK[path])]) : null;
    };
    const element = mount({ paused: '', view: 'front', forward: '-z', controls: 'none' });
    await set(element, { resolve, src: '/pack/models/entity/sign.geo.json' });
    expect(clipOf(element).name).to.equal('rise');
    const [red, green, blue] = colorsOf(element);
    expect(red.count).to.be.above(500);
    expect([green.left - red.right, blue.top - red.bottom]).to.eql([1, 1]);
  });
});
