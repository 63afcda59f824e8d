import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { OVERLAYS, VIEWS } from '../../options/table.js';
import { ACTIONS } from '../input/actions.js';
import type { Say } from '../labels.js';
import type { ControlLabel } from './control-labels.js';
import { renderBadge } from './findings.js';
import { formatNumber } from './format.js';
import { icon } from './icons.js';
import { motionChoices } from './motions.js';
import type { Choice, ControlProps } from './state.js';

const RATES = [0.1, 0.25, 0.5, 1, 2];
const REACTIVE_OVERLAYS = ['skeleton', 'homes', 'stats'] as const;
/** CSS pixels. A narrower element offers the feet among its tools and findings. */
const WIDTH_FOR_FEET = 440;

export function renderToolbar(props: ControlProps): TemplateResult {
  const { settings, solution, isPaused, panel, commands, say } = props;
  const rates = [...new Set([...RATES, settings.playbackRate])].sort((first, second) => first - second);
  const rateChoices = rates.map((playbackRate) => ({
    label: `${playbackRate}×`,
    isCurrent: playbackRate === settings.playbackRate,
    pick: () => commands.change({ playbackRate }),
  }));
  const viewChoices = VIEWS.map((view) => ({
    label: say(view),
    isCurrent: view === settings.view,
    pick: () => commands.change({ view }),
  }));
  const speed = solution?.report.clips?.[0].beltSpeed;
  return html`<div class="toolbar" part="toolbar">
    <button
      class="square"
      aria-label=${say(isPaused ? 'play' : 'pause')}
      @click=${() => commands.togglePlay()}
    >
      ${icon(isPaused ? 'play' : 'pause')}
    </button>
    ${(['previousFrame', 'nextFrame'] as const).map(
      (name) =>
        html`<button
          class="square step"
          title=${say(name)}
          aria-label=${say(name)}
          @click=${() => ACTIONS[name].run(props)}
        >
          ${icon(name)}
        </button>`,
    )}
    ${renderMenu(say, 'motion', motionChoices(props))} ${renderMenu(say, 'rate', { '': rateChoices })}
    <span class="readout">
      <span class="phase"></span>
      ${speed ? html`<span title=${say('beltSpeed')}>${formatNumber(speed)} u/s</span>` : nothing}
    </span>
    ${renderMenu(say, 'view', { '': viewChoices })} ${renderOverlayMenu(props)}
    ${
      props.size.width >= WIDTH_FOR_FEET
        ? html`<button
            class="square"
            title=${say('feet')}
            aria-label=${say('feet')}
            aria-expanded=${panel === 'feet'}
            data-opens="feet"
            @click=${() => commands.togglePanel('feet')}
          >
            ${icon('walker')}
          </button>`
        : nothing
    }
    <button
      class="square"
      title=${say('tools')}
      aria-label=${say('tools')}
      aria-expanded=${panel === 'tools'}
      data-opens="tools"
      @click=${() => commands.togglePanel('tools')}
    >
      ${icon('more')}
    </button>
    ${renderBadge(props)}
  </div>`;
}

/** A native select, unseen over a label that is only as wide as the present choice. Keys are group titles. */
function renderMenu(say: Say, menu: ControlLabel, groups: Record<string, Choice[]>): unknown {
  const name = say(menu);
  const choices = Object.values(groups).flat();
  if (choices.length === 0) return nothing;
  const current = choices.find(({ isCurrent }) => isCurrent);
  const options = (group: Choice[]): TemplateResult[] =>
    group.map(
      ({ label, detail, isCurrent }) =>
        html`<option .selected=${live(isCurrent)}>${detail ? `${label}, ${detail}` : label}</option>`,
    );
  const pick = (event: Event): void => {
    event.stopPropagation();
    choices[(event.target as HTMLSelectElement).selectedIndex - (current ? 0 : 1)]?.pick();
  };
  return html`<span class="menu ${menu}" title=${name}>
    <span aria-hidden="true"
      >${current ? current.label.slice(current.label.lastIndexOf('|') + 1) : say('choose')}</span
    >
    ${current?.detail ? html`<small aria-hidden="true">${current.detail}</small>` : nothing}
    <select aria-label=${name} @change=${pick}>
      ${current ? nothing : html`<option selected disabled>${say('choose')}</option>`}
      ${Object.entries(groups).map(([title, group]) =>
        title && group.length > 0
          ? html`<optgroup label=${title}>${options(group)}</optgroup>`
          : options(group),
      )}
    </select>
  </span>`;
}

function renderOverlayMenu({
  settings: { overlays },
  playback,
  commands,
  say,
}: ControlProps): TemplateResult {
  const offered =
    playback.kind === 'run' ? REACTIVE_OVERLAYS : OVERLAYS.filter((overlay) => overlay !== 'homes');
  const closeOnLeaving = (event: FocusEvent): void => {
    const menu = event.currentTarget as HTMLDetailsElement;
    if (!menu.contains(event.relatedTarget as Node | null)) menu.open = false;
  };
  return html`<details @focusout=${closeOnLeaving}>
    <summary class="square" title=${say('overlays')} aria-label=${say('overlays')}>${icon('layers')}</summary>
    <div class="popover" tabindex="-1">
      ${offered.map((overlay) => {
        const isOn = overlays.includes(overlay);
        const toggled = isOn ? overlays.filter((other) => other !== overlay) : [...overlays, overlay];
        return html`<label>
          <input
            type="checkbox"
            .checked=${live(isOn)}
            @change=${() => commands.change({ overlays: toggled })}
          />${say(overlay)}
        </label>`;
      })}
    </div>
  </details>`;
}
