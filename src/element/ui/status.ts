import { html, nothing, type TemplateResult } from 'lit';
import { icon } from './icons.js';
import type { Screen } from './state.js';

/** What stands in the picture's place: the empty, loading and error states, and the poster. */
export function renderStatus(screen: Screen): unknown {
  const { settings, player, say } = screen;
  const { error, hasPicture } = player;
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
  if (!player.source) {
    return html`<div class="status" part="empty">
      ${icon('walker')}
      <p>${say('empty')}</p>
      <small>${say('emptyHint')}</small>
    </div>`;
  }
  return html`${poster}${renderProgress(screen)}`;
}

function renderProgress({ settings: { alt, src }, player, say }: Screen): TemplateResult {
  const { progress, walker } = player.loader;
  const label = say('loading');
  const isDownloading = progress && !walker && progress.loaded !== progress.total;
  const fraction = isDownloading && progress.total > 0 ? progress.loaded / progress.total : undefined;
  const amount =
    fraction === undefined ? `${((progress?.loaded ?? 0) / 1e6).toFixed(1)} MB` : `${Math.round(100 * fraction)}%`;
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

/** Invalid settings first, since those are the page's to mend. They take a row, and cover nothing. */
export function renderNotices(
  { problems, settings, player, inspection, say }: Screen,
  showsFinding: boolean,
): TemplateResult {
  const { solution, loader } = player.comparison;
  const ghost = solution
    ? say('ghostOf', { name: shortNameOf(settings.compare ?? '') })
    : loader.error && say('noGhost', { cause: loader.error.message });
  const notices = [...problems, ...(ghost ? [ghost] : []), ...(player.loader.solution?.notices ?? [])];
  const finding = showsFinding ? inspection.finding : undefined;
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
