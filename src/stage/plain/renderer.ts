import { disposeTexture, generateTextureMipMaps, type GLEffect, type GLTexture } from '@babylonjs/lite-gl';
import { mat4, vec3 } from 'gl-matrix';
import { newMat4, newVec3, type Mat4, type Vec3 } from '../../math/core.js';
import { sum } from '../../math/series.js';
import { bytesIn } from '../../rig/bytes.js';
import type { Pose } from '../../rig/pose.js';
import type { RigMesh } from '../../rig/rig.js';
import type { PlainMaterial, PlainTexture, Surface } from '../../rig/surface.js';
import type { Camera } from '../../scene/camera.js';
import type { StageModel } from '../../scene/frame.js';
import { uploadAttribute, type Attribute, type Geometry } from '../geometry.js';
import { beginPass, compile, resetBindings, setFaces, setUniforms, type Gpu, type Uniforms } from '../gpu.js';
import { uploadImage } from '../image.js';
import { FAINTEST_ALPHA, SOLID_ALPHA } from '../palette.js';
import type { SkinnedMesh } from '../skinned-mesh.js';
import { PLAIN } from './shader.js';

/** RGBA bytes, and a third again for mipmaps. */
const TEXEL_BYTES = (4 * 4) / 3;
const ANISOTROPY = 4;

interface Part {
  mesh: RigMesh;
  material: PlainMaterial;
  uniforms: Uniforms;
  /** Its first index in the merged mesh. */
  start: number;
}

const placed = newMat4();

/** Draws a glTF file's plain materials on the triangles and the pose that its `SkinnedMesh` already holds. */
export class PlainRenderer {
  /** Of GPU memory. */
  readonly bytes: number;
  private readonly geometry: Geometry;
  private readonly parts: Part[];
  /** `centre` is in the space of the vertices, and `distance` squared, from the eye, as last drawn. */
  private readonly blended: { part: Part; centre: Vec3; distance: number }[];

  private constructor(
    private readonly gpu: Gpu,
    private readonly model: StageModel,
    surfaces: Surface[],
    private readonly skinnedMesh: SkinnedMesh,
    private readonly effect: GLEffect,
    private readonly images: Map<PlainTexture | undefined, GLTexture>,
  ) {
    const attributes = mergeAttributes(model.meshes, surfaces);
    this.geometry = skinnedMesh.geometry.with(attributes.map((attribute) => uploadAttribute(gpu, attribute)));
    let end = 0;
    this.parts = model.meshes.map((mesh, index) => {
      const { material } = surfaces[index];
      const start = end;
      end += mesh.indices.length;
      return { mesh, material, start, uniforms: uniformsOf(material, images.get(material.texture)!) };
    });
    this.blended = this.parts
      .filter(({ material }) => material.isBlended)
      .map((part) => ({ part, centre: centreOf(part.mesh), distance: 0 }));
    this.bytes =
      bytesIn(attributes) + sum([...images.values()], ({ width, height }) => TEXEL_BYTES * width * height);
  }

  static async create(
    gpu: Gpu,
    model: StageModel,
    surfaces: Surface[],
    skinnedMesh: Promise<SkinnedMesh>,
  ): Promise<PlainRenderer> {
    const textures = new Set(surfaces.map(({ material }) => material.texture));
    const macros = { SKINNED: model.meshes.some(({ binding }) => typeof binding !== 'number') };
    const [effect, mesh] = await Promise.all([compile(gpu, PLAIN, macros), skinnedMesh]);
    const images = Array.from(textures, async (texture) => {
      const image = await uploadImage(gpu, texture, texture?.sampling);
      if (texture) addMipmaps(gpu, image, texture.sampling);
      return [texture, image] as const;
    });
    return new PlainRenderer(gpu, model, surfaces, mesh, effect, new Map(await Promise.all(images)));
  }

