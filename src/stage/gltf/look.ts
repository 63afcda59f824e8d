import '@babylonjs/core/Engines/engine.js';
import '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { mat4 } from 'gl-matrix';
import { newMat4, type Mat4 } from '../../rig/math.js';
import type { Pose } from '../../rig/pose.js';
import type { Camera } from '../camera.js';
import { loadGlb, type LoadedMesh } from './load.js';
import { gpuBytesOf } from './memory.js';
import { addStudio } from './studio.js';

const product = newMat4();

/** On the main thread a Scene would listen for input on its canvas, which is not in the page. */
class DeafScene extends Scene {
  override attachControl(): void {}
}

/** A glTF file's own meshes and materials. Babylon only draws them: every pose comes from the core. */
export class GltfLook {
  private readonly scene: Scene;
  private readonly camera: TargetCamera;
  private readonly light: DirectionalLight;
  private readonly matrix = new Matrix();
  private readonly target = new Vector3();
  private meshes: LoadedMesh[] = [];

  private constructor(engine: Engine) {
    const scene = (this.scene = new DeafScene(engine, { virtual: true }));
    scene.useRightHandedSystem = true;
    scene.autoClear = false;
    scene.autoClearDepthAndStencil = false;
    this.camera = new TargetCamera('camera', new Vector3(), scene);
    this.light = new DirectionalLight('key', new Vector3(0, -1, 0), scene);
    this.light.intensity = 1.9;
    addStudio(scene);
  }

  /** An estimate of the GPU memory that it holds. */
  get bytes(): number {
    return gpuBytesOf(this.scene);
  }

  static async create(engine: Engine, glb: Uint8Array): Promise<GltfLook> {
    const look = new GltfLook(engine);
    try {
      look.meshes = await loadGlb(look.scene, glb);
      return look;
    } catch (error) {
      look.dispose();
      throw error;
    }
  }

  draw(pose: Pose, modelToStage: Mat4, camera: Camera): void {
    const posedSkins = new Set<unknown>();
    for (const { mesh, node, joints } of this.meshes) {
      // A skinned mesh ignores its own node: its bones take it straight to model space.
      const world = mesh.skeleton ? modelToStage : mat4.multiply(product, modelToStage, pose.world[node]);
      mesh.freezeWorldMatrix(Matrix.FromArrayToRef(world, 0, mesh.getWorldMatrix()));
      if (mesh.skeleton && !posedSkins.has(mesh.skeleton)) poseSkin(mesh, joints, pose);
      posedSkins.add(mesh.skeleton);
      if (mesh.skeleton) faceOutwards(mesh);
      const morphs = mesh.morphTargetManager;
      for (let morph = 0; morphs && morph < morphs.numTargets; morph++) {
        morphs.getTarget(morph).influence = pose.morphWeights[node][morph] ?? 0;
      }
    }
    this.light.direction.fromArray(camera.light).negateInPlace();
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

/** Babylon's own skeleton follows the file's `skeleton` field, which exporters often get wrong. */
function poseSkin(mesh: AbstractMesh, joints: readonly number[], pose: Pose): void {
  const skeleton = mesh.skeleton!;
  const matrices = skeleton.getTransformMatrices(mesh);
  for (const bone of skeleton.bones) {
    const slot = bone.getIndex();
    if (slot < 0) continue;
    mat4.multiply(product, pose.world[joints[slot]], bone.getAbsoluteInverseBindMatrix().m as number[]);
    matrices.set(product, slot * 16);
  }
  skeleton.getTransformMatrixTexture(mesh)?.update(matrices);
}

/** Mirrored bones turn triangles inside out, and Babylon looks for a mirror only in the mesh's own matrix. */
function faceOutwards(mesh: AbstractMesh): void {
  const isMirrored = mat4.determinant(mesh.skeleton!.getTransformMatrices(mesh)) < 0;
  const orientation = isMirrored
    ? Material.ClockWiseSideOrientation
    : Material.CounterClockWiseSideOrientation;
  (mesh as Mesh).sideOrientation = orientation;
}
