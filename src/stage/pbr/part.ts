import { Material } from '@babylonjs/core/Materials/material.pure.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import { mat4, vec3 } from 'gl-matrix';
import { newMat4, newVec3, type Mat4, type Vec3 } from '../../math/core.js';
import type { Pose } from '../../rig/pose.js';
import type { Binding } from '../../rig/rig.js';
import type { LoadedMesh } from './load.js';

const product = newMat4();
const placedCentre = newVec3();

/** One primitive, taken out of Babylon's hierarchy so that only the core's poses move it. */
export class PbrPart {
  readonly mesh: Mesh;
  readonly isBlended: boolean;
  /** Squared, from the eye to its centre, as last placed. Kept only for a blended part. */
  distance = 0;
  private readonly node: number;
  private readonly firstBinding: number;
  private readonly world = new Matrix();
  private readonly centre: Vec3;

  constructor({ mesh, node, firstBinding = 0 }: LoadedMesh) {
    this.mesh = mesh;
    this.node = node;
    this.firstBinding = firstBinding;
    mesh.parent = null;
    // Any pose may scale it unevenly, which the shader allows for only if this does.
    mesh.scaling.set(1, 1, 2);
    mesh.computeWorldMatrix(true);
    mesh.skeleton?.prepare(true);
    this.isBlended = mesh.material!.needAlphaBlendingForMesh(mesh);
    this.centre = mesh.getBoundingInfo().boundingSphere.center.asArray();
  }

  poseSkin(pose: Pose, bindings: readonly Binding[]): void {
    const skeleton = this.mesh.skeleton!;
    const matrices = skeleton.getTransformMatrices(this.mesh);
    for (let slot = 0; slot < skeleton.bones.length; slot++) {
      const { node, inverseBind } = bindings[this.firstBinding + slot];
      matrices.set(mat4.multiply(product, pose.world[node], inverseBind), slot * 16);
    }
    skeleton.getTransformMatrixTexture(this.mesh)?.update(matrices);
  }

  /** Its skin must have been posed. */
  place(pose: Pose, modelToStage: Mat4, eye: Vec3): void {
    const { mesh, node } = this;
    // A skinned mesh ignores its own node: its bones take it straight to model space.
    const world = mesh.skeleton ? modelToStage : mat4.multiply(product, modelToStage, pose.world[node]);
    mesh.freezeWorldMatrix(Matrix.FromArrayToRef(world, 0, this.world));
    // Babylon would otherwise keep the first pose's winding order.
    mesh._worldMatrixDeterminantIsDirty = true;
    if (this.isBlended)
      this.distance = vec3.squaredDistance(vec3.transformMat4(placedCentre, this.centre, world), eye);
    if (mesh.skeleton) faceOutwards(mesh, pose.world[node]);
    const morphs = mesh.morphTargetManager;
    for (let morph = 0; morphs && morph < morphs.numTargets; morph++) {
      morphs.getTarget(morph).influence = pose.morphWeights[node][morph] ?? 0;
    }
  }

  draw(): void {
    const { mesh } = this;
    // A frozen material binds morph weights only when it takes over from another.
    if (mesh.morphTargetManager) mesh.getScene().resetCachedMaterial();
    mesh.subMeshes[0].render(this.isBlended);
  }
}

/** In glTF a mirrored node reverses the winding even of a skinned mesh, whose own matrix Babylon is not given. */
function faceOutwards(mesh: Mesh, nodeWorld: Mat4): void {
  const isMirrored = mat4.determinant(nodeWorld) < 0;
  mesh.sideOrientation = isMirrored
    ? Material.ClockWiseSideOrientation
    : Material.CounterClockWiseSideOrientation;
}
