import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { ref } from 'lit/directives/ref.js';
import type { RawSettings } from '../../options/settings.js';
import type { Settings } from '../../options/table.js';
import type { FootChoices } from '../../session/foot-choices.js';
import { feet } from '../styles/feet.js';
import { inspection } from '../styles/inspection.js';
import { icon } from './icons.js';
import type { Commands, ControlProps } from './state.js';

type LegHint = NonNullable<Settings['legs']>[number];

/** Each is a quarter turn from the last. */
const AXES = ['+z', '+x', '-z', '-x'] as const;
/** The gaits that suit any number of legs. */
const GENERAL_GAITS = [undefined, 'walk', 'run', 'reactive'];
/** Nodes listed at first, and then with each "Show more". */
const FIRST_NODES = 8;
const MORE_NODES = 50;

/** The panel that sets `legs` and `forward`. It needs no solution, so that it can undo a pick that ends in an error. */
export class Feet {
  readonly styles = [inspection, feet];
  private choices: FootChoices | undefined;
  private query = '';
  private listed = FIRST_NODES;
  /** An empty `legs` means automatic, but one who removes the last foot is about to add others. */
  private isEmptied = false;
  private announcement = '';
  private panel: HTMLElement | undefined;

  constructor(private readonly commands: Commands) {
    const show = (choices: FootChoices): void => {
      this.choices = choices;
      commands.render();
    };
    // The picture says why a file does not answer.
    commands.footChoices()?.then(show, () => show({ nodes: [], found: [] }));
  }

  render(props: ControlProps): TemplateResult {
    const { settings, error, say } = props;
    const isPicked = Boolean(settings.legs?.length) || this.isEmptied;
    const found = this.isEmptied ? [] : (this.choices?.found ?? []);
    const feet = settings.legs?.length ? settings.legs : found.map((foot) => ({ foot }));
    return html`<section
      class="panel feet"
      part="feet"
      aria-label=${say('feet')}
      aria-busy=${!this.choices}
      tabindex="-1"
      ${ref(this.opened)}
    >
      <header>
        <strong>${say('feet')}</strong>
        <button class="square" aria-label=${say('closeFeet')} @click=${() => this.commands.togglePanel()}>
          ${icon('close')}
        </button>
      </header>
      ${this.renderFacing(props)}
      <strong id="feet">${say(isPicked ? 'feetPicked' : 'feetFound')}</strong>
      <ul class="taken" aria-labelledby="feet">
        ${feet.map((_, index) => this.renderFoot(props, feet, index))}
      </ul>
      ${this.choices && feet.length === 0 ? html`<p class="hint">${say('noFeet')}</p>` : nothing}
      <button
        class="offer"
        aria-disabled=${!(isPicked || settings.forward || error)}
        @click=${() => this.reset(props)}
      >
        ${say('automatic')}
      </button>
      ${this.choices ? this.renderNodes(props, feet, this.choices) : nothing}
      <span class="unseen" role="status">${this.announcement}</span>
    </section>`;
  }

  /** What opened the panel may be gone, and is far from it in the order of the Tab key. */
  private readonly opened = (panel: Element | undefined): void => {
    this.panel = panel as HTMLElement | undefined;
    queueMicrotask(() => panel?.closest('.frame:focus-within') && this.panel?.focus({ preventScroll: true }));
  };

  private renderFacing({ settings, solution, say }: ControlProps): TemplateResult {
    const forward = settings.forward ?? solution?.report.rig?.forward;
    return html`<div class="facing" role="radiogroup" aria-label=${say('facing')} aria-describedby="facing">
        <strong aria-hidden="true">${say('facing')}</strong>
        ${AXES.map(
          (axis) =>
            html`<label>
              <input
                type="radio"
                name="forward"
                .checked=${live(axis === forward)}
                @change=${() => this.commands.choose({ forward: axis })}
              />${axis.replace('-', '−')}
            </label>`,
        )}
      </div>
      <p id="facing" class="hint">${say('facingHint')}</p>`;
  }

