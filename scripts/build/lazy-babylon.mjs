const LEFT_OUT = '\0left-out';

/** Modules that Babylon imports on demand, and that the stage never asks for. One that is renamed only adds a chunk. */
const NEVER_IMPORTED = new RegExp(
  [
    'ShadersWGSL|WebGPU|openpbr',
    'animationGroup|glTFLoaderAnimation',
    // Texture codecs, which would fetch their decoders from a third party.
    'Textures/Loaders|[a-z]TextureLoader',
    'dumpTools|[sS]creenshot|rgbd(De|En)code|/(pass|passCube|postprocess|lod|lodCube)\\.(fragment|vertex)',
    // The loader is handed these.
    'pbrMaterial',
  ].join('|'),
);

/** Keeps Babylon's unused lazy chunks out of the package, and so out of every consumer's build. */
export function lazyBabylon() {
  return {
    name: 'lazy-babylon',
    resolveDynamicImport: (source, importer) =>
      importer.includes('@babylonjs') && typeof source === 'string' && NEVER_IMPORTED.test(source)
        ? LEFT_OUT
        : null,
    load: (id) =>
      id === LEFT_OUT ? 'throw new Error("This part of Babylon.js is not in the build.");' : null,
  };
}
