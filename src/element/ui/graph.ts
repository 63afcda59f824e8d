import { html, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { CycleSolution } from '../../session/solution.js';
import type { Say } from '../labels.js';
import { formatNumber } from './format.js';
import { icon } from './icons.js';
import { spansOf } from './lanes.js';
import type { ControlProps } from './state.js';
import { renderTrack } from './timeline.js';

const SERIES_COLORS = 5;
/** Points on a curve: about one for every few pixels of a wide element. */
const MOST_POINTS = 240;

interface Plot {
  title: string;
  unit: string;
  /** One value per sample of the cycle. */
  series: ArrayLike<number>[];
  /** The range drawn is at least this, so that rounding noise does not look like motion. */
  leastRange: number;
}

/** A chosen leg over the cycle, on the timeline's own axis. */
export function renderGraph(props: ControlProps, solution: CycleSolution): TemplateResult {
  const { leg, angles, commands, say } = props;
  const { measurement, legLength } = solution.motion;
  const measured = measurement.legs[leg];
  const drawPlots = (): TemplateResult[] => {
    const heights = Array.from(
      measured.slip,
      (_, sample) => measured.path[sample * 3 + 1] - measurement.belt.centre[1],
    );
    const plots: Plot[] = [
      { title: say('soleHeight'), unit: ' u', series: [heights], leastRange: legLength / 50 },
      { title: say('slip'), unit: ' u/s', series: [measured.slip], leastRange: legLength / 10 },
      { title: say('localAngles'), unit: '°', series: angles.map(({ local }) => local), leastRange: 10 },
      {
        title: say('worldAngles'),
        unit: '°',
        series: angles.map(({ world }) => world),
        leastRange: 10,
      },
    ];
    const stance = spansOf(measured).map(
      ({ from, to, kind }) => svg`<rect class="shade ${kind}" x=${from} width=${to - from} height="1" />`,
    );
    return plots.map((plot) => renderPlot(say, plot, stance));
  };
  const { name, foot } = solution.report.rig!.legs[leg];
  return html`<section class="graph" part="graph" aria-label=${say('graph')}>
    <header>
      <strong title=${foot}>${say('leg', { leg: name })}</strong>
      <span class="legend"
        >${angles.map((joint, index) => html`<span class="series-${index % SERIES_COLORS}">${joint.name}</span>`)}</span
      >
      <button class="square" aria-label=${say('closeGraph')} @click=${() => commands.closeGraph()}>
        ${icon('close')}
      </button>
    </header>
    <div class="row">
      <div class="gutter"></div>
      ${renderTrack(props, html`${guard([solution, leg, angles, props.labels], drawPlots)}`)}
    </div>
  </section>`;
}

function renderPlot(
  say: Say,
  { title, unit, series, leastRange }: Plot,
  stance: TemplateResult[],
): TemplateResult {
  const values = series.flatMap((one) => Array.from(one));
  const lowest = values.reduce((low, value) => Math.min(low, value), values[0] ?? 0);
  const highest = values.reduce((high, value) => Math.max(high, value), lowest);
  const floor = Math.min(0, lowest);
  const range = Math.max(Math.max(0, highest) - floor, leastRange);
  const yOf = (value: number): string => (0.94 - (0.88 * (value - floor)) / range).toFixed(3);
  const pathOf = (one: ArrayLike<number>): string => {
    const step = Math.ceil(one.length / MOST_POINTS);
    const points = Array.from({ length: Math.ceil(one.length / step) }, (_, point) => point * step);
    return `M${points.map((sample) => `${(sample / one.length).toFixed(4)} ${yOf(one[sample])}`).join('L')}`;
  };
  const rounded = (value: number): string => formatNumber(Math.abs(value) < range / 500 ? 0 : value);
  return html`<figure class=${unit === '°' ? 'tall' : ''}>
    <figcaption>
      <span>${title}</span
      ><span>${say('range', { low: rounded(lowest), high: rounded(highest) + unit })}</span>
    </figcaption>
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      ${stance}
      <path class="zero" d="M0 ${yOf(0)}H1" />
      ${series.map((one, index) => svg`<path class=${unit === '°' ? `series-${index % SERIES_COLORS}` : ''} d=${pathOf(one)} />`)}
    </svg>
  </figure>`;
}
