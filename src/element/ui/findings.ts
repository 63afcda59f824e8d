import { html, nothing, type TemplateResult } from 'lit';
import type { ClipReport, Finding } from '../../analysis/report.js';
import { reasonOf } from './badge.js';
import type { FixProps } from './fixer.js';
import { renderFixButton, renderFixes } from './fixes.js';
import { icon } from './icons.js';
import { renderMeasurements } from './measurements.js';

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
