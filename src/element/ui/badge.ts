import { html, nothing } from 'lit';
import type { ClipReport, FileReport } from '../../analysis/report.js';
import type { Say } from '../labels.js';
import { icon, type IconName } from './icons.js';
import type { ControlProps } from './state.js';

const VERDICT_ICONS: Record<ClipReport['verdict'], IconName> = {
  pass: 'pass',
  warn: 'warning',
  fail: 'error',
  unjudged: 'unjudged',
};

/** The findings that decide the verdict. */
function faultCount({ verdict, findings }: ClipReport): number {
  return findings.filter(({ severity }) => severity === (verdict === 'fail' ? 'error' : 'warning')).length;
}

function summaryOf(say: Say, clip: ClipReport): string {
  const { verdict } = clip;
  if (verdict === 'pass' || verdict === 'unjudged') return say(verdict);
  const count = faultCount(clip);
  const [one, many] =
    verdict === 'fail' ? (['oneError', 'errors'] as const) : (['oneWarning', 'warnings'] as const);
  return say(count === 1 ? one : many, { count });
}

/** Why checks were not made, and what to do. That the whole file has no walk says more than that this clip is none. */
export function reasonOf(report: FileReport): string | undefined {
  if (report.error) return undefined;
  const [clip] = report.clips;
  const reason = (clip.verdict === 'unjudged' && !clip.locomotion && report.reason) || clip.reason;
  return reason?.replaceAll('`', '');
}

export function renderBadge({ solution, panel, commands, say }: ControlProps): unknown {
  // A reactive walker has no cycle to judge.
  if (solution?.kind !== 'cycle') return nothing;
  const [clip] = solution.report.clips!;
  const worst = (clip.verdict === 'unjudged' && reasonOf(solution.report)) || clip.findings[0]?.message;
  return html`<button
    class="badge ${clip.verdict}"
    part="verdict"
    data-opens="findings"
    title=${worst ?? say('findings')}
    aria-label="${say('findings')}: ${summaryOf(say, clip)}"
    aria-expanded=${panel === 'findings'}
    @click=${() => commands.togglePanel('findings')}
  >
    ${icon(VERDICT_ICONS[clip.verdict])}<span>${summaryOf(say, clip)}</span><b>${faultCount(clip) || ''}</b>
  </button>`;
}
