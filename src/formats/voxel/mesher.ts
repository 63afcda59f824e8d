// Greedy meshing of a voxel volume, with ambient occlusion.
import { WalkerError } from '../../rig/errors.js';
import type { RigMesh } from '../../rig/rig.js';
import { otherAxes, sizeOf } from '../../math/cell-box.js';
import type { Volume } from './volume.js';

export type PaintedGeometry = Required<Pick<RigMesh, 'positions' | 'indices' | 'paint'>>;

/** Five times the surface of a full 256³ block. If none of them merged, the mesh would take 270 MB. */
const MAX_FACES = 2_000_000;
/** A corner's light has four levels, stored in two bits and spread over a byte. */
const LIGHT_STEP = 85;
/** A face's corners in turn, as steps along its two axes. */
const CORNER_ACROSS = [0, 1, 1, 0];
const CORNER_ALONG = [0, 0, 1, 1];
/** Its two triangles, as offsets from the corner that both share. */
const FAN = [0, 1, 2, 0, 2, 3];

/** The exposed faces that look one way from one slice of cells. */
interface Layer {
  axis: number;
  sign: number;
  /** The slice's place along `axis`, counting the volume's border as 0. */
  depth: number;
  /** Indices of the cells, ascending. */
  faces: number[];
}

/** Merged faces. `across` and `along` are the two other axes in x, y, z order, counted like `depth`. */
interface Rectangle {
  layer: Layer;
  across: number;
  along: number;
  width: number;
  length: number;
  /** The cell times 256, plus two bits of light for each corner. */
  look: number;
}

/** The exposed faces, with ambient occlusion, merged into rectangles wherever colour and light agree. */
export function meshVolume(volume: Volume): PaintedGeometry {
  const rectangles: Rectangle[] = [];
  const size = sizeOf(volume.bounds);
  const masks: Float64Array[] = [];
  for (const layer of findLayers(volume)) {
    const [across, along] = otherAxes(layer.axis);
    masks[layer.axis] ??= new Float64Array((size[across] + 2) * (size[along] + 2));
    mergeLayer(volume, layer, masks[layer.axis], size[across] + 2, rectangles);
  }
  return triangulate(volume, rectangles);
}

/** The only pass over every cell, made in memory order. All later work grows with the surface alone. */
function findLayers({ cells, strides }: Volume): Iterable<Layer> {
  const layers = new Map<number, Layer>();
  const [, row, slab] = strides;
  let count = 0;
  const expose = (index: number, axis: number, sign: number): void => {
    if (++count > MAX_FACES) {
      throw new WalkerError('too-large', `A voxel part has more than ${MAX_FACES} exposed faces.`);
    }
    const depth = coordinateOf(index, axis, strides);
    const key = depth * 6 + axis + (sign > 0 ? 3 : 0);
    const layer = layers.get(key);
    if (layer) layer.faces.push(index);
    else layers.set(key, { axis, sign, depth, faces: [index] });
  };
  for (let index = slab; index < cells.length - slab; index++) {
    if (!cells[index]) continue;
    if (!cells[index - 1]) expose(index, 0, -1);
    if (!cells[index + 1]) expose(index, 0, 1);
    if (!cells[index - row]) expose(index, 1, -1);
    if (!cells[index + row]) expose(index, 1, 1);
    if (!cells[index - slab]) expose(index, 2, -1);
    if (!cells[index + slab]) expose(index, 2, 1);
  }
  return layers.values();
}

function coordinateOf(index: number, axis: number, strides: readonly number[]): number {
  return Math.floor((axis < 2 ? index % strides[axis + 1] : index) / strides[axis]);
}

/** `mask` holds a slice in rows of `row` places. It must be clear, and is left clear. */
function mergeLayer(volume: Volume, layer: Layer, mask: Float64Array, row: number, out: Rectangle[]): void {
  const { cells, strides } = volume;
  const [across, along] = otherAxes(layer.axis);
  const places = layer.faces.map((index) => {
    const place = coordinateOf(index, across, strides) + coordinateOf(index, along, strides) * row;
    const front = index + layer.sign * strides[layer.axis];
    mask[place] = cells[index] * 256 + cornerLights(cells, front, strides[across], strides[along]);
    return place;
  });
  for (const place of places) {
    const look = mask[place];
    if (!look) continue;
    const width = runLength(mask, place, look, row);
    let length = 0;
    for (let start = place; runLength(mask, start, look, width) === width; start += row, length++) {
      mask.fill(0, start, start + width);
    }
    out.push({ layer, across: place % row, along: Math.floor(place / row), width, length, look });
  }
}

function runLength(mask: Float64Array, start: number, look: number, most: number): number {
  let length = 0;
  while (length < most && mask[start + length] === look) length++;
  return length;
}

/** Each corner is shaded by the three cells that meet it around `front`, the empty cell before the face. */
function cornerLights(cells: Uint32Array, front: number, acrossStride: number, alongStride: number): number {
  let lights = 0;
  for (let corner = 0; corner < 4; corner++) {
    const across = CORNER_ACROSS[corner] ? acrossStride : -acrossStride;
    const along = CORNER_ALONG[corner] ? alongStride : -alongStride;
    const sides = (cells[front + across] ? 1 : 0) + (cells[front + along] ? 1 : 0);
    const light = sides === 2 ? 0 : 3 - sides - (cells[front + across + along] ? 1 : 0);
    lights |= light << (2 * corner);
  }
  return lights;
}

function triangulate({ bounds }: Volume, rectangles: readonly Rectangle[]): PaintedGeometry {
  const positions = new Float32Array(rectangles.length * 12);
  const normals = new Float32Array(rectangles.length * 12);
  const colors = new Uint8Array(rectangles.length * 16);
  const indices = new Uint32Array(rectangles.length * 6);
  const { min } = bounds;
  rectangles.forEach((rectangle, index) => {
    const { layer, look, width, length } = rectangle;
    const { axis, sign, depth } = layer;
    const [across, along] = otherAxes(axis);
    const rgb = Math.floor(look / 256);
    // y cross z is +x and x cross y is +z, but x cross z is -y.
    const isReversed = sign > 0 === (axis === 1);
    for (let slot = 0; slot < 4; slot++) {
      const corner = isReversed ? 3 - slot : slot;
      const vertex = index * 4 + slot;
      positions[vertex * 3 + axis] = min[axis] + depth - (sign > 0 ? 0 : 1);
      positions[vertex * 3 + across] = min[across] + rectangle.across - 1 + CORNER_ACROSS[corner] * width;
      positions[vertex * 3 + along] = min[along] + rectangle.along - 1 + CORNER_ALONG[corner] * length;
      normals[vertex * 3 + axis] = sign;
      colors[vertex * 4] = rgb >> 16;
      colors[vertex * 4 + 1] = rgb >> 8;
      colors[vertex * 4 + 2] = rgb;
      colors[vertex * 4 + 3] = ((look >> (2 * corner)) & 3) * LIGHT_STEP;
    }
    // Splitting along the brighter diagonal keeps a dark corner in its corner, not smeared over the face.
    const lights = index * 16 + 3;
    const first = colors[lights] + colors[lights + 8] >= colors[lights + 4] + colors[lights + 12] ? 0 : 1;
    for (let slot = 0; slot < 6; slot++) indices[index * 6 + slot] = index * 4 + ((first + FAN[slot]) % 4);
  });
  return { positions, indices, paint: { normals, colors } };
}
