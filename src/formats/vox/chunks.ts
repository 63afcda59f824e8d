// Parses the chunks of a MagicaVoxel file.
import type { Vec3 } from '../../math/core.js';
import { invalid, quote } from '../problems.js';
import { perAxis } from '../../math/cell-box.js';
import { Cursor, type Attributes } from './cursor.js';
import { checkVoxLimit } from './limits.js';
import { COLOR_COUNT, defaultPalette, storedPalette, type Palette } from './palette.js';

/** A file's content as it is stored: z up, and with ids that have not been followed yet. */
export interface VoxFile {
  models: Model[];
  palette: Palette;
  /** By id. Empty in a file with no scene graph. */
  nodes: Map<number, SceneNode>;
  hiddenLayers: Set<number>;
}

export interface Model {
  size: Vec3;
  /** Four bytes a voxel: x, y, z and colour index. */
  voxels: Uint8Array;
}

/** A transform, a group or a shape. */
export interface SceneNode {
  attributes: Attributes;
  children: number[];
  layer?: number;
  /** A transform's keys, or the models that a shape shows in turn. The earliest comes first. */
  frames: { attributes: Attributes; model?: number }[];
}

const NODE_READERS: Record<string, (cursor: Cursor) => Omit<SceneNode, 'attributes'>> = {
  nTRN(cursor) {
    const [child, , layer] = [cursor.integer(), cursor.integer(), cursor.integer()];
    return { children: [child], layer, frames: cursor.list(() => ({ attributes: cursor.attributes() })) };
  },
  nGRP: (cursor) => ({ children: cursor.list(() => cursor.integer()), frames: [] }),
  nSHP: (cursor) => ({
    children: [],
    frames: cursor.list(() => ({ model: cursor.integer(), attributes: cursor.attributes() })),
  }),
};

/** Versions 150 and 200 are laid out alike, so the version is not looked at. */
export function parseVox(bytes: Uint8Array): VoxFile {
  const file: VoxFile = { models: [], palette: defaultPalette(), nodes: new Map(), hiddenLayers: new Set() };
  const cursor = new Cursor(bytes);
  let size: Vec3 | undefined;
  let voxelCount = 0;
  for (const id of chunksOf(cursor)) {
    if (id === 'SIZE') {
      size = perAxis(() => cursor.integer());
      if (size.some((side) => side < 0)) throw invalid(`${cursor.place} gives the size ${size.join('×')}`);
    } else if (id === 'XYZI') {
      if (!size) throw invalid(`${cursor.place} has no SIZE chunk before it`);
      const voxels = cursor.bytes(cursor.integer() * 4);
      checkVoxLimit('voxels', (voxelCount += voxels.length / 4));
      file.models.push({ size, voxels });
    } else if (id === 'RGBA') {
      file.palette = storedPalette(cursor.bytes(COLOR_COUNT * 4));
    } else if (id === 'LAYR') {
      const layer = cursor.integer();
      if (isHidden(cursor.attributes()) && layer >= 0) file.hiddenLayers.add(layer);
    } else if (id in NODE_READERS) {
      readNode(cursor, id, file.nodes);
    }
  }
  return file;
}

export function isHidden(attributes: Attributes): boolean {
  return attributes.get('_hidden') === '1';
}

function readNode(cursor: Cursor, kind: string, nodes: VoxFile['nodes']): void {
  const id = cursor.integer();
  if (nodes.has(id)) throw invalid(`${cursor.place} defines node ${id} a second time`);
  const node = { attributes: cursor.attributes(), ...NODE_READERS[kind](cursor) };
  const startOf = ({ attributes }: SceneNode['frames'][number]): number => Number(attributes.get('_f')) || 0;
  node.frames.sort((first, second) => startOf(first) - startOf(second));
  nodes.set(id, node);
}

/** The id of each chunk in `MAIN`, with the cursor confined to that chunk's content. */
function* chunksOf(cursor: Cursor): Generator<string> {
  const fileEnd = cursor.end;
  const readId = (): string => String.fromCharCode(...cursor.bytes(4));
  const [magic, , main] = [readId(), cursor.integer(), readId()];
  if (magic !== 'VOX ' || main !== 'MAIN') throw invalid('it does not open with "VOX " and a MAIN chunk');
  const [content, children] = [cursor.integer(), cursor.integer()];
  cursor.bytes(content);
  // Writers that stream their chunks leave the length at 0.
  const mainEnd = children > 0 ? cursor.offset + children : fileEnd;
  if (mainEnd > fileEnd) throw invalid(`it is truncated: it ends at byte ${fileEnd} of ${mainEnd}`);
  while (cursor.offset < mainEnd) {
    const start = cursor.offset;
    cursor.countRecords(1);
    cursor.end = mainEnd;
    cursor.place = `the chunk at byte ${start}`;
    const id = readId();
    cursor.place = `the ${quote(id)} chunk at byte ${start}`;
    const lengths = [cursor.integer(), cursor.integer()];
    const contentStart = cursor.offset;
    for (const length of lengths) cursor.bytes(length);
    const next = cursor.offset;
    cursor.offset = contentStart;
    cursor.end = contentStart + lengths[0];
    yield id;
    cursor.offset = next;
  }
}
