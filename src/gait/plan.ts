// Fills in a gait's defaults for one character.
import { vec3 } from 'gl-matrix';
import { clamp, copyOf, directionOf, newVec3, toRadians, wrapDegrees } from '../math/core.js';
import { between } from '../math/vector.js';
import type { ControlRig } from './control-rig.js';
import type { GaitPlan } from './gait-plan.js';
import { hintFor } from './limbs.js';
import { rhythmOf } from './rhythm.js';
import type { GaitSettings } from './settings.js';
import { touchDownsOf, type Gait } from './table.js';

/** Leg lengths a second. Below this the frequency stops falling, or a stride would take seconds. */
const SLOWEST = 0.1;
/** The leg length at which the table's cadences look right: a metre, or a small figure in voxels. */
const NATURAL_LEG = { metre: 1, voxel: 10 };
/** A leg longer than this is not really in metres, so its size says nothing of its weight. */
const LONGEST_LEG_IN_METRES = 6;
/** A leg's length along its bones, in hip heights. */
const LONGEST_UPRIGHT_LEG = 2;
/** Fractions: of the clearance and bob for legs that cannot fold, and of the bob where the legs' loads cancel. */
const KNEELESS_SCALE = 0.5;
const BEATLESS_BOB = 0.4;
/** The same scale for legs that are all foot: they are so short that the usual steps would be a shuffle. */
const ALL_FOOT_SCALE = 2;
/** Strides; see `kick`. */
const KICK = 0.2;
/** Degrees. A machine's feet should stay within 15° of level, with room for a stiff ankle. */
const MACHINE_TOE_ROLL = 10;
/** Radians that a biped's pelvis turns towards a diagonal. */
const PELVIS_TURN = 0.55;
/** Leg lengths from the middle of the body at which the table's pitch applies; longer bodies pitch less. */
const PITCH_LEVER = 0.6;
/** In leg lengths: a foot rolls fully only in a stride at least this long. */
const ROLLING_STRIDE = 0.25;

export function planGait(controlRig: ControlRig, gait: Gait, settings: GaitSettings): GaitPlan {
  const { character, limbs, forward } = controlRig;
  const legLength = settings.legLength || character.legLength;
  const exaggerate = settings.exaggerate ?? 1;
  const heading = wrapDegrees(settings.heading ?? 0);
  const duty = clamp(settings.duty ?? gait.duty, 0.05, 0.95);
  const touchDowns = touchDownsOf(gait, character.legs);
  const rhythm = rhythmOf(character.legs, touchDowns, duty);
  const isCreature = settings.profile === 'creature';

  const tempo = settings.speed === undefined ? tempoOf(controlRig, legLength) : 1;
  const pace =
    settings.speed === undefined
      ? gait.speed * easeOf(controlRig, heading)
      : Math.abs(settings.speed) / legLength;
  const span = settings.legLength ? 1 : sprawlOf(controlRig);
  const speed = settings.speed ?? pace * legLength * span * tempo;
  const frequency = settings.frequency || gait.cadence * Math.sqrt(pace) * tempo;
  const slowest = gait.cadence * Math.sqrt(SLOWEST) * tempo;
  const stride = speed / Math.max(frequency, slowest) / legLength;

  const clearanceScale = clearanceScaleOf(controlRig);
  const clearance = exaggerate * (settings.clearance ?? gait.clearance * legLength * span * clearanceScale);
  const canTwist = limbs.length === 2 && controlRig.trunk.canYaw && controlRig.upperBody.canTwist;
  const rolling = Math.min(1, stride / ROLLING_STRIDE);
  // Going straight sideways the pelvis faces ahead, so that it never has to jump from one side to the other.
  const pelvisTurn = canTwist ? -PELVIS_TURN * Math.sin(2 * toRadians(heading)) * rolling : 0;
  const advance = Math.cos(toRadians(heading) + pelvisTurn);
  const hints = limbs.map(({ leg }) => hintFor(character.rig, leg, settings.legs));
  const lever = limbs.reduce(
    (most, { solver }) =>
      Math.max(most, Math.abs(vec3.dot(between(controlRig.trunk.middle, solver.hip), forward))),
    0,
  );
  return {
    gait,
    isCreature,
    legLength,
    speed,
    frequency,
    slowest,
    heading,
    duty,
    touchDowns,
    rhythm,
    advance,
    pelvisTurn,
    turn: settings.turn ?? 0,
    centre: controlRig.centre,
    direction: copyOf(directionOf(forward, heading)),
    clearance,
    bob:
      exaggerate *
      (settings.bob ?? gait.bob * legLength * clearanceScale * (rhythm.hasBeat ? 1 : BEATLESS_BOB)),
    pitch:
      exaggerate * toRadians(settings.pitch ?? gait.pitch * Math.min(1, (PITCH_LEVER * legLength) / lever)),
    kickAmount:
      isCreature && gait.flies
        ? KICK * Math.max(0, advance) * Math.min(1, clearance / (gait.clearance * legLength))
        : 0,
    weight: clamp(settings.weight ?? 0, 0, 1),
    swingScale: Math.min(exaggerate, 2) * Math.min(1.2, (stride * gait.cadence) / Math.sqrt(gait.speed)),
    rolls: limbs.map(({ toeRoll, solver }, index) => {
      const degrees =
        hints[index]?.roll ??
        settings.toeRoll ??
        (isCreature ? toeRoll : Math.min(toeRoll, MACHINE_TOE_ROLL));
      // Backing, the heel leaves last and the toes lift, but less.
      const fraction = rolling * (advance > 0 ? advance : 0.4 * advance);
      return solver.hasAnkle ? toRadians(exaggerate * degrees * fraction) : 0;
    }),
    homes: controlRig.stances.map(({ home }, index) => {
      const biased = vec3.scaleAndAdd(newVec3(), home, forward, hints[index]?.bias ?? 0);
      return vec3.rotateY(biased, biased, controlRig.trunk.middle, pelvisTurn);
    }),
  };
}

function clearanceScaleOf({ limbs }: ControlRig): number {
  if (limbs.every(({ leg }) => leg.isAllFoot)) return ALL_FOOT_SCALE;
  return limbs.every(({ solver }) => solver.hasKnee) ? 1 : KNEELESS_SCALE;
}

/** Legs that sprawl far beyond a low body take steps to match, as a multiple of those that its height gives. */
function sprawlOf({ limbs, character }: ControlRig): number {
  const length = limbs.reduce((sum, { solver }) => sum + solver.length, 0) / limbs.length;
  return Math.max(1, length / character.legLength / LONGEST_UPRIGHT_LEG);
}

/** A pendulum's rate falls with the root of its length, so big walkers take the same strides more slowly. */
function tempoOf({ character: { rig } }: ControlRig, legLength: number): number {
  const { unit } = rig.conventions;
  if (!unit || (unit === 'metre' && legLength > LONGEST_LEG_IN_METRES)) return 1;
  return Math.min(1, Math.sqrt(NATURAL_LEG[unit] / legLength));
}

/** The fraction of its usual speed that a walker takes by default: upright legs go slower sideways and backwards. */
function easeOf({ limbs }: ControlRig, heading: number): number {
  if (limbs.length > 4) return 1;
  const ahead = Math.cos(toRadians(heading));
  return 0.35 + (ahead > 0 ? 0.65 : 0.3) * ahead * ahead;
}
