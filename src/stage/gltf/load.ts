import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_avif.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_webp.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_emissive_strength.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_pbrSpecularGlossiness.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_specular.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { IGLTF } from '@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js';
import { GLTFFileLoader, type IGLTFLoaderData } from '@babylonjs/loaders/glTF/glTFFileLoader.js';
import { WalkerError } from '../../rig/errors.js';

/** What Babylon made of one glTF node. */
export interface LoadedNode {
  index: number;
  transform: TransformNode;
  morphs: MorphTargetManager[];
}

/** Loads a self-contained GLB under `root`, and waits until it can be drawn. */
export async function loadGlb(scene: Scene, root: TransformNode, glb: Uint8Array): Promise<LoadedNode[]> {
  const loader = new GLTFFileLoader({ customRootNode: root, createInstances: false, useSRGBBuffers: false });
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
    // Bounds are those of the rest pose, and the camera is fitted to see everything anyway.
    for (const mesh of scene.meshes) mesh.alwaysSelectAsActiveMesh = true;
    await scene.whenReadyAsync();
    return (gltf.nodes ?? []).flatMap((node) => {
      // A skinned mesh gets two Babylon nodes, and only this one stands in the file's hierarchy.
      const transform = node._babylonTransformNodeForSkin ?? node._babylonTransformNode;
      const morphs = (node._primitiveBabylonMeshes ?? []).flatMap((mesh) => mesh.morphTargetManager ?? []);
      // A fixed count keeps one shader for every weight, so no frame waits for a new one.
      for (const manager of morphs) manager.numMaxInfluencers = manager.numTargets;
      return transform ? [{ index: node.index, transform, morphs }] : [];
    });
  } catch (error) {
    throw new WalkerError('invalid-file', `The model could not be drawn: ${(error as Error).message}`);
  }
}
