/** The entry of the controls' lazy chunk: all that lies below or beside the picture. */
import { html, nothing, type TemplateResult } from 'lit';
import { handleKey } from '../input/keys.js';
import { Scrub } from '../input/scrub.js';
import { translator } from '../labels.js';
import { inspection } from '../styles/inspection.js';
import { timeline } from '../styles/timeline.js';
import { toolbar } from '../styles/toolbar.js';
import { CONTROL_LABELS } from './control-labels.js';
import { renderFindings } from './findings.js';
import { renderGraph } from './graph.js';
import { showPlayhead } from './playhead.js';
import type { Commands, ControlProps, Room, ViewerState } from './state.js';
import { renderTimeline } from './timeline.js';
import { renderToolbar } from './toolbar.js';
import type { Tools } from './tools.js';

/** CSS pixels. */
const HEIGHT_FOR_GRAPH = 520;

export class Controls {
  readonly styles = [timeline, toolbar, inspection];
  private readonly scrub: Scrub;
  /** Made each time that its panel opens. */
  private tools: Tools | undefined;

  constructor(
    private readonly state: () => ViewerState,
    private readonly commands: Commands,
  ) {
    this.scrub = new Scrub(() => state().playback.phase, commands.pauseAt);
  }

  private get props(): ControlProps {
    const state = this.state();
    return {
      ...state,
      say: translator(CONTROL_LABELS, state.labels),
      commands: this.commands,
      scrub: this.scrub,
    };
  }

  handleKey(event: KeyboardEvent): void {
    handleKey(this.props, event);
  }

  showPlayhead(root: ParentNode): void {
    showPlayhead(root, this.props);
  }

  render({ controls, isWide }: Room): TemplateResult {
    const { props } = this;
    const solution = controls === 'none' ? undefined : props.solution;
    const cycle = solution?.kind === 'cycle' ? solution : undefined;
    const isGraphBelow = props.size.height >= HEIGHT_FOR_GRAPH;
    const graph = cycle && props.leg >= 0 ? renderGraph(props, cycle) : nothing;
    // With no room below, the graph takes the list's place, but never hides the moment of a chosen finding.
    const isGraphInPanel = graph !== nothing && !isGraphBelow && !props.finding;
    if (props.panel !== 'tools') this.tools = undefined;
    const panel =
      props.panel === 'tools'
        ? this.renderTools(props)
        : cycle && props.panel === 'findings'
          ? renderFindings(props, cycle.report.clips![0], !isWide, !isGraphBelow)
          : isGraphInPanel
            ? html`<div class="panel">${graph}</div>`
            : nothing;

    return html`<div class="deck">
        ${solution ? renderTimeline(props, solution, controls === 'compact') : nothing}
        ${isGraphBelow ? graph : nothing}
        ${controls !== 'none' && props.isOpen ? renderToolbar(props) : nothing}
      </div>
      ${panel}`;
  }

  /** The panel is a chunk of its own. If that fails to load, the panel closes. */
  private renderTools(props: ControlProps): unknown {
    if (this.tools) return this.tools.render(props);
    import('./tools.js').then(
      (module) => {
        this.tools ??= new module.Tools(this.commands);
        this.commands.render();
      },
      () => this.commands.togglePanel(),
    );
    return nothing;
  }
}
