// Decides what planting is to do for a judged clip, and how each leg is to be moved.
import { vec3 } from 'gl-matrix';
import { readName } from '../analysis/clip-name.js';
import type { Code } from '../analysis/codes.js';
import { CONTACT_BAND } from '../analysis/contacts.js';
import { SOUND_SLIDE } from '../analysis/fixable.js';
import type { LegMeasurement } from '../analysis/measurement.js';
import { heightsOf } from '../analysis/plant.js';
import type { Review } from '../analysis/review.js';
import type { Leg } from '../anatomy/anatomy.js';
import type { Character } from '../character/character.js';
import { keyTimes, keyValue, valueGap } from '../clip/keys.js';
import { toRadians } from '../math/core.js';
import { highest, lowest } from '../math/series.js';
import type { Clip, Track } from '../rig/clip.js';
import { isWithin } from '../rig/rig.js';
import { shiftedLeg, SolvedLeg } from './leg-mover.js';
import type { PlantRequest } from './plant.js';

/** A levelled foot keeps its roll, at this size. */
const KEPT_TILT = toRadians(10);
/** Leg lengths from its tread: a nearer pivot is no hip to swing a leg from. */
const SHORTEST_LEG = 0.5;
/** Leg lengths. */
const RAISED = 0.3;
const LEAST_SWING = toRadians(25);

/** Whether a foot is held up on purpose, as a spider's are when it rears. */
export function isRaised({ ground, legLength }: Character, leg: LegMeasurement): boolean {
  return lowest(heightsOf(leg)) - ground > RAISED * legLength;
}

/** Rigid parts that move freely can slide against one another. A skin would stretch. */
export function canShiftLegs({ rig, legs }: Character): boolean {
  const isRigid = rig.meshes.length > 0 && rig.meshes.every(({ binding }) => typeof binding === 'number');
  return (
    isRigid && rig.joints.length === 0 && legs.every(({ chain, foot }) => isWithin(rig.nodes, foot, chain[0]))
  );
}

export function plantRequest(
  character: Character,
  clip: Clip,
  { measurement, report }: Review,
  faults: readonly Code[],
  shiftsLegs: boolean,
): Omit<PlantRequest, 'belt' | 'locks' | 'mayShorten'> {
  const { legs } = character;
  const has = ({ name }: Leg, codes: readonly Code[]): boolean =>
    report.findings.some(
      (finding) => codes.includes(finding.code) && (finding.legs ?? [finding.leg]).includes(name),
    );
  const slides = (leg: number): boolean =>
    faults.includes('foot-slide') && (measurement.legs[leg].slide ?? 0) > SOUND_SLIDE / 2;
  const dips = (leg: number): boolean =>
    character.ground - lowest(heightsOf(measurement.legs[leg])) > CONTACT_BAND * character.legLength;
  return {
    measurement,
    plants: legs.map(
      (leg, index) =>
        !isRaised(character, measurement.legs[index]) &&
        (has(leg, faults) || slides(index) || dips(index) || measurement.swings),
    ),
    movers: legs.map((leg) =>
      shiftsLegs || isShifted(character, clip, leg)
        ? shiftedLeg(character, leg)
        : new SolvedLeg(
            character,
            withWholeFoot(character, leg),
            faults.includes('foot-tilt') && has(leg, ['foot-tilt']) ? KEPT_TILT : Infinity,
          ),
    ),
    // A machine that walks must always have a foot down.
    mayFly: report.profile === 'creature' || readName(report.name).runs,
  };
}

/** A leg of one piece that has no hip, or that is all foot and is carried along rather than swung. */
function isShifted(
  { rig, rest, legLength }: Character,
  { tracks }: Clip,
  { bones, ankleNodes, tread, isAllFoot }: Leg,
): boolean {
  if (rig.joints.length > 0 || bones.length > 1 || ankleNodes.length > 0) return false;
  const turns = tracks.find(({ kind, target }) => kind === 'rotation' && target === bones[0]);
  const turnsBy = (track: Track): number =>
    highest(
      Array.from(keyTimes(track), (_, key) => valueGap(track, keyValue(track, 0), keyValue(track, key))),
    );
  const isSwung = !!turns && turnsBy(turns) > LEAST_SWING;
  return vec3.distance(rest.origin(bones[0]), tread) < SHORTEST_LEG * legLength || (isAllFoot && !isSwung);
}

/** Where a long leg stands partly on its last bone, that bone is the foot and must keep its roll. The ankle is then a toe. */
function withWholeFoot({ rig, legLength }: Character, leg: Leg): Leg {
  const { bones, ankle, solePoints, tread } = leg;
  const last = bones[bones.length - 1];
  const standsOnIt = solePoints.some(
    (point) => point.shinWeight > 0.5 && point[1] - tread[1] < 2 * CONTACT_BAND * legLength,
  );
  const isFoot =
    bones.length > 2 &&
    rig.joints.length === 0 &&
    ankle >= 0 &&
    isWithin(rig.nodes, ankle, last) &&
    standsOnIt;
  return isFoot ? { ...leg, bones: bones.slice(0, -1), ankleNodes: [last] } : leg;
}
