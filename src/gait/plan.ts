// Fills in a gait's defaults for one character.
import { vec3 } from 'gl-matrix';
import { clamp, copyOf, directionOf, newVec3, toRadians, wrapDegrees } from '../math/core.js';
import { mean } from '../math/series.js';
import type { Profile } from '../rig/conventions.js';
import type { ControlRig } from './control-rig.js';
import type { GaitPlan } from './gait-plan.js';
import { planHeights } from './heights.js';
import { hintFor } from './limbs.js';
import { rhythmOf } from './rhythm.js';
import type { GaitSettings } from './settings.js';
import { tempoOf } from './size.js';
import { isRunLike, touchDownsOf, type Gait } from './table.js';

/** Leg lengths a second. Below this the frequency stops falling, or a stride would take seconds. */
const SLOWEST = 0.1;
/** A leg's length along its bones, in hip heights. */
const LONGEST_UPRIGHT_LEG = 2;
/** Strides; see `kick`. */
const KICK = 0.11;
/** Degrees. A machine's feet should stay within 15° of level, with room for a stiff ankle. */
const MACHINE_TOE_ROLL = 10;
/** Radians that a biped's pelvis turns towards a diagonal. */
const PELVIS_TURN = 0.55;
/** In leg lengths: a foot rolls fully only in a stride at least this long. */
const ROLLING_STRIDE = 0.25;
/** The most that a runner's duty is divided by. */
const MOST_FLIGHT = 1.6;
/** A person's thigh and shin, in hip heights. */
const HIP_TO_ANKLE = 0.88;

export function planGait(controlRig: ControlRig, gait: Gait, settings: GaitSettings): GaitPlan {
  const { character, limbs, forward } = controlRig;
  const legLength = settings.legLength || character.legLength;
  const exaggerate = settings.exaggerate ?? 1;
  const heading = wrapDegrees(settings.heading ?? 0);
  const isCreature = settings.profile === 'creature';

  const { speed, frequency, slowest } = paceOf(controlRig, gait, settings, legLength);
  const span = settings.legLength ? 1 : sprawlOf(controlRig);
  const legStyle = legStyleOf(controlRig, gait);
  const stride = speed / Math.max(frequency, slowest) / legLength;

  const canTwist = limbs.length === 2 && controlRig.trunk.canYaw && controlRig.upperBody.canTwist;
  const rolling = Math.min(1, stride / ROLLING_STRIDE);
  // Going straight sideways the pelvis faces ahead, so that it never has to jump from one side to the other.
  const pelvisTurn = canTwist ? -PELVIS_TURN * Math.sin(2 * toRadians(heading)) * rolling : 0;
  const advance = Math.cos(toRadians(heading) + pelvisTurn);
  const vigour = (stride * cadenceOf(controlRig, gait, settings.profile)) / Math.sqrt(gait.speed);
  // A runner lengthens its stride in the air: its stance is already as long as its legs allow.
  const flight = isCreature && gait.flies ? clamp(vigour, 1, MOST_FLIGHT) : 1;
  const duty = clamp(settings.duty ?? gait.duty / flight, 0.05, 0.95);
  const touchDowns = touchDownsOf(gait, character.legs);
  const rhythm = rhythmOf(character.legs, touchDowns, duty);
  const hints = limbs.map(({ leg }) => hintFor(character.rig, leg, settings.legs));
  const toeRolls = limbs.map(
    ({ toeRoll }, index) =>
      hints[index]?.roll ?? settings.toeRoll ?? (isCreature ? toeRoll : Math.min(toeRoll, MACHINE_TOE_ROLL)),
  );
  const heights = planHeights(controlRig, gait, settings, {
    legLength,
    span,
    legStyle,
    hasBeat: rhythm.hasBeat,
  });
  return {
    gait,
    isCreature,
    legStyle,
    followsBase: settings.base?.stride?.isRun === isRunLike(gait),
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
    ...heights,
    isRollGiven: settings.toeRoll !== undefined || hints.some((hint) => hint?.roll !== undefined),
    exaggerate,
    kickAmount:
      isCreature && gait.flies
        ? KICK * Math.max(0, advance) * Math.min(1, heights.clearance / (gait.clearance * legLength))
        : 0,
    weight: clamp(settings.weight ?? 0, 0, 1),
    swingScale: Math.min(exaggerate, 2) * Math.min(1.2, vigour),
    effort: Math.min(1, vigour) * Math.max(0, advance),
    sidling: Math.min(1, vigour) * (1 - Math.max(0, advance)),
    toeRolls,
    bias: mean(hints, (hint) => hint?.bias ?? 0),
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
  const cadence = cadenceOf(controlRig, gait, settings.profile);
  const given = settings.speed ?? (stride && frequency && stride * frequency);
  const tempo = given === undefined ? tempoOf(controlRig.character, legLength) : 1;
  const slowest = cadence * Math.sqrt(SLOWEST) * tempo;
  if (given !== undefined) {
    const byLaw = cadence * Math.sqrt(Math.abs(given) / legLength);
    return { speed: given, frequency: frequency || (stride ? given / stride : byLaw), slowest };
  }
  const span = legLength * (settings.legLength ? 1 : sprawlOf(controlRig));
  const pace = stride ? ((cadence * stride) / span) ** 2 : gait.speed * easeOf(controlRig, heading);
  const byLaw = cadence * Math.sqrt(Math.max(pace, SLOWEST)) * tempo;
  return { speed: stride ? stride * byLaw : pace * span * tempo, frequency: frequency || byLaw, slowest };
}

/** The c of the cadence law. Big boots leave less of a biped's height for its thigh and shin, and so shorten its steps. */
function cadenceOf({ limbs, character }: ControlRig, gait: Gait, profile: Profile): number {
  const [{ leg, solver }] = limbs;
  const isBooted = profile === 'creature' && limbs.length === 2 && !leg.isAllFoot;
  return gait.cadence * (isBooted ? clamp((HIP_TO_ANKLE * character.legLength) / solver.length, 1, 1.5) : 1);
}

function legStyleOf({ limbs, character }: ControlRig, gait: Gait): GaitPlan['legStyle'] {
  if (limbs[0].isPersons) return 'person';
  const isStiff = limbs.some(({ solver }) => !solver.hasKnee) && limbs.every(({ leg }) => !leg.isSprawled);
  return isStiff && !gait.flies && character.rig.joints.length === 0 ? 'stiff' : 'folding';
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
