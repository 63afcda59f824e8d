// Fills in a gait's defaults for one character.
import { vec3 } from 'gl-matrix';
import { clamp, copyOf, directionOf, newVec3, toRadians, wrapDegrees, type Vec3 } from '../math/core.js';
import { lowest, phaseGap } from '../math/series.js';
import { between } from '../math/vector.js';
import { isWithin } from '../rig/rig.js';
import type { BaseClip } from './carriage.js';
import type { ControlRig } from './control-rig.js';
import type { GaitPlan } from './gait-plan.js';
import { hintFor } from './limbs.js';
import { rhythmOf } from './rhythm.js';
import type { GaitSettings } from './settings.js';
import { tempoOf } from './size.js';
import { touchDownsOf, type Gait } from './table.js';

/** Leg lengths a second. Below this the frequency stops falling, or a stride would take seconds. */
const SLOWEST = 0.1;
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

/** In leg lengths: how deep a nose may brush the ground, and the lift of a person who lacks ankles or is not going ahead. */
const BRUSHING = 0.05;
const FLAT_CLEARANCE = 0.1;
/** A person's thigh and shin, in hip heights. */
const HIP_TO_ANKLE = 0.88;

export function planGait(controlRig: ControlRig, gait: Gait, settings: GaitSettings): GaitPlan {
  const { character, limbs, forward } = controlRig;
  const legLength = settings.legLength || character.legLength;
  const exaggerate = settings.exaggerate ?? 1;
  const heading = wrapDegrees(settings.heading ?? 0);
  const duty = clamp(settings.duty ?? gait.duty, 0.05, 0.95);
  const touchDowns = touchDownsOf(gait, character.legs);
  const rhythm = rhythmOf(character.legs, touchDowns, duty);
  const isCreature = settings.profile === 'creature';

  const { speed, frequency, slowest } = paceOf(controlRig, gait, settings, legLength);
  const span = settings.legLength ? 1 : sprawlOf(controlRig);
  const legStyle = legStyleOf(controlRig, gait);
  const stride = speed / Math.max(frequency, slowest) / legLength;

  const clearanceScale = clearanceScaleOf(controlRig);
  // A person's heel rises so far that the toes need hardly lift.
  const usualLift =
    gait.legs[1] === 2 && !gait.flies && legStyle !== 'person' ? FLAT_CLEARANCE : gait.clearance;
  const clearance = exaggerate * (settings.clearance ?? usualLift * legLength * span * clearanceScale);
  // Flat legs of one piece would dig in under a body that moved.
  const liveliness = limbs.some(({ leg, solver }) => leg.isSprawled && !solver.hasKnee) ? 0 : exaggerate;
  const bob =
    settings.bob === undefined
      ? liveliness * gait.bob * legLength * Math.min(1, clearanceScale) * (rhythm.hasBeat ? 1 : BEATLESS_BOB)
      : exaggerate * settings.bob;
  const canTwist = limbs.length === 2 && controlRig.trunk.canYaw && controlRig.upperBody.canTwist;
  const rolling = Math.min(1, stride / ROLLING_STRIDE);
  // Going straight sideways the pelvis faces ahead, so that it never has to jump from one side to the other.
  const pelvisTurn = canTwist ? -PELVIS_TURN * Math.sin(2 * toRadians(heading)) * rolling : 0;
  const advance = Math.cos(toRadians(heading) + pelvisTurn);
  const vigour = (stride * cadenceOf(controlRig, gait)) / Math.sqrt(gait.speed);
  const hints = limbs.map(({ leg }) => hintFor(character.rig, leg, settings.legs));
  const toeRolls = limbs.map(
    ({ toeRoll }, index) =>
      hints[index]?.roll ?? settings.toeRoll ?? (isCreature ? toeRoll : Math.min(toeRoll, MACHINE_TOE_ROLL)),
  );
  const lever = limbs.reduce(
    (most, { solver }) =>
      Math.max(most, Math.abs(vec3.dot(between(controlRig.trunk.middle, solver.hip), forward))),
    0,
  );
  const pitch =
    legStyle === 'stiff' ? 0 : toRadians(gait.pitch) * Math.min(1, (PITCH_LEVER * legLength) / lever);
  const usualPitch = gait.flies ? Math.min(pitch, pitchRoomOf(controlRig, 2 * bob)) : pitch;
  return {
    gait,
    isCreature,
    legStyle,
    followsBase: !!settings.base && suits(settings.base, gait, touchDowns),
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
    bob,
    pitch: settings.pitch === undefined ? liveliness * usualPitch : exaggerate * toRadians(settings.pitch),
    isClearanceGiven: settings.clearance !== undefined,
    isBobGiven: settings.bob !== undefined,
    isPitchGiven: settings.pitch !== undefined,
    exaggerate,
    kickAmount:
      isCreature && gait.flies
        ? KICK * Math.max(0, advance) * Math.min(1, clearance / (gait.clearance * legLength))
        : 0,
    weight: clamp(settings.weight ?? 0, 0, 1),
    swingScale: Math.min(exaggerate, 2) * Math.min(1.2, vigour),
    effort: Math.min(1, vigour) * Math.max(0, advance),
    toeRolls,
    rolls: limbs.map(({ solver }, index) => {
      // Backing, the heel leaves last and the toes lift, but less.
      const fraction = rolling * (advance > 0 ? advance : 0.4 * advance);
      return solver.hasAnkle ? toRadians(exaggerate * toeRolls[index] * fraction) : 0;
    }),
    homes: controlRig.stances.map(({ home }, index) => {
      const biased = vec3.scaleAndAdd(newVec3(), home, forward, hints[index]?.bias ?? 0);
      return vec3.rotateY(biased, biased, controlRig.trunk.middle, pelvisTurn);
    }),
  };
}

