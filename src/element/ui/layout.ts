import { html, nothing, type TemplateResult } from 'lit';
import type { Size } from '../viewport-observer.js';
import type { Controls } from './controls.js';
import type { PictureProps, Room } from './state.js';
import { renderNotices, renderStatus } from './status.js';

/** CSS pixels: the least room that each needs. */
const FULL = { width: 480, height: 320 };
const COMPACT = { width: 150, height: 120 };
const WIDTH_FOR_MENUS = 290;
export const WIDTH_FOR_SIDE_PANEL = 500;

/** `over` lies on the picture: the compass and the sticks of `drive`, and the hotspots. */
export function renderLayout(
  props: PictureProps,
  loaded: Controls | undefined,
  over: unknown,
): TemplateResult {
  const { settings, size, theme, isVisible, hasPicture, isReady, panel } = props;
  const fits = ({ width, height }: Size): boolean => size.width >= width && size.height >= height;
  const [named] = /full|compact|none/.exec(settings.controls ?? '') ?? [];
  const fitting = fits(FULL) ? 'full' : fits(COMPACT) || settings.controls ? 'compact' : 'none';
  const controls = (named ?? fitting) as Room['size'];
  const width = size.width >= WIDTH_FOR_SIDE_PANEL ? 'wide' : size.width < WIDTH_FOR_MENUS ? 'narrow' : '';
  const onKey = (event: KeyboardEvent): void => loaded?.handleKey(event);

  // The frame takes the focus of a click that no control takes, as Safari's buttons do not.
  return html`<div
      class="frame ${theme} ${controls} ${width} ${isVisible ? 'seen' : ''} ${isReady ? '' : 'unready'}"
      tabindex="-1"
      @keydown=${onKey}
      @keypress=${onKey}
      @keyup=${onKey}
    >
      ${renderNotices(props, panel !== 'findings')}
      <div class="picture" part="picture">
        <canvas
          class="surface ${settings.drive ? 'driving' : ''}"
          role="img"
          tabindex=${hasPicture ? 0 : nothing}
          aria-label=${settings.alt ?? describe(props)}
        ></canvas>
        ${renderStatus(props)} ${hasPicture ? over : nothing}
        ${settings.overlays.includes('stats') && hasPicture ? html`<small class="stats"></small>` : nothing}
      </div>
      ${loaded?.render({ size: controls, isWide: width === 'wide' })}
    </div>
    <span class="probe"></span>`;
}

function describe({ solution, say }: PictureProps): string {
  if (!solution) return say('picture');
  const legs = solution.report.rig?.legs.length ?? 0;
  return say(solution.kind === 'run' ? 'pictureOfRun' : 'pictureOfClip', { legs, clip: solution.name });
}