  /** Pointing at a foot, or focusing it, highlights its leg. */
  private renderFoot(props: ControlProps, feet: LegHint[], index: number): TemplateResult {
    const { solution, say } = props;
    const name = feet[index].foot;
    const leg = legOf(props, this.choices?.nodes.find((node) => node.name === name)?.node);
    const highlight = (): void => this.commands.pickLeg(leg);
    const unhighlight = (): void => this.commands.pickLeg(-1);
    const remove = (): void => {
      // Rows are reused by place, so only the last takes the focus with it.
      if (index === feet.length - 1) this.focusOneOf('.taken', index - 1);
      this.setFeet(props, feet.toSpliced(index, 1), say('footRemoved', { name }));
    };
    return html`<li
      tabindex="-1"
      @pointerenter=${highlight}
      @pointerleave=${unhighlight}
      @focusin=${highlight}
      @focusout=${unhighlight}
    >
      <b>${solution?.report.rig?.legs[leg]?.name}</b><span>${name}</span>
      <button class="square" aria-label=${say('removeFoot', { name })} @click=${remove}>
        ${icon('close')}
      </button>
    </li>`;
  }

  private renderNodes(props: ControlProps, feet: LegHint[], { nodes }: FootChoices): TemplateResult {
    const { say } = props;
    const words = this.query.toLowerCase().split(/\s+/);
    const isInLeg = (node: number): number => Number(feet.length > 0 && legOf(props, node) >= 0);
    const matches = nodes
      .filter(({ name }) => !feet.some(({ foot }) => foot === name))
      .filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)))
      .sort((first, second) => isInLeg(first.node) - isInLeg(second.node));
    const search = (event: Event): void => {
      event.stopPropagation();
      this.query = (event.target as HTMLInputElement).value;
      this.listed = FIRST_NODES;
      this.commands.render();
    };
    const add = (name: string, index: number): void => {
      if (index === matches.length - 1) this.focusOneOf('.nodes', index - 1);
      this.setFeet(props, [...feet, { foot: name }], say('footAdded', { name }));
    };
    const showMore = (): void => {
      this.focusOneOf('.nodes', this.listed - 1);
      this.listed += MORE_NODES;
      this.commands.render();
    };
    const left = matches.length - this.listed;
    return html`<strong id="nodes">${say('addFeet')}</strong>
      <input
        type="search"
        aria-label=${say('searchNodes')}
        placeholder=${say('searchNodes')}
        autocapitalize="off"
        spellcheck="false"
        @input=${search}
      />
      <ul class="nodes" aria-labelledby="nodes">
        ${matches.slice(0, this.listed).map(
          ({ name, parent }, index) =>
            html`<li>
              <button aria-label=${say('addFoot', { name })} @click=${() => add(name, index)}>
                <b>+</b><span>${name} <small>${parent && say('inNode', { name: parent })}</small></span>
              </button>
            </li>`,
        )}
      </ul>
      <p class="hint" role="status">${matches.length === 0 ? say('noNode') : nothing}</p>
      ${left > 0 ? html`<button class="offer" @click=${showMore}>${say('moreNodes', { count: left })}</button>` : nothing}`;
  }

  /** The button at `index` in a list, or else the panel. */
  private focusOneOf(list: string, index: number): void {
    (this.panel?.querySelectorAll<HTMLElement>(`${list} button`)[index] ?? this.panel)?.focus();
  }

  private setFeet(props: ControlProps, feet: LegHint[], announcement: string): void {
    this.isEmptied = feet.length === 0;
    this.announcement = announcement;
    this.choose(props, feet.length > 0 ? feet : null);
  }

  /** After an error it also drops `body`, the one other setting that names a node. */
  private reset(props: ControlProps): void {
    this.isEmptied = false;
    this.announcement = props.say('feetFound');
    this.choose(props, null, { forward: null, ...(props.error && props.settings.body && { body: null }) });
  }

  /** A gait that the new legs may not fit gives way, so that it does not turn a right pick into an error. */
  private choose({ settings }: ControlProps, legs: LegHint[] | null, others?: RawSettings): void {
    const hasLegs = Boolean((legs ?? this.choices?.found)?.length);
    const fitting = !hasLegs ? undefined : GENERAL_GAITS.includes(settings.gait) ? settings.gait : 'walk';
    this.commands.pickLeg(-1);
    this.commands.choose({ legs, ...others, ...(fitting !== settings.gait && { gait: fitting ?? null }) });
  }
}

/** The index of the leg that holds `node`, or -1. */
function legOf({ solution }: ControlProps, node = -1): number {
  const { legNodes = [] } = (solution?.kind === 'run' ? solution.course : solution?.motion) ?? {};
  return legNodes.findIndex((nodes) => nodes.includes(node));
}
