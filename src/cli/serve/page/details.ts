// The review page's panel of measurements and findings.
import type { ClipReport, FileReport, Finding } from '../../../analysis/report.js';
import type { ListedModel } from '../catalog.js';
import type { Make } from './make.js';

export interface Actions {
  playClip(name: string, range: ClipReport['range']): void;
  pauseAt(phase: number): void;
}

export interface Details {
  /** `live` is the element's report on the motion that it shows, which may be any clip or gait. */
  show(model: ListedModel, live: FileReport | undefined, actions: Actions): void;
}

export function createDetails(make: Make): Details {
  const drawn = new Map<string, string>();

  /** Redraws a part only when its data changes, so that it keeps its focus and its scroll. */
  function fill(selector: string, facts: unknown, draw: () => Node[]): void {
    if (drawn.get(selector) === JSON.stringify(facts)) return;
    drawn.set(selector, JSON.stringify(facts));
    document.querySelector(selector)!.replaceChildren(...draw());
  }

  function describe(report: FileReport | undefined, clip: ClipReport | undefined): string {
    const figure = (value: number): number => Number(value.toPrecision(3));
    const facts = [
      report?.rig && `${report.rig.legs.length} legs`,
      clip?.gait,
      clip && `${figure(clip.duration)} s`,
      clip?.speed && `${figure(clip.speed)} units/s`,
      clip && `${clip.profile} rules`,
    ];
    return facts.filter(Boolean).join(' · ');
  }

  function drawFinding(finding: Finding, { pauseAt }: Actions): Node {
    const { severity, code, phase, message, hint } = finding;
    const tone = { error: 'fail', warning: 'warn', info: 'unjudged' }[severity];
    const button = make(
      'button',
      'finding',
      make('span', `badge ${tone}`, severity),
      make('span', '', make('b', '', message), make('span', 'soft', hint)),
      make('small', 'soft', `${code} at ${phase.toFixed(2)}`),
    );
    button.onclick = () => pauseAt(phase);
    return button;
  }

  function remarksOn(report: FileReport | undefined, clip: ClipReport | undefined): string[] {
    if (!report?.rig) return [];
    const remarks = [
      clip?.verdict === 'pass' && clip.findings.length === 0 && `Every check passed on ${clip.name}.`,
      ((clip?.locomotion === false && report.reason) || clip?.reason)?.replaceAll('`', ''),
      ...(report.warnings ?? []),
    ];
    return remarks.filter((remark) => typeof remark === 'string');
  }

  return {
    show({ path, status, report }, live, actions) {
      const clip = live?.clips?.[0];
      const facts = describe(live, clip);
      fill('#heading', [path, status, facts], () => [
        make('h2', '', path),
        make('span', `badge ${status}`, status),
        make('p', 'soft', facts),
      ]);
      const clips = (report?.clips ?? []).map(({ name, range, verdict }) => ({ name, range, verdict }));
      fill('#clips', clips, () =>
        clips.map(({ name, range, verdict }) => {
          const label = range ? `${name}, ${range.map((time) => Number(time.toFixed(2))).join('–')} s` : name;
          const button = make('button', '', label, make('span', `badge ${verdict}`, verdict));
          button.onclick = () => actions.playClip(name, range);
          return button;
        }),
      );
      document.querySelectorAll('#clips button').forEach((button, index) => {
        const { name, range } = clips[index];
        button.setAttribute(
          'aria-pressed',
          String(name === clip?.name && String(range) === String(clip.range)),
        );
      });
      const remarks = remarksOn(live, clip);
      fill('#findings', [clip?.findings, remarks], () => [
        ...(clip?.findings ?? []).map((finding) => drawFinding(finding, actions)),
        ...remarks.map((remark) => make('p', 'soft', remark)),
      ]);
    },
  };
}
