import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.pure.js';
import { RawCubeTexture } from '@babylonjs/core/Materials/Textures/rawCubeTexture.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { SphericalPolynomial } from '@babylonjs/core/Maths/sphericalPolynomial.pure.js';
import { CubeMapToSphericalPolynomialTools } from '@babylonjs/core/Misc/HighDynamicRange/cubemapToSphericalPolynomial.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { lerp } from '../../math/core.js';
import { GROUND, HORIZON, KEY_INTENSITY, SKY } from '../palette.js';

const FACE_SIZE = 16;
const TABLE_SIZE = 32;
/** Babylon's numbers for these. Its `Constants` class cannot be tree-shaken. */
const RGBA = 5;
const BYTE = 0;
const BILINEAR = 2;
const TRILINEAR = 3;

// Worked out on import, which overlaps the solver's work, and shared by every scene.
const SKY_FACES = [0, 1, 2, 3, 4, 5].map(paintFace);
const SKY_LIGHT = diffuseLightOf(SKY_FACES);
const REFLECTANCE = paintSquare(TABLE_SIZE, reflectanceAt);

/** Lights a scene, and gives the main light for the caller to aim. */
export function addStudio(scene: Scene): DirectionalLight {
  // Without a sky to reflect, metals are black; a fetched one needs a server.
  const sky = new RawCubeTexture(scene, SKY_FACES, FACE_SIZE, RGBA, BYTE, true, false, TRILINEAR);
  sky.sphericalPolynomial = SKY_LIGHT;
  scene.environmentTexture = sky;
  const table = new RawTexture(REFLECTANCE, TABLE_SIZE, TABLE_SIZE, RGBA, scene, false, false, BILINEAR);
  table.gammaSpace = false;
  scene.environmentBRDFTexture = table;
  const light = new DirectionalLight('key', new Vector3(0, -1, 0), scene);
  light.intensity = KEY_INTENSITY;
  return light;
}

function diffuseLightOf([right, left, up, down, front, back]: Uint8Array[]): SphericalPolynomial {
  return CubeMapToSphericalPolynomialTools.ConvertCubeMapToSphericalPolynomial({
    ...{ right, left, up, down, front, back },
    size: FACE_SIZE,
    format: RGBA,
    type: BYTE,
    gammaSpace: true,
  });
}

/** Faces come in the order +x, -x, +y, -y, +z, -z; the rows of the four upright ones run downwards. */
function paintFace(face: number): Uint8Array {
  return paintSquare(FACE_SIZE, (column, row) => {
    const [across, down] = [2 * column - 1, 2 * row - 1];
    const height = (face === 2 ? 1 : face === 3 ? -1 : -down) / Math.hypot(across, down, 1);
    const pole = height > 0 ? SKY : GROUND;
    return HORIZON.map((level, component) => lerp(level, pole[component], Math.sqrt(Math.abs(height))));
  });
}

/**
 * Karis's analytic fit of the split-sum table, by view angle and roughness. Babylon's own table is a
 * picture that would have to be downloaded, decoded and run through a post-process first.
 */
function reflectanceAt(facing: number, roughness: number): number[] {
  const smoothness = 1 - roughness;
  const grazing = Math.min(smoothness ** 2, 2 ** (-9.28 * facing)) * smoothness + 0.0425 - 0.0275 * roughness;
  const bias = 1.04 * grazing + 0.022 * roughness - 0.04;
  return [255 * bias, 255 * (1 - 0.55 * roughness), 0];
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
