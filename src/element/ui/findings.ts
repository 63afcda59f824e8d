import { html, nothing, type TemplateResult } from 'lit';
import type { ClipReport, FileReport, Finding } from '../../analysis/report.js';
import type { Say } from '../labels.js';
import type { FixProps } from './fixer.js';
import { renderFixButton, renderFixes } from './fixes.js';
import { icon, type IconName } from './icons.js';
import { renderMeasurements } from './measurements.js';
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

/** Choosing a finding closes a list that `coversPicture`, and choosing a leg one that `coversGraph`. */
export function renderFindings(
  props: FixProps,
  clip: ClipReport,
  coversPicture: boolean,
  coversGraph: boolean,
): TemplateResult {
  const { commands, ghost, say } = props;
  const reason = reasonOf(props.solution!.report);
  const hasLegs = props.solution!.report.rig!.legs.length > 0;
  const feetButton = html`<button class="offer" @click=${() => commands.togglePanel('feet')}>
    ${say('feet')}
  </button>`;
  const pickLeg = (event: Event): void => {
    commands.pickLeg((event.target as HTMLSelectElement).selectedIndex - 1);
    if (coversGraph) commands.togglePanel();
  };
  const pick = (finding: Finding): void => {
    commands.pickFinding(finding);
    if (coversPicture) commands.togglePanel();
    commands.change({ paused: true });
    commands.pauseAt(finding.phase);
  };
  return html`<section class="panel" part="findings" aria-label=${say('findings')}>
    ${renderFixes(props, clip)}
    ${clip.verdict === 'pass' && clip.findings.length === 0 ? html`<p>${say('allPassed')}</p>` : nothing}
    <ul>
      ${clip.findings.map(
        (finding) =>
          html`<li>
            <button class="finding" aria-pressed=${finding === props.finding} @click=${() => pick(finding)}>
              ${icon(finding.severity)}
              <strong>${finding.code}</strong>
              <small>${[say(finding.severity), finding.leg].filter(Boolean).join(' · ')}</small>
              <span>${finding.message}</span>
              <span class="hint">${finding.hint.replaceAll('`', '')}</span>
            </button>
            ${renderFixButton(props, clip, finding.code)}
          </li>`,
      )}
    </ul>
    ${reason ? html`<p class=${clip.verdict === 'unjudged' ? '' : 'hint'}>${reason}</p>` : nothing}
    ${hasLegs ? nothing : feetButton} ${renderMeasurements(say, clip, ghost?.report.clips?.[0])}
    <label class="picker">
      ${say('graph')}
      <select @change=${pickLeg}>
        <option .selected=${props.leg < 0}>${say('noLeg')}</option>
        ${clip.legs.map(({ name }, leg) => html`<option .selected=${props.leg === leg}>${name}</option>`)}
      </select>
    </label>
    ${hasLegs ? feetButton : nothing}
  </section>`;
}
