import { html, type TemplateResult } from 'lit';

/** Stroked paths on a 16 × 16 grid. Each verdict has its own shape, so that colour is never the only sign. */
const PATHS = {
  play: 'M5 3.5v9l7.5-4.5z',
  pause: 'M4.5 3.5v9h1v-9zM10.5 3.5v9h1v-9z',
  pass: 'M3 8.5l3.3 3.3L13 4.8',
  warning: 'M8 2.3 14.3 13.3H1.7zM8 6.7v2.6M8 11.3v0',
  error: 'M5.4 1.8h5.2l3.6 3.6v5.2l-3.6 3.6H5.4l-3.6-3.6V5.4zM6 6l4 4M10 6l-4 4',
  info: 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M8 7.5V11M8 5v0',
  unjudged: 'M5.3 5.5a2.7 2.7 0 1 1 3.9 2.4C8.4 8.4 8 8.9 8 10M8 13v0',
  layers: 'M8 2.3 14 5.6 8 8.9 2 5.6zM2 9.8l6 3.4 6-3.4',
  more: 'M3 8v.1M8 8v.1M13 8v.1',
  previousFrame: 'M10.5 4 6.5 8l4 4M4 4v8',
  nextFrame: 'M5.5 4l4 4-4 4M12 4v8',
  close: 'M4 4l8 8M12 4l-8 8',
  wrench:
    'M13.7 4.6a3.6 3.6 0 0 1-4.8 4.2l-4.3 4.6a1.4 1.4 0 0 1-2-2l4.6-4.3a3.6 3.6 0 0 1 4.2-4.8L9.6 4.4l2 2z',
  walker: 'M4.5 2h7v4h-7zM6.5 6 4.5 10l-1.5 4h2M9.5 6l2 3.5-.5 4.5h2.5',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true">
    <path d=${PATHS[name]} />
  </svg>`;
}
