import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { OVERLAYS, VIEWS } from '../../options/table.js';
import { renderBadge } from './findings.js';
import { figure } from './format.js';
import { icon } from './icons.js';
import type { Screen } from './screen.js';

const RATES = [0.1, 0.25, 0.5, 1, 2];
const REACTIVE_OVERLAYS = ['skeleton', 'homes', 'stats'] as const;

interface Choice {
  label: string;
  isCurrent: boolean;
  pick(): void;
}

export function renderToolbar(screen: Screen): TemplateResult {
  const { settings, player, change } = screen;
  const rates = [...new Set([...RATES, settings.playbackRate])].sort((first, second) => first - second);
  const rateChoices = rates.map((playbackRate) => ({
    label: `${playbackRate}×`,
    isCurrent: playbackRate === settings.playbackRate,
    pick: () => change({ playbackRate }),
  }));
  const viewChoices = VIEWS.map((view) => ({
    label: view,
    isCurrent: view === settings.view,
    pick: () => change({ view }),
  }));
  const speed = player.loader.solution?.report.clips?.[0].beltSpeed;
  return html`<div class="toolbar" part="toolbar">
    <button
      class="square"
      aria-label=${player.isPaused ? 'Play' : 'Pause'}
      @click=${() => change({ paused: !player.isPaused })}
    >
      ${icon(player.isPaused ? 'play' : 'pause')}
    </button>
    ${renderMenu('Clip or gait', motionChoices(screen))} ${renderMenu('Playback rate', { '': rateChoices })}
    <span class="readout">
      <span class="phase"></span>
      ${speed ? html`<span title="Belt speed, in rig units per second">${figure(speed)} u/s</span>` : nothing}
    </span>
    ${renderMenu('View', { '': viewChoices })} ${renderOverlayMenu(screen)} ${renderBadge(screen)}
  </div>`;
}

function motionChoices({ player, choose }: Screen): Record<string, Choice[]> {
  const { clips, solution } = player.loader;
  return {
    Clips: clips.map((clip) => ({
      label: clip,
      isCurrent: !solution?.gait && clip === solution?.motion.clip.name,
      pick: () => choose({ clip, gait: null }),
    })),
    'Generated gaits': (solution?.gaits ?? []).map((gait) => ({
      label: gait,
      isCurrent: gait === solution?.gait,
      pick: () => choose({ gait, clip: null }),
    })),
  };
}

/** A native select, unseen over a label that is only as wide as the present choice. Keys are group titles. */
function renderMenu(name: string, groups: Record<string, Choice[]>): unknown {
  const choices = Object.values(groups).flat();
  if (choices.length === 0) return nothing;
  const current = choices.find(({ isCurrent }) => isCurrent);
  const options = (group: Choice[]): TemplateResult[] =>
    group.map(({ label, isCurrent }) => html`<option .selected=${live(isCurrent)}>${label}</option>`);
  const pick = (event: Event): void => {
    event.stopPropagation();
    choices[(event.target as HTMLSelectElement).selectedIndex - (current ? 0 : 1)]?.pick();
  };
  return html`<span class="menu" title=${name}>
    <span aria-hidden="true"
      >${current ? current.label.slice(current.label.lastIndexOf('|') + 1) : 'Choose'}</span
    >
    <select aria-label=${name} @change=${pick}>
      ${current ? nothing : html`<option selected disabled>Choose</option>`}
      ${Object.entries(groups).map(([title, group]) =>
        title && group.length > 0
          ? html`<optgroup label=${title}>${options(group)}</optgroup>`
          : options(group),
      )}
    </select>
  </span>`;
}

function renderOverlayMenu({ settings: { overlays }, player, change }: Screen): TemplateResult {
  const offered = player.stream ? REACTIVE_OVERLAYS : OVERLAYS.filter((overlay) => overlay !== 'homes');
  const closeOnLeaving = (event: FocusEvent | KeyboardEvent): void => {
    const menu = event.currentTarget as HTMLDetailsElement;
    const next = 'key' in event ? undefined : (event.relatedTarget as Node | null);
    if ('key' in event ? event.key === 'Escape' : !menu.contains(next ?? null)) menu.open = false;
  };
  return html`<details @focusout=${closeOnLeaving} @keydown=${closeOnLeaving}>
    <summary class="square" title="Overlays" aria-label="Overlays">${icon('layers')}</summary>
    <div class="popover" tabindex="-1">
      ${offered.map((overlay) => {
        const isOn = overlays.includes(overlay);
        const toggled = isOn ? overlays.filter((other) => other !== overlay) : [...overlays, overlay];
        return html`<label>
          <input
            type="checkbox"
            .checked=${live(isOn)}
            @change=${() => change({ overlays: toggled })}
          />${overlay}
        </label>`;
      })}
    </div>
  </details>`;
}
