import { quat, vec3 } from 'gl-matrix';
import type { Character } from '../character/character.js';
import { createControlRig, type ControlRig } from '../gait/control-rig.js';
import { boxOf } from '../math/bounds.js';
import { newQuat, newVec3, type Quat, type Vec3 } from '../math/core.js';
import { resolveGait } from '../gait/table.js';
import { between, ORIGIN, UP } from '../math/vector.js';
import type { Extent, WalkerSize } from '../terrain/walker-size.js';
import { stepDefaultsOf, type StepDefaults } from './step-defaults.js';
import type { SteppingSettings } from './state.js';

/** A body bends along a trail when its legs hang from at least this many parts that can rotate. */
const FEWEST_SEGMENTS = 4;

/** A walker's proportions, from which both its steps and its courses are sized. */
export interface Proportions extends StepDefaults, WalkerSize {
  controlRig: ControlRig;
  /** The middle of the stance at the height of the hips, in model space. Extents are measured from it. */
  middle: Vec3;
  /** From model space to the walker's own axes. */
  toOwnAxes: Quat;
  /** Per node, some of its vertices in model space; its origin, in a rig with no meshes. */
  boneVertices: Vec3[][];
}

/** Throws `no-legs`. */
export function proportionsOf(character: Character, settings: SteppingSettings = {}): Proportions {
  const gait = resolveGait('walk', character.legs.length, 'machine');
  const controlRig = createControlRig(character, settings);
  const { limbs, rest, forward, left, centre } = controlRig;
  const { rig, legLength } = character;
  const middle = vec3.scaleAndAdd(newVec3(), centre, UP, legLength);
  const boneVertices = character.hasGuessedSoles
    ? rig.nodes.map((_, node) => [rest.origin(node)])
    : character.nodePoints;
  const soleCentres = limbs.map(({ leg }) => leg.tread);
  const segments = [...new Set(limbs.map(({ solver }) => solver.parentNode))].filter(
    (node) => node >= 0 && (rig.joints.length === 0 || rest.jointAxes(node).some(({ slides }) => !slides)),
  );
  const isLong = segments.length >= FEWEST_SEGMENTS && limbs.length >= 1.5 * segments.length;
  const isUpright = !isLong && limbs.length <= 4 && limbs.some(({ leg }) => !leg.isSprawled);

  function extentOf(points: Vec3[], origin: Vec3): Extent {
    const offsets = points.map((point) => between(origin, point));
    const own = offsets.map((offset) =>
      newVec3(vec3.dot(offset, left), offset[1], vec3.dot(offset, forward)),
    );
    const { min, max } = boxOf([ORIGIN, ...own]);
    return [min, max];
  }

  return {
    ...stepDefaultsOf(controlRig, gait, isLong),
    controlRig,
    legLength,
    middle,
    toOwnAxes: quat.setAxisAngle(newQuat(), UP, -Math.atan2(forward[0], forward[2])),
    body: extentOf([...boneVertices.flat(), ...soleCentres], middle),
    stance: extentOf(soleCentres, middle),
    boneVertices,
    feet: limbs.map(({ leg, footprint }) =>
      extentOf(
        leg.ankle < 0 ? footprint.points : [...footprint.points, ...boneVertices[leg.ankle]],
        leg.tread,
      ),
    ),
    isLong,
    isUpright,
  };
}
