import { html, nothing, svg, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { FootState, type LegMeasurement } from '../../analysis/measurement.js';
import { touchDownsIn } from '../../clip/contacts.js';
import type { Settings } from '../../options/table.js';
import type { CycleSolution, Ghost, Solution } from '../../session/solution.js';
import { ghostAt } from '../playback/ghost.js';
import { formatNumber, percent } from './format.js';
import { layOutLanes, runsOf, spansOf, unwrap, type Lane } from './lanes.js';
import { renderMarkers } from './markers.js';
import type { ControlProps } from './state.js';

/** In a long take, a tick for each touch-down would hide the lane. */
const MOST_TICKS = 24;
/** CSS pixels. */
const SMALLEST_LABEL = 9;

export function renderTimeline(props: ControlProps, solution: Solution, isCompact: boolean): TemplateResult {
  const { size, pixelRatio, leg, ghost, say } = props;
  const { lanes, pitch, height } = layOutLanes(solution.report.rig?.legs ?? [], size.height, isCompact);
  const drawLanes = ({ motion }: CycleSolution): unknown =>
    lanes.length === 0
      ? svg`<rect class="swing" width="100%" height="100%" />`
      : lanes.map((lane) => renderLane(lane, motion.measurement.legs[lane.leg], leg));

  const chart =
    solution.kind === 'run'
      ? html`<canvas
          class="chart"
          .lanes=${lanes}
          .style=${`height: ${height}px`}
          width=${Math.round(size.width * pixelRatio)}
          height=${Math.round(height * pixelRatio)}
        ></canvas>`
      : html`<svg class=${pitch < 3 ? 'dense' : ''} height=${height} aria-hidden="true">
          <pattern
            id="hatch"
            width="5"
            height="5"
            patternUnits="userSpaceOnUse"
            patternTransform="rotate(45)"
          >
            <rect class="hatch-ground" width="5" height="5" />
            <rect class="hatch-line" width="1.5" height="5" />
          </pattern>
          ${guard([solution, pitch, leg], () => drawLanes(solution))}
          ${guard([solution, pitch, ghost], () => (ghost ? renderGhostLanes(lanes, solution, ghost) : nothing))}
          ${renderRange(props.settings.loopRange)}
        </svg>`;

  return html`<div class="timeline row" part="timeline">
    ${renderMarkers(props)}
    <div class="gutter" ?inert=${solution.kind === 'run'}>
      ${pitch >= SMALLEST_LABEL ? legLabels(props, lanes) : sideLabels(props, lanes)}
    </div>
    ${renderTrack(props, chart, true)}
    <div class="clock" part="time">
      ${solution.kind === 'run' ? nothing : html`<b title=${say('frame', { fps: formatNumber(props.fps) })}></b>`}
      <span></span>
    </div>
  </div>`;
}

/** Anything one cycle wide: it gets the playhead and can be scrubbed. Only the timeline is the slider. */
export function renderTrack(
  { scrub, say }: ControlProps,
  content: TemplateResult,
  isSlider = false,
): TemplateResult {
  const only = <Value>(value: Value): Value | typeof nothing => (isSlider ? value : nothing);
  return html`<div
    class="track"
    role=${only('slider')}
    tabindex=${only(0)}
    aria-label=${only(say('phase'))}
    aria-valuemin=${only(0)}
    aria-valuemax=${only(1)}
    @pointerdown=${scrub}
    @pointermove=${scrub}
    @pointerup=${scrub}
    @pointercancel=${scrub}
    @keydown=${scrub}
  >
    ${content}
    <div class="playhead"></div>
  </div>`;
}

function renderLane({ leg, top, height }: Lane, measured: LegMeasurement, picked: number): TemplateResult {
  // A tick at the very end would be cut off, so it wraps to the start.
  return svg`<g class=${picked >= 0 && picked !== leg ? 'lane dimmed' : 'lane'}>
    <rect class="swing" y=${top} width="100%" height=${height} />
    ${spansOf(measured).map(({ from, to, kind }) => {
      // A sinking foot sits low in its lane, as it does on the belt.
      const drop = kind === 'sinking' && height >= 6 ? Math.round(height / 3) : 0;
      return svg`<rect class=${kind} x=${percent(from)} y=${top + drop} width=${percent(to - from)} height=${height - drop} />`;
    })}
    ${touchDownsIn(measured.contacts.length > MOST_TICKS ? [] : [measured.contacts]).map(({ phase: down }) => svg`<rect class="touch-down" x=${percent(down > 0.995 ? 0 : down)} y=${top} width="2" height=${height} />`)}
  </g>`;
}

/** The ghost's stance, as a thin bar along the foot of the lane of the same name. An original's shows its faults. */
function renderGhostLanes(lanes: Lane[], shown: CycleSolution, ghost: Ghost): unknown {
  const { legs, samples } = ghost.motion.measurement;
  return lanes.map(({ name, top, height }) => {
    const measured = legs[ghost.report.rig!.legs.findIndex((leg) => leg.name === name)];
    if (!measured) return nothing;
    const states = Uint8Array.from(
      { length: samples },
      (_, sample) => measured.states[Math.floor(ghostAt(shown, ghost, sample / samples).phase * samples)],
    );
    const thickness = Math.max(1, Math.round(height / 3));
    const contacts = runsOf(states, (state) => state !== FootState.swing);
    return spansOf({ contacts, states })
      .filter(({ kind }) => kind === 'planted' || ghost.kept)
      .map(
        ({ from, to, kind }) =>
          svg`<rect class=${kind === 'planted' ? 'compared' : kind} x=${percent(from)} y=${top + height - thickness} width=${percent(to - from)} height=${thickness} />`,
      );
  });
}

/** Veils what lies outside the loop range. */
function renderRange(range: Settings['loopRange']): unknown {
  return (range ? unwrap([range[1], range[0]]) : []).map(
    ([from, to]) =>
      svg`<rect class="outside" x=${percent(from)} width=${percent(to - from)} height="100%" />`,
  );
}

function legLabels({ leg: picked, finding, commands, say }: ControlProps, lanes: Lane[]): TemplateResult[] {
  return lanes.map(
    ({ leg, name, top, height }) =>
      html`<button
        .style=${`top: ${top + height / 2}px`}
        aria-label=${say('graphLeg', { leg: name })}
        aria-pressed=${picked === leg}
        @click=${() => commands.pickLeg(picked === leg && !finding ? -1 : leg)}
      >
        ${name}
      </button>`,
  );
}

function sideLabels({ say }: ControlProps, lanes: Lane[]): unknown[] {
  return (['left', 'right'] as const).map((side) => {
    const own = lanes.filter((lane) => lane.side === side);
    if (own.length === 0) return nothing;
    const middle = (own[0].top + own[own.length - 1].top + own[0].height) / 2;
    return html`<span .style=${`top: ${middle}px`}>${say(side)}</span>`;
  });
}
