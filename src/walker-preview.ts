import { WalkerPreview } from './element/element.js';

export { WalkerPreview };
export type { Stats } from './element/element.js';
export type { LocalFiles } from './element/dropped.js';
export type { Labels } from './element/labels.js';
export type { NodePose, Picked, ScreenPoint } from './element/space/types.js';
export type { Resolver } from './workers/resolver.js';
export type { ExportedFile, ExportOptions } from './element/export/types.js';
export type { ClipReport, FileReport, Finding, Report, RigReport, Verdict } from './analysis/report.js';
export type { ErrorCode, ErrorDetail } from './rig/errors.js';
export type { Marker, WalkerPreviewEventMap } from './element/events.js';

// There is no registry on a server, and a page may hold two copies of this script.
if (globalThis.customElements && !customElements.get('walker-preview')) {
  customElements.define('walker-preview', WalkerPreview);
}

declare global {
  interface HTMLElementTagNameMap {
    'walker-preview': WalkerPreview;
  }
}
