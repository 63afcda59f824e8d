import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_avif.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_webp.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_emissive_strength.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_pbrSpecularGlossiness.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_specular.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js';
import type { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { IGLTF } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import { GLTFFileLoader, type IGLTFLoaderData } from '@babylonjs/loaders/glTF/glTFFileLoader.js';
import { WalkerError } from '../../rig/errors.js';

/** Babylon's number for blending that also drops the texels below a cut-off. */
const TEST_AND_BLEND = 3;
const FAINTEST_ALPHA = 0.04;

/** One primitive as Babylon loaded it, with the glTF nodes that pose it. */
export interface LoadedMesh {
  mesh: AbstractMesh;
  node: number;
  /** The nodes of its skin, in the order of its bone matrices. Empty for a rigid mesh. */
  joints: number[];
}

/** Loads a self-contained GLB, and waits until it can be drawn. */
export async function loadGlb(scene: Scene, glb: Uint8Array): Promise<LoadedMesh[]> {
  const loader = new GLTFFileLoader({ createInstances: false, useSRGBBuffers: false });
  try {
    const data = await new Promise<IGLTFLoaderData>((resolve, reject) => {
      loader.loadFile(
        scene,
        glb,
        '',
        (loaded) => resolve(loaded as IGLTFLoaderData),
        undefined,
        true,
        (_request, error) => reject(error),
      );
    });
    const gltf = data.json as IGLTF;
    // The core has already refused what cannot be shown; any other extension only refines a material.
    delete gltf.extensionsRequired;
    await loader.loadAsync(scene, data, '');
    const loaded = (gltf.nodes ?? []).flatMap(({ index, skin, _primitiveBabylonMeshes: meshes = [] }) =>
      meshes.map((mesh) => ({ mesh, node: index, joints: gltf.skins?.[skin ?? -1]?.joints ?? [] })),
    );
    for (const { mesh } of loaded) handOver(mesh);
    for (const material of scene.materials) writeDepth(material as PBRMaterial);
    await scene.whenReadyAsync();
    return loaded;
  } catch (error) {
    throw new WalkerError('invalid-file', `The model could not be drawn: ${(error as Error).message}`);
  }
}

/** Frees a mesh from Babylon's hierarchy, so that only the matrices written to it can move it. */
function handOver(mesh: AbstractMesh): void {
  mesh.parent = null;
  // Its bounds are those of the rest pose, and the camera is fitted to see everything anyway.
  mesh.alwaysSelectAsActiveMesh = true;
  for (const bone of mesh.skeleton?.bones ?? []) bone.linkTransformNode(null);
  mesh.skeleton?.prepare(true);
  // A fixed count keeps one shader for every weight, so that no frame waits for a new one.
  if (mesh.morphTargetManager) mesh.morphTargetManager.numMaxInfluencers = mesh.morphTargetManager.numTargets;
}

/** The belt is drawn afterwards, and would cover a blended surface that left no depth. Exporters often blend solid ones. */
function writeDepth(material: PBRMaterial): void {
  if (!material.needAlphaBlending()) return;
  material.transparencyMode = TEST_AND_BLEND;
  material.alphaCutOff = FAINTEST_ALPHA;
  material.forceDepthWrite = true;
}
