// The picture, and the choice of version above it.
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { decisionOn, numberOf, type Row } from '../rows.js';
import type { Props } from './props.js';
import { badge, DECIDED, joined, timeOf, withCode } from './words.js';

/** `over` lies on the picture. */
export function renderStage(props: Props, over: TemplateResult): TemplateResult {
  const { selection, review } = props;
  const { path, row, version, viewer, playing } = selection;
  const isEarlier = version !== row?.current && row?.status !== 'absent';
  const isOwn =
    row?.status === 'absent' || review.store.snapshotsOf(review.title, path ?? '').some(({ isOwn }) => isOwn);
  return html`<header>
      <div class="title">
        <h2 title=${path ?? nothing}>${path}</h2>
        ${row ? (isEarlier ? badge('absent', 'earlier version') : badge(row.status)) : nothing}
        ${row && isOwn ? html`<button class="plain" @click=${() => forget(props, row)}>Remove</button>` : nothing}
      </div>
      ${row && version ? guard([review.rows, version, playing, viewer?.ghost], () => renderVersions(props, row)) : nothing}
    </header>
    <div class="picture">
      ${viewer?.element}
      ${playing ? nothing : html`<p class="absence"><span>${withCode(absenceOf(props))}</span></p>`} ${over}
    </div>`;
}

function renderVersions({ selection }: Props, row: Row): TemplateResult {
  const { version, playing, rivals } = selection;
  const versions = [...(row.current ? [row.current] : []), ...row.earlier];
  const labelOf = (id: string): string => {
    const index = versions.findIndex((each) => each.id === id);
    const decision = decisionOn(versions[index]);
    return joined(
      numberOf(row, versions[index]),
      versions[index] === row.current ? 'current' : decision !== 'open' && DECIDED[decision].toLowerCase(),
      versions[index] !== row.current && timeOf(versions[index].at),
    );
  };
  const option = (id: string, label: string, chosen = ''): TemplateResult =>
    html`<option value=${id} .selected=${live(id === chosen)}>${label}</option>`;
  const valueOf = ({ target }: Event): string => (target as HTMLSelectElement).value;
  return html`<div class="line">
    <select
      name="version"
      aria-label="Version"
      ?hidden=${versions.length < 2}
      @change=${(event: Event) => selection.chooseVersion(valueOf(event))}
    >
      ${versions.map(({ id }) => option(id, labelOf(id), version!.id))}
    </select>
    <label ?hidden=${!playing || rivals.length === 0}>
      Compare with
      <select name="compare" @change=${(event: Event) => selection.chooseGhost(valueOf(event))}>
        ${option('', 'nothing', playing?.ghost?.version.id)}
        ${rivals.map(({ path, version: { id } }) =>
          option(id, path === row.path ? labelOf(id) : path, playing?.ghost?.version.id),
        )}
      </select>
    </label>
  </div>`;
}

/** Why there is no picture. */
function absenceOf({ review: { listing, rows }, selection: { path, row, version } }: Props): string {
  if (!listing) return '';
  if (!path) return rows.length > 0 ? 'Judging…' : 'There are no models here yet.';
  if (!row) return `${path} is not here. It will show when it is.`;
  if (!version) return 'Judging…';
  const error = version === row.current && row.judgement?.report.error;
  return error ? error.message : 'This version is not here, so only its review can be shown.';
}

async function forget({ review, selection }: Props, row: Row): Promise<void> {
  if (!confirm(`Remove ${row.path} from this browser, with its notes and decisions?`)) return;
  await review.forget(row);
  selection.choose(undefined);
}
