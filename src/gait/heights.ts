// Plans how far the feet lift and the body rides up and down, within what the legs can fold and the floor allows.
import { vec3 } from 'gl-matrix';
import { toRadians } from '../math/core.js';
import { newTransform } from '../math/rigid-transform.js';
import { highest, lowest } from '../math/series.js';
import { between } from '../math/vector.js';
import { isWithin } from '../rig/rig.js';
import type { ControlRig } from './control-rig.js';
import type { GaitPlan } from './gait-plan.js';
import type { LegRig } from './limbs.js';
import type { GaitSettings } from './settings.js';
import type { Gait } from './table.js';

/** Of its length: how far a leg that cannot fold may slide into the body unseen. */
export const MOST_RETRACTION = 0.4;
/** Fractions: of the clearance and bob for legs that cannot fold, and of the bob where the legs' loads cancel. */
const KNEELESS_SCALE = 0.5;
const BEATLESS_BOB = 0.4;
/** The scale of the clearance for legs that are all foot: they are so short that the usual steps would be a shuffle. */
const ALL_FOOT_SCALE = 2;
/** In leg lengths: the lift of a walking biped that is no person, and has no rising heel to help it. */
const FLAT_CLEARANCE = 0.1;
/** Leg lengths from the middle of the body at which the table's pitch applies; longer bodies pitch less. */
const PITCH_LEVER = 0.6;
/** In leg lengths: how deep a nose may brush the ground. */
const BRUSHING = 0.05;
/** The fraction of the legs' fold that the default bob, pitch and clearance may take. */
const USUAL_FOLD = 0.85;
/** In leg lengths: how far from the ground the feet may walk unnoticed, and a reach either way that needs no such help. */
const MOST_HOVER = 0.025;
const ENOUGH_REACH = 0.2;

type Given = `is${'Clearance' | 'Bob' | 'Pitch'}Given`;

/** `span` is how much further the legs reach than their height suggests. */
export function planHeights(
  controlRig: ControlRig,
  gait: Gait,
  settings: GaitSettings,
  {
    legLength,
    span,
    legStyle,
    hasBeat,
  }: Pick<GaitPlan, 'legLength' | 'legStyle'> & { span: number; hasBeat: boolean },
): Pick<GaitPlan, 'clearance' | 'bob' | 'pitch' | 'hover' | 'spareFold' | Given> {
  const { limbs, trunk, forward } = controlRig;
  const { exaggerate = 1 } = settings;
  const scale = limbs.every(({ leg }) => leg.isAllFoot)
    ? ALL_FOOT_SCALE
    : limbs.every(({ solver }) => solver.hasKnee)
      ? 1
      : KNEELESS_SCALE;
  const lift = limbs.length === 2 && !gait.flies && legStyle !== 'person' ? FLAT_CLEARANCE : gait.clearance;
  const clearance = lift * legLength * span * scale;
  // Flat legs of one piece would dig in under a body that moved.
  const rides = limbs.some(({ leg, solver }) => leg.isSprawled && !solver.hasKnee) ? 0 : 1;
  const belly = bellyOf(controlRig);
  const bob =
    rides *
    Math.min(belly.room / 2, gait.bob * legLength * Math.min(1, scale) * (hasBeat ? 1 : BEATLESS_BOB));
  const lever = highest(limbs, ({ solver }) =>
    Math.abs(vec3.dot(between(trunk.middle, solver.hip), forward)),
  );
  const rocks = legStyle === 'stiff' ? 0 : rides * Math.min(1, (PITCH_LEVER * legLength) / lever);
  const pitch = Math.min(rocks * toRadians(gait.pitch), belly.pitchRoom(2 * bob));

  const fold = lowest(limbs.slice(0, 2).concat(limbs.slice(-2)), foldOf);
  const hover = exaggerate > 0 ? hoverOf(controlRig, fold) : 0;
  const sinking = (trunk.crouch > 0 ? 2 * bob : 0) + (trunk.canPitch ? pitch * lever : 0);
  const kept = Math.min(1, (USUAL_FOLD * (fold - hover)) / (sinking + clearance));
  return {
    clearance: exaggerate * (settings.clearance ?? kept * clearance),
    bob: exaggerate * (settings.bob ?? kept * bob),
    pitch: exaggerate * (settings.pitch === undefined ? kept * pitch : toRadians(settings.pitch)),
    hover,
    spareFold: Math.max(
      0,
      Math.min(USUAL_FOLD * fold - kept * (sinking + clearance / 3), belly.room - 2 * kept * bob),
    ),
    isClearanceGiven: settings.clearance !== undefined,
    isBobGiven: settings.bob !== undefined,
    isPitchGiven: settings.pitch !== undefined,
  };
}

/** How far short a foot falls when it is moved straight up by `height`. */
function missAt({ solver }: LegRig, height: number): number {
  const goal = newTransform();
  goal.translation[1] = height;
  solver.solve(newTransform(), goal);
  const { miss, retraction } = solver.result;
  return miss + Math.max(0, retraction - MOST_RETRACTION * solver.length);
}

/** How far straight up a foot can be drawn. Nothing draws up a rigid one, so it sets no bound. */
function foldOf(limb: LegRig): number {
  const { length, canShorten, result } = limb.solver;
  if (!canShorten) return Infinity;
  let [reached, missed] = [0, length];
  for (let step = 0; step < 9; step++) {
    const height = (reached + missed) / 2;
    if (missAt(limb, height) - result.overreach < 1e-3 * length) reached = height;
    else missed = height;
  }
  return reached;
}

/** A body that no joint moves walks its feet a little high if its legs rest at full stretch, or low if they rest folded shut. */
function hoverOf({ limbs, stances, trunk, character }: ControlRig, fold: number): number {
  const most = MOST_HOVER * character.legLength;
  if (trunk.crouch > 0 || limbs.some(({ solver }) => !solver.canShorten)) return 0;
  if (fold < most) return -most;
  const isCramped = lowest(stances, ({ room }) => room) < ENOUGH_REACH * character.legLength;
  return isCramped && fold > 3 * most && limbs.some((limb) => missAt(limb, -most) > most / 2) ? most : 0;
}

/** How far the body can sink, and then pitch, before a belly or a low head is in the ground. */
function bellyOf({ character, trunk, forward }: ControlRig): {
  room: number;
  pitchRoom(sinking: number): number;
} {
  const { rig, nodePoints, legs, upperBody, ground, legLength } = character;
  const tops = [...legs.flatMap(({ chain, ankle }) => [chain[0], ankle]), upperBody.tail[0] ?? -1];
  const isBody = (node: number): boolean => !tops.some((top) => top >= 0 && isWithin(rig.nodes, node, top));
  const points = nodePoints.filter((_, node) => isBody(node)).flat();
  const roomAt = (height: number): number => Math.max(0, height - ground) + BRUSHING * legLength;
  return {
    room: lowest(points, (point) => roomAt(point[1])),
    pitchRoom: (sinking) =>
      lowest(
        points,
        (point) => roomAt(point[1] - sinking) / Math.abs(vec3.dot(between(trunk.middle, point), forward)),
      ),
  };
}
