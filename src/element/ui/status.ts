import { html, nothing, type TemplateResult } from 'lit';
import { icon } from './status-icons.js';
import type { PictureProps } from './state.js';

/** What stands in the picture's place: the empty, loading and error states, and the poster. */
export function renderStatus(props: PictureProps): unknown {
  const { settings, error, hasSource, hasPicture, say } = props;
  if (hasPicture && !error) return nothing;
  const poster = settings.poster ? html`<img class="poster" src=${settings.poster} alt="" />` : nothing;
  if (error) {
    return html`${poster}
      <div class="status" part="error" role="alert">
        ${icon('error')}
        <p>${error.message}</p>
        <small>${error.code}</small>
      </div>`;
  }
  if (!hasSource) {
    return html`<div class="status" part="empty">
      ${icon('walker')}
      <p>${say('empty')}</p>
      <small>${say('emptyHint')}</small>
    </div>`;
  }
  return html`${poster}${renderProgress(props)}`;
}

function renderProgress({ settings: { alt, src }, progress, isOpen, say }: PictureProps): TemplateResult {
  const label = say('loading');
  const isDownloading = progress && !isOpen && progress.loaded !== progress.total;
  const fraction = isDownloading && progress.total > 0 ? progress.loaded / progress.total : undefined;
  const amount =
    fraction === undefined
      ? `${((progress?.loaded ?? 0) / 1e6).toFixed(1)} MB`
      : `${Math.round(100 * fraction)}%`;
  return html`<div class="status loading" part="loading">
    <div
      role="progressbar"
      aria-label=${label}
      aria-valuenow=${fraction === undefined ? nothing : Math.round(100 * fraction)}
    >
      <div .style=${fraction === undefined ? '' : `width: ${100 * fraction}%`}></div>
    </div>
    <small>${label}${isDownloading ? ` ${amount}` : ''}</small>
    <p class="printed">${alt ?? [say('picture'), src && shortNameOf(src)].filter(Boolean).join(': ')}</p>
  </div>`;
}

/** A URL's folder and file name are enough, and its query may hold a signature. */
function shortNameOf(url: string): string {
  return url.replace(/^(data|blob):.*/is, '$1:').replace(/^[^?#]*\/(?=[^/]*\/)|\?[^#]*/g, '');
}

/** Invalid settings first, since those are the page's to fix. They take a row, and cover nothing. */
export function renderNotices(
  { problems, settings, solution, ghost, ghostProblem, finding: picked, say }: PictureProps,
  showsFinding: boolean,
): TemplateResult {
  const comparison =
    ghost && !ghost.kept
      ? say('ghostOf', { name: shortNameOf(settings.compare ?? '') })
      : ghostProblem && say('noGhost', { cause: ghostProblem });
  const notices = [...problems, ...(comparison ? [comparison] : []), ...(solution?.notices ?? [])];
  const finding = showsFinding ? picked : undefined;
  const lines = finding ? [finding.message] : notices;
  return html`<div class="notices" role="status">
    ${
      lines.length === 0
        ? nothing
        : html`<details part="notices" .open=${Boolean(finding)}>
            <summary title=${lines.join('\n')}>
              ${icon(finding?.severity ?? (problems.length > 0 ? 'warning' : 'info'))}<span>${lines[0]}</span>
              ${lines.length > 1 ? html`<small>+${lines.length - 1}</small>` : nothing}
            </summary>
            ${lines.slice(1).map((line) => html`<p>${line}</p>`)}
          </details>`
    }
  </div>`;
}
