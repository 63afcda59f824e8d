import '@babylonjs/core/Engines/engine.js';
import '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Mat4 } from '../../rig/math.js';
import type { Pose } from '../../rig/pose.js';
import { keyLight, type Camera } from '../camera.js';
import { loadGlb, type LoadedNode } from './load.js';
import { addStudio } from './studio.js';

/** A glTF file's own meshes and materials. Babylon only draws them: every pose comes from the core. */
export class GltfLook {
  private readonly scene: Scene;
  private readonly root: TransformNode;
  private readonly camera: TargetCamera;
  private readonly light: DirectionalLight;
  private readonly matrix = new Matrix();
  private readonly target = new Vector3();
  private nodes: LoadedNode[] = [];

  private constructor(engine: Engine) {
    const scene = (this.scene = new Scene(engine, { virtual: true }));
    scene.detachControl();
    scene.useRightHandedSystem = true;
    scene.autoClear = false;
    scene.autoClearDepthAndStencil = false;
    this.root = new TransformNode('stage', scene);
    this.root.rotationQuaternion = new Quaternion();
    this.camera = new TargetCamera('camera', new Vector3(), scene);
    this.light = new DirectionalLight('key', new Vector3(0, -1, 0), scene);
    this.light.intensity = 1.9;
    addStudio(scene);
  }

  static async create(engine: Engine, glb: Uint8Array): Promise<GltfLook> {
    const look = new GltfLook(engine);
    try {
      look.nodes = await loadGlb(look.scene, look.root, glb);
      return look;
    } catch (error) {
      look.dispose();
      throw error;
    }
  }

  draw(pose: Pose, modelToStage: Mat4, camera: Camera): void {
    const { root, matrix } = this;
    Matrix.FromArrayToRef(modelToStage, 0, matrix).decomposeToTransformNode(root);
    for (const { index, transform, morphs } of this.nodes) {
      transform.position.fromArray(pose.translations[index]);
      transform.rotationQuaternion?.fromArray(pose.rotations[index]);
      transform.scaling.fromArray(pose.scales[index]);
      for (const manager of morphs) {
        for (let morph = 0; morph < manager.numTargets; morph++) {
          manager.getTarget(morph).influence = pose.morphWeights[index][morph] ?? 0;
        }
      }
    }
    this.light.direction.fromArray(keyLight(camera)).negateInPlace();
    this.aimCamera(camera);
    this.scene.resetCachedMaterial();
    this.scene.render(false, true);
    this.scene.getEngine().wipeCaches();
  }

  dispose(): void {
    this.scene.dispose();
  }

  private aimCamera({ eye, back, up, projection }: Camera): void {
    const { camera, target } = this;
    camera.position.fromArray(eye);
    camera.upVector.fromArray(up);
    camera.setTarget(target.fromArray(back).negateInPlace().addInPlace(camera.position));
    camera.freezeProjectionMatrix(Matrix.FromArrayToRef(projection, 0, this.matrix));
  }
}
