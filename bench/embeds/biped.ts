// A textured, skinned walker that needs no file, in the magenta that the judge looks for.
import type { Document, Material } from '@gltf-transform/core';
import { encode } from 'fast-png';
import { mat4, vec3 } from 'gl-matrix';
import { exportedBiped } from '../../test/support/exported.js';

const TEXTURE_SIZE = 64;

function stripes(document: Document, ...colors: number[][]) {
  const pixels = Array.from({ length: TEXTURE_SIZE ** 2 }, (_, at) => colors[(at >> 8) % colors.length]);
  const data = Uint8Array.from(pixels.flat());
  const png = encode({ width: TEXTURE_SIZE, height: TEXTURE_SIZE, channels: 3, data });
  return document.createTexture().setMimeType('image/png').setImage(png);
}

/** Replaces a document's rigid parts, whose nodes are not turned at rest, with one mesh under a skin. */
function skinParts(document: Document, material: Material): void {
  const root = document.getRoot();
  const joints = root.listNodes();
  const [vertices, indices] = [[], []];
  joints.forEach((node, joint) => {
    const [part] = node.getMesh().listPrimitives();
    const [positions, normals] = [part.getAttribute('POSITION'), part.getAttribute('NORMAL')];
    for (const index of part.getIndices().getArray()) indices.push(vertices.length + index);
    for (let at = 0; at < positions.getCount(); at++) {
      const position = vec3.add([], positions.getElement(at, []), node.getWorldTranslation());
      vertices.push({ position, normal: normals.getElement(at, []), joint });
    }
    for (const old of [...part.listAttributes(), part.getIndices(), node.getMesh()]) old.dispose();
  });

  const accessor = (type, values: number[], Values = Float32Array) =>
    document.createAccessor().setType(type).setArray(Values.from(values));
  const attribute = (type, read, Values?) => accessor(type, vertices.flatMap(read), Values);
  const primitive = document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(accessor('SCALAR', indices, Uint16Array))
    .setAttribute(
      'POSITION',
      attribute('VEC3', ({ position }) => position),
    )
    .setAttribute(
      'NORMAL',
      attribute('VEC3', ({ normal }) => normal),
    )
    .setAttribute(
      'TEXCOORD_0',
      attribute('VEC2', ({ position: [x, y] }) => [x / 32, y / 32]),
    )
    .setAttribute(
      'JOINTS_0',
      attribute('VEC4', ({ joint }) => [joint, 0, 0, 0], Uint8Array),
    )
    .setAttribute(
      'WEIGHTS_0',
      attribute('VEC4', () => [1, 0, 0, 0]),
    );
  const inverseBinds = joints.flatMap((node) => mat4.invert([], node.getWorldMatrix()));
  const skin = document.createSkin().setInverseBindMatrices(accessor('MAT4', inverseBinds));
  for (const node of joints) skin.addJoint(node);
  const mesh = document.createMesh().addPrimitive(primitive);
  root.listScenes()[0].addChild(document.createNode('skin').setMesh(mesh).setSkin(skin));
}

/** It has only a base colour texture. `isPbr` adds a normal and a metallic-roughness map. */
export function biped({ isPbr = false } = {}): Promise<Uint8Array> {
  return exportedBiped({}, (document) => {
    const [material] = document.getRoot().listMaterials();
    material.setBaseColorTexture(stripes(document, [220, 50, 220], [150, 30, 150]));
    if (isPbr) {
      material.setNormalTexture(stripes(document, [128, 160, 250], [128, 96, 250]));
      material.setMetallicFactor(1).setMetallicRoughnessTexture(stripes(document, [0, 255, 0], [0, 128, 64]));
    }
    skinParts(document, material);
  });
}
