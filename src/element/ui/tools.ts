import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { CallerJoint } from '../../pipeline/caller-joints.js';
import { describeError } from '../../rig/errors.js';
import { ACTIONS } from '../input/actions.js';
import { checkLink } from './link-check.js';
import { windowOf } from '../window.js';
import { formatNumber } from './format.js';
import type { Screen } from './state.js';

const FORMATS = ['png', 'sheet', 'gif', 'report', 'glb'] as const;
/** Milliseconds for which a copy is confirmed. */
const CONFIRMATION_TIME = 2000;
/** Milliseconds that a download's URL is kept, since a browser may ask where to save before it reads. */
const DOWNLOAD_GRACE = 60_000;

/** The panel of actions with their keys, of ways to share, and of the rig's caller joints. */
export class Tools {
  /** The latest word on a copy or an export, and the link itself when it could not be copied. */
  private status: string[] = [];
  private statusTimer: ReturnType<typeof setTimeout> | undefined;
  private linkCheck: { key: string; problem?: string } | undefined;
  private isBusy = false;

  render(screen: Screen): TemplateResult {
    const { say, player, element } = screen;
    const joints = player.time.stream ? [] : (player.loader.solution?.callerJoints ?? []);
    const formats = FORMATS.filter((format) => !player.time.stream || format === 'png' || format === 'glb');
    const actions = (Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]).filter(
      (name) => name !== 'tools' && (name !== 'fullscreen' || element.ownerDocument.fullscreenEnabled),
    );
    return html`<section class="panel tools" part="tools" aria-label=${say('tools')}>
      <strong>${say('share')}</strong>
      ${this.renderLink(screen)}
      ${formats.map(
        (format) =>
          html`<button aria-disabled=${this.isBusy} @click=${() => this.download(screen, format)}>
            ${say(format)}
          </button>`,
      )}
      <div class="outcome" role="status">${this.status.map((line) => html`<p class="hint">${line}</p>`)}</div>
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

  /** The button, or why a link would not work. */
  private renderLink(screen: Screen): TemplateResult {
    const problem = this.linkProblem(screen);
    return problem
      ? html`<p class="hint">${screen.say('noLink', { cause: problem })}</p>`
      : html`<button @click=${() => this.copyLink(screen)}>${screen.say('copyLink')}</button>`;
  }

  private linkProblem({ element, settings }: Screen): string | undefined {
    try {
      const link = new URL(element.link());
      const key = `${settings.linkBase} ${settings.src}`;
      if (this.linkCheck?.key !== key) {
        const check: Tools['linkCheck'] = (this.linkCheck = { key });
        void checkLink(link).then((problem) => ((check.problem = problem), element.requestUpdate()));
      }
      return this.linkCheck.problem;
    } catch (error) {
      return describeError(error).message;
    }
  }

  private tell({ element }: Screen, ...lines: string[]): void {
    clearTimeout(this.statusTimer);
    this.status = lines;
    element.requestUpdate();
  }

  private async copyLink(screen: Screen): Promise<void> {
    const link = screen.element.link();
    try {
      // Only the window that has the focus may write.
      await windowOf(screen.element).navigator.clipboard.writeText(link);
      this.tell(screen, screen.say('copied'));
      this.statusTimer = setTimeout(() => this.tell(screen), CONFIRMATION_TIME);
    } catch {
      this.tell(screen, link);
    }
  }

  private async download(screen: Screen, format: (typeof FORMATS)[number]): Promise<void> {
    if (this.isBusy) return;
    const { element, say } = screen;
    this.isBusy = true;
    this.tell(screen, `${say(format)}…`);
    try {
      const file = await element.export({
        format,
        onProgress: ({ loaded, total }) =>
          this.tell(screen, `${say(format)} ${Math.round((100 * loaded) / total)}%`),
      });
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement('a'), { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE);
      const said = format === 'glb' ? [say('baked', { file: file.name, clip: file.clip })] : [];
      this.tell(screen, ...said, ...file.notes);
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
    <small>${isKeyed ? say('keyedJoint') : `${formatNumber(value)}${isHinge ? '°' : ''}`}</small>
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
