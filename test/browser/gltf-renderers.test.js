// The stage draws plain materials by itself. Babylon's PBR, which draws the others, is the measure of how well.
import { expect } from 'chai';
import { byPbr, CORNERS, extended, MATT, MATT_RED, square, TEXTURE, textured } from './gltf-square.js';
import { difference, isSolid, pixelsOf, region } from './pixels.js';
import { order, uncaught } from './spies/workers.js';
import { set, still, unmountAll } from './support.js';

const CLAY = [0.6, 0.35, 0.15, 1];
const finish = (metallicFactor, roughnessFactor) => ({
  pbrMetallicRoughness: { baseColorFactor: CLAY, metallicFactor, roughnessFactor },
});
const STEPS = 16;
/** The corners of a ball's triangles, with their longitude and latitude from 0 to 1. */
const BALL = Array.from({ length: STEPS ** 2 }).flatMap((_, quad) =>
  CORNERS.map(([across, up]) => {
    const uv = [((quad % STEPS) + across) / STEPS, (Math.floor(quad / STEPS) + up) / STEPS];
    const [turn, rise] = [2 * Math.PI * uv[0], Math.PI * (uv[1] - 0.5)];
    return { uv, normal: [Math.sin(turn) * Math.cos(rise), Math.sin(rise), Math.cos(turn) * Math.cos(rise)] };
  }),
);
const onBall = (add, type, valuesAt) => add(type, (_, at) => (at > 0 ? [] : BALL.flatMap(valuesAt)));

/** So that one picture has lit, shaded and glinting parts. */
function toBall({ primitive, add }) {
  const normals = onBall(add, 'VEC3', ({ normal }) => normal);
  primitive.attributes = {
    POSITION: normals,
    NORMAL: normals,
    TEXCOORD_0: onBall(add, 'VEC2', ({ uv }) => uv),
  };
}

const show = (material, edit) =>
  still({ src: square(material, edit), forward: 'z', camera: '20 20', controls: 'none' });

describe('the two renderers of glTF materials', () => {
  afterEach(() => {
    unmountAll();
    expect(uncaught.splice(0)).to.be.empty;
  });

  // First, since a worker keeps what it has fetched.
  it("fetch Babylon's PBR only for a file that needs it", async () => {
    const largest = async () => {
      const responses = await Promise.all((await order('stage', 'fetched')).map((url) => fetch(url)));
      return Math.max(
        ...(await Promise.all(responses.map(async (response) => (await response.blob()).size))),
      );
    };
    await show(textured({ alphaMode: 'BLEND' }));
    expect(await largest()).to.be.below(200_000);
    await show({ ...MATT_RED, normalTexture: TEXTURE });
    expect(await largest()).to.be.above(500_000);
  });

  const transform = { offset: [0.3, 0.1], rotation: 0.5, scale: [1.5, 2] };
  const CASES = {
    'a matt colour': [finish(0, 1)],
    'a glossy one': [finish(0, 0.35)],
    'half metal': [finish(0.4, 0.4)],
    'rough metal': [finish(1, 0.9)],
    'no specular': [{ ...extended('specular', { specularFactor: 0 }), ...finish(0, 0.3) }],
    'specular and glossiness': [
      extended('pbrSpecularGlossiness', {
        diffuseFactor: CLAY,
        specularFactor: [0.2, 0.2, 0.2],
        glossinessFactor: 0.4,
      }),
    ],
    'a turned texture': [textured({}, { ...TEXTURE, extensions: { KHR_texture_transform: transform } })],
    'a glow': [{ ...finish(0, 1), emissiveFactor: [0, 0.1, 0.3] }],
    'a faint colour': [
      { pbrMetallicRoughness: { ...MATT, baseColorFactor: [0, 0.2, 1, 0.5] }, alphaMode: 'BLEND' },
    ],
    'dark vertex colours': [
      { pbrMetallicRoughness: MATT },
      ({ primitive, add }) =>
        (primitive.attributes.COLOR_0 = onBall(add, 'VEC3', ({ uv: [x, y] }) => [0.02 * x, 0.5 * y, 0.1])),
    ],
    'no normals': [finish(0, 0.6), ({ primitive }) => delete primitive.attributes.NORMAL],
    'a squashed and mirrored node': [finish(0, 0.6), ({ json }) => (json.nodes[0].scale = [-1, 1, 0.4])],
  };
  for (const [name, [material, edit]] of Object.entries(CASES)) {
    it(`agree on ${name}`, async () => {
      const shaped = (file) => (toBall(file), edit?.(file));
      const [own, pbr] = [
        pixelsOf(await show(material, shaped)),
        pixelsOf(await show(material, byPbr(shaped))),
      ];
      expect(difference(own, pbr)).to.be.above(0);
      expect(difference(own, pbr, 8)).to.be.below(0.003);
    });
  }

  it('leave each other, and a voxel walker, unchanged on their one context', async () => {
    const sources = ['builtin:hound', '/models/box.glb?skin=1', '/models/box.glb?morph=1&blend=1'];
    const tiles = [];
    for (const src of sources) tiles.push(await still({ src, phase: 0.3 }));
    const first = tiles.map(pixelsOf);
    for (const pixels of first) expect(region(pixels, isSolid).count).to.be.above(1000);
    await show({ ...MATT_RED, normalTexture: TEXTURE });
    for (const phase of [0.6, 0.3]) for (const index of [2, 1, 0]) await set(tiles[index], { phase });
    expect(tiles.map((tile, index) => difference(first[index], pixelsOf(tile)))).to.deep.equal([0, 0, 0]);
  });
});
