import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { OVERLAYS, VIEWS, type Control } from '../../options/table.js';
import { ACTIONS } from '../input/actions.js';
import type { Say } from '../labels.js';
import type { ControlLabel } from './control-labels.js';
import { renderBadge } from './badge.js';
import { formatNumber } from './format.js';
import { icon } from './icons.js';
import { motionChoices } from './motions.js';
import type { Choice, ControlProps } from './state.js';

const RATES = [0.1, 0.25, 0.5, 1, 2];
const REACTIVE_OVERLAYS = ['skeleton', 'homes', 'stats'] as const;
/** CSS pixels. A narrower element offers the feet among its tools and findings. */
const WIDTH_FOR_FEET = 440;

export function renderToolbar(props: ControlProps, shown: readonly Control[]): TemplateResult {
  const { settings, isPaused, panel, commands, say } = props;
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
  const opener = (name: 'feet' | 'tools', picture: 'walker' | 'more'): TemplateResult =>
    html`<button
      class="square"
      title=${say(name)}
      aria-label=${say(name)}
      aria-expanded=${panel === name}
      data-opens=${name}
      @click=${() => commands.togglePanel(name)}
    >
      ${icon(picture)}
    </button>`;
  const ifShown = (name: Control, render: () => unknown): unknown =>
    shown.includes(name) ? render() : nothing;
  const hasRoomForFeet = props.size.width >= WIDTH_FOR_FEET || !shown.includes('tools');
  return html`<div class="toolbar" part="toolbar">
    ${ifShown(
      'play',
      () =>
        html`<button
          class="square"
          aria-label=${say(isPaused ? 'play' : 'pause')}
          @click=${() => commands.togglePlay()}
        >
          ${icon(isPaused ? 'play' : 'pause')}
        </button>`,
    )}
    ${ifShown('step', () => [renderStep(props, 'previousFrame'), renderStep(props, 'nextFrame')])}
    ${ifShown('clip', () => renderMenu(say, 'motion', motionChoices(props)))}
    ${ifShown('rate', () => renderMenu(say, 'rate', { '': rateChoices }))}
    <span class="readout">${ifShown('readout', () => renderReadout(props))}</span>
    ${ifShown('view', () => renderMenu(say, 'view', { '': viewChoices }))}
    ${ifShown('overlays', () => renderOverlayMenu(props))}
    ${ifShown('feet', () => (hasRoomForFeet ? opener('feet', 'walker') : nothing))}
    ${ifShown('tools', () => opener('tools', 'more'))} ${ifShown('verdict', () => renderBadge(props))}
  </div>`;
}

function renderStep(props: ControlProps, name: 'previousFrame' | 'nextFrame'): TemplateResult {
  const label = props.say(name);
  return html`<button
    class="square step"
    title=${label}
    aria-label=${label}
    @click=${() => ACTIONS[name].run(props)}
  >
    ${icon(name)}
  </button>`;
}

function renderReadout({ solution, playback, say }: ControlProps): TemplateResult {
  const speed = solution?.report.clips?.[0].beltSpeed;
  return html`${playback.kind === 'cycle' ? html`<span class="phase" title=${say('phase')}></span>` : nothing}
  ${speed ? html`<span title=${say('beltSpeed')}>${formatNumber(speed)} u/s</span>` : nothing}`;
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