/** Speed is stride times frequency, so any two fix the third. With one or none, the cadence law decides. */
function paceOf(
  controlRig: ControlRig,
  gait: Gait,
  settings: GaitSettings,
  legLength: number,
): Pick<GaitPlan, 'speed' | 'frequency' | 'slowest'> {
  const { stride, frequency, heading = 0 } = settings;
  const cadence = cadenceOf(controlRig, gait);
  const given = settings.speed ?? (stride && frequency && stride * frequency);
  const tempo = given === undefined ? tempoOf(controlRig.character, legLength) : 1;
  const slowest = cadence * Math.sqrt(SLOWEST) * tempo;
  if (given !== undefined) {
    const byLaw = cadence * Math.sqrt(Math.abs(given) / legLength);
    return { speed: given, frequency: frequency || (stride ? given / stride : byLaw), slowest };
  }
  const span = legLength * (settings.legLength ? 1 : sprawlOf(controlRig));
  const pace = stride ? ((cadence * stride) / span) ** 2 : gait.speed * easeOf(controlRig, heading);
  return {
    speed: pace * span * tempo,
    frequency: frequency || cadence * Math.sqrt(pace) * tempo,
    slowest,
  };
}

/** The c of the cadence law. A person takes shorter steps on big boots. */
function cadenceOf({ limbs: [{ isPersons, solver }], character }: ControlRig, gait: Gait): number {
  return gait.cadence * (isPersons ? Math.max(1, (HIP_TO_ANKLE * character.legLength) / solver.length) : 1);
}

function legStyleOf({ limbs, trunk }: ControlRig, gait: Gait): GaitPlan['legStyle'] {
  if (limbs[0].isPersons) return 'person';
  const isStiff = limbs.some(({ solver }) => !solver.hasKnee) && limbs.every(({ leg }) => !leg.isSprawled);
  return isStiff && !gait.flies && trunk.crouch === Infinity ? 'stiff' : 'folding';
}

/** A walk's style suits any gait whose legs alternate, but a biped's run and a gallop each have their own. */
function suits({ stride }: BaseClip, gait: Gait, touchDowns: number[]): boolean {
  const alternates = Math.abs(phaseGap(touchDowns[0] + 0.5, touchDowns[1] ?? 0)) < 0.01;
  return stride?.isRun === (gait.flies && (touchDowns.length <= 2 || !alternates));
}

/** Radians that the body can pitch before its ends, such as a low head, are in the ground. */
function pitchRoomOf({ character, trunk, forward }: ControlRig, sinking: number): number {
  const { rig, nodePoints, legs, upperBody, ground, legLength } = character;
  const tops = [...legs.flatMap(({ chain, ankle }) => [chain[0], ankle]), upperBody.tail[0] ?? -1];
  const points = nodePoints
    .filter((_, node) => !tops.some((top) => top >= 0 && isWithin(rig.nodes, node, top)))
    .flat();
  const roomAt = (point: Vec3): number =>
    Math.max(0, point[1] - ground - sinking + BRUSHING * legLength) /
    Math.abs(vec3.dot(between(trunk.middle, point), forward));
  return lowest(points, (point) => roomAt(point) || 0);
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

/** The fraction of its usual speed that a walker takes by default: upright legs go slower sideways and backwards. */
function easeOf({ limbs }: ControlRig, heading: number): number {
  if (limbs.length > 4) return 1;
  const ahead = Math.cos(toRadians(heading));
  return 0.35 + (ahead > 0 ? 0.65 : 0.3) * ahead * ahead;
}
