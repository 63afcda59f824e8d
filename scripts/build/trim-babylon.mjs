const ID = '\0left-out';

/**
 * Parts that Babylon loads on demand and that this product never asks for: WebGPU, its own animation
 * system, and texture codecs (which would fetch their decoders from a third party).
 */
const NEVER_LOADED =
  /ShadersWGSL|WebGPU|openpbr|Textures\/Loaders|[a-z]TextureLoader|animationGroup|glTFLoaderAnimation|dumpTools|[sS]creenshot|rgbd(De|En)code|\/(pass|passCube|postprocess|lod|lodCube)\.(fragment|vertex)/;

/** Leaves those parts out, and the reflectance tables that the stage computes for itself. */
export function trimBabylon() {
  return {
    name: 'trim-babylon',
    resolveDynamicImport: (source, importer) =>
      importer.includes('@babylonjs') && typeof source === 'string' && NEVER_LOADED.test(source) ? ID : null,
    load: (id) => (id === ID ? 'throw new Error("This part of Babylon.js is not in the build.");' : null),
    transform: (code, id) =>
      id.endsWith('brdfTextureTools.js')
        ? { code: code.replace(/"data:image[^"]+"/g, '""'), map: null }
        : null,
  };
}
