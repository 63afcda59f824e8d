import { html, nothing, type TemplateResult } from 'lit';
import type { ClipReport } from '../../analysis/report.js';
import { wrapDegrees } from '../../math/core.js';
import type { Say } from '../labels.js';
import type { ControlLabel } from './control-labels.js';
import { formatNumber, roundedPercent } from './format.js';

type Row = [label: ControlLabel, read: (clip: ClipReport) => number | string | null, unit?: string];

const UNKNOWN = '–';

/** The figures of a clip. With a `ghost`, its figures stand beside them, and the change from it to the clip. */
export function renderMeasurements(
  say: Say,
  clip: ClipReport,
  ghost: ClipReport | undefined,
): TemplateResult {
  const rows: Row[] = [
    ['gait', ({ gait }) => gait?.replaceAll('_', ' ') ?? null],
    ['speed', ({ speed }) => speed, ' u/s'],
    ['stride', ({ stride }) => stride, ' u'],
    ['heading', ({ heading }) => heading && Math.round(heading), '°'],
    ['cycle', ({ duration }) => duration, ' s'],
    ['strides', ({ strides }) => strides],
    [
      'duty',
      ({ legs }) =>
        legs.length > 0
          ? Math.round((100 * legs.reduce((sum, { duty }) => sum + duty, 0)) / legs.length)
          : null,
      '%',
    ],
    ['slide', worstSlide, '%'],
    ['rootMotion', ({ rootMotion }) => say(rootMotion ? 'yes' : 'no')],
  ];
  return html`<table>
    ${
      ghost
        ? html`<tr>
            <td></td>
            ${(['shown', 'ghost', 'change'] as const).map((label) => html`<th scope="col">${say(label)}</th>`)}
          </tr>`
        : nothing
    }
    ${rows.map(([label, read, unit = '']) => {
      const values = ghost ? [read(clip), read(ghost)] : [read(clip)];
      const cells = values.map((value, column) =>
        typeof value === 'number' ? formatNumber(value) + (column === 0 ? unit : '') : (value ?? UNKNOWN),
      );
      return html`<tr>
        <th scope="row">${say(label)}</th>
        ${[...cells, ...(ghost ? [changeOf(values, unit)] : [])].map((cell) => html`<td>${cell}</td>`)}
      </tr>`;
    })}
  </table>`;
}

function worstSlide({ legs }: ClipReport): number | null {
  const slides = legs.flatMap(({ slide }) => slide ?? []);
  return slides.length === 0 ? null : roundedPercent(Math.max(...slides));
}

function changeOf([now, before]: (number | string | null)[], unit: string): string {
  if (typeof now !== 'number' || typeof before !== 'number') return '';
  const change = unit === '°' ? wrapDegrees(now - before) : now - before;
  // Figures that read the same have not changed.
  return change === 0 || formatNumber(now) === formatNumber(before)
    ? '0'
    : `${change > 0 ? '+' : '−'}${Number(Math.abs(change).toPrecision(2))}`;
}
