/*
 * What src/stage/gltf never asks of Babylon, though it is named by code that does run. Each entry was checked
 * against this release, and the build refuses another.
 */
export const CHECKED_VERSION = '9.33.1';

/** What Babylon imports on demand, as patterns. Importing one throws. */
export const NEVER_IMPORTED = [
  'ShadersWGSL|WebGPU|openpbr',
  'animationGroup|glTFLoaderAnimation',
  // Texture codecs, which would fetch their decoders from a third party.
  'Textures/Loaders|[a-z]TextureLoader',
  'dumpTools|[sS]creenshot|rgbd(De|En)code|/(pass|passCube|postprocess|lod|lodCube)\\.(fragment|vertex)',
  // The loader is handed these.
  'pbrMaterial',
];

/** Methods, by the end of their module's path. Calling one throws. */
export const NEVER_CALLED = {
  // Meshes are drawn one by one, and nothing is pointed at.
  'scene.pure.js': ['render', '_renderFrame', 'isReady', 'animate'],
  'scene.inputManager.js': [
    'attachControl',
    '_processPointerMove',
    '_processPointerDown',
    '_processPointerUp',
    'setPointerOverMesh',
  ],
  'renderingManager.js': ['render', 'dispatch', 'getRenderingGroup', '_prepareRenderingGroup'],
  'abstractMesh.pure.js': ['intersects'],
  'subMesh.pure.js': ['intersects'],
  // Meshes are loaded whole, and never copied or instanced.
  'mesh.pure.js': [
    '_copySource',
    '_queueLoad',
    'createInstance',
    '_renderWithInstances',
    '_renderWithThinInstances',
    '_updateInstancedBuffers',
    'applySkeleton',
    'getLOD',
    'Parse',
    'serialize',
  ],
  'mesh.vertexData.js': ['Parse', 'serialize', 'ComputeNormals'],
  'geometry.js': ['_queueLoad', 'Parse', 'serialize'],
  'skeleton.js': ['clone', 'Parse', 'serialize'],
  'light.js': ['clone', 'Parse', 'serialize'],
  'texture.pure.js': ['clone', 'Parse', 'serialize'],
  // The sky is computed.
  'cubeTexture.pure.js': ['updateURL', '_loadTexture', 'clone'],
  'rawCubeTexture.js': ['updateRGBDAsync', 'clone'],
  'cubemapToSphericalPolynomial.js': ['ConvertCubeMapTextureToSphericalPolynomial'],
  // The loader is handed one parsed GLB with no cameras, clips or URIs.
  'glTFFileLoader.pure.js': ['loadFile', 'loadAsync', 'importMeshAsync', 'loadAssetContainerAsync'],
  'glTFLoader.pure.js': [
    'importMeshAsync',
    'loadCameraAsync',
    'loadAnimationAsync',
    '_loadAnimationChannelAsync',
    'loadUriAsync',
    '_compileMaterialsAsync',
    '_compileShadowGeneratorsAsync',
  ],
  'pbrMaterialLoadingAdapter.js': ['_applyVolumetricScatterAsync', '_applyThinWalledScatterAsync'],
};

/** Modules, and what stands in for them. */
export const REPLACED = {
  // Babylon's table is a large picture, and the stage gives every scene its own.
  'brdfTextureTools.js': 'export const GetEnvironmentBRDFTexture = (scene) => scene.environmentBRDFTexture;',
  // Every PBR material makes one of each, but only extensions that are not registered switch them on.
  'pbrAnisotropicConfiguration.js': 'export class PBRAnisotropicConfiguration {}',
  'pbrClearCoatConfiguration.js': 'export class PBRClearCoatConfiguration {}',
  'pbrIridescenceConfiguration.js': 'export class PBRIridescenceConfiguration {}',
  'pbrSheenConfiguration.js': 'export class PBRSheenConfiguration {}',
  'pbrSubSurfaceConfiguration.js': 'export class PBRSubSurfaceConfiguration {}',
  'material.detailMapConfiguration.js': 'export class DetailMapConfiguration {}',
};

/** Macros and comparisons in shaders, as patterns. A shader that meets one does not compile. */
export const NEVER_TRUE = [
  // The plug-ins above.
  'ANISOTROPIC|CLEARCOAT(_BUMP)?|IRIDESCENCE|SHEEN|SUBSURFACE|SS_(REFRACTION|TRANSLUCENCY)|DETAIL',
  // One directional light and one sky, with no shadows or fog.
  'SHADOW(S|ONLY|{X})|(AREA|SPOT|POINT|HEMI)LIGHT(USED|{X})|CLUSTLIGHT({X}|_BATCH>0)|LIGHTMAP|FOG',
  'NUM_SAMPLES>0|REALTIME_FILTERING|USEIRRADIANCEMAP',
  // One pass, straight to the canvas.
  'PREPASS|SCENE_MRT_COUNT>0|ORDER_INDEPENDENT_TRANSPARENCY|MULTIVIEW|CLIPPLANE.?|LOGARITHMICDEPTH|DEBUGMODE>0',
  'COLORGRADING|COLORCURVES|VIGNETTE|TONEMAPPING==[1-9]',
  // Nothing in a glTF file sets these.
  'INSTANCES|BAKED_VERTEX_ANIMATION_TEXTURE|TEXTURE_REPETITION_MODE==[1-9]|OBJECTSPACE_NORMALMAP|PARALLAX|DECAL',
];
