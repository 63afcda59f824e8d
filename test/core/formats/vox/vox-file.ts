/** Writes `.vox` files for tests. Everything here is in the file's own axes, z up. */

export function integers(...values) {
  return Buffer.from(Int32Array.from(values).buffer);
}

function dictionary(entries = {}) {
  const pairs = Object.entries(entries).filter(([, value]) => value !== undefined);
  const texts = pairs.flat().map((text) => Buffer.from(String(text)));
  return Buffer.concat([integers(pairs.length), ...texts.flatMap((text) => [integers(text.length), text])]);
}

export function chunk(id, ...pieces) {
  const content = Buffer.concat(pieces);
  return Buffer.concat([Buffer.from(id), integers(content.length, 0), content]);
}

export function voxFile(chunks, version = 200) {
  const children = Buffer.concat(chunks);
  return Buffer.concat([
    Buffer.from('VOX '),
    integers(version),
    Buffer.from('MAIN'),
    integers(0, children.length),
    children,
  ]);
}

/** `colorAt` gives a colour index, or 0 for no voxel. */
export function model(size, colorAt: (...cell: number[]) => unknown = () => 1) {
  const voxels = new Uint8Array(size[0] * size[1] * size[2] * 4);
  let length = 0;
  for (let z = 0; z < size[2]; z++) {
    for (let y = 0; y < size[1]; y++) {
      for (let x = 0; x < size[0]; x++) {
        const color = Number(colorAt(x, y, z));
        if (!color) continue;
        voxels[length++] = x;
        voxels[length++] = y;
        voxels[length++] = z;
        voxels[length++] = color;
      }
    }
  }
  return Buffer.concat([
    chunk('SIZE', integers(...size)),
    chunk('XYZI', integers(length / 4), voxels.subarray(0, length)),
  ]);
}

export function transform(id, child, attributes = {}, frames = [{}], layer = -1) {
  const head = [integers(id), dictionary(attributes), integers(child, -1, layer, frames.length)];
  return chunk('nTRN', ...head, ...frames.map(dictionary));
}

export function group(id, children) {
  return chunk('nGRP', integers(id), dictionary(), integers(children.length, ...children));
}

/** Each of `models` is an id, or an id and its first frame. */
export function shape(id, ...models) {
  const entries = models
    .map((entry) => [entry].flat())
    .flatMap(([index, _f]) => [integers(index), dictionary({ _f })]);
  return chunk('nSHP', integers(id), dictionary(), integers(models.length), ...entries);
}

export function layer(id, attributes) {
  return chunk('LAYR', integers(id), dictionary(attributes), integers(-1));
}

/** The rotation code that turns x over. */
const MIRROR = 20;

/**
 * A scene of objects, each `{name, boxes, group, isMirrored}` with boxes as `[x0, x1, y0, y1, z0, z1]`.
 * A seventh number is a box's own colour index. Objects with the same `boxes` array share a model; a mirrored one is its image across x = 0.
 */
export function sceneOf(objects) {
  const models = [...new Set(objects.map(({ boxes }) => boxes))];
  const grids = models.map((boxes) => {
    const min = [0, 2, 4].map((side) => Math.min(...boxes.map((box) => box[side])));
    const size = min.map((low, axis) => Math.max(...boxes.map((box) => box[2 * axis + 1])) - low);
    return { min, size };
  });
  const chunks = models.flatMap((boxes, index) => {
    const { min, size } = grids[index];
    const holds = (box, cell) =>
      cell.every(
        (value, axis) => value + min[axis] >= box[2 * axis] && value + min[axis] < box[2 * axis + 1],
      );
    const color = 1 + ((index * 37 + 8) % 215);
    return [
      model(size, (...cell) => {
        const last = boxes.findLast((box) => holds(box, cell));
        return last ? (last[6] ?? color) : 0;
      }),
      shape(1000 + index, index),
    ];
  });
  objects.forEach(({ name, boxes, isMirrored }, index) => {
    const { min, size } = grids[models.indexOf(boxes)];
    const [x, y, z] = min.map((low, axis) => low + Math.floor(size[axis] / 2));
    const frame = isMirrored ? { _t: `${-x} ${y} ${z}`, _r: MIRROR } : { _t: `${x} ${y} ${z}` };
    chunks.push(transform(2000 + index, 1000 + models.indexOf(boxes), { _name: name }, [frame]));
  });
  const membersOf = (name) =>
    objects.flatMap((object, index) => (object.group === name ? [2000 + index] : []));
  const groups = [...new Set(objects.flatMap((object) => object.group ?? []))];
  groups.forEach((name, index) =>
    chunks.push(transform(100 + index, 200 + index), group(200 + index, membersOf(name))),
  );
  const top = [...membersOf(undefined), ...groups.map((_, index) => 100 + index)];
  return voxFile([...chunks, transform(0, 1), group(1, top)]);
}
