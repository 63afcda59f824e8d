import type { ReactiveController, ReactiveElement } from 'lit';
import type { Finding } from '../analysis/report.js';
import type { LegAngles, TimedSolution } from '../workers/solver-client.js';
import type { Loader } from './loader.js';
import type { Tools } from './ui/tools.js';

/** What a reviewer has opened and picked: a panel, one finding, one leg and its angles. */
export class Inspection implements ReactiveController {
  panel: 'findings' | 'tools' | undefined;
  /** Loaded when its panel is first opened. */
  tools: Tools | undefined;
  /** An index into the legs, or -1. */
  leg = -1;
  finding: Finding | undefined;
  angles: LegAngles = [];
  private traced: { solution: TimedSolution; leg: number } | undefined;

  constructor(
    private readonly element: ReactiveElement,
    private readonly loader: Loader,
  ) {
    element.addController(this);
  }

  /** Opens a panel, or closes it if it is open. */
  toggle(panel: Inspection['panel']): void {
    this.panel = panel === this.panel ? undefined : panel;
    this.element.requestUpdate();
    if (this.panel !== 'tools' || this.tools) return;
    import('./ui/tools.js').then(
      (module) => {
        this.tools ??= new module.Tools();
        this.element.requestUpdate();
      },
      () => this.toggle(undefined),
    );
  }

  pickLeg(leg: number): void {
    if (leg !== this.leg) this.angles = [];
    this.leg = leg;
    this.finding = undefined;
    this.element.requestUpdate();
  }

  pickFinding(finding: Finding): void {
    this.pickLeg(this.loader.solution?.report.rig?.legs.findIndex(({ name }) => name === finding.leg) ?? -1);
    this.finding = finding;
  }

  hostUpdate(): void {
    const { solution, walker } = this.loader;
    if (!solution || !walker) return;
    if (this.leg >= solution.motion.legNodes.length) this.leg = -1;
    if (this.finding && !solution.report.clips?.[0].findings.includes(this.finding)) this.finding = undefined;
    const { leg } = this;
    if (leg < 0 || (this.traced?.solution === solution && this.traced.leg === leg)) return;
    const traced = (this.traced = { solution, leg });
    walker.legAngles(leg).then(
      (angles) => {
        if (traced !== this.traced) return;
        this.angles = angles;
        this.element.requestUpdate();
      },
      // It fails only when the walker was closed meanwhile, and then there is nothing to graph.
      () => undefined,
    );
  }
}
