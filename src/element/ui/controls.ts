import { html, nothing, type TemplateResult } from 'lit';
import { inspection as inspectionStyles } from '../styles/inspection.js';
import { timeline } from '../styles/timeline.js';
import { toolbar } from '../styles/toolbar.js';
import { renderFindings } from './findings.js';
import { renderGraph } from './graph.js';
import type { Room, Screen } from './state.js';
import { renderTimeline } from './timeline.js';
import { renderToolbar } from './toolbar.js';

export { handleKey } from '../input/keys.js';
export { showMoment } from './playhead.js';
export const styles = [timeline, toolbar, inspectionStyles];

/** CSS pixels. */
const HEIGHT_FOR_GRAPH = 520;

/** All that lies below or beside the picture. */
export function renderDeck(screen: Screen, { controls, isWide }: Room): TemplateResult {
  const { player, inspection } = screen;
  const { solution, walker } = player.loader;
  const clip = controls === 'none' ? undefined : solution?.report.clips?.[0];
  const isGraphBelow = player.viewport.host.height >= HEIGHT_FOR_GRAPH;
  const graph =
    clip && solution && !solution.course && inspection.leg >= 0 ? renderGraph(screen, solution) : nothing;
  // With no room below, the graph takes the list's place, but never hides the moment of a chosen finding.
  const isGraphInPanel = graph !== nothing && !isGraphBelow && !inspection.finding;
  const panel =
    inspection.panel === 'tools'
      ? inspection.tools?.render(screen)
      : clip && inspection.panel === 'findings' && !solution?.course
        ? renderFindings(screen, clip, !isWide, !isGraphBelow)
        : isGraphInPanel
          ? html`<div class="panel">${graph}</div>`
          : nothing;

  return html`<div class="deck">
      ${clip && solution ? renderTimeline(screen, solution, controls === 'compact') : nothing}
      ${isGraphBelow ? graph : nothing} ${controls !== 'none' && walker ? renderToolbar(screen) : nothing}
    </div>
    ${panel}`;
}
