import type { CSSResult } from 'lit';
import { windowOf } from '../window.js';

/** A constructed sheet works only in the document that made it. A `<style>` would need `unsafe-inline`. */
const sheetsByDocument = new WeakMap<Document, Map<CSSResult, CSSStyleSheet>>();

/** Gives a shadow root these styles, in whichever document it is now. */
export function adoptStyles(root: ShadowRoot, styles: readonly CSSResult[]): void {
  if (!root.ownerDocument.defaultView) return;
  const known = sheetsByDocument.get(root.ownerDocument) ?? new Map<CSSResult, CSSStyleSheet>();
  sheetsByDocument.set(root.ownerDocument, known);
  const sheets = styles.map((style) => {
    if (!known.has(style)) {
      known.set(style, new (windowOf(root).CSSStyleSheet)());
      known.get(style)!.replaceSync(style.cssText);
    }
    return known.get(style)!;
  });
  if (!sheets.every((sheet) => root.adoptedStyleSheets.includes(sheet))) root.adoptedStyleSheets = sheets;
}
