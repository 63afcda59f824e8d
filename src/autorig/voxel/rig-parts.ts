// Auto-rigs a voxel model whose limbs are separate objects.
import type { Vec3 } from '../../math/core.js';
import { middleOf } from '../../math/bounds.js';
import { silhouetteOf } from '../../math/cell-box.js';
import { findContact } from './contact.js';
import { pivotOf } from './joint.js';
import { findSkeleton, lowestOf, type VoxSkeleton } from './skeleton.js';
import { solidOf, type Solid, type VoxelPart } from './solid.js';

export interface RiggedPart extends VoxelPart {
  /** An index into the same list, or -1. */
  parent: number;
  /** In model space. */
  pivot: Vec3;
}

/** Beyond these a file is a scene and not one character. They keep the search to about a second. */
const MOST_PARTS = 300;
const MOST_VOXELS = 2 ** 22;
const MOST_COLUMNS = 2 ** 19;

/** Characters of a name that a warning shows. */
const NAME_LENGTH = 80;
const HOW_TO_SPLIT =
  'In MagicaVoxel, cut each leg out and paste it as a new object that meets the body and reaches below it.';

/** Gives each part a parent and a pivot. What is no walker is left unjointed, and a warning says why. */
export function rigParts(parts: readonly VoxelPart[], warnings: string[]): RiggedPart[] {
  const standing = (reason: string): RiggedPart[] => {
    warnings.push(reason);
    return parts.map(unjointed);
  };
  if (parts.length === 1)
    return standing(`It is a single object, so it has no legs to move. ${HOW_TO_SPLIT}`);
  if (isTooLarge(parts)) {
    return standing('It is too large to be one character, so no legs were looked for. Hide the scenery.');
  }
  const all = parts.map(solidOf);
  const plate = findPlate(all);
  const solids = all.filter((solid) => solid !== plate);
  const skeleton = findSkeleton(solids);
  if (!skeleton)
    return standing(`No two of its ${parts.length} objects hold up a body as legs do. ${HOW_TO_SPLIT}`);
  if (plate)
    warnings.push(
      `The treadmill takes the place of ${JSON.stringify(plate.part.name.slice(0, NAME_LENGTH))}, which it stands on.`,
    );
  return jointed(solids, skeleton);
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
