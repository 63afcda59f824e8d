// Stands plain alpha in for `KHR_materials_transmission`, which would cost a second pass over the scene.
import type { GLTF } from '@gltf-transform/core';
import { clamp } from '../../math/core.js';
import { isRecord } from '../json.js';
import { quote, warnOf } from '../problems.js';

/** Of the clearest glass: enough to show its shape. */
const LEAST_OPACITY = 0.25;

export function blendGlass({ materials = [] }: GLTF.IGLTF, warnings: string[]): void {
  const opaque: string[] = [];
  materials.forEach((material, index) => {
    const glass = material.extensions?.KHR_materials_transmission;
    if (!isRecord(glass)) return;
    const surface = (material.pbrMetallicRoughness ??= {});
    // Metal lets no light through. Where a texture says what is metal, the glass is taken not to be.
    const metallic = surface.metallicRoughnessTexture ? 0 : (surface.metallicFactor ?? 1);
    const clearness = clamp(Number(glass.transmissionFactor) * (1 - metallic), 0, 1);
    if (!(clearness > 0)) return;
    // Such a material may cover the whole walker for the sake of its visor.
    if (glass.transmissionTexture)
      return void opaque.push(material.name ? quote(material.name) : `materials[${index}]`);
    const [red, green, blue, alpha] = surface.baseColorFactor ?? [1, 1, 1, 1];
    const coverage = (material.alphaMode ?? 'OPAQUE') === 'OPAQUE' ? 1 : alpha;
    surface.baseColorFactor = [red, green, blue, coverage * (1 - clearness * (1 - LEAST_OPACITY))];
    material.alphaMode = 'BLEND';
  });
  warnOf(warnings, 'Glass whose transmission comes from a texture is drawn opaque, in', opaque);
}
