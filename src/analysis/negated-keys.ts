import { scaleValues } from '../clip/keys.js';
import type { Clip, Track } from '../rig/clip.js';
import type { Rig } from '../rig/rig.js';
import type { Code } from './codes.js';
import type { Judgement } from './findings.js';
import type { Finding } from './report.js';

/** What keys of the wrong sign do to a walk. */
const SYMPTOMS: readonly Code[] = ['backward-walk', 'no-stance', 'ground-penetration', 'foot-float'];
const NEGATE = 'Negate the x rotations: the keys were solved for the opposite sign.';

/**
 * `rig.json` turns about x against the right-hand rule, and authors often solve for the other sign.
 * Negating changes any walk, so it is offered only when `retry` shows every symptom gone and no new fault.
 */
export function hintAtNegating(
  rig: Rig,
  clip: Clip,
  findings: Finding[],
  retry: (clip: Clip) => Judgement,
): Finding[] {
  const cause = findings.find(({ code }) => SYMPTOMS.includes(code));
  if (!cause || rig.joints.length === 0) return findings;
  const after = retry(negated(rig, clip));
  const isIn = (list: Finding[], code: Code): boolean => list.some((finding) => finding.code === code);
  const remains = ({ code, severity }: Finding): boolean =>
    SYMPTOMS.includes(code) || (severity !== 'info' && !isIn(findings, code));
  if (after.unjudged.length > 0 || after.findings.some(remains)) return findings;
  const echo = `This has the same cause as \`${cause.code}\`, and goes away when you negate the x rotations.`;
  return findings.map((finding) =>
    isIn(after.findings, finding.code)
      ? finding
      : { ...finding, hint: finding.code === cause.code ? NEGATE : echo },
  );
}

/** Whether `hintAtNegating` found that to be the cure. */
export function wantsNegating(findings: readonly Finding[]): boolean {
  return findings.some(({ hint }) => hint === NEGATE);
}

export function negated(rig: Rig, clip: Clip): Clip {
  return { ...clip, tracks: clip.tracks.map((track) => negateIfAboutX(rig, track)) };
}

function negateIfAboutX(rig: Rig, track: Track): Track {
  if (track.kind !== 'curve' && track.kind !== 'joint') return track;
  const { kind, axis } = rig.joints[track.target];
  return kind === 'rotation' && Math.abs(axis[0]) >= Math.SQRT1_2 ? scaleValues(track, -1) : track;
}
