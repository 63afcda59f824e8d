import type { Character } from '../character/character.js';
import type { GeneratedGait } from '../gait/settings.js';
import type { Clip } from '../rig/clip.js';
import type { CheckContext, Fault } from './checks/check.js';
import { PoseCache } from './checks/pose-cache.js';
import { CHECKS } from './checks/index.js';
import { CODE_NAMES, CODES, LIMITS, type Code } from './codes.js';
import { hintAtMisses, toFindings, type Judgement } from './findings.js';
import { cycleOf } from '../clip/keys.js';
import { afterLeadIn } from './lead-in.js';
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
  generated?: GeneratedGait;
}

const SEVERITY_ORDER = ['error', 'warning', 'info'];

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
    findings: options.generated ? hintAtMisses(findings) : findings,
  };
}

function runChecks(
  character: Character,
  clip: Clip,
  measurement: Measurement,
  { profile, ignore = [], declared = {}, generated }: JudgeOptions & { profile: Profile },
): Judgement {
  const limits = Object.entries(LIMITS).map(([name, limit]) => [name, limit[profile]]);
  const cycle = cycleOf(clip);
  const wait = clip.duration - cycle.duration;
  const context: CheckContext = {
    character,
    clip: cycle,
    wait,
    measurement: measurement.cycle ?? measurement,
    declared,
    generated,
    limits: Object.fromEntries(limits),
    rig: character.rig,
    rest: character.rest,
    poses: new PoseCache(character, cycle, measurement.strides),
  };
  const inWholeClip = (fault: Fault): Fault =>
    wait > 0 && fault.phase > 0 ? { ...fault, phase: afterLeadIn(fault.phase, wait / clip.duration) } : fault;
  const findings: Finding[] = [];
  const unjudged: Code[] = [];
  for (const code of CODE_NAMES) {
    const severity = CODES[code][profile];
    if (severity === 'off' || ignore.includes(code)) continue;
    const faults = CHECKS[code](context)?.map(inWholeClip);
    if (faults && (faults.length > 0 || !clip.isIncomplete))
      findings.push(...toFindings(code, severity, faults, character, profile));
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