  draw(pose: Pose, modelToStage: Mat4, { viewProjection, eye, light }: Camera): void {
    const { gpu, effect, blended } = this;
    const drawPart = (
      { mesh, material, uniforms, start }: Part,
      alphaCutoff: number,
      isBlended: number,
    ): void => {
      // In glTF a mirrored node reverses the winding, even of a skinned mesh.
      setFaces(gpu, !material.isDoubleSided, mat4.determinant(pose.world[mesh.node]) < 0);
      setUniforms(gpu, effect, uniforms);
      setUniforms(gpu, effect, { alphaCutoff, isBlended });
      this.geometry.draw(effect, start, mesh.indices.length);
    };
    beginPass(gpu, effect, 'solid');
    setUniforms(gpu, effect, {
      viewProjection,
      eye,
      keyLight: light,
      bindingTexture: this.skinnedMesh.bindingTexture,
    });
    for (const part of this.parts)
      drawPart(part, part.material.isBlended ? SOLID_ALPHA : part.material.alphaCutoff, 0);

    for (const each of blended) {
      const { binding } = each.part.mesh;
      const { node, inverseBind } =
        this.model.bindings[typeof binding === 'number' ? binding : binding.bindings[0]];
      mat4.multiply(placed, mat4.multiply(placed, modelToStage, pose.world[node]), inverseBind);
      each.distance = vec3.squaredDistance(vec3.transformMat4(newVec3(), each.centre, placed), eye);
    }
    beginPass(gpu, effect, 'translucent');
    for (const { part } of blended.sort((one, other) => other.distance - one.distance))
      drawPart(part, FAINTEST_ALPHA, 1);
  }

  dispose(): void {
    this.geometry.dispose();
    for (const image of this.images.values()) disposeTexture(this.gpu, image);
  }
}

/** If its sampler takes them. Anisotropy keeps a surface sharp where it slopes away, but would blur pixel art. */
function addMipmaps(gpu: Gpu, image: GLTexture, { minFilter, magFilter }: PlainTexture['sampling']): void {
  const { gl } = gpu;
  if (minFilter === gl.NEAREST || minFilter === gl.LINEAR) return;
  resetBindings(gpu);
  generateTextureMipMaps(gpu, image);
  const anisotropy = gl.getExtension('EXT_texture_filter_anisotropic')?.TEXTURE_MAX_ANISOTROPY_EXT;
  if (anisotropy && minFilter === gl.LINEAR_MIPMAP_LINEAR && magFilter === gl.LINEAR)
    gl.texParameterf(gl.TEXTURE_2D, anisotropy, ANISOTROPY);
}

/** A mesh with no normals gets zeros, by which the shader knows to shade it flat. */
function mergeAttributes(meshes: readonly RigMesh[], surfaces: Surface[]): Attribute[] {
  const count = sum(meshes, ({ positions }) => positions.length / 3);
  const merged = (name: string, data: Attribute['data'], field: 'normals' | 'colors' | 'uvs'): Attribute => {
    const size = data.length / count;
    let first = 0;
    meshes.forEach(({ positions }, index) => {
      data.set(surfaces[index][field] ?? [], size * first);
      first += positions.length / 3;
    });
    return { name, data, size };
  };
  return [
    merged('normal', new Float32Array(3 * count), 'normals'),
    merged('paint', new Uint8Array(4 * count).fill(255), 'colors'),
    merged('uv', new Float32Array(2 * count), 'uvs'),
  ];
}

function uniformsOf(material: PlainMaterial, image: GLTexture): Uniforms {
  const { color, metallic, roughness, reflectance, emission, emitsTexture, isUnlit } = material;
  return {
    ...{ color, metallic, roughness, reflectance, image },
    emission: [...emission, Number(emitsTexture)],
    isLit: Number(!isUnlit),
    isTextured: Number(material.texture !== undefined),
  };
}

function centreOf({ positions }: RigMesh): Vec3 {
  const centre = newVec3();
  positions.forEach((value, at) => (centre[at % 3] += (3 * value) / positions.length));
  return centre;
}
