/** What the list of findings shows of `fix`: its buttons, and what it changed. */
import { html, nothing, type TemplateResult } from 'lit';
import type { Code } from '../../analysis/codes.js';
import type { ClipReport, FixReport } from '../../analysis/report.js';
import { nativeOutputsOf, OUTPUTS } from '../../options/outputs.js';
import type { Say } from '../labels.js';
import type { FixProps } from './fixer.js';
import { roundedPercent } from './format.js';
import { icon } from './icons.js';
import { figuresOf } from './mended.js';

/** The head of the list of findings. */
export function renderFixes(props: FixProps, clip: ClipReport): unknown {
  const { fixer, say } = props;
  const offered = fixer.offeredFor(clip);
  const { fix } = clip;
  if (!fix && offered.length === 0) return nothing;
  const isSlight = offered.includes('foot-slide') && !clip.findings.some(({ code }) => code === 'foot-slide');
  const slide = roundedPercent(Math.max(0, ...clip.legs.map((leg) => leg.slide ?? 0)));
  const isMended = Boolean(fix?.mended.length);
  const working = fixer.isWorking ? say('fixing') : fixer.isSaving && say('saving');
  const note = working || (!fix && offered.join(', '));
  return html`<div class="fixes" part="fixes" role="group" aria-label=${say('fixes')} tabindex="-1">
    ${fix ? renderOutcome(say, fix) : nothing}
    ${isSlight ? html`<p>${say('slightSlide', { slide })}</p>` : nothing}
    <div class="actions">
      ${offered.length > 0 ? renderAction(props, 'fixAll', () => fixer.fix('all')) : nothing}
      ${fix ? renderAction(props, 'undo', () => fixer.undo()) : nothing}
      ${isMended ? renderDownloads(props, Boolean(working)) : nothing}
      ${note ? html`<small>${note}</small>` : nothing}
    </div>
    <div role="status">${fixer.saved.map((line) => html`<p class="hint">${line}</p>`)}</div>
  </div>`;
}

/** A model that has a way back to its own tool or game names each format, with its own first. */
function renderDownloads(props: FixProps, isWorking: boolean): TemplateResult[] {
  const { fixer, solution, say } = props;
  const formats = [...nativeOutputsOf(solution?.report.rig?.format), 'glb' as const];
  return formats.map(
    (format) =>
      html`<button
        class="offer"
        part="download"
        aria-disabled=${isWorking}
        @click=${() => fixer.download(props, format)}
      >
        ${formats.length > 1 ? say('downloadAs', { ending: OUTPUTS[format].ending }) : say('download')}
      </button>`,
  );
}

export function renderFixButton(props: FixProps, clip: ClipReport, code: Code): unknown {
  const { fixer, say } = props;
  return fixer.offeredFor(clip).includes(code)
    ? renderAction(props, 'fix', () => fixer.fix(code), say('fixCode', { code }))
    : nothing;
}

/** The button may go with its own act, so the focus moves to where the outcome will be. */
function renderAction(
  { fixer, say }: FixProps,
  label: 'fix' | 'fixAll' | 'undo',
  act: () => void,
  spokenLabel?: string,
): TemplateResult {
  const press = (event: Event): void => {
    (event.target as Element).closest('.panel')!.querySelector<HTMLElement>('.fixes')!.focus();
    act();
  };
  return html`<button
    class="offer"
    part=${label === 'fixAll' ? 'fix-all' : label}
    aria-label=${spokenLabel ?? nothing}
    aria-disabled=${fixer.isWorking}
    @click=${press}
  >
    ${say(label)}
  </button>`;
}

function renderOutcome(say: Say, fix: FixReport): TemplateResult {
  if (fix.mended.length === 0) return html`<p>${say('unchanged')}</p>`;
  return html`<p class="codes">
      <strong>${icon('wrench')}${say('mended')}</strong>
      ${fix.mended.map((code) => html`<span>${code}</span> `)}
    </p>
    <dl>
      ${figuresOf(say, fix).map(
        ([name, figure]) =>
          html`<dt>${name}</dt>
            <dd>${figure}</dd>`,
      )}
    </dl>`;
}
