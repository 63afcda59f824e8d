// What the checks say of the motion that is playing, and the offer to mend it.
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { ClipReport, Finding } from '../../analysis/report.js';
import { saveFile } from '../../element/ui/save-file.js';
import { causeOf } from '../../formats/problems.js';
import { nativeOutputsOf } from '../../options/outputs.js';
import type { Judgement } from '../listing.js';
import type { Viewer } from '../viewer.js';
import { counted } from '../../rig/counted.js';
import type { Props } from './props.js';
import { badge, joined, withCode } from './words.js';

export function renderFindings(props: Props): unknown {
  const { playing: viewer, row, version } = props.selection;
  if (!viewer) return nothing;
  const judgement = version === row?.current ? row?.judgement : undefined;
  const { clip } = viewer;
  return html`<section class="findings">
    <h3>Findings</h3>
    ${renderClips(viewer, judgement)} ${clip && renderFix(props, viewer, clip)}
    <div class="scroller">
      ${keyed(
        `${row?.path} ${clip?.name}`,
        clip?.findings.map((finding, index) => renderFinding(viewer, finding, index === 0)),
      )}
      ${remarksOn(viewer, judgement).map((remark) => html`<p class="soft">${withCode(remark)}</p>`)}
    </div>
  </section>`;
}

/** The clips that were judged, and after them the one that is playing if it is none of those. */
function renderClips(viewer: Viewer, judgement: Judgement | undefined): TemplateResult {
  const { clip, element } = viewer;
  const judged = judgement?.report.clips ?? [];
  const isPlaying = ({ name, range }: ClipReport): boolean =>
    name === clip?.name &&
    String(range) === String(clip.range) &&
    !element.gait === !viewer.plan.settings.gait;
  const chip = (each: ClipReport, onClick?: () => void): TemplateResult => {
    const range = each.range?.map((time) => Number(time.toFixed(2))).join('–');
    // What is playing may be mended, or have corrected feet.
    const { verdict } = isPlaying(each) ? clip! : each;
    return html`<button aria-pressed=${!onClick || isPlaying(each)} @click=${onClick}>
      <span>${each.used ? 'generated ' : ''}${each.name}${range && `, ${range} s`}</span> ${badge(verdict)}
    </button>`;
  };
  const figure = (value: number): number => Number(value.toPrecision(3));
  const legs = element.report?.rig?.legs.length;
  return html`<div class="clips" role="group" aria-label="Clips">
      ${judged.map((each) => chip(each, () => viewer.play(viewer.motionOf(judgement, each))))}
      ${clip && !judged.some(isPlaying) ? chip(clip) : nothing}
    </div>
    <p class="soft">
      ${
        clip &&
        joined(
          legs && counted(legs, 'leg'),
          `${figure(clip.duration)} s`,
          clip.speed && `${figure(clip.speed)} units/s`,
          element.speed && !clip.used && `the game moves it at ${figure(element.speed)}`,
          `${clip.profile} rules`,
        )
      }
    </p>`;
}

function renderFinding(viewer: Viewer, finding: Finding, isOpen: boolean): TemplateResult {
  const { severity, code, phase, message, hint } = finding;
  const fix = [viewer.element.fix ?? []].flat();
  const canFix = viewer.clip!.fixable?.includes(code) && !fix.includes(code) && !fix.includes('all');
  return html`<details class="finding ${severity}" name="finding" ?open=${isOpen}>
    <summary @click=${() => viewer.pauseAt(phase)}>
      <i role="img" aria-label=${severity} title=${severity}></i><span>${withCode(message)}</span>
    </summary>
    <p class="soft">${withCode(hint)}</p>
    <div class="line">
      <code>${code}</code>
      ${canFix ? html`<button aria-label="Fix ${code}" @click=${() => (viewer.element.fix = [...fix, code])}>Fix</button>` : nothing}
    </div>
  </details>`;
}

function renderFix(
  { tell }: Props,
  { element }: Viewer,
  { name, fix, fixable = [], findings }: ClipReport,
): unknown {
  const canFix = !element.fix?.includes('all') && findings.some(({ code }) => fixable.includes(code));
  if (!fix && !canFix) return nothing;
  const download = async (): Promise<void> => {
    try {
      const file = await element.export({ format: nativeOutputsOf(element.report?.rig?.format)[0] ?? 'glb' });
      saveFile(file);
      tell({ text: [`Saved ${file.name}.`, ...file.notes].join(' ') });
    } catch (error) {
      tell({ text: `${causeOf(error)}.` });
    }
  };
  const outcome = fix?.mended.length
    ? `Mended ${fix.mended.join(', ')} in a copy of ${name}. Other clips, and the file itself, are unchanged.`
    : 'Nothing could be mended. The hints say why.';
  // One button fixes and then undoes, so that it keeps the focus.
  return html`<div class="fix">
    ${fix && html`<p role="status">${outcome}</p>`}
    <div class="line">
      <button class=${canFix ? 'primary' : ''} @click=${() => (element.fix = canFix ? 'all' : undefined)}>
        ${canFix ? 'Fix all' : 'Undo'}
      </button>
      ${fix ? nothing : html`<small>in ${name}</small>`}
      ${fix && canFix ? html`<button @click=${() => (element.fix = undefined)}>Undo</button>` : nothing}
      ${fix?.mended.length ? html`<button @click=${download}>Download</button>` : nothing}
    </div>
  </div>`;
}

function remarksOn({ clip, element: { report } }: Viewer, judgement: Judgement | undefined): string[] {
  const { error, skippedClips } = judgement?.report ?? {};
  const remarks = [
    error && `Not judged, and shown here without its settings: ${error.message}`,
    judgement?.report.clips?.length === 0 &&
      clip?.used &&
      'The file has no walk of its own to judge, so this one is generated.',
    report?.error?.message,
    judgement?.status !== 'unjudged' &&
      clip?.verdict === 'pass' &&
      clip.findings.length === 0 &&
      `Every check passed on ${clip.name}.`,
    report?.rig && ((clip?.locomotion === false && report.reason) || clip?.reason),
    skippedClips && `The settings file skips ${skippedClips.join(', ')}.`,
    ...((report?.rig && report.warnings) ?? []),
  ];
  return remarks.filter((remark) => typeof remark === 'string');
}
