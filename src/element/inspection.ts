import type { ReactiveController, ReactiveElement } from 'lit';
import type { Finding } from '../analysis/report.js';
import type { Settings } from '../options/table.js';
import type { Solution } from '../session/solution.js';
import type { LegAngles } from '../workers/solver-client.js';
import type { Loader } from './loader.js';
import type { Panel } from './ui/state.js';

export interface InspectionHost {
  loader: Loader;
  settings(): Settings;
  /** A viewer picked a finding, or let go of it. */
  choose(finding: string | null): void;
  /** The `finding` that the page or a link names has turned up. */
  found(finding: Finding): void;
}

/** What a reviewer has opened and picked: a panel, one finding, one leg and its angles. */
export class Inspection implements ReactiveController {
  panel: Panel | undefined;
  angles: LegAngles = [];
  private pickedLeg = -1;
  private traced: { solution: Solution; leg: number } | undefined;
  /** The `finding` setting that has been acted on. */
  private visited: string | undefined;

  constructor(
    private readonly element: ReactiveElement,
    private readonly host: InspectionHost,
  ) {
    element.addController(this);
  }

  /** The finding that the setting names. A bare code names the first that has it. */
  get finding(): Finding | undefined {
    const name = this.host.settings().finding;
    return name === undefined
      ? undefined
      : (this.findings.find((finding) => this.nameOf(finding) === name) ??
          this.findings.find(({ code }) => code === name));
  }

  /** An index into the legs, or -1. */
  get leg(): number {
    const { finding, pickedLeg } = this;
    const legs = this.host.loader.solution?.report.rig?.legs ?? [];
    if (finding) return legs.findIndex(({ name }) => name === finding.leg);
    return pickedLeg < legs.length ? pickedLeg : -1;
  }

  private get findings(): Finding[] {
    return this.host.loader.solution?.report.clips?.[0].findings ?? [];
  }

  togglePanel(panel?: Panel): void {
    const before = this.panel;
    this.panel = panel === before ? undefined : panel;
    // The focus may be in the panel that goes.
    if (before) this.focus(`[data-opens=${this.panel ?? before}]`);
    this.element.requestUpdate();
  }

  pickLeg(leg: number): void {
    this.pickedLeg = leg;
    if (this.finding) this.host.choose(null);
    this.element.requestUpdate();
  }

  pickFinding(finding: Finding): void {
    this.visited = this.nameOf(finding);
    this.host.choose(this.visited);
    // Its graph stays when a change of setting cures it.
    this.pickedLeg = this.leg;
  }

  closeGraph(): void {
    this.focus('.picker select', '.gutter [aria-pressed=true]', '[data-opens=findings]');
    this.pickLeg(-1);
  }

  /** For a new file. */
  reset(): void {
    this.pickedLeg = -1;
    this.visited = undefined;
  }

  hostUpdate(): void {
    const { solution, walker } = this.host.loader;
    const { finding, leg } = this;
    const name = this.host.settings().finding;
    if (name !== this.visited) {
      this.visited = finding && name;
      if (finding) this.host.found(finding);
    }
    if (leg !== this.traced?.leg) [this.angles, this.traced] = [[], undefined];
    if (!solution || !walker || leg < 0 || solution === this.traced?.solution) return;
    const traced = (this.traced = { solution, leg });
    void walker.legAngles(leg).then((angles) => {
      if (traced !== this.traced) return;
      this.angles = angles;
      this.element.requestUpdate();
    });
  }

  /** Its code, its leg, and from the second of those alike, its count: `foot-slide:L`. */
  private nameOf(finding: Finding): string {
    const { code, leg } = finding;
    const place = this.findings.filter((other) => other.code === code && other.leg === leg).indexOf(finding);
    return [code, leg, place > 0 && place + 1].filter(Boolean).join(':');
  }

  /** The first of these controls that is shown, or else the picture. */
  private focus(...selectors: string[]): void {
    const controls = selectors.map((selector) =>
      this.element.renderRoot.querySelector<HTMLElement>(selector),
    );
    (controls.find(Boolean) ?? this.element).focus({ preventScroll: true });
  }
}
