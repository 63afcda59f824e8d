import type { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.pure.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import { mat4, vec3 } from 'gl-matrix';
import { WalkerError } from '../../rig/errors.js';
import { newMat4, newVec3, type Mat4 } from '../../math/core.js';
import type { Pose } from '../../rig/pose.js';
import type { Binding } from '../../rig/rig.js';
import type { Camera } from '../../scene/camera.js';
import { resetBindings, type Gpu } from '../gpu.js';
import { engineOn } from './engine.js';
import { loadGlb } from './load.js';
import { gpuBytesOf } from './memory.js';
import { PbrPart } from './part.js';
import { PbrScene } from './scene.js';
import { addStudio } from './studio.js';

const view = newMat4();
const target = newVec3();

const farthestFirst = (first: PbrPart, second: PbrPart): number => second.distance - first.distance;

/**
 * A glTF file whose materials are not plain. Babylon only draws it: every pose comes from the core, and
 * nothing of one draw is left for the next, so several elements can share a renderer.
 */
export class PbrRenderer {
  /** An estimate of the GPU memory that it holds. */
  readonly bytes: number;
  private readonly solid: PbrPart[];
  private readonly blended: PbrPart[];
  /** One part of each skin. */
  private readonly skinned: PbrPart[];
  private readonly view = new Matrix();
  private readonly projection = new Matrix();
  private readonly eye = new Vector3();

  private constructor(
    private readonly gpu: Gpu,
    private readonly scene: PbrScene,
    private readonly light: DirectionalLight,
    private readonly parts: PbrPart[],
    private readonly bindings: readonly Binding[],
  ) {
    this.bytes = gpuBytesOf(scene);
    // Parts that share a material follow one another, so that it is bound once.
    parts.sort((first, second) => first.mesh.material!.uniqueId - second.mesh.material!.uniqueId);
    this.solid = parts.filter((part) => !part.isBlended);
    this.blended = parts.filter((part) => part.isBlended);
    this.skinned = scene.skeletons.flatMap((skin) => parts.find((part) => part.mesh.skeleton === skin) ?? []);
    // There is no Babylon camera to take the eye from.
    scene._forcedViewPosition = this.eye;
    scene.freezeMaterials();
  }

  static async create(gpu: Gpu, glb: Uint8Array, bindings: readonly Binding[]): Promise<PbrRenderer> {
    const scene = new PbrScene(engineOn(gpu));
    try {
      const light = addStudio(scene);
      const parts = (await scene.whileAlive(loadGlb(scene, glb))).map((loaded) => new PbrPart(loaded));
      await scene.whileAlive(scene.compile());
      return new PbrRenderer(gpu, scene, light, parts, bindings);
    } catch (error) {
      scene.dispose();
      throw new WalkerError('invalid-file', `The model could not be drawn: ${(error as Error).message}`);
    }
  }

  draw(pose: Pose, modelToStage: Mat4, camera: Camera): void {
    const { scene } = this;
    resetBindings(this.gpu);
    scene.getEngine().wipeCaches(true);
    for (const part of this.skinned) part.poseSkin(pose, this.bindings);
    for (const part of this.parts) part.place(pose, modelToStage, camera.eye);
    this.aim(camera);
    // Without these, Babylon would skip sending the light and the view again.
    scene.incrementRenderId();
    scene.resetCachedMaterial();
    for (const part of this.solid) part.draw();
    for (const part of this.blended.sort(farthestFirst)) part.draw();
    scene.getEngine().wipeCaches(true);
    resetBindings(this.gpu);
  }

  dispose(): void {
    this.scene.dispose();
  }

  private aim({ eye, back, up, light, projection }: Camera): void {
    this.light.direction.fromArray(light).negateInPlace();
    this.eye.fromArray(eye);
    mat4.lookAt(view, eye, vec3.subtract(target, eye, back), up);
    this.scene.setTransformMatrix(
      Matrix.FromArrayToRef(view, 0, this.view),
      Matrix.FromArrayToRef(projection, 0, this.projection),
    );
  }
}
