import type { Anatomy } from '../anatomy/anatomy.js';
import type { GeneratedGait } from '../gait/settings.js';
import type { Clip, Track } from '../rig/clip.js';
import { Pose } from '../rig/pose.js';
import type { Rig } from '../rig/rig.js';
import type { Evidence } from './checks/check.js';
import { Film } from './checks/film.js';
import { CHECKS } from './checks/index.js';
import { CODE_NAMES, CODES, defaultProfile, LIMITS, type Code, type Profile } from './codes.js';
import { toFindings } from './findings.js';
import { measureClip } from './measure.js';
import type { DeclaredMotion, Measurement } from './measurement.js';
import { rounded, significant, type ClipReport, type Finding, type Verdict } from './report.js';

export interface JudgeOptions {
  /** By default `machine` for a `rig.json`, and otherwise `creature`. */
  profile?: Profile;
  /** Codes to accept: they are neither reported nor listed as unjudged. */
  ignore?: readonly string[];
  /** As given to `measureClip`. */
  declared?: DeclaredMotion;
  /** When the clip is that of a generated gait. */
  generated?: GeneratedGait;
}

type Judgement = Pick<ClipReport, 'findings' | 'unjudged'>;

const SEVERITY_ORDER = ['error', 'warning', 'info'];
const NEGATE =
  'Negate the x rotations: the keys were solved for the opposite sign, and with it this fault goes away.';

export function judgeClip(
  rig: Rig,
  anatomy: Anatomy,
  clip: Clip,
  measurement: Measurement,
  options: JudgeOptions = {},
): ClipReport {
  const { profile = defaultProfile(rig.format) } = options;
  const settled = { ...options, profile };
  const { findings, unjudged } = runChecks(rig, anatomy, clip, measurement, settled);
  const cured = curedByNegating(rig, anatomy, clip, findings, settled);
  const { speed, heading, speedRange, stride, belt } = measurement;
  return {
    name: clip.name,
    duration: significant(clip.duration, 5),
    locomotion: measurement.locomotion,
    rootMotion: measurement.rootMotion,
    speed: speed && significant(speed),
    // Rounding must not carry a heading out of (-180, 180].
    heading: heading && (heading < -179.95 ? 180 : rounded(heading, 1)),
    turn: rounded(belt.turn, 1),
    gait: measurement.gait,
    beltSpeed: significant(belt.speed),
    speedRange: speedRange && [significant(speedRange[0]), significant(speedRange[1])],
    stride: stride && significant(stride),
    strides: measurement.strides,
    ground: significant(rounded(anatomy.ground / anatomy.legLength, 6) * anatomy.legLength),
    legs: measurement.legs.map(({ duty, contacts, slide }, leg) => ({
      name: anatomy.legs[leg].name,
      duty: rounded(duty),
      contacts: contacts.map(([down, up]) => [rounded(down, 4), rounded(up, 4)]),
      slide: slide && rounded(slide, 4),
    })),
    profile,
    verdict: verdictOf({ findings, unjudged }),
    unjudged,
    findings: findings.map((finding) => (cured.has(finding.code) ? { ...finding, hint: NEGATE } : finding)),
  };
}

function runChecks(
  rig: Rig,
  anatomy: Anatomy,
  clip: Clip,
  measurement: Measurement,
  { profile, ignore = [], declared = {}, generated }: JudgeOptions & { profile: Profile },
): Judgement {
  let film: Film | undefined;
  const limits = Object.entries(LIMITS).map(([name, limit]) => [name, limit[profile]]);
  const evidence: Evidence = {
    rig,
    anatomy,
    clip,
    measurement,
    declared,
    generated,
    limits: Object.fromEntries(limits),
    rest: new Pose(rig),
    get film() {
      return (film ??= new Film(rig, clip, measurement.strides));
    },
  };
  const findings: Finding[] = [];
  const unjudged: Code[] = [];
  for (const code of CODE_NAMES) {
    const severity = CODES[code][profile];
    if (severity === 'off' || ignore.includes(code)) continue;
    const faults = CHECKS[code](evidence);
    if (faults) findings.push(...toFindings(code, severity, faults, anatomy, profile));
    else unjudged.push(code);
  }
  const rank = ({ severity }: Finding): number => SEVERITY_ORDER.indexOf(severity);
  return { findings: findings.sort((first, second) => rank(first) - rank(second)), unjudged };
}

function verdictOf({ findings, unjudged }: Judgement): Verdict {
  if (findings.some(({ severity }) => severity === 'error')) return 'fail';
  if (findings.some(({ severity }) => severity === 'warning')) return 'warn';
  return unjudged.length > 0 ? 'unjudged' : 'pass';
}

/**
 * `rig.json` turns about x against the right-hand rule, and authors often solve for the other sign.
 * Negating mirrors any walk, so it is a cure only if the result walks forward and has no new fault.
 */
function curedByNegating(
  rig: Rig,
  anatomy: Anatomy,
  clip: Clip,
  findings: Finding[],
  options: JudgeOptions & { profile: Profile },
): Set<Code> {
  const before = new Set(findings.map(({ code }) => code));
  if (!before.has('backward-walk') || rig.joints.length === 0) return new Set();
  const negated = { ...clip, tracks: clip.tracks.map((track) => negateIfAboutX(rig, track)) };
  const measurement = measureClip(rig, anatomy, negated, options.declared);
  const result = runChecks(rig, anatomy, negated, measurement, options);
  const after = new Set(result.findings.map(({ code }) => code));
  const isWorse = result.findings.some(({ code, severity }) => severity !== 'info' && !before.has(code));
  if (isWorse || result.unjudged.length > 0 || after.has('backward-walk')) return new Set();
  return new Set([...before].filter((code) => !after.has(code)));
}

function negateIfAboutX(rig: Rig, track: Track): Track {
  if (track.kind !== 'curve' && track.kind !== 'joint') return track;
  const { kind, axis } = rig.joints[track.target];
  if (kind !== 'rotation' || Math.abs(axis[0]) < Math.SQRT1_2) return track;
  if (track.kind !== 'curve') return { ...track, values: track.values.map((value) => -value) };
  const keys = track.keys.map(({ value, inHandle, outHandle, ...key }) => ({
    ...key,
    value: -value,
    inHandle: inHandle && ([inHandle[0], -inHandle[1]] as typeof inHandle),
    outHandle: outHandle && ([outHandle[0], -outHandle[1]] as typeof outHandle),
  }));
  return { ...track, keys };
}
