// Turns the faults that checks raise into the findings of a report.
import type { CheckContext, Fault } from './checks/check.js';
import { hasUnsureSole } from './checks/posture.js';
import { CODES, type Code, type CodeDeclaration, type Severity } from './codes.js';
import { rounded, significant, type ClipReport, type Finding } from './report.js';

export type Judgement = Pick<ClipReport, 'findings' | 'unjudged'>;

/** More faults of one kind than this are one systematic fault, and are reported once. */
const MOST_APART = 2;
const GUESSED = 'The file has no mesh for the feet, so this rests on guessed soles.';
export const SEVERITY_ORDER: readonly Severity[] = ['error', 'warning', 'info'];

/** `severity` is the code's usual one under the profile in use. */
export function toFindings(
  code: Code,
  severity: Severity,
  faults: Fault[],
  context: CheckContext,
): Finding[] {
  const { character, profile } = context;
  const declaration: CodeDeclaration = CODES[code];
  const isGuess = (fault: Fault): boolean =>
    !!declaration.restsOnSoles && !fault.isSure && hasUnsureSole(context, fault.leg);
  const severityOf = (fault: Fault): Severity => {
    const own = (fault.form && declaration.forms?.[fault.form]?.[profile]) ?? severity;
    return isGuess(fault) && own === 'error' ? 'warning' : own;
  };
  const nameOf = ({ leg }: Fault): string | null => (leg === undefined ? null : character.legs[leg].name);
  const toFinding = (fault: Fault): Finding => ({
    code,
    severity: severityOf(fault),
    leg: nameOf(fault),
    phase: rounded(fault.phase),
    value: significant(fault.value, 3),
    limit: significant(fault.limit, 3),
    message: isGuess(fault) ? `${fault.message} ${GUESSED}` : fault.message,
    hint: fault.hint ?? declaration.cure,
  });
  const rankOf = (fault: Fault): number => SEVERITY_ORDER.indexOf(severityOf(fault));

  return [...new Set(faults.map((fault) => fault.kind))].flatMap((kind) => {
    const alike = faults
      .filter((fault) => fault.kind === kind)
      .sort((first, second) => rankOf(first) - rankOf(second) || excessOf(second) - excessOf(first));
    if (alike.length <= MOST_APART) return alike.map(toFinding);
    const worst = toFinding(alike[0]);
    const legs = character.legs
      .filter((_, leg) => alike.some((fault) => fault.leg === leg))
      .map(({ name }) => name);
    const isAll = legs.length === character.legs.length;
    const extent = legs.length > 1 ? `${isAll ? 'all ' : ''}${legs.length} legs` : `${alike.length} places`;
    return [{ ...worst, legs, message: `${worst.message} It is the worst of ${extent} with this fault.` }];
  });
}

/** How far past its limit a fault is. Rounding keeps the order of mirrored legs. */
function excessOf({ value, limit }: Fault): number {
  return significant(Math.abs(value - limit) / (Math.abs(limit) || 1), 6);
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
