import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { nativeOutputsOf, OUTPUTS, type NativeOutput } from '../../options/outputs.js';
import type { CallerJoint } from '../../pipeline/caller-joints.js';
import { describeError } from '../../rig/errors.js';
import { ACTIONS } from '../input/actions.js';
import { inspection } from '../styles/inspection.js';
import { tools } from '../styles/tools.js';
import { checkLink } from './link-check.js';
import { windowOf } from '../window.js';
import { formatNumber } from './format.js';
import { saveFile } from './save-file.js';
import type { Commands, ControlProps } from './state.js';

const FORMATS = ['png', 'sheet', 'gif', 'report', 'glb'] as const;
const RUN_FORMATS = ['png', 'glb'] as const;
type Format = (typeof FORMATS)[number] | NativeOutput;
/** Seconds of a reactive run that can be baked. */
const DURATIONS = [2, 5, 10, 20, 30, 60, 120, 300, 600];
/** Milliseconds for which a copy is confirmed. */
const CONFIRMATION_TIME = 2000;

/** The panel of actions with their keys, of ways to share, and of the rig's caller joints. */
export class Tools {
  readonly styles = [inspection, tools];
  /** The outcome of the latest copy or export, and the link itself when it could not be copied. */
  private status: string[] = [];
  private statusTimer: ReturnType<typeof setTimeout> | undefined;
  private linkCheck: { key: string; problem?: string } | undefined;
  private isBusy = false;
  private duration = 10;

  constructor(private readonly commands: Commands) {}

  render(props: ControlProps): TemplateResult {
    const { say, solution, playback, canFullscreen } = props;
    const joints = solution?.kind === 'cycle' ? solution.callerJoints : [];
    const formats = [
      ...(playback.kind === 'run' ? RUN_FORMATS : FORMATS),
      ...nativeOutputsOf(solution?.report.rig?.format),
    ];
    const actions = (Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]).filter(
      (name) => name !== 'tools' && name !== 'feet' && (name !== 'fullscreen' || canFullscreen),
    );
    return html`<section class="panel tools" part="tools" aria-label=${say('tools')}>
      ${renderAction(props, 'feet')}
      <strong>${say('share')}</strong>
      ${this.renderLink(props)} ${formats.map((format) => this.renderExport(props, format))}
      <div class="outcome" role="status">${this.status.map((line) => html`<p class="hint">${line}</p>`)}</div>
      ${joints.length > 0 ? html`<strong>${say('joints')}</strong>${joints.map((joint) => renderJoint(props, joint))}` : nothing}
      <strong>${say('shortcuts')}</strong>
      ${actions.map((name) => renderAction(props, name))}
      <p class="hint">${say('cameraKeys')}</p>
    </section>`;
  }

  /** The button, or why a link would not work. */
  private renderLink(props: ControlProps): TemplateResult {
    const problem = this.linkProblem(props);
    return problem
      ? html`<p class="hint">${props.say('noLink', { cause: problem })}</p>`
      : html`<button @click=${(event: Event) => this.copyLink(props, event.target as Node)}>
          ${props.say('copyLink')}
        </button>`;
  }

  private renderExport(props: ControlProps, format: Format): TemplateResult {
    const { say, playback } = props;
    const duration = format in OUTPUTS && playback.kind === 'run' ? this.duration : undefined;
    const button = html`<button
      aria-disabled=${this.isBusy}
      @click=${() => this.download(props, format, duration)}
    >
      ${say(format)}
    </button>`;
    // The one menu sets the length for every format.
    if (!duration || format !== 'glb') return button;
    const pick = (event: Event): void => {
      event.stopPropagation();
      this.duration = DURATIONS[(event.target as HTMLSelectElement).selectedIndex];
      this.commands.render();
    };
    return html`<div class="recording">
      ${button}
      <select title=${say('recording')} aria-label=${say('recording')} @change=${pick}>
        ${DURATIONS.map(
          (count) => html`<option .selected=${count === duration}>${say('seconds', { count })}</option>`,
        )}
      </select>
    </div>`;
  }

  private linkProblem({ settings }: ControlProps): string | undefined {
    try {
      const link = new URL(this.commands.link());
      const key = `${settings.linkBase} ${settings.src}`;
      if (this.linkCheck?.key !== key) {
        const check: Tools['linkCheck'] = (this.linkCheck = { key });
        void checkLink(link).then((problem) => ((check.problem = problem), this.commands.render()));
      }
      return this.linkCheck.problem;
    } catch (error) {
      return describeError(error).message;
    }
  }

  private showStatus(...lines: string[]): void {
    clearTimeout(this.statusTimer);
    this.status = lines;
    this.commands.render();
  }

  private async copyLink(props: ControlProps, button: Node): Promise<void> {
    const link = this.commands.link();
    try {
      // Only the window that has the focus may write.
      await windowOf(button).navigator.clipboard.writeText(link);
      this.showStatus(props.say('copied'));
      this.statusTimer = setTimeout(() => this.showStatus(), CONFIRMATION_TIME);
    } catch {
      this.showStatus(link);
    }
  }

  private async download(props: ControlProps, format: Format, duration?: number): Promise<void> {
    if (this.isBusy) return;
    const { say } = props;
    this.isBusy = true;
    this.showStatus(`${say(format)}…`);
    try {
      const file = await this.commands.export({
        format,
        duration,
        onProgress: ({ loaded, total }) =>
          this.showStatus(`${say(format)} ${Math.round((100 * loaded) / total)}%`),
      });
      saveFile(file);
      const said = format in OUTPUTS ? [say('baked', { file: file.name, clip: file.clip })] : [];
      this.showStatus(...said, ...file.notes);
    } catch (error) {
      this.showStatus(describeError(error).message);
    }
    this.isBusy = false;
  }
}

function renderAction(props: ControlProps, name: keyof typeof ACTIONS): TemplateResult {
  const { key, run } = ACTIONS[name];
  const shortcut = key === ' ' ? 'Space' : key.toUpperCase();
  return html`<button aria-keyshortcuts=${shortcut} @click=${() => run(props)}>
    ${props.say(name)}<kbd aria-hidden="true">${shortcut}</kbd>
  </button>`;
}

function renderJoint(
  { settings, say, commands }: ControlProps,
  { name, isHinge, min, max, rest, isKeyed }: CallerJoint,
): TemplateResult {
  const value = settings.joints && Object.hasOwn(settings.joints, name) ? settings.joints[name] : rest;
  const move = (event: Event): void =>
    commands.choose({
      joints: { ...settings.joints, [name]: (event.target as HTMLInputElement).valueAsNumber },
    });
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
