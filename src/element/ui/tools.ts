import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { CallerJoint } from '../../pipeline/caller-joints.js';
import { describeError } from '../../rig/errors.js';
import { ACTIONS } from '../actions.js';
import { figure } from './format.js';
import type { Screen } from './screen.js';

const EXTENSIONS = { png: 'png', sheet: 'sheet.png', gif: 'gif', report: 'report.json', glb: 'glb' };
/** Milliseconds that a download's URL is kept, since a browser may ask where to save before it reads. */
const DOWNLOAD_GRACE = 60_000;

/** The panel of actions with their keys, of ways to share, and of the rig's caller joints. */
export class Tools {
  /** The latest word on a copy or an export, and the link itself when it could not be copied. */
  private status = '';
  private isBusy = false;

  render(screen: Screen): TemplateResult {
    const { say, player, settings } = screen;
    const joints = player.time.stream ? [] : (player.loader.solution?.callerJoints ?? []);
    const formats = (Object.keys(EXTENSIONS) as (keyof typeof EXTENSIONS)[]).filter(
      (format) => !player.time.stream || format === 'png' || format === 'glb',
    );
    const actions = (Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]).filter(
      (name) => name !== 'tools' && (name !== 'fullscreen' || document.fullscreenEnabled),
    );
    return html`<section class="panel tools" part="tools" aria-label=${say('tools')}>
      <strong>${say('share')}</strong>
      ${settings.src ? html`<button @click=${() => this.copyLink(screen)}>${say('copyLink')}</button>` : nothing}
      ${formats.map(
        (format) =>
          html`<button aria-disabled=${this.isBusy} @click=${() => this.download(screen, format)}>
            ${say(format)}
          </button>`,
      )}
      <p class="hint outcome" role="status">${this.status}</p>
      ${joints.length > 0 ? html`<strong>${say('joints')}</strong>${joints.map((joint) => renderJoint(screen, joint))}` : nothing}
      <strong>${say('shortcuts')}</strong>
      ${actions.map((name) => {
        const { key, run } = ACTIONS[name];
        const shortcut = key === ' ' ? 'Space' : key.toUpperCase();
        return html`<button aria-keyshortcuts=${shortcut} @click=${() => run(screen)}>
          ${say(name)}<kbd aria-hidden="true">${shortcut}</kbd>
        </button>`;
      })}
      <p class="hint">${say('cameraKeys')}</p>
    </section>`;
  }

  private tell({ element }: Screen, status: string): void {
    this.status = status;
    element.requestUpdate();
  }

  private async copyLink(screen: Screen): Promise<void> {
    let link: string | undefined;
    try {
      link = screen.element.link();
      await navigator.clipboard.writeText(link);
      this.tell(screen, screen.say('copied'));
    } catch (error) {
      this.tell(screen, link ?? describeError(error).message);
    }
  }

  private async download(screen: Screen, format: keyof typeof EXTENSIONS): Promise<void> {
    if (this.isBusy) return;
    const { element, say } = screen;
    this.isBusy = true;
    this.tell(screen, `${say(format)}…`);
    try {
      const blob = await element.export({
        format,
        onProgress: ({ loaded, total }) =>
          this.tell(screen, `${say(format)} ${Math.round((100 * loaded) / total)}%`),
      });
      const name = (element.report?.clips?.[0].name ?? 'walk').replace(/[^\p{L}\p{N}_-]+/gu, '-');
      const href = URL.createObjectURL(blob);
      Object.assign(document.createElement('a'), { href, download: `${name}.${EXTENSIONS[format]}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE);
      this.tell(screen, '');
    } catch (error) {
      this.tell(screen, describeError(error).message);
    }
    this.isBusy = false;
  }
}

function renderJoint(
  { settings, say, choose }: Screen,
  { name, isHinge, min, max, rest, isKeyed }: CallerJoint,
): TemplateResult {
  const value = settings.joints && Object.hasOwn(settings.joints, name) ? settings.joints[name] : rest;
  const move = (event: Event): void =>
    choose({ joints: { ...settings.joints, [name]: (event.target as HTMLInputElement).valueAsNumber } });
  return html`<label>
    <span>${name}</span>
    <small>${isKeyed ? say('keyedJoint') : `${figure(value)}${isHinge ? '°' : ''}`}</small>
    <input
      type="range"
      min=${isHinge ? Math.ceil(min) : min}
      max=${max}
      step=${isHinge ? 1 : 'any'}
      .value=${live(String(value))}
      ?disabled=${isKeyed}
      @input=${move}
    />
  </label>`;
}
