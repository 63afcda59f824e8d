import { html, nothing, type TemplateResult } from 'lit';
import type { ClipReport, Finding } from '../../analysis/report.js';
import { counted, figure } from './format.js';
import { icon, type IconName } from './icons.js';
import type { Screen } from './screen.js';

const VERDICT_ICONS: Record<ClipReport['verdict'], IconName> = {
  pass: 'pass',
  warn: 'warning',
  fail: 'error',
  unjudged: 'unjudged',
};

function summaryOf({ verdict, findings }: ClipReport): string {
  if (verdict === 'pass') return 'Pass';
  if (verdict === 'unjudged') return 'Not judged';
  const severity = verdict === 'fail' ? 'error' : 'warning';
  return counted(findings.filter((finding) => finding.severity === severity).length, severity);
}

export function renderBadge({ player, inspection }: Screen): unknown {
  const clip = player.loader.solution?.report.clips?.[0];
  // A reactive walker has no cycle to judge.
  if (!clip || player.stream) return nothing;
  return html`<button
    class="badge ${clip.verdict}"
    part="verdict"
    title="Findings"
    aria-label="Findings: ${summaryOf(clip)}"
    aria-expanded=${inspection.isListOpen}
    @click=${() => inspection.toggleList()}
  >
    ${icon(VERDICT_ICONS[clip.verdict])}<span>${summaryOf(clip)}</span>
  </button>`;
}

/** Choosing a finding closes a list that `coversPicture`, and choosing a leg one that `coversGraph`. */
export function renderFindings(
  screen: Screen,
  clip: ClipReport,
  coversPicture: boolean,
  coversGraph: boolean,
): TemplateResult {
  const { inspection, player, change } = screen;
  const pick = (finding: Finding): void => {
    inspection.pickFinding(finding);
    if (coversPicture) inspection.toggleList(false);
    change({ paused: true });
    player.seek(finding.phase);
  };
  return html`<section class="panel" part="findings" aria-label="Findings">
    ${clip.verdict === 'pass' && clip.findings.length === 0 ? html`<p>Every check passed.</p>` : nothing}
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
              <small>${[finding.severity, finding.leg].filter(Boolean).join(' · ')}</small>
              <span>${finding.message}</span>
              <span class="hint">${finding.hint.replaceAll('`', '')}</span>
            </button>
          </li>`,
      )}
    </ul>
    ${clip.unjudged.length > 0 ? html`<p class="hint">Could not be judged: ${clip.unjudged.join(', ')}.</p>` : nothing}
    ${renderMeasurements(screen, clip, coversGraph)}
  </section>`;
}

function renderMeasurements({ inspection }: Screen, clip: ClipReport, coversGraph: boolean): TemplateResult {
  const measured = (value: number | null, unit: string): string =>
    value === null ? 'not measurable' : figure(value) + unit;
  const rows = {
    Gait: clip.gait ?? 'not named',
    Speed: measured(clip.speed, ' u/s'),
    Stride: measured(clip.stride, ' u'),
    Heading: measured(clip.heading === null ? null : Math.round(clip.heading), '°'),
    Cycle: `${figure(clip.duration)} s, ${counted(clip.strides, 'stride')}`,
    'Root motion': clip.rootMotion ? 'yes, held on station' : 'no',
  };
  const pickLeg = (event: Event): void => {
    inspection.pickLeg((event.target as HTMLSelectElement).selectedIndex - 1);
    if (coversGraph) inspection.toggleList(false);
  };
  return html`<dl>
    ${Object.entries(rows).map(
      ([term, value]) =>
        html`<dt>${term}</dt>
          <dd>${value}</dd>`,
    )}
    <dt>Graph</dt>
    <dd>
      <select aria-label="Leg to graph" @change=${pickLeg}>
        <option .selected=${inspection.leg < 0}>no leg</option>
        ${clip.legs.map(
          ({ name, duty }, leg) =>
            html`<option .selected=${inspection.leg === leg}>
              ${name}, down ${Math.round(100 * duty)}%
            </option>`,
        )}
      </select>
    </dd>
  </dl>`;
}
