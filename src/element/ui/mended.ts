/** What tells that a clip is mended while the list of findings is closed. */
import { html, nothing } from 'lit';
import type { ClipReport, FixReport } from '../../analysis/report.js';
import type { Say } from '../labels.js';
import type { FixProps } from './fixer.js';
import { roundedPercent } from './format.js';
import { icon } from './icons.js';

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

export function figuresOf(say: Say, fix: FixReport): [name: string, figure: string][] {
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
