import { expect } from 'chai';
import * as squares from './gltf-square.js';
import { byPbr, CORNERS, extended, halfRed, MATT, MATT_RED, RED, TEXTURE, textured } from './gltf-square.js';
import { difference, isRed, isSolid, pixelsOf, region } from './pixels.js';
import { unmountAll } from './support.js';

describe('a glTF material', () => testMaterials((edit) => edit));
describe("a glTF material in a file that needs Babylon's PBR", () => testMaterials(byPbr));

function testMaterials(withEdit) {
  const shown = (material, edit) => squares.shown(material, withEdit(edit));
  const pictureOf = (material, edit) => squares.pictureOf(material, withEdit(edit));
  let plain;
  const shareOf = (pixels, test) => region(pixels, test).count / region(plain, isRed).count;

  before(async () => {
    plain = await pictureOf(MATT_RED);
    expect(region(plain, isRed).count).to.be.above(5000);
  });
  afterEach(unmountAll);

  /** The share of the square that comes out red, and how it is made. */
  const REDNESS = {
    'a texture': [0.5, textured()],
    'a WebP texture': [0.5, textured(), ({ json }) => (json.images[0].uri = halfRed('image/webp'))],
    'a transformed texture': [
      1,
      textured(
        {},
        { ...TEXTURE, extensions: { KHR_texture_transform: { scale: [0.2, 1], offset: [0.1, 0] } } },
      ),
    ],
    'vertex colours': [
      1,
      { pbrMetallicRoughness: MATT },
      ({ primitive, add }) => (primitive.attributes.COLOR_0 = add('VEC4', () => RED)),
    ],
    'polished metal': [1, { pbrMetallicRoughness: { baseColorFactor: RED, roughnessFactor: 0.4 } }],
    'specular and glossiness': [
      0.5,
      {
        extensions: {
          KHR_materials_pbrSpecularGlossiness: { diffuseTexture: TEXTURE, specularFactor: [0, 0, 0] },
        },
      },
    ],
    'a strong glow': [
      0.5,
      {
        pbrMetallicRoughness: { ...MATT, baseColorFactor: [0, 0, 0, 1] },
        emissiveTexture: TEXTURE,
        emissiveFactor: [0.01, 0, 0],
        extensions: { KHR_materials_emissive_strength: { emissiveStrength: 90 } },
      },
    ],
  };
  for (const [name, [share, ...description]] of Object.entries(REDNESS)) {
    it(`shows ${name}`, async () => {
      expect(shareOf(await pictureOf(...description), isRed)).to.be.closeTo(share, 0.08);
    });
  }

  for (const alphaMode of ['MASK', 'BLEND']) {
    it(`leaves out clear texels with ${alphaMode}`, async () => {
      expect(shareOf(await pictureOf(textured({ alphaMode, doubleSided: true })), isSolid)).to.be.closeTo(
        0.5,
        0.08,
      );
    });
  }

  it('shows only its front, which a mirrored node turns round, unless it is double-sided', async () => {
    const scaled =
      (...scale) =>
      ({ json }) =>
        (json.nodes[0].scale = scale);
    const shares = [];
    for (const [doubleSided, edit] of [
      [false, scaled(-1, 1, 1)],
      [false, scaled(1, 1, -1)],
      [true, scaled(1, 1, -1)],
    ])
      shares.push(Math.round(shareOf(await pictureOf({ ...MATT_RED, doubleSided }, edit), isRed)));
    expect(shares).to.deep.equal([1, 0, 1]);
  });

  it('gives an unlit colour exactly', async () => {
    const pixels = await pictureOf(extended('unlit', {}));
    const { x, y } = region(pixels, isSolid);
    expect([...pixels.at(Math.round(x), Math.round(y))]).to.deep.equal([255, 0, 0, 255]);
  });

  const SHADED = {
    'a normal map': { ...MATT_RED, normalTexture: TEXTURE },
    'an occlusion map': { ...MATT_RED, occlusionTexture: TEXTURE },
    'a specular map': extended('specular', { specularTexture: TEXTURE }),
  };
  for (const [name, material] of Object.entries(SHADED)) {
    it(`is shaded by ${name}`, async () => {
      const pixels = await pictureOf(material);
      expect(shareOf(pixels, isSolid)).to.be.closeTo(1, 0.05);
      expect(difference(pixels, plain, 5)).to.be.above(0.05);
    });
  }

  it('is drawn the same beside a camera, an empty mesh, a hidden one and a clear coat', async () => {
    const pixels = await pictureOf(extended('clearcoat', { clearcoatFactor: 1 }), ({ json }) => {
      json.cameras = [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }];
      json.nodes.push({ camera: 0 }, { mesh: json.meshes.push({ primitives: [] }) - 1 });
      json.nodes.push({ mesh: 0, scale: [3, 3, 3], extensions: { KHR_node_visibility: { visible: false } } });
    });
    expect(difference(pixels, plain)).to.equal(0);
  });

  it('follows the morph weights of each node that shares it', async () => {
    const pixels = await pictureOf(MATT_RED, ({ json, primitive, add }) => {
      primitive.targets = [{ POSITION: add('VEC3', ([, y]) => [0, -y, 0]) }];
      json.nodes.push({ mesh: 0, translation: [1, 0, 0], weights: [0.5] });
    });
    const { count, left, right, top, bottom } = region(pixels, isRed);
    expect(count / ((right - left) * (bottom - top))).to.be.closeTo(0.75, 0.04);
  });

  it('shows what is behind glass', async () => {
    const pixels = await pictureOf(MATT_RED, ({ json, primitive }) => {
      const extensions = { KHR_materials_transmission: { transmissionFactor: 1 } };
      const material = json.materials.push({ pbrMetallicRoughness: MATT, extensions }) - 1;
      const mesh = json.meshes.push({ primitives: [{ ...primitive, material }] }) - 1;
      json.nodes.push({ mesh, translation: [0, 0, 0.01] });
    });
    expect(shareOf(pixels, isRed)).to.be.closeTo(1, 0.08);
  });

  it('shows a solid surface through a faint one of the same blended mesh', async () => {
    const pixels = await pictureOf({ ...MATT_RED, alphaMode: 'BLEND' }, ({ primitive, add }) => {
      // The nearer square comes first.
      const twice = (type, near, far) =>
        add(type, (_, at) => (at > 0 ? [] : [near, far].flatMap((of) => CORNERS.flatMap(of))));
      primitive.attributes = {
        POSITION: twice(
          'VEC3',
          ([x, y]) => [x, y, 0.01],
          ([x, y]) => [x, y, 0],
        ),
        COLOR_0: twice(
          'VEC4',
          () => [1, 1, 1, 0.2],
          () => [1, 1, 1, 1],
        ),
      };
    });
    expect(shareOf(pixels, isRed)).to.be.closeTo(1, 0.08);
  });

  // A JPEG's size comes later than the others', in a segment that is here given a kind that no browser reads.
  const DAMAGE = {
    'is cut short': (bytes) => bytes.slice(0, -20),
    'has a damaged header': (bytes) =>
      `${bytes.slice(0, 16)}${'\0'.repeat(14)}${bytes.slice(30)}`.replace('\xff\xc0', '\xff\xc7'),
  };
  for (const type of ['png', 'jpeg', 'webp']) {
    for (const [fault, damage] of Object.entries(DAMAGE)) {
      it(`loses only its texture when a ${type} image ${fault}`, async () => {
        const material = {
          pbrMetallicRoughness: { ...MATT, baseColorFactor: RED, baseColorTexture: TEXTURE },
        };
        const uri = `data:;base64,${btoa(damage(atob(halfRed(`image/${type}`).split(',')[1])))}`;
        const element = await shown(material, ({ json }) => (json.images[0].uri = uri));
        expect(element.report.warnings.join()).to.include('Textures are left out: images[0]');
        expect(difference(pixelsOf(element), plain)).to.equal(0);
      });
    }
  }

  /** Binds the square wholly to the second of two joints, through the set of influences given. */
  const skinned =
    ({ set = 0, weight = 1, first = {} }) =>
    ({ json, primitive: { attributes }, add }) => {
      for (let index = 0; index <= set; index++) {
        attributes[`JOINTS_${index}`] = add('VEC4', () => [1, 0, 0, 0]);
        attributes[`WEIGHTS_${index}`] = add('VEC4', () => [index === set ? weight : 0, 0, 0, 0]);
      }
      json.nodes = [{ mesh: 0, skin: 0 }, first, { translation: [0, 0, 0.5] }];
      json.skins = [{ joints: [1, 2] }];
    };
  const SKINS = {
    'weights in a third set': skinned({ set: 2 }),
    'weights that do not sum to 1': skinned({ weight: 0.3 }),
    'another joint that is mirrored': skinned({ first: { scale: [-1, 1, 1] } }),
  };
  for (const [name, edit] of Object.entries(SKINS)) {
    it(`is drawn where it is measured on a skin with ${name}`, async () => {
      expect(shareOf(await pictureOf(MATT_RED, edit), isRed)).to.be.closeTo(1, 0.05);
    });
  }

  it('moves with its node when that has a skin and it has no joints', async () => {
    const raised =
      (fields) =>
      ({ json }) =>
        Object.assign(json, {
          nodes: [{ mesh: 0, translation: [0, 1, 0], ...fields }, {}],
          skins: [{ joints: [1] }],
        });
    const rigid = await pictureOf(MATT_RED, raised({}));
    expect(difference(await pictureOf(MATT_RED, raised({ skin: 0 })), rigid)).to.equal(0);
  });
}
