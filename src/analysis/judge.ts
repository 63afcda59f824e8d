import type { Character } from '../character/character.js';
import type { Clip } from '../rig/clip.js';
import type { CheckContext, Fault, Generated } from './checks/check.js';
import { PoseCache } from './checks/pose-cache.js';
import { CHECKS } from './checks/index.js';
import { CODE_NAMES, CODES, LIMITS, type Code } from './codes.js';
import { hintAtMisses, SEVERITY_ORDER, toFindings, type Judgement } from './findings.js';
import { clamp } from '../math/core.js';
import { isOutOfScale } from './checks/export.js';
import { findCycle, type Padding } from './cycle.js';
import { claimsToWalk } from './locomotion.js';
import { whyUnjudged } from './reasons.js';
import type { DeclaredMotion, Measurement } from './measurement.js';
import type { Profile } from '../rig/conventions.js';
import { rounded, significant, type ClipReport, type Finding, type Verdict } from './report.js';

export interface JudgeOptions {
  /** By default `machine` for a `rig.json`, and otherwise `creature`. */
  profile?: Profile;
  /** Codes to accept: they are neither reported nor listed as unjudged. */
  ignore?: readonly string[];
  /** As given to `measureClip`. */
  declared?: DeclaredMotion;
  /** When the clip is that of a generated gait. */
  generated?: Generated;
  /** Findings that were made before the clip was baked. They stand in for the checks of their `codes`. */
  carried?: { codes: readonly Code[]; findings: Finding[] };
  /** What was cut from around the clip, which a game would still play. */
  padding?: Padding;
  /** The clip was cut from among other actions, so its seam is not judged. */
  isExcerpt?: boolean;
}

/** The verdict on a clip that has been measured. */
export function judgeClip(
  character: Character,
  clip: Clip,
  measurement: Measurement,
  options: JudgeOptions = {},
): ClipReport {
  const { profile = character.rig.conventions.profile } = options;
  const settled = { ...options, profile };
  const { findings, unjudged } = runChecks(character, clip, measurement, settled);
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
    ground: significant(rounded(character.ground / character.legLength, 6) * character.legLength),
    legs: measurement.legs.map(({ duty, contacts, slide }, leg) => ({
      name: character.legs[leg].name,
      duty: rounded(duty),
      contacts: contacts.map(([down, up]) => [rounded(down, 4), rounded(up, 4)]),
      slide: slide && rounded(slide, 4),
    })),
    profile,
    verdict: verdictOf({ findings, unjudged }),
    unjudged,
    ...(unjudged.length > 0 && { reason: whyUnjudged(character, clip, measurement, { findings, unjudged }) }),
    findings: options.generated ? hintAtMisses(findings) : findings,
  };
}

function runChecks(
  character: Character,
  clip: Clip,
  measurement: Measurement,
  {
    profile,
    ignore = [],
    declared = {},
    generated,
    carried,
    padding,
    isExcerpt = false,
  }: JudgeOptions & { profile: Profile },
): Judgement {
  const limits = Object.entries(LIMITS).map(([name, limit]) => [name, limit[profile]]);
  const { clip: cycle, range, padding: own, isStopMotion } = findCycle(character, clip);
  const context: CheckContext = {
    character,
    clip: cycle,
    padding: padding ?? own,
    profile,
    isExcerpt,
    isStopMotion,
    isOutOfScale: (measurement.locomotion || claimsToWalk(character, clip)) && isOutOfScale(character, cycle),
    measurement: measurement.cycle ?? measurement,
    declared,
    generated,
    limits: Object.fromEntries(limits),
    rig: character.rig,
    rest: character.rest,
    poses: new PoseCache(character, cycle, measurement.strides),
  };
  const inWholeClip = (fault: Fault): Fault => ({
    ...fault,
    phase: clamp((range[0] + fault.phase * cycle.duration) / (clip.duration || 1), 0, 1),
  });
  const findings: Finding[] = [];
  const unjudged: Code[] = [];
  for (const code of CODE_NAMES) {
    const severity = CODES[code][profile];
    if (severity === 'off' || ignore.includes(code)) continue;
    if (carried?.codes.includes(code)) {
      findings.push(...carried.findings.filter((finding) => finding.code === code));
      continue;
    }
    const faults = CHECKS[code](context)?.map(inWholeClip);
    if (faults && (faults.length > 0 || !clip.isIncomplete))
      findings.push(...toFindings(code, severity, faults, context));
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
