import { highest } from '../math/series.js';
import { FIXABLE, type Code } from './codes.js';
import type { ClipReport } from './report.js';

/** Of a stride: the drift that keys at 30 frames a second leave in a solved stance. */
export const SOUND_SLIDE = 0.015;

/** The worst leg's slide; null when none has one. */
export function slideOf({ legs }: ClipReport): number | null {
  const worst = highest(legs, ({ slide }) => slide ?? -1);
  return worst < 0 ? null : worst;
}

/** What `fix="all"` takes on. A creature's root motion is meant, and slide is worth mending before it is a finding. */
export function fixableIn(report: ClipReport): Code[] {
  const isFound = (wanted: Code): boolean =>
    report.findings.some(
      ({ code, severity }) => code === wanted && !(code === 'root-drift' && severity === 'info'),
    );
  return FIXABLE.filter(
    (code) => isFound(code) || (code === 'foot-slide' && (slideOf(report) ?? 0) > SOUND_SLIDE),
  );
}
