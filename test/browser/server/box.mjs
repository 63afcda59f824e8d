import { crc32, deflateSync } from 'node:zlib';
import { Document, NodeIO } from '@gltf-transform/core';

function onePixelPng(color) {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    const bytes = Buffer.alloc(body.length + 8);
    bytes.writeUInt32BE(data.length);
    body.copy(bytes, 4);
    bytes.writeUInt32BE(crc32(body), body.length + 4);
    return bytes;
  };
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.from([0, 0, 0, 1, 0, 0, 0, 1, 8, 2, 0, 0, 0])),
    chunk('IDAT', deflateSync(Buffer.from([0, ...color]))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/**
 * A unit box with a red texture whose one clip, `grow`, doubles its height by phase 0.5: with a `morph`,
 * with a `skin` whose `skeleton` is not the common root, or else by scaling its node. It may be `metal`, or `blend`, or have a `size` at rest,
 * or bytes of `padding` after its image.
 */
export async function boxGlb({ metal, blend, morph, skin, size = 1, padding = 0, lidName = 'lid' }) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const floats = (type, values) => accessor(type, new Float32Array(values.flat()));
  const corners = Array.from({ length: 8 }, (_, bits) => [
    (bits & 1) - 0.5,
    (bits >> 1) & 1,
    (bits >> 2) - 0.5,
  ]);
  const quads = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]; // prettier-ignore
  const texture = document
    .createTexture()
    .setMimeType('image/png')
    .setImage(Buffer.concat([onePixelPng([220, 20, 20]), Buffer.alloc(Number(padding))]));
  const material = document
    .createMaterial()
    .setBaseColorTexture(texture)
    .setAlphaMode(blend ? 'BLEND' : 'OPAQUE');
  const primitive = document
    .createPrimitive()
    .setMaterial(material.setMetallicFactor(metal ? 1 : 0).setRoughnessFactor(metal ? 0.1 : 1))
    .setAttribute('POSITION', floats('VEC3', corners))
    .setAttribute(
      'TEXCOORD_0',
      floats(
        'VEC2',
        corners.map(() => [0.5, 0.5]),
      ),
    )
    .setIndices(accessor('SCALAR', new Uint16Array(quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]))));
  const node = document.createNode('box').setMesh(document.createMesh().addPrimitive(primitive));
  const scene = document.createScene().addChild(node.setScale([size, size, size].map(Number)));

  const animate = (target, path, type, still, grown) => {
    const sampler = document.createAnimationSampler();
    sampler.setInput(floats('SCALAR', [0, 0.5, 1])).setOutput(floats(type, [still, grown, still]));
    const channel = document.createAnimationChannel().setTargetNode(target).setTargetPath(path);
    document.createAnimation('grow').addSampler(sampler).addChannel(channel.setSampler(sampler));
  };
  if (morph) {
    const raised = floats(
      'VEC3',
      corners.map(([, y]) => [0, y, 0]),
    );
    primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', raised));
    node.getMesh().setWeights([1]);
    animate(node, 'weights', 'SCALAR', 0, 1);
  } else if (skin) {
    const [base, lid] = ['base', lidName].map((name) => document.createNode(name));
    scene.addChild(document.createNode('armature').setScale([3, 3, 3]).addChild(base).addChild(lid));
    primitive.setAttribute(
      'JOINTS_0',
      accessor('VEC4', new Uint8Array(corners.flatMap(([, y]) => [y, 0, 0, 0]))),
    );
    primitive.setAttribute(
      'WEIGHTS_0',
      floats(
        'VEC4',
        corners.map(() => [1, 0, 0, 0]),
      ),
    );
    node.setSkin(document.createSkin().addJoint(base).addJoint(lid).setSkeleton(base));
    animate(lid, 'translation', 'VEC3', [0, 0, 0], [0, 1, 0]);
  } else {
    animate(node, 'scale', 'VEC3', [1, 1, 1], [1, 2, 1]);
  }
  return Buffer.from(await new NodeIO().writeBinary(document));
}

/** The plain box as a .gltf's JSON, with `box.bin` and `red.png` beside it. */
export async function boxParts() {
  const io = new NodeIO();
  const document = await io.readBinary(await boxGlb({}));
  document.getRoot().listBuffers()[0].setURI('box.bin');
  document.getRoot().listTextures()[0].setURI('red.png');
  return io.writeJSON(document);
}
