import { html, nothing, type TemplateResult } from 'lit';
import { pressKey } from '../actions.js';
import type { Size } from '../surroundings.js';
import { renderFindings } from './findings.js';
import { renderGraph } from './graph.js';
import type { Screen } from './screen.js';
import { renderNotices, renderStatus } from './status.js';
import { renderTimeline } from './timeline.js';
import { renderToolbar } from './toolbar.js';

/** CSS pixels: the least room that each needs. */
const FULL = { width: 480, height: 320 };
const COMPACT = { width: 150, height: 120 };
const WIDTH_FOR_MENUS = 290;
const WIDTH_FOR_SIDE_PANEL = 500;
const HEIGHT_FOR_GRAPH = 520;

export function renderLayout(screen: Screen): TemplateResult {
  const { settings, player, inspection } = screen;
  const { solution, walker } = player.loader;
  const { host, theme, isVisible } = player.surroundings;
  const fits = ({ width, height }: Size): boolean => host.width >= width && host.height >= height;
  const controls = settings.controls ?? (fits(FULL) ? 'full' : fits(COMPACT) ? 'compact' : 'none');
  const width = host.width >= WIDTH_FOR_SIDE_PANEL ? 'wide' : host.width < WIDTH_FOR_MENUS ? 'narrow' : '';
  const clip = controls === 'none' ? undefined : solution?.report.clips?.[0];
  const isPanelBeside = width === 'wide';
  const isGraphBelow = host.height >= HEIGHT_FOR_GRAPH;
  const graph =
    clip && solution && !solution.course && inspection.leg >= 0 ? renderGraph(screen, solution) : nothing;
  // With no room below, the graph takes the list's place, but never hides the moment of a chosen finding.
  const isGraphInPanel = graph !== nothing && !isGraphBelow && !inspection.finding;
  const panel =
    inspection.panel === 'tools'
      ? inspection.tools?.render(screen)
      : clip && inspection.panel === 'findings' && !solution?.course
        ? renderFindings(screen, clip, !isPanelBeside, !isGraphBelow)
        : isGraphInPanel
          ? html`<div class="panel">${graph}</div>`
          : nothing;

  return html`<div
      class="frame ${theme} ${controls} ${width} ${isVisible ? 'seen' : ''}"
      @keydown=${(event: KeyboardEvent) => pressKey(screen, event)}
    >
      ${renderNotices(screen, inspection.panel !== 'findings')}
      <div class="picture" part="picture">
        <canvas
          class="surface ${settings.drive ? 'driving' : ''}"
          role="img"
          tabindex=${player.hasPicture ? 0 : nothing}
          aria-label=${settings.alt ?? describe(screen)}
        ></canvas>
        ${renderStatus(screen)} ${player.hasPicture ? screen.steering : nothing}
        ${settings.overlays.includes('stats') && player.hasPicture ? html`<small class="stats"></small>` : nothing}
      </div>
      <div class="deck">
        ${clip && solution ? renderTimeline(screen, solution, controls === 'compact') : nothing}
        ${isGraphBelow ? graph : nothing} ${controls !== 'none' && walker ? renderToolbar(screen) : nothing}
      </div>
      ${panel}
    </div>
    <span class="probe"></span>`;
}

function describe({ player, say }: Screen): string {
  const { solution } = player.loader;
  if (!solution) return say('picture');
  const { legNodes, clip } = solution.motion;
  return say(solution.course ? 'pictureOfRun' : 'pictureOfClip', { legs: legNodes.length, clip: clip.name });
}
