/** What the controls show of `fix`: its buttons, what it changed, and a mark on the picture. */
import { html, nothing, type TemplateResult } from 'lit';
import type { Code } from '../../analysis/codes.js';
import type { ClipReport, FixReport } from '../../analysis/report.js';
import { nativeOutputsOf, OUTPUTS } from '../../options/outputs.js';
import type { Say } from '../labels.js';
import type { FixProps } from './fixer.js';
import { roundedPercent } from './format.js';
import { icon } from './icons.js';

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

/** Over the picture, so that a mended walk is never taken for the file's own. */
export function renderMendedMark(props: FixProps, { fix }: ClipReport): unknown {
  const { fixer, ghost, panel, commands, say } = props;
  if (!fixer.isWorking && !fix?.mended.length) return nothing;
  const slide = fix?.mended.includes('foot-slide') && slideChange(say, fix);
  return html`<button
    class="mended"
    part="mended"
    aria-expanded=${panel === 'findings'}
    @click=${() => commands.togglePanel('findings')}
  >
    ${
      fixer.isWorking
        ? say('fixing')
        : html`<strong>${icon('wrench')}${say('mended')}</strong>
            ${ghost?.kept ? html`<span class="key">${say('original')}</span>` : nothing}
            ${slide ? html`<span class="figure">${say('slideOfMark', { change: slide })}</span>` : nothing}`
    }
  </button>`;
}

/** For a screen reader, after a viewer's own act. */
export function announcementOf({ fixer, solution, say }: FixProps): string {
  if (!fixer.lastAct || !solution) return '';
  if (fixer.isWorking) return say('fixing');
  const fix = solution.report.clips?.[0].fix;
  if (fixer.lastAct === 'undo') return say('undone');
  if (!fix?.mended.length) return say('unchanged');
  const figures = figuresOf(say, fix).map((figure) => figure.join(': '));
  return [`${say('mended')}: ${fix.mended.join(', ')}`, ...figures].join('. ');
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

function figuresOf(say: Say, fix: FixReport): [name: string, figure: string][] {
  const slide = slideChange(say, fix);
  const [mean, most] = [fix.moved.mean, fix.moved.most].map(roundedPercent);
  const moved: [string, string] = [say('jointsMoved'), say('movedBy', { mean, most })];
  return slide ? [[say('slide'), say('ofStride', { change: slide })], moved] : [moved];
}

function slideChange(say: Say, { slide: { before, after } }: FixReport): string | undefined {
  return before === null || after === null
    ? undefined
    : say('fromTo', { before: roundedPercent(before), after: roundedPercent(after) });
}
