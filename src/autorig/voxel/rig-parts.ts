// Auto-rigs a voxel model: joints its objects where its limbs are objects, and otherwise cuts them out.
import { middleOf } from '../../math/bounds.js';
import { silhouetteOf } from '../../math/cell-box.js';
import { highest } from '../../math/series.js';
import type { Axis } from '../../rig/conventions.js';
import {
  cutCreature,
  findCreature,
  forwardOf,
  TOO_LARGE,
  type Creature,
  type CutCreature,
} from '../cut/cut.js';
import { hasFace } from '../cut/facing.js';
import { findContact } from './contact.js';
import { pivotOf } from './joint.js';
import { findSkeleton, lowestOf, type VoxSkeleton } from './skeleton.js';
import { solidOf, type RiggedPart, type Solid, type VoxelPart } from './solid.js';

/** What is absent is left to be found from the parts, as for any rig. */
export interface Rigging extends Partial<CutCreature> {
  parts: RiggedPart[];
  forward?: Axis;
}

/** Beyond these a file is a scene and not one character. They keep the search to about a second. */
const MOST_PARTS = 300;
const MOST_VOXELS = 2 ** 22;
const MOST_COLUMNS = 2 ** 19;

/** Characters of a name that a warning shows. */
const NAME_LENGTH = 80;
const HOW_TO_SPLIT = 'If it is a creature, make each leg an object of its own in MagicaVoxel.';

/** Gives each part a parent and a pivot. What is no walker is left unjointed, and a warning says why. */
export function rigParts(
  parts: readonly VoxelPart[],
  palette: readonly number[],
  warnings: string[],
): Rigging {
  const standing = (reason: string): Rigging => {
    warnings.push(reason);
    return { parts: parts.map(unjointed) };
  };
  if (isTooLarge(parts)) return standing(`${TOO_LARGE} Hide the scenery.`);
  const all = parts.length > 1 ? parts.map(solidOf) : [];
  const plate = findPlate(all);
  const solids = all.filter((solid) => solid !== plate);
  const skeleton = solids.length > 1 ? findSkeleton(solids) : undefined;
  const creature = findCreature(parts, palette);
  const isCreature = typeof creature !== 'string';
  if (isCreature && (!skeleton || sharesObjects(creature, solids))) {
    if (creature.hasScenery) warnings.push('What it stands on or beside is left out.');
    return { ...cutCreature(creature), forward: forwardOf(creature) };
  }
  if (!skeleton) return standing(`${creature} ${HOW_TO_SPLIT}`);
  if (plate)
    warnings.push(
      `The treadmill takes the place of ${JSON.stringify(plate.part.name.slice(0, NAME_LENGTH))}, which it stands on.`,
    );
  return {
    parts: jointed(solids, skeleton),
    forward: isCreature && hasFace(creature) ? forwardOf(creature) : undefined,
  };
}

/** Whether it has more legs than there are objects that reach down to its feet. */
function sharesObjects({ pairs, grid }: Creature, solids: readonly Solid[]): boolean {
  const highestSole = grid.origin[1] + highest(pairs.flat(), ({ box }) => box.min[1]);
  return solids.filter(({ box }) => box.min[1] <= highestSole).length < 2 * pairs.length;
}

function isTooLarge(parts: readonly VoxelPart[]): boolean {
  let voxels = 0;
  let columns = 0;
  for (const { model, box } of parts) {
    voxels += model.voxels.length / 4;
    columns += silhouetteOf(box);
  }
  return parts.length > MOST_PARTS || voxels > MOST_VOXELS || columns > MOST_COLUMNS;
}

/** A ground plate or a plinth: the one lowest part, with a pair of feet on it. */
function findPlate(solids: readonly Solid[]): Solid | undefined {
  const floor = lowestOf(solids);
  const [plate, ...level] = solids.filter(({ box }) => box.min[1] === floor);
  const isOnPlate = (solid: Solid): boolean => {
    const { axis, sign, gap, area } = findContact(plate, solid);
    return solid !== plate && axis === 1 && sign > 0 && gap <= 1 && area > 0;
  };
  return level.length === 0 && solids.filter(isOnPlate).length > 1 ? plate : undefined;
}

function jointed(solids: readonly Solid[], skeleton: VoxSkeleton): RiggedPart[] {
  return solids.map((solid) => {
    const contact = skeleton.get(solid);
    if (!contact) return unjointed(solid.part);
    return { ...solid.part, parent: solids.indexOf(contact.parent), pivot: pivotOf(contact) };
  });
}

function unjointed(part: VoxelPart): RiggedPart {
  const [x, , z] = middleOf(part.box);
  return { ...part, parent: -1, pivot: [x, part.box.min[1], z] };
}
