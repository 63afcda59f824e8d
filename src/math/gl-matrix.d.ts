// gl-matrix returns the `out` that it was given, but its types forget which kind of array that was.
import 'gl-matrix';
import type { Mat4, Quat, Vec3 } from './core.js';

declare module 'gl-matrix' {
  namespace vec3 {
    function add(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3;
    function copy(out: Vec3, a: ReadonlyVec3): Vec3;
    function cross(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3;
    function lerp(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3, t: number): Vec3;
    function max(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3;
    function min(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3;
    function negate(out: Vec3, a: ReadonlyVec3): Vec3;
    function normalize(out: Vec3, a: ReadonlyVec3): Vec3;
    function rotateY(out: Vec3, a: ReadonlyVec3, origin: ReadonlyVec3, radians: number): Vec3;
    function scale(out: Vec3, a: ReadonlyVec3, factor: number): Vec3;
    function scaleAndAdd(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3, t: number): Vec3;
    function set(out: Vec3, x: number, y: number, z: number): Vec3;
    function subtract(out: Vec3, a: ReadonlyVec3, b: ReadonlyVec3): Vec3;
    function transformMat3(out: Vec3, a: ReadonlyVec3, matrix: ReadonlyMat3): Vec3;
    function transformMat4(out: Vec3, a: ReadonlyVec3, matrix: ReadonlyMat4): Vec3;
    function transformQuat(out: Vec3, a: ReadonlyVec3, rotation: ReadonlyQuat): Vec3;
    function zero(out: Vec3): Vec3;
  }
  namespace quat {
    function conjugate(out: Quat, a: ReadonlyQuat): Quat;
    function fromEuler(out: Quat, x: number, y: number, z: number): Quat;
    function fromMat3(out: Quat, matrix: ReadonlyMat3): Quat;
    function identity(out: Quat): Quat;
    function multiply(out: Quat, a: ReadonlyQuat, b: ReadonlyQuat): Quat;
    function rotateY(out: Quat, a: ReadonlyQuat, radians: number): Quat;
    function setAxisAngle(out: Quat, axis: ReadonlyVec3, radians: number): Quat;
    function slerp(out: Quat, a: ReadonlyQuat, b: ReadonlyQuat, t: number): Quat;
  }
  // `quat` borrows these.
  namespace vec4 {
    function copy(out: Quat, a: ReadonlyQuat): Quat;
    function normalize(out: Quat, a: ReadonlyQuat): Quat;
    function set(out: Quat, x: number, y: number, z: number, w: number): Quat;
  }
  namespace mat4 {
    function copy(out: Mat4, a: ReadonlyMat4): Mat4;
    function fromRotationTranslation(out: Mat4, rotation: ReadonlyQuat, translation: ReadonlyVec3): Mat4;
    function fromRotationTranslationScale(
      out: Mat4,
      rotation: ReadonlyQuat,
      translation: ReadonlyVec3,
      scale: ReadonlyVec3,
    ): Mat4;
    function fromScaling(out: Mat4, a: ReadonlyVec3): Mat4;
    function fromTranslation(out: Mat4, a: ReadonlyVec3): Mat4;
    function fromYRotation(out: Mat4, radians: number): Mat4;
    function getRotation(out: Quat, a: ReadonlyMat4): Quat;
    function getTranslation(out: Vec3, a: ReadonlyMat4): Vec3;
    function identity(out: Mat4): Mat4;
    function lookAt(out: Mat4, eye: ReadonlyVec3, centre: ReadonlyVec3, up: ReadonlyVec3): Mat4;
    function multiply(out: Mat4, a: ReadonlyMat4, b: ReadonlyMat4): Mat4;
    function ortho(out: Mat4, ...planes: [number, number, number, number, number, number]): Mat4;
    function rotateX(out: Mat4, a: ReadonlyMat4, radians: number): Mat4;
    function rotateY(out: Mat4, a: ReadonlyMat4, radians: number): Mat4;
    function rotateZ(out: Mat4, a: ReadonlyMat4, radians: number): Mat4;
    function scale(out: Mat4, a: ReadonlyMat4, b: ReadonlyVec3): Mat4;
    function translate(out: Mat4, a: ReadonlyMat4, b: ReadonlyVec3): Mat4;
  }
}
