// The icons that are needed before the controls have been fetched.
import { html, type TemplateResult } from 'lit';

/** Stroked paths on a 16 × 16 grid. Each verdict has its own shape, so that colour is never the only sign. */
export const STATUS_PATHS = {
  warning: 'M8 2.3 14.3 13.3H1.7zM8 6.7v2.6M8 11.3v0',
  error: 'M5.4 1.8h5.2l3.6 3.6v5.2l-3.6 3.6H5.4l-3.6-3.6V5.4zM6 6l4 4M10 6l-4 4',
  info: 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M8 7.5V11M8 5v0',
  walker: 'M4.5 2h7v4h-7zM6.5 6 4.5 10l-1.5 4h2M9.5 6l2 3.5-.5 4.5h2.5',
};

export function iconsOf<Name extends string>(paths: Record<Name, string>): (name: Name) => TemplateResult {
  return (name) =>
    html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true">
      <path d=${paths[name]} />
    </svg>`;
}

export const icon = iconsOf(STATUS_PATHS);
