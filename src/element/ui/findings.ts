import { html, nothing, type TemplateResult } from 'lit';
import type { ClipReport, Finding } from '../../analysis/report.js';
import type { Say } from '../labels.js';
import { icon, type IconName } from './icons.js';
import { renderMeasurements } from './measurements.js';
import type { Screen } from './state.js';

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

export function renderBadge({ player, inspection, say }: Screen): unknown {
  const clip = player.loader.solution?.report.clips?.[0];
  // A reactive walker has no cycle to judge.
  if (!clip || player.time.stream) return nothing;
  return html`<button
    class="badge ${clip.verdict}"
    part="verdict"
    data-opens="findings"
    title=${say('findings')}
    aria-label="${say('findings')}: ${summaryOf(say, clip)}"
    aria-expanded=${inspection.panel === 'findings'}
    @click=${() => inspection.toggle('findings')}
  >
    ${icon(VERDICT_ICONS[clip.verdict])}<span>${summaryOf(say, clip)}</span><b>${faultCount(clip) || ''}</b>
  </button>`;
}

/** Choosing a finding closes a list that `coversPicture`, and choosing a leg one that `coversGraph`. */
export function renderFindings(
  screen: Screen,
  clip: ClipReport,
  coversPicture: boolean,
  coversGraph: boolean,
): TemplateResult {
  const { inspection, player, say, change } = screen;
  const pickLeg = (event: Event): void => {
    inspection.pickLeg((event.target as HTMLSelectElement).selectedIndex - 1);
    if (coversGraph) inspection.toggle(undefined);
  };
  const pick = (finding: Finding): void => {
    inspection.pickFinding(finding);
    if (coversPicture) inspection.toggle(undefined);
    change({ paused: true });
    player.time.seek(finding.phase);
  };
  return html`<section class="panel" part="findings" aria-label=${say('findings')}>
    ${clip.verdict === 'pass' && clip.findings.length === 0 ? html`<p>${say('allPassed')}</p>` : nothing}
    <ul>
      ${clip.findings.map(
        (finding) =>
          html`<li>
            <button
              class="finding"
              aria-pressed=${finding === inspection.finding}
              @click=${() => pick(finding)}
            >
              ${icon(finding.severity)}
              <strong>${finding.code}</strong>
              <small>${[say(finding.severity), finding.leg].filter(Boolean).join(' · ')}</small>
              <span>${finding.message}</span>
              <span class="hint">${finding.hint.replaceAll('`', '')}</span>
            </button>
          </li>`,
      )}
    </ul>
    ${clip.unjudged.length > 0 ? html`<p class="hint">${say('couldNotJudge', { codes: clip.unjudged.join(', ') })}</p>` : nothing}
    ${renderMeasurements(say, clip, player.comparison.solution?.report.clips?.[0])}
    <label class="picker">
      ${say('graph')}
      <select @change=${pickLeg}>
        <option .selected=${inspection.leg < 0}>${say('noLeg')}</option>
        ${clip.legs.map(({ name }, leg) => html`<option .selected=${inspection.leg === leg}>${name}</option>`)}
      </select>
    </label>
  </section>`;
}
