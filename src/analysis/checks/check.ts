import type { Character } from '../../character/character.js';
import type { GeneratedGait } from '../../gait/settings.js';
import type { Clip } from '../../rig/clip.js';
import type { RestPose } from '../../rig/rest-pose.js';
import type { Rig } from '../../rig/rig.js';
import type { Form, LIMITS } from '../codes.js';
import type { Padding } from '../cycle.js';
import type { Profile } from '../../rig/conventions.js';
import type { DeclaredMotion, LegMeasurement, Measurement } from '../measurement.js';
import { significant } from '../report.js';
import type { PoseCache } from './pose-cache.js';

/** What the checks need to know of a generated gait. */
export type Generated = Pick<GeneratedGait, 'gait' | 'misses' | 'adjustments'>;

/** Everything that a check may look at. */
export interface CheckContext {
  character: Character;
  /** Those of `character`. */
  rig: Rig;
  rest: RestPose;
  /** The cycle alone, as is `measurement`. */
  clip: Clip;
  padding: Padding;
  /** Whether the clip's poses were held, and have been joined up. */
  isStopMotion: boolean;
  measurement: Measurement;
  profile: Profile;
  /** Those of `profile`. */
  limits: Record<keyof typeof LIMITS, number>;
  declared: DeclaredMotion;
  generated?: Generated;
  /** The clip plays at quite another size than the legs were measured at. */
  isOutOfScale: boolean;
  /** The clip was cut from among other actions, and nobody meant its ends to meet. */
  isExcerpt: boolean;
  poses: PoseCache;
}

/** A finding before it has a code and a severity. */
export interface Fault {
  /** An index into `Character.legs`. */
  leg?: number;
  phase: number;
  value: number;
  limit: number;
  message: string;
  /** Where more is known than the code's general cure. */
  hint?: string;
  /** Tells apart the faults of one code that must not be merged. */
  kind?: string;
  /** Takes the severity of that form of the code. */
  form?: Form;
  /** It would be found wherever the soles are. */
  isSure?: boolean;
}

/** No faults is a pass; undefined means that the check could not be judged. */
export type Check = (context: CheckContext) => Fault[] | undefined;

/** Runs `inspect` on every leg, and keeps the faults it finds. */
export function eachLeg(
  { character, measurement }: CheckContext,
  inspect: (measured: LegMeasurement, name: string, leg: number) => Fault | undefined,
): Fault[] {
  return measurement.legs.flatMap((measured, leg) => {
    const fault = inspect(measured, character.legs[leg].name, leg);
    return fault ? [{ ...fault, leg }] : [];
  });
}

export function percent(fraction: number): string {
  return `${brief(100 * fraction)}%`;
}

export function degrees(angle: number): string {
  return `${brief(angle)}°`;
}

function brief(value: number): number {
  return Math.abs(value) < 10 ? significant(value, 2) : Math.round(value);
}
