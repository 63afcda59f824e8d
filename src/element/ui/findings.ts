import { html, nothing, type TemplateResult } from 'lit';
import type { ClipReport, FileReport, Finding } from '../../analysis/report.js';
import type { Say } from '../labels.js';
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

/** Why checks were not made, and what to do: for the file, then for the clip. */
export function reasonsOf(report: FileReport): string[] {
  const [clip] = report.clips ?? [];
  const reasons = report.error ? [] : [clip.verdict === 'unjudged' && report.reason, clip.reason];
  return [...new Set(reasons)].flatMap((reason) => (reason ? reason.replaceAll('`', '') : []));
}

export function renderBadge({ solution, panel, commands, say }: ControlProps): unknown {
  // A reactive walker has no cycle to judge.
  if (solution?.kind !== 'cycle') return nothing;
  const [clip] = solution.report.clips!;
  const [worst] =
    clip.verdict === 'unjudged' ? reasonsOf(solution.report) : clip.findings.map(({ message }) => message);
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
  props: ControlProps,
  clip: ClipReport,
  coversPicture: boolean,
  coversGraph: boolean,
): TemplateResult {
  const { commands, ghost, say } = props;
  const reasons = reasonsOf(props.solution!.report);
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
          </li>`,
      )}
    </ul>
    ${reasons.map((reason) => html`<p class=${clip.verdict === 'unjudged' ? '' : 'hint'}>${reason}</p>`)}
    ${renderMeasurements(say, clip, ghost?.report.clips?.[0])}
    <label class="picker">
      ${say('graph')}
      <select @change=${pickLeg}>
        <option .selected=${props.leg < 0}>${say('noLeg')}</option>
        ${clip.legs.map(({ name }, leg) => html`<option .selected=${props.leg === leg}>${name}</option>`)}
      </select>
    </label>
    <button class="offer" @click=${() => commands.togglePanel('feet')}>${say('feet')}</button>
  </section>`;
}
