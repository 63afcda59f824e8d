/** The entry of the controls' lazy chunk: all that lies below or beside the picture. */
import { html, nothing, type CSSResult, type TemplateResult } from 'lit';
import { CONTROLS, type Control } from '../../options/table.js';
import { Gestures } from '../input/gestures.js';
import { handleKey } from '../input/keys.js';
import { Scrub } from '../input/scrub.js';
import { translator } from '../labels.js';
import { frameCountOf } from '../playback/frames.js';
import { mended } from '../styles/mended.js';
import { prompt } from '../styles/prompt.js';
import { timeline } from '../styles/timeline.js';
import { toolbar } from '../styles/toolbar.js';
import { CONTROL_LABELS } from './control-labels.js';
import { Fixer, type FixProps } from './fixer.js';
import type * as Inspector from './inspector.js';
import { announcementOf, renderMendedMark } from './mended.js';
import { showPlayhead } from './playhead.js';
import { renderPrompt } from './prompt.js';
import type { Commands, ControlProps, Room, ViewerState } from './state.js';
import { renderTimeline } from './timeline.js';
import { renderToolbar } from './toolbar.js';

/** CSS pixels. */
const HEIGHT_FOR_GRAPH = 520;
const HEIGHT_FOR_PROMPT = 180;
/** Each is a chunk of its own. */
const LAZY_PANELS = {
  tools: async () => (await import('./tools.js')).Tools,
  feet: async () => (await import('./feet.js')).Feet,
};

interface LazyPanel {
  styles: CSSResult[];
  render(props: ControlProps): unknown;
}

export class Controls {
  readonly gestures: Gestures;
  /** The fetch of a panel that is under way, if any. It never rejects. */
  work: Promise<void> | undefined;
  private readonly scrub: Scrub;
  private readonly fixer: Fixer;
  private inspector: typeof Inspector | undefined;
  /** Made each time that it opens. */
  private lazyPanel: { name: string; loaded?: LazyPanel } | undefined;

  constructor(
    private readonly state: () => ViewerState,
    private readonly commands: Commands,
  ) {
    this.scrub = new Scrub(() => state().playback.phase, commands.pauseAt);
    this.gestures = new Gestures(commands, () => state().settings.drive);
    this.fixer = new Fixer(commands);
  }

  get styles(): CSSResult[] {
    const panels = [this.inspector, this.lazyPanel?.loaded].flatMap((part) => part?.styles ?? []);
    return [timeline, toolbar, prompt, mended, ...panels];
  }

  private get props(): FixProps {
    const state = this.state();
    return {
      ...state,
      say: translator(CONTROL_LABELS, state.labels),
      commands: this.commands,
      scrub: this.scrub,
      fixer: this.fixer,
    };
  }

  handleKey(event: KeyboardEvent): void {
    handleKey(this.props, event);
  }

  showPlayhead(root: ParentNode): void {
    showPlayhead(root, this.props);
  }

  render({ size, isWide }: Room): TemplateResult {
    const { props } = this;
    this.fixer.follow(props);
    const listed = CONTROLS.filter((name) => props.settings.controls?.split(' ').includes(name));
    const shown: readonly Control[] = size === 'none' ? [] : listed.length > 0 ? listed : CONTROLS;
    const buttons = shown.filter((name) => name !== 'timeline');
    const solution = shown.includes('timeline') || shown.includes('verdict') ? props.solution : undefined;
    const cycle = solution?.kind === 'cycle' ? solution : undefined;
    const judged = shown.includes('verdict') ? cycle?.report.clips![0] : undefined;
    const isGraphBelow = props.size.height >= HEIGHT_FOR_GRAPH;
    const inspector =
      cycle && (props.leg >= 0 || props.panel === 'findings') ? this.loadInspector() : undefined;
    const graph =
      cycle && inspector && props.leg >= 0 && props.panel !== 'feet'
        ? inspector.renderGraph(props, cycle)
        : nothing;
    // With no room below, the graph takes the list's place, but never hides the moment of a chosen finding.
    const isGraphInPanel = graph !== nothing && !isGraphBelow && !props.finding;
    // The feet are those of one file, so their panel starts again with each.
    const opened = props.panel === 'feet' && !props.isOpen ? undefined : props.panel;
    if (opened !== this.lazyPanel?.name) this.lazyPanel = undefined;
    const panel =
      opened && opened !== 'findings'
        ? this.renderLazyPanel(props, opened)
        : judged && inspector && props.panel === 'findings'
          ? inspector.renderFindings(props, judged, !isWide, !isGraphBelow)
          : isGraphInPanel
            ? html`<div class="panel">${graph}</div>`
            : nothing;
    // The feet's panel is what it offers, and in a small box any panel needs the room.
    const hasPrompt =
      shown.includes('feet') &&
      props.size.height >= HEIGHT_FOR_PROMPT &&
      (!opened || (isWide && opened !== 'feet'));
    const isCovered = !isWide && (opened === 'findings' || (!opened && isGraphInPanel));
    const digits = props.playback.kind === 'cycle' ? String(frameCountOf(props)).length : 0;
    const hasTimeline = solution && shown.includes('timeline');
    // So few buttons need no row of their own.
    const isInline =
      hasTimeline && buttons.length > 0 && buttons.every((name) => name === 'play' || name === 'step');

    return html`${judged && !isCovered ? renderMendedMark(props, judged) : nothing}
      <span class="unseen" role="status">${announcementOf(props)}</span>
      <div
        class="deck ${listed.length > 0 ? 'listed' : ''} ${isInline ? 'inline' : ''}"
        .style=${`--digits: ${digits}`}
      >
        ${hasPrompt ? renderPrompt(props) : nothing}
        ${hasTimeline ? renderTimeline(props, solution, size === 'compact') : nothing}
        ${isGraphBelow ? graph : nothing}
        ${buttons.length > 0 && props.isOpen ? renderToolbar(props, buttons) : nothing}
      </div>
      ${panel}`;
  }

  private loadInspector(): typeof Inspector | undefined {
    if (!this.inspector && !this.work)
      this.fetch(import('./inspector.js').then((loaded) => (this.inspector = loaded)));
    return this.inspector;
  }

  private renderLazyPanel(props: ControlProps, name: keyof typeof LAZY_PANELS): unknown {
    if (!this.lazyPanel) {
      const opening: Controls['lazyPanel'] = (this.lazyPanel = { name });
      this.fetch(LAZY_PANELS[name]().then((Panel) => (opening.loaded = new Panel(this.commands))));
    }
    return this.lazyPanel?.loaded?.render(props) ?? nothing;
  }

  /** If a chunk fails to load, what was opened closes. */
  private fetch(loading: Promise<unknown>): void {
    const { commands } = this;
    const work = Promise.allSettled([loading]).then(([{ status }]) => {
      if (this.work === work) this.work = undefined;
      commands.render();
      if (status === 'fulfilled') return;
      commands.togglePanel();
      commands.pickLeg(-1);
    });
    this.work = work;
  }
}
