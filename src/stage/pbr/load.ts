import { PBRMaterial, RegisterPbrMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.pure.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { GLTFLoader } from '@babylonjs/loaders/glTF/2.0/glTFLoader.pure.js';
import type { IGLTF, IMaterial } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import { PBRMaterialLoadingAdapter } from '@babylonjs/loaders/glTF/2.0/pbrMaterialLoadingAdapter.js';
import { GLTFFileLoader } from '@babylonjs/loaders/glTF/glTFFileLoader.pure.js';
import type { StillPart } from '../../rig/surface.js';
import { FAINTEST_ALPHA, SOLID_ALPHA } from '../palette.js';
import './register.js';

const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
/** Babylon's number for this diffuse model. */
const LAMBERT = 2;

/** One primitive as Babylon loaded it. */
export interface LoadedMesh extends StillPart {
  mesh: Mesh;
}

/** Adds the meshes of a GLB that the core wrote to a scene. Their textures are decoded when it resolves. */
export async function loadGlb(scene: Scene, glb: Uint8Array): Promise<LoadedMesh[]> {
  const { json, binary } = splitGlb(glb);
  addSolidPass(json);
  const bin = { byteLength: binary.length, readAsync: () => Promise.resolve(binary) };
  try {
    await createLoader().loadAsync(scene, { json, bin }, '');
  } catch (error) {
    await releaseBuffers(json);
    throw error;
  }
  for (const material of scene.materials) adaptMaterial(material as PBRMaterial);
  return (json.nodes ?? []).flatMap(({ extras, _primitiveBabylonMeshes: meshes = [] }) =>
    meshes.filter((mesh) => mesh.subMeshes?.length > 0).map((mesh) => ({ ...extras, mesh })),
  );
}

/** Gives each blended primitive a masked copy, for its solid texels. */
function addSolidPass({ meshes = [], materials = [] }: IGLTF): void {
  const masked = materials.map((material) =>
    material.alphaMode === 'BLEND'
      ? materials.push({
          ...material,
          alphaMode: 'MASK' as IMaterial['alphaMode'],
          alphaCutoff: SOLID_ALPHA,
        }) - 1
      : undefined,
  );
  for (const mesh of meshes) {
    mesh.primitives = mesh.primitives?.flatMap((primitive) => {
      const material = masked[primitive.material ?? -1];
      return material === undefined ? primitive : [primitive, { ...primitive, material }];
    });
  }
}

/** The core wrote it, so it needs none of the checks in formats/, nor their download. */
function splitGlb(glb: Uint8Array): { json: IGLTF; binary: Uint8Array } {
  const start = HEADER_BYTES + CHUNK_HEADER_BYTES;
  const end = start + new DataView(glb.buffer, glb.byteOffset).getUint32(HEADER_BYTES, true);
  return {
    json: JSON.parse(new TextDecoder().decode(glb.subarray(start, end))) as IGLTF,
    binary: glb.subarray(end + CHUNK_HEADER_BYTES),
  };
}

function createLoader(): GLTFLoader {
  const options = { createInstances: false, useSRGBBuffers: false, onMeshLoaded: skipBounds };
  const loader = new GLTFLoader(new GLTFFileLoader(options));
  // Left to itself it would fetch these, which costs a round trip.
  RegisterPbrMaterial();
  loader._pbrMaterialImpls.set('pbr', {
    materialClass: PBRMaterial,
    adapterClass: PBRMaterialLoadingAdapter,
  });
  return loader;
}

/** The loader would skin every vertex to find bounds, which serve only to put blended meshes in order. */
function skipBounds(mesh: AbstractMesh): void {
  if (!mesh.material?.needAlphaBlending()) mesh.refreshBoundingInfo = () => mesh;
}

function adaptMaterial(material: PBRMaterial): void {
  // No glTF material has a rough diffuse layer, and without one Babylon's default is this at a higher cost.
  material.brdf.baseDiffuseModel = LAMBERT;
  // The shader's text is expanded once for each light that it could have.
  material.maxSimultaneousLights = 1;
  if (!material.needAlphaBlending()) return;
  material.transparencyMode = PBRMaterial.MATERIAL_ALPHATESTANDBLEND;
  material.alphaCutOff = FAINTEST_ALPHA;
  material.forceDepthWrite = true;
}

/** A load that fails goes on making vertex buffers, and gives them to no mesh that would free them. */
async function releaseBuffers({ accessors = [] }: IGLTF): Promise<void> {
  const making = accessors.flatMap((accessor) => Object.values(accessor._babylonVertexBuffer ?? {}));
  for (const made of await Promise.allSettled(making)) {
    const buffer = made.status === 'fulfilled' ? made.value.getWrapperBuffer() : undefined;
    while (buffer?.getBuffer()) buffer.dispose();
  }
}
