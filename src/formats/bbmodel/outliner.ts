// Reads Blockbench's outliner, its tree of groups and elements.
import { quat, vec3 } from 'gl-matrix';
import { newQuat, newVec3, type Quat, type Vec3 } from '../../math/core.js';
import type { Conventions } from '../../rig/conventions.js';
import type { RigNode } from '../../rig/rig.js';
import { checkLimit } from '../limits.js';
import { invalid, quote, warnOf } from '../problems.js';
import { isOlderThan, listAt, recordAt, recordsAt, textOr, vectorAt, type Fields } from './fields.js';
import { hiddenLegsOf } from './hidden-legs.js';

/** A bone. Group i is node i of the rig, and parents come first. */
export interface Group {
  uuid: unknown;
  name: string;
  parent: number;
  /** In model space, as if nothing were rotated. */
  origin: Vec3;
  /** Degrees about x, y and z. */
  angles: Vec3;
  isExported: boolean;
  /** For an armature, a bone of one or an IK control, which the file lists among its elements. */
  element?: Fields;
  /** The group that holds its own elements, where a scale is for those alone. */
  shape?: number;
}

/** A visible cube, mesh or other element, and the index of the group that holds it. */
interface Placed {
  element: Fields;
  group: number;
}

export interface Outline {
  groups: Group[];
  placed: Placed[];
  /** The group of every element that is no group itself, hidden ones too. */
  holders: Map<Fields, number>;
}

export const CONVENTIONS: Conventions = { forward: '-z', profile: 'creature' };

/** In brackets, so that it is not mistaken for one of the author's groups. */
export const ADDED_ROOT = '(model)';

/** Degrees about x, then y, then z. */
export function rotationOf([x, y, z]: Vec3): Quat {
  const rotation = newQuat();
  quat.fromEuler(rotation, x, y, z, 'zyx');
  return rotation;
}

export function nodesOf(groups: readonly Group[]): RigNode[] {
  return groups.map(({ name, parent, origin, angles }) => ({
    name,
    parent,
    translation: vec3.subtract(newVec3(), origin, groups[parent]?.origin ?? newVec3()),
    rotation: rotationOf(angles),
    scale: [1, 1, 1],
  }));
}

export function readOutline(json: Fields, warnings: string[]): Outline {
  const elements = recordsAt(json.elements ?? json.cubes, 'elements');
  checkLimit('Blockbench elements', elements.length);
  const elementsById = new Map(elements.map((element) => [element.uuid, element]));
  const groupsById = new Map(recordsAt(json.groups, 'groups').map((group) => [group.uuid, group]));
  const zSign = isOlderThan(json, 3, 2) ? -1 : 1;
  const groups: Group[] = [];
  const holders = new Map<Fields, number>();
  const dangling: string[] = [];

  const visit = (entry: unknown, parent: number, ancestors: unknown[]): void => {
    checkLimit('levels of groups', ancestors.length);
    const listed = typeof entry === 'string' ? { uuid: entry } : recordAt(entry, 'an entry of the outliner');
    const { uuid } = listed;
    const ancestor = uuid === undefined ? -1 : ancestors.indexOf(uuid);
    if (ancestor >= 0) {
      const name = groups.find((group) => group.uuid === uuid)?.name ?? uuid;
      throw invalid(`group ${quote(name)} lies inside itself, so the outliner has a cycle`);
    }
    const element = uuid === undefined ? undefined : elementsById.get(uuid);
    const fields = { ...listed, ...groupsById.get(uuid) };
    let holder = parent;
    if (element && isNode(element)) {
      checkLimit('nodes', groups.length + 1);
      holder = groups.push(readElementNode(element, parent, groups[parent])) - 1;
    } else if (element) holders.set(element, parent);
    else if (typeof entry === 'string' && !groupsById.has(uuid)) dangling.push(quote(uuid));
    else {
      checkLimit('nodes', groups.length + 1);
      holder = groups.push(readGroup(fields, parent, groups[parent], zSign)) - 1;
    }
    const path = [...ancestors, uuid];
    for (const child of listAt(listed.children, `"children" of ${quote(fields.name ?? uuid)}`))
      visit(child, holder, path);
  };
  const outliner = listAt(json.outliner, 'outliner');
  for (const entry of outliner) visit(entry, -1, []);
  if (outliner.length === 0) for (const element of elements) holders.set(element, -1);
  warnOf(warnings, 'The outliner lists elements that the file does not have', dangling);

  const all = [...holders].map(([element, group]) => ({ element, group }));
  const exported = all.filter(
    ({ element, group }) => element.export !== false && groups[group]?.isExported !== false,
  );
  // Hiding a group hides each element in it, and any of them can then be shown again.
  const shown = exported.filter(({ element }) => element.visibility !== false);
  if (shown.length === 0 && all.length > 0) {
    warnings.push('Everything is hidden in the editor, so it is all shown.');
    return underOneRoot({ groups, holders, placed: all.filter(({ element }) => element.export !== false) });
  }
  const placed = [...shown, ...hiddenLegsOf(json, groups, exported, shown, warnings)];
  return underOneRoot({ groups, holders, placed });
}

/** The game's own creatures have body and legs side by side at the top. A gait needs them under one parent. */
function underOneRoot({ groups, holders, placed }: Outline): Outline {
  const roots: number[] = [];
  groups.forEach(({ parent }, group) => roots.push(roots[parent] ?? group));
  if (new Set(placed.map(({ group }) => roots[group])).size < 2 && placed.every(({ group }) => group >= 0))
    return { groups, holders, placed };
  return {
    groups: [
      readGroup({ name: ADDED_ROOT }, -1, undefined, 1),
      ...groups.map((group) => ({ ...group, parent: group.parent + 1 })),
    ],
    holders: new Map([...holders].map(([element, group]) => [element, group + 1])),
    placed: placed.map(({ element, group }) => ({ element, group: group + 1 })),
  };
}

function readGroup(fields: Fields, parent: number, above: Group | undefined, zSign: number): Group {
  if (fields.name === undefined && fields.origin === undefined)
    throw invalid(`the outliner refers to group ${quote(fields.uuid)}, which does not exist`);
  const name = textOr(fields.name, 'group');
  const [x, y, z] = vectorAt(fields.rotation, `"rotation" of group ${quote(name)}`);
  return {
    uuid: fields.uuid,
    name,
    parent,
    origin: vectorAt(fields.origin, `"origin" of group ${quote(name)}`),
    angles: [x, y, zSign * z],
    isExported: above?.isExported !== false && fields.export !== false,
  };
}

function isNode({ type, ik_target: target }: Fields): boolean {
  return type === 'armature' || type === 'armature_bone' || (type === 'null_object' && !!target);
}

function readElementNode(element: Fields, parent: number, above: Group | undefined): Group {
  const { type, position, from } = element;
  const own = type === 'null_object' ? (position ?? from) : element.origin;
  const group = readGroup(
    { ...element, name: textOr(element.name, String(type)), origin: own, export: true },
    parent,
    above,
    1,
  );
  // Only a bone's origin is counted from its parent's.
  if (type === 'armature_bone' && above) vec3.add(group.origin, group.origin, above.origin);
  return { ...group, element };
}
