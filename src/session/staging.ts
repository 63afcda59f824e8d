/** Derives what the stage draws from a character and a measured clip. */
import { vec3 } from 'gl-matrix';
import type { Measurement } from '../analysis/measurement.js';
import { AXIS_VECTORS, type Leg } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import { beltAgainst } from '../math/belt.js';
import { boxOf, sizeOf } from '../math/bounds.js';
import { type Vec3 } from '../math/core.js';
import type { Skeleton } from '../rig/pose.js';
import { isWithin, type Rig } from '../rig/rig.js';
import { bindingMatrices, placeVertices } from '../rig/skinning.js';
import type { StageLegs, StageModel, StageMotion } from '../scene/frame.js';
import { hullOf } from './hull.js';
import { memoize } from '../rig/memo.js';
import { bakedHints } from '../pipeline/as-baked.js';
import type { Walker } from '../pipeline/open.js';

/** A grid square aims at this fraction of the walker's size, and is never finer than the second. */
const USUAL_SQUARE = 1 / 3;
const FINEST_SQUARE = 1 / 24;
/** Leg lengths. */
const SOLE_THICKNESS = 0.02;

async function modelOf(rig: Rig, materials: Walker['materials']): Promise<StageModel> {
  const appearance =
    materials &&
    (materials.arePlain(rig) ? { surfaces: materials.surfacesOf(rig) } : { glb: await materials.glbOf(rig) });
  return { skeleton: skeletonOf(rig), bindings: rig.bindings, meshes: rig.meshes, appearance };
}

const wholeModel = memoize(modelOf);

const modelLessScenery = memoize(({ rig, scenery }: Character, materials: Walker['materials']) =>
  modelOf({ ...rig, meshes: rig.meshes.filter((mesh) => !scenery.includes(mesh)) }, materials),
);

const standInModel = memoize(async (character: Character): Promise<StageModel> => {
  const { rig } = character;
  const { buildStandIn } = await import('../autorig/stand-in/stand-in.js');
  return {
    skeleton: skeletonOf(rig),
    ...buildStandIn(character.rest.skeleton, { ...character, forward: AXIS_VECTORS[character.forward] }),
  };
});

/** What to draw. The same object comes back for as long as it is still right. */
export function stageModelOf(walker: Walker, character: Character): Promise<StageModel> {
  if (character.hasGuessedSoles && !bakedHints(walker.rig).hasStandIn) return standInModel(character);
  return character.scenery.length > 0
    ? modelLessScenery(character, walker.materials)
    : wholeModel(walker.rig, walker.materials);
}

function skeletonOf({ nodes, order, joints }: Skeleton): Skeleton {
  return { nodes, order, joints };
}

export function stageMotionOf(
  model: StageModel,
  character: Character,
  clip: Clip,
  measurement: Measurement,
): StageMotion {
  const hull = hullOf(model, clip, beltAgainst(measurement, measurement.belt.centre));
  const size = Math.max(...sizeOf(boxOf(hull))) || character.legLength;
  return {
    clip,
    measurement,
    forward: AXIS_VECTORS[character.forward],
    legLength: character.legLength,
    ...bonesOf(character, model),
    soles: solesOf(model, character, measurement),
    hull,
    gridSquare: gridSquareFor(measurement.belt.speed * clip.duration, size),
  };
}

/** The same object comes back for a character, so that it is sent to the page once. */
export const stageLegsOf = memoize(({ rest, legs }: Character): StageLegs => ({
  standing: skeletonOf(rest.skeleton),
  legs,
}));

export function solesOf(
  model: StageModel,
  character: Character,
  { legs }: Measurement,
): StageMotion['soles'] {
  return character.hasGuessedSoles ? standInSoles(model, character) : legs.map(({ outline }) => outline);
}

/** A bare rig is measured at one point a foot, but a mark that small would hide under the stand-in's. */
const standInSoles = memoize(
  (model: StageModel, { legs, ground, legLength, rest }: Character): number[][] => {
    const matrices = bindingMatrices(model.bindings, rest);
    const points = model.meshes
      .flatMap((mesh) => placeVertices(mesh, matrices))
      .filter((point) => point[1] < ground + SOLE_THICKNESS * legLength);
    const isNearest = (point: Vec3, tread: Vec3): boolean =>
      legs.every((other) => vec3.distance(point, other.tread) >= vec3.distance(point, tread));
    return legs.map(({ tread }) =>
      points.filter((point) => isNearest(point, tread)).flatMap(([x, , z]) => [x - tread[0], z - tread[2]]),
    );
  },
);

/**
 * A whole number of squares passes in each loop, so that a phase always shows the same grid. Only a
 * crawl too slow for that takes several loops to pass one square.
 */
export function gridSquareFor(travelPerLoop: number, size: number): number {
  if (travelPerLoop <= 0) return size * USUAL_SQUARE;
  if (travelPerLoop < size * FINEST_SQUARE) return size * FINEST_SQUARE;
  return travelPerLoop / Math.max(1, Math.round(travelPerLoop / (size * USUAL_SQUARE)));
}

export const bonesOf = memoize(
  (character: Character, model: StageModel): Pick<StageMotion, 'legNodes' | 'bones'> => {
    const { nodes, order } = model.skeleton;
    const topsOf = ({ chain, ankle }: Leg): number[] => (ankle < 0 ? [chain[0]] : [chain[0], ankle]);
    const legNodes = character.legs.map((leg) =>
      order.filter((node) => topsOf(leg).some((top) => isWithin(nodes, node, top))),
    );

    // Control bones that move no geometry, and the bones from a root on the floor up to the body, would only clutter.
    const deforms = new Set<number>();
    for (const { binding } of model.meshes) {
      if (typeof binding === 'number') deforms.add(model.bindings[binding].node);
      else
        binding.bindings.forEach(
          (index, slot) => binding.weights[slot] > 0 && deforms.add(model.bindings[index].node),
        );
    }
    for (const node of order.toReversed()) if (deforms.has(node)) deforms.add(nodes[node].parent);
    const ankles = new Map(character.legs.map(({ chain, ankle }) => [ankle, chain[chain.length - 1]]));
    const isAboveBody = (node: number): boolean =>
      node !== character.body && isWithin(nodes, character.body, node);
    const bones = order
      .filter((node) => deforms.has(node) || ankles.has(node))
      .map((node): [number, number] => [ankles.get(node) ?? nodes[node].parent, node])
      .filter(([from]) => from >= 0 && !isAboveBody(from));
    return { legNodes, bones };
  },
);
