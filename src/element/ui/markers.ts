/** The page's own notes, on the timeline's axis. */
import { html, nothing } from 'lit';
import type { Marker } from '../events.js';
import { percent } from './format.js';
import type { ControlProps } from './state.js';

export function renderMarkers({ markers, playback, commands }: ControlProps): unknown {
  const valid = markers.filter((marker) => marker?.phase >= 0 && marker.phase <= 1);
  // A run's timeline rolls on, so a phase names no one moment there.
  if (valid.length === 0 || playback.kind === 'run') return nothing;
  // Those at one phase share a pin, or the last would cover the others.
  const pins = new Map<string, Marker[]>();
  for (const marker of valid.sort((first, second) => first.phase - second.phase))
    pins.set(percent(marker.phase), [...(pins.get(percent(marker.phase)) ?? []), marker]);
  return html`<div class="markers">
    ${Array.from(pins, ([place, own]) => {
      // Joining makes text of a node or a template, which would be rendered as markup.
      const words = own.map(({ text }) => text).join('\n');
      const press = (): void => (commands.pauseAt(Number(own[0].phase)), commands.pickMarkers(own));
      return html`<button
          part="marker"
          .style=${`left: ${place}`}
          aria-label=${words}
          @click=${press}
        ></button>
        <p aria-hidden="true" .style=${`--at: ${place}`} .textContent=${words}></p>`;
    })}
  </div>`;
}
