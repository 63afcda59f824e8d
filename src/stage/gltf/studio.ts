import { Constants } from '@babylonjs/core/Engines/constants.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.pure.js';
import { RawCubeTexture } from '@babylonjs/core/Materials/Textures/rawCubeTexture.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import { CubeMapToSphericalPolynomialTools } from '@babylonjs/core/Misc/HighDynamicRange/cubemapToSphericalPolynomial.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { lerp } from '../../rig/math.js';

const FACE_SIZE = 16;
const TABLE_SIZE = 32;
const RGBA = Constants.TEXTUREFORMAT_RGBA;
const BYTE = Constants.TEXTURETYPE_UNSIGNED_BYTE;
/** sRGB bytes below, at and above the horizon. */
const GROUND = [128, 126, 130];
const HORIZON = [190, 190, 194];
const SKY = [226, 230, 238];

/** Lights a scene, and gives the main light for the caller to aim. */
export function addStudio(scene: Scene): DirectionalLight {
  scene.environmentTexture = createSky(scene);
  scene.environmentBRDFTexture = createReflectanceTable(scene);
  const light = new DirectionalLight('key', new Vector3(0, -1, 0), scene);
  light.intensity = 1.9;
  return light;
}

/** Without a sky to reflect, metals are black; a fetched one needs a server. */
function createSky(scene: Scene): RawCubeTexture {
  const faces = [0, 1, 2, 3, 4, 5].map(paintFace);
  const sky = new RawCubeTexture(
    scene,
    faces,
    FACE_SIZE,
    RGBA,
    BYTE,
    true,
    false,
    Constants.TEXTURE_TRILINEAR_SAMPLINGMODE,
  );
  const [right, left, up, down, front, back] = faces;
  sky.sphericalPolynomial = CubeMapToSphericalPolynomialTools.ConvertCubeMapToSphericalPolynomial({
    ...{ right, left, up, down, front, back },
    size: FACE_SIZE,
    format: RGBA,
    type: BYTE,
    gammaSpace: true,
  });
  return sky;
}

/** Faces come in the order +x, -x, +y, -y, +z, -z; the rows of the four upright ones run downwards. */
function paintFace(face: number): Uint8Array {
  return paintSquare(FACE_SIZE, (column, row) => {
    const [across, down] = [2 * column - 1, 2 * row - 1];
    const height = (face === 2 ? 1 : face === 3 ? -1 : -down) / Math.hypot(across, down, 1);
    const pole = height > 0 ? SKY : GROUND;
    return HORIZON.map((level, lane) => lerp(level, pole[lane], Math.sqrt(Math.abs(height))));
  });
}

/**
 * Karis's analytic fit of the split-sum table, by view angle and roughness. Babylon's own table is a
 * picture that would have to be downloaded, decoded and run through a post-process first.
 */
function createReflectanceTable(scene: Scene): RawTexture {
  const texels = paintSquare(TABLE_SIZE, (facing, roughness) => {
    const smoothness = 1 - roughness;
    const grazing =
      Math.min(smoothness ** 2, 2 ** (-9.28 * facing)) * smoothness + 0.0425 - 0.0275 * roughness;
    const bias = 1.04 * grazing + 0.022 * roughness - 0.04;
    return [255 * bias, 255 * (1 - 0.55 * roughness), 0];
  });
  const table = new RawTexture(
    texels,
    TABLE_SIZE,
    TABLE_SIZE,
    RGBA,
    scene,
    false,
    false,
    Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
  );
  table.gammaSpace = false;
  return table;
}

/** `colorAt` takes a texel's centre, each way from 0 to 1, and gives three bytes. */
function paintSquare(size: number, colorAt: (column: number, row: number) => number[]): Uint8Array {
  const texels = new Uint8ClampedArray(size * size * 4);
  for (let texel = 0; texel < size * size; texel++) {
    texels.set(
      [...colorAt(((texel % size) + 0.5) / size, (Math.floor(texel / size) + 0.5) / size), 255],
      texel * 4,
    );
  }
  return new Uint8Array(texels.buffer);
}
