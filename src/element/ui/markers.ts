/** The page's own notes, on the timeline's axis. */
import { html, nothing } from 'lit';
import { percent } from './format.js';
import type { ControlProps } from './state.js';

export function renderMarkers({ markers, playback, commands }: ControlProps): unknown {
  // A run's timeline rolls on, so a phase names no one moment there.
  const shown = markers.filter(
    (marker) => marker?.phase >= 0 && marker.phase <= 1 && playback.kind === 'cycle',
  );
  if (shown.length === 0) return nothing;
  return html`<div class="markers">
    ${shown
      .toSorted((first, second) => first.phase - second.phase)
      .map(({ phase, text }) => {
        // Anything but text might be a node or a template, which would be rendered as markup.
        const words = String(text ?? '');
        return html`<button
            part="marker"
            .style=${`left: ${percent(phase)}`}
            aria-label=${words}
            @click=${() => commands.pauseAt(Number(phase))}
          ></button>
          <p aria-hidden="true" .style=${`--at: ${percent(phase)}`}>${words}</p>`;
      })}
  </div>`;
}
