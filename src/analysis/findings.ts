// Turns the faults that checks raise into the findings of a report.
import type { Character } from '../character/character.js';
import type { Fault } from './checks/check.js';
import { CODES, type Code, type Severity } from './codes.js';
import { rounded, significant, type ClipReport, type Finding } from './report.js';
import { maxBy } from '../math/series.js';
import type { Profile } from '../rig/conventions.js';

export type Judgement = Pick<ClipReport, 'findings' | 'unjudged'>;

/** More faults of one kind than this are one systematic fault, and are reported once. */
const MOST_APART = 2;

/** `severity` is the code's usual one under `profile`. */
export function toFindings(
  code: Code,
  severity: Severity,
  faults: Fault[],
  character: Character,
  profile: Profile,
): Finding[] {
  const declaration = CODES[code];
  const nameOf = ({ leg }: Fault): string | null => (leg === undefined ? null : character.legs[leg].name);
  const toFinding = (fault: Fault): Finding => ({
    code,
    severity: fault.isMild && 'mild' in declaration ? declaration.mild[profile] : severity,
    leg: nameOf(fault),
    phase: rounded(fault.phase),
    value: significant(fault.value, 3),
    limit: significant(fault.limit, 3),
    message: fault.message,
    hint: fault.hint ?? declaration.cure,
  });

  return [...new Set(faults.map((fault) => fault.kind))].flatMap((kind) => {
    const alike = faults.filter((fault) => fault.kind === kind);
    if (alike.length <= MOST_APART) return alike.map(toFinding);
    const worst = toFinding(maxBy(alike, ({ value, limit }) => Math.abs(value - limit)) ?? alike[0]);
    const legs = [...new Set(alike.flatMap((fault) => nameOf(fault) ?? []))];
    const isAll = legs.length === character.legs.length;
    const extent = legs.length > 1 ? `${isAll ? 'all ' : ''}${legs.length} legs` : `${alike.length} places`;
    return [{ ...worst, legs, message: `${worst.message} It is the worst of ${extent} with this fault.` }];
  });
}

/** A generated foot that reaches its targets has none of these faults. */
const ECHOES_OF_A_MISS: readonly Code[] = [
  'no-stance',
  'foot-slide',
  'ground-penetration',
  'foot-float',
  'swing-scuff',
];

/** Nobody keyed a generated gait, so hints about keys would mislead. */
export function hintAtMisses(findings: Finding[]): Finding[] {
  const hint = findings.some(({ code }) => code === 'ik-miss')
    ? 'This follows from `ik-miss`: cure that first.'
    : 'The gait does not suit this rig as set. Change `speed`, `frequency`, `clearance` or `toe-roll`.';
  return findings.map((finding) =>
    ECHOES_OF_A_MISS.includes(finding.code) ? { ...finding, hint } : finding,
  );
}
