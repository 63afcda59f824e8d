import { html, nothing, type TemplateResult } from 'lit';
import { FootState } from '../../analysis/measurement.js';
import type { Player } from '../player.js';
import { renderFindings } from './findings.js';
import { renderGraph } from './graph.js';
import type { Screen } from './screen.js';
import { renderNotices, renderStatus } from './status.js';
import { renderTimeline } from './timeline.js';
import { renderToolbar } from './toolbar.js';

/** CSS pixels: the least size for full controls, for a list beside the picture, and for a graph below it. */
const FULL = { width: 480, height: 320 };
const WIDTH_FOR_SIDE_PANEL = 640;
const HEIGHT_FOR_GRAPH = 520;

export function renderLayout(screen: Screen): TemplateResult {
  const { settings, player, inspection } = screen;
  const { solution, walker } = player.loader;
  const { host, theme, isVisible } = player.surroundings;
  const controls =
    settings.controls ?? (host.width < FULL.width || host.height < FULL.height ? 'compact' : 'full');
  const clip = controls === 'none' ? undefined : solution?.report.clips?.[0];
  const isPanelBeside = host.width >= WIDTH_FOR_SIDE_PANEL;
  const isGraphBelow = host.height >= HEIGHT_FOR_GRAPH;
  const graph = clip && solution && inspection.leg >= 0 ? renderGraph(screen, solution) : nothing;
  // With no room below, the graph takes the list's place, but never hides the moment of a chosen finding.
  const isGraphInPanel = graph !== nothing && !isGraphBelow && !inspection.finding;
  const panel =
    clip && inspection.isListOpen
      ? renderFindings(screen, clip, !isPanelBeside, !isGraphBelow)
      : isGraphInPanel
        ? html`<div class="panel">${graph}</div>`
        : nothing;
  const togglePlay = (event: KeyboardEvent): void => {
    if (event.key !== ' ' || !(event.target as Element).matches('.surface, .track')) return;
    event.preventDefault();
    screen.change({ paused: !player.isPaused });
  };

  return html`<div
      class="frame ${theme} ${controls} ${isPanelBeside ? 'wide' : ''} ${isVisible ? 'seen' : ''}"
      @keydown=${togglePlay}
    >
      ${renderNotices(screen, !inspection.isListOpen)}
      <div class="picture" part="picture">
        <canvas
          class="surface ${settings.drive ? 'driving' : ''}"
          role="img"
          tabindex=${player.hasPicture ? 0 : nothing}
          aria-label=${settings.alt ?? describe(player)}
        ></canvas>
        ${renderStatus(screen)} ${player.hasPicture ? screen.steering : nothing}
        ${settings.overlays.includes('stats') && player.hasPicture ? html`<small class="stats"></small>` : nothing}
      </div>
      ${panel}
      <div class="deck">
        ${clip && solution ? renderTimeline(screen, solution, controls === 'compact') : nothing}
        ${isGraphBelow ? graph : nothing} ${controls !== 'none' && walker ? renderToolbar(screen) : nothing}
      </div>
    </div>
    <span class="probe"></span>`;
}

function describe({ loader: { solution } }: Player): string {
  if (!solution) return 'Walk cycle preview';
  return `A rig with ${solution.motion.legNodes.length} legs plays ${solution.motion.clip.name} on a treadmill`;
}

/** Updates what changes with every frame, by hand, since rendering the templates that often would cost the page. */
export function showMoment(
  root: ParentNode | undefined,
  { playback: { phase }, loader, picture }: Player,
): void {
  const { solution } = loader;
  if (!root || !solution) return;
  for (const playhead of root.querySelectorAll<HTMLElement>('.playhead')) {
    playhead.style.transform = `translateX(${100 * phase}%)`;
  }
  const write = (selector: string, text: string): void => {
    const target = root.querySelector(selector);
    if (target && target.textContent !== text) target.textContent = text;
  };
  write('.phase', phase.toFixed(2));
  write('.stats', `solve ${solution.solveMs.toFixed(1)} ms · frame ${picture.drawMs.toFixed(0)} ms`);

  const { legs, samples } = solution.motion.measurement;
  const sample = Math.min(Math.round(phase * samples), samples - 1);
  const down =
    solution.report.rig?.legs.filter((_, leg) => legs[leg].states[sample] !== FootState.swing) ?? [];
  const feet = down.length > 4 ? `${down.length} feet` : down.map(({ name }) => name).join(', ') || 'no foot';
  const slider = root.querySelector('[role=slider]');
  slider?.setAttribute('aria-valuenow', phase.toFixed(2));
  slider?.setAttribute('aria-valuetext', `${Math.round(100 * phase)}% of the cycle, ${feet} down`);
}
