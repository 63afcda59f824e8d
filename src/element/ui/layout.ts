import { html, nothing, type TemplateResult } from 'lit';
import type { Size } from '../viewport-observer.js';
import type { Screen } from './state.js';
import { renderNotices, renderStatus } from './status.js';

/** CSS pixels: the least room that each needs. */
const FULL = { width: 480, height: 320 };
const COMPACT = { width: 150, height: 120 };
const WIDTH_FOR_MENUS = 290;
export const WIDTH_FOR_SIDE_PANEL = 500;

export function renderLayout(screen: Screen): TemplateResult {
  const { settings, player, inspection } = screen;
  const { host, theme, isVisible } = player.viewport;
  const fits = ({ width, height }: Size): boolean => host.width >= width && host.height >= height;
  const controls = settings.controls ?? (fits(FULL) ? 'full' : fits(COMPACT) ? 'compact' : 'none');
  const width = host.width >= WIDTH_FOR_SIDE_PANEL ? 'wide' : host.width < WIDTH_FOR_MENUS ? 'narrow' : '';
  const onKey = (event: KeyboardEvent): void => player.deck.parts?.handleKey(screen, event);

  // The frame takes the focus of a click that no control takes, as Safari's buttons do not.
  return html`<div
      class="frame ${theme} ${controls} ${width} ${isVisible ? 'seen' : ''}"
      tabindex="-1"
      @keydown=${onKey}
      @keypress=${onKey}
      @keyup=${onKey}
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
      ${player.deck.parts?.renderDeck(screen, { controls, isWide: width === 'wide' })}
    </div>
    <span class="probe"></span>`;
}

function describe({ player, say }: Screen): string {
  const { solution } = player.loader;
  if (!solution) return say('picture');
  const { legNodes, clip } = solution.motion;
  return say(solution.course ? 'pictureOfRun' : 'pictureOfClip', { legs: legNodes.length, clip: clip.name });
}
