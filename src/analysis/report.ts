import type { Side } from '../anatomy/anatomy.js';
import type { Axis } from '../rig/conventions.js';
import type { Character } from '../character/character.js';
import type { Contact } from '../clip/contacts.js';
import type { Profile } from '../rig/conventions.js';
import type { ErrorDetail } from '../rig/errors.js';
import type { RigFormat } from '../rig/rig.js';
import type { Code, Severity } from './codes.js';

/** These types are described field by field in `schema/report.schema.json`. */
export interface Report {
  schema: 1;
  tool: string;
  files: FileReport[];
  passedOver?: PassedOver[];
  /** The settings files that were read, the models that they skip, and a sentence for each key with no effect. */
  settings?: { files: string[]; skipped: string[]; unmatched: string[] };
  /** How the report differs from an earlier one. What is unchanged is only counted. */
  baseline?: { source: string; unchanged: number; changes: Issue[] };
}

/** A `borderline` finding is new or more severe, but by no more than the noise of measuring. */
export type Change = 'new' | 'worse' | 'borderline' | 'unchanged' | 'gone';

/** A finding, or a file or a clip that could not be read or judged, or that a baseline had and is removed. */
export interface Issue extends Partial<Pick<Finding, 'severity' | 'leg' | 'value' | 'hint'>> {
  source: string;
  /** Its name, with its range if it has one. Absent when the issue is of the whole file. */
  clip?: string;
  code: Code | 'unreadable' | 'unjudged' | 'removed';
  message: string;
  /** Under a baseline. */
  change?: Change;
  was?: Pick<Finding, 'severity' | 'value'>;
}

/** Model files that lie in a checked folder and were not opened, for one reason. */
export interface PassedOver {
  reason: 'format' | 'minecraft' | 'archive' | 'name' | 'hidden';
  message: string;
  files: string[];
}

export type FileReport = ReadFileReport | UnreadFileReport;

export interface ReadFileReport {
  source: string;
  rig: RigReport;
  clips: ClipReport[];
  /** Under `clip-src`. */
  retarget?: RetargetReport;
  /** What was missing or ignored when the file was read. */
  warnings?: string[];
  /** Why the file has no walk of its own to judge, and what to do. */
  reason?: string;
  /** The walks that a settings file leaves out. */
  skippedClips?: string[];
  /** Every clip, judged or not. Present when a settings file has rules for the model's clips. */
  clipNames?: string[];
  error?: undefined;
}

export interface UnreadFileReport {
  source: string;
  error: ErrorDetail;
  rig?: undefined;
  clips?: undefined;
  skippedClips?: undefined;
  clipNames?: undefined;
}

export interface RigReport {
  format: RigFormat;
  forward: Axis;
  legLength: number;
  legs: { name: string; side: Side; foot: string }[];
  /** The file has no joints, and whether it has legs was guessed from its shape. */
  guessed?: true;
  /** The file has no meshes. */
  bare?: true;
}

/** Which node of the file in `clip-src` moves which of the rig's. */
export interface RetargetReport {
  source: string;
  by: 'name' | 'anatomy';
  pairs: { source: string; target: string; role?: string }[];
}

export type Verdict = 'pass' | 'warn' | 'fail' | 'unjudged';

export interface ClipReport {
  name: string;
  /** Seconds: the part of the clip that was taken. `duration` and every phase are of that part. */
  range?: [from: number, to: number];
  duration: number;
  /** False for an idle, an attack and the like, which most checks leave unjudged. */
  locomotion: boolean;
  rootMotion: boolean;
  speed: number | null;
  heading: number | null;
  /** Degrees per second, clockwise, that the belt turns. */
  turn: number;
  gait: string | null;
  beltSpeed: number;
  speedRange: [low: number, high: number] | null;
  stride: number | null;
  strides: number;
  ground: number;
  legs: { name: string; duty: number; contacts: Contact[]; slide: number | null }[];
  profile: Profile;
  verdict: Verdict;
  unjudged: Code[];
  /** Why the checks in `unjudged` were not made, and what to do. */
  reason?: string;
  /** Errors first; within a severity, causes before their effects. */
  findings: Finding[];
  /** For a generated motion. */
  used?: UsedReport;
  /** What `fix` would try to mend. It may hold `foot-slide` for a slide that is too small for a finding. */
  fixable?: Code[];
  /** Under `fix`, when the rest of the report is of the mended clip. */
  fix?: FixReport;
}

/**
 * The value that each setting took, after defaults and fitting and before `exaggerate`. Lengths are rig units and
 * angles degrees. A gait leaves out those that the rig cannot obey.
 */
export interface UsedReport {
  speed?: number;
  frequency?: number;
  stride?: number;
  duty?: number;
  clearance?: number;
  bob?: number;
  pitch?: number;
  toeRoll?: number;
  legLength?: number;
  stepThreshold?: number;
}

export interface FixReport {
  /** Empty when the clip is unchanged. What could not be mended is still a finding, whose `hint` says why. */
  mended: Code[];
  /** The worst leg's slide, as in `legs`. */
  slide: { before: number | null; after: number | null };
  /** Leg lengths by which the joints have left their paths: the mean over joints and time, and the most. */
  moved: { mean: number; most: number };
  /** Of the clip as it was. */
  before: { verdict: Verdict; findings: Finding[] };
}

export interface Finding {
  code: Code;
  severity: Severity;
  /** Null when the fault is of the whole walker. */
  leg: string | null;
  /** Every leg with this fault, when there are too many to list apart; `leg` is the worst. */
  legs?: string[];
  phase: number;
  value: number;
  limit: number;
  message: string;
  hint: string;
}

export function describeRig({ rig, forward, legLength, legs }: Character): RigReport {
  return {
    format: rig.format,
    forward,
    legLength: significant(legLength),
    legs: legs.map(({ name, side, foot }) => ({ name, side, foot: rig.nodes[foot].name })),
    ...(rig.conventions.isAutoRigged && { guessed: true }),
    ...(rig.meshes.length === 0 && { bare: true }),
  };
}

export function describeUsed(used: UsedReport): UsedReport {
  const known = Object.entries(used).filter(([, value]) => typeof value === 'number');
  return Object.fromEntries(known.map(([name, value]) => [name, significant(value)]));
}

/** For values in the rig's own units, whose size is unknown. */
export function significant(value: number, digits = 4): number {
  return Number(value.toPrecision(digits)) + 0;
}

/** For phases, shares and angles. Adding 0 turns -0 into 0. */
export function rounded(value: number, decimals = 3): number {
  return Number(value.toFixed(decimals)) + 0;
}
