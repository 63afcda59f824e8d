// Flattens a MagicaVoxel scene graph into placed instances.
import { mat4 } from 'gl-matrix';
import { newMat4, type Mat4 } from '../../math/core.js';
import { invalid, itemAt, quote, warnOf } from '../problems.js';
import { perAxis } from '../../math/cell-box.js';
import { isHidden, type Model, type SceneNode, type VoxFile } from './chunks.js';
import type { Attributes } from './cursor.js';
import { checkVoxLimit } from './limits.js';

/** One placing of a model. */
export interface Instance {
  /** Its own name, or else that of the nearest named group. May be empty. */
  name: string;
  model: Model;
  /** From the model's grid to model space, y up. Whole numbers only; it may mirror. */
  matrix: Mat4;
  /** The groups that it lies in, outermost first. Each placing of a shared group has its own number. */
  groups: number[];
}

/** (x, y, z) to (x, z, -y). */
const Z_UP_TO_Y_UP: Mat4 = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1];
const NO_ROTATION = '4';

/** What the first frame shows: one instance for each path from the root that nothing hides. */
export function visibleInstances(file: VoxFile, warnings: string[]): Instance[] {
  if (file.nodes.size === 0) return firstModel(file, warnings);
  checkGraph(file.nodes);
  const instances: Instance[] = [];
  const animated: string[] = [];
  let groupCount = 0;
  const visit = (id: number, outer: Omit<Instance, 'model'>): void => {
    const node = file.nodes.get(id)!;
    if (isHidden(node.attributes) || file.hiddenLayers.has(node.layer ?? -1)) return;
    const inner = { ...outer, name: node.attributes.get('_name')?.trim() || outer.name };
    const frame = node.frames.at(0);
    if (node.frames.length > 1) animated.push(inner.name ? quote(inner.name) : `node ${id}`);
    if (frame?.model !== undefined) {
      instances.push(place(itemAt(file.models, frame.model, `the model id of node ${id}`), inner));
    } else if (frame) {
      inner.matrix = mat4.multiply(newMat4(), outer.matrix, transformOf(frame.attributes, id));
    }
    if (node.children.length > 1) inner.groups = [...outer.groups, groupCount++];
    for (const child of node.children) visit(child, inner);
  };
  visit(0, { name: '', matrix: Z_UP_TO_Y_UP, groups: [] });
  warnOf(warnings, 'MagicaVoxel keyframes are not played, so these keep their first frame', animated);
  return instances;
}

/** With no scene graph, several models are the frames of an animation. */
function firstModel({ models }: VoxFile, warnings: string[]): Instance[] {
  if (models.length > 1) {
    warnings.push(`Its ${models.length} models are frames of an animation, and only the first is shown.`);
  }
  return models.slice(0, 1).map((model) => place(model, { name: '', matrix: Z_UP_TO_Y_UP, groups: [] }));
}

/** A model's origin is the grid corner at half its size, rounded down. */
function place(model: Model, where: Omit<Instance, 'model'>): Instance {
  const corner = perAxis((axis) => -Math.floor(model.size[axis] / 2));
  return { ...where, model, matrix: mat4.translate(newMat4(), where.matrix, corner) };
}

/** Looks at each node once, so that groups which multiply are refused without being unfolded. */
function checkGraph(nodes: Map<number, SceneNode>): void {
  const measured = new Map<number, { placed: number; levels: number }>();
  const open = new Set<number>();
  const measure = (id: number, referrer: string): { placed: number; levels: number } => {
    const known = measured.get(id);
    checkVoxLimit('levels of nesting', open.size + (known?.levels ?? 1));
    if (known) return known;
    const node = nodes.get(id);
    if (!node) throw invalid(`${referrer} refers to node ${id}, which does not exist`);
    if (open.has(id)) throw invalid(`${referrer} refers back to node ${id}, so the scene has a cycle`);
    open.add(id);
    const total = { placed: 0, levels: 1 };
    for (const child of node.children) {
      const { placed, levels } = measure(child, `node ${id}`);
      checkVoxLimit('placed objects and groups', (total.placed += placed));
      total.levels = Math.max(total.levels, levels + 1);
    }
    // An object or a group is a transform and one node more.
    if (node.layer === undefined) total.placed++;
    open.delete(id);
    measured.set(id, total);
    return total;
  };
  measure(0, 'the root of the scene');
}

function transformOf(frame: Attributes, id: number): Mat4 {
  const translation = frame.get('_t') ?? '0 0 0';
  // Beyond seven digits, the 32-bit floats that are drawn could not tell one voxel from the next.
  if (!/^(-?\d{1,7} +){3}$/.test(`${translation.trim()} `)) {
    throw invalid(
      `node ${id} has the position ${quote(translation)}, where three whole numbers of up to 7 digits belong`,
    );
  }
  const text = frame.get('_r') ?? NO_ROTATION;
  const code = Number(text);
  // Two bits each give the column of the entry in rows 0 and 1, and the next three give the rows' signs.
  const columns = [code & 3, (code >> 2) & 3];
  if (code !== (code & 127) || columns.includes(3) || columns[0] === columns[1]) {
    throw invalid(`node ${id} has the rotation code ${quote(text)}, which is not one of the 48 that exist`);
  }
  const matrix = [...Array<number>(12).fill(0), ...translation.trim().split(/ +/).map(Number), 1];
  [...columns, 3 - columns[0] - columns[1]].forEach((column, row) => {
    matrix[column * 4 + row] = code & (16 << row) ? -1 : 1;
  });
  return matrix;
}
