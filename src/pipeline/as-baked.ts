// Stores with a baked clip how it was judged, and reads that back, so that it gets the same verdict when reopened.
import { newestBake } from '../analysis/choose-clip.js';
import { CODES, type Code } from '../analysis/codes.js';
import { SEVERITY_ORDER } from '../analysis/findings.js';
import type { DeclaredMotion } from '../analysis/measurement.js';
import type { ClipReport, Finding } from '../analysis/report.js';
import type { AnatomyHints } from '../anatomy/anatomy.js';
import { bakeRecordOf } from '../formats/bake-record.js';
import { isRecord } from '../formats/json.js';
import { highest } from '../math/series.js';
import * as kinds from '../options/kinds.js';
import type { Clip } from '../rig/clip.js';
import type { Profile } from '../rig/conventions.js';
import type { Rig } from '../rig/rig.js';

/** Under `judged` in a clip's bake record. */
export interface AsBaked extends AnatomyHints, DeclaredMotion {
  profile?: Profile;
  /** The row of the gait table, for a generated gait. */
  gait?: string;
  /** Set when its travel was asked for. */
  rootMotion?: 'travel';
  /** Whether the file's meshes are the stand-in of a rig that had none. */
  hasStandIn?: boolean;
  /** Whether it was judged by its bones alone, whatever meshes the file was given. */
  isSkeleton?: boolean;
  /** Those of `CARRIED` that it had. */
  findings: Finding[];
  /** Its `fingerprintOf`. */
  fingerprint: number[];
}

/** These rest on joints, curves or targets that a baked file may not hold, and so cannot be found again. */
export const CARRIED: readonly Code[] = ['joint-limit', 'ik-miss', 'straight-rest-leg', 'linear-keys'];
/** A fraction by which writing a clip may change its fingerprint. */
const REKEYING = 0.05;

/** The seconds and the length of a stride, which tell whether a clip has been edited since it was baked. */
export function fingerprintOf({ duration, strides, stride }: ClipReport): number[] {
  return [Number((duration / strides).toPrecision(4)), stride ?? 0];
}

export function isUnchanged({ fingerprint }: AsBaked, report: ClipReport): boolean {
  const changes = fingerprintOf(report).map((now, at) => Math.abs(now - fingerprint[at]) - REKEYING * now);
  return highest(changes) <= 0;
}

/** What a file says is checked as a setting would be, and whatever is malformed is left out. */
export function asBaked({ extras }: Clip): AsBaked | undefined {
  const judged = bakeRecordOf(extras)?.judged;
  if (!isRecord(judged)) return undefined;
  const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  return {
    profile: kinds.oneOf('machine', 'creature').parse(judged.profile),
    forward: kinds.axis.parse(judged.forward),
    legs: kinds.legs.parse(judged.legs),
    body: kinds.text.parse(judged.body),
    speed: kinds.nonNegative.parse(judged.speed),
    heading: kinds.anyNumber.parse(judged.heading),
    turn: kinds.anyNumber.parse(judged.turn),
    gait: kinds.word.parse(judged.gait),
    rootMotion: kinds.oneOf('travel').parse(judged.rootMotion),
    hasStandIn: judged.hasStandIn === true,
    isSkeleton: judged.isSkeleton === true,
    findings: listed(judged.findings).flatMap(toFinding),
    fingerprint: listed(judged.fingerprint).map(Number),
  };
}

/** The corrections with which the newest clip was baked or fixed, so far as the rig still has their nodes. */
export function bakedHints({ clips, nodes }: Rig): Partial<AsBaked> {
  const own = clips.filter((clip) => !clip.isBorrowed);
  const newest = newestBake(own) ?? own.findLast(asBaked);
  const { legs, body, forward, hasStandIn, isSkeleton }: Partial<AsBaked> = (newest && asBaked(newest)) ?? {};
  const has = (name?: string): boolean => name === undefined || nodes.some((node) => node.name === name);
  const hasLegs = !!legs?.length && legs.every(({ foot, hip }) => has(foot) && has(hip));
  return {
    legs: hasLegs ? legs : undefined,
    body: has(body) ? body : undefined,
    forward,
    hasStandIn,
    isSkeleton,
  };
}

function toFinding(given: unknown): Finding[] {
  if (!isRecord(given)) return [];
  const code = CARRIED.find((known) => known === given.code);
  const severity = SEVERITY_ORDER.find((known) => known === given.severity);
  const [phase, value, limit] = [given.phase, given.value, given.limit].map(Number);
  if (!code || !severity || !(phase >= 0 && phase <= 1) || !Number.isFinite(value + limit)) return [];
  const leg = typeof given.leg === 'string' ? given.leg : null;
  const legs = Array.isArray(given.legs) && { legs: given.legs.map(String) };
  const [message, hint] = [given.message, given.hint ?? CODES[code].cure].map(String);
  return [{ code, severity, leg, ...legs, phase, value, limit, message, hint }];
}
