// The review page's element, which is swapped when its model is saved.
import type { WalkerPreview } from '../../../element/element.js';

type Attributes = Iterable<[name: string, text: string]>;

export interface Viewer {
  element?: WalkerPreview;
  /** Called when the element's report or settings change. */
  onChange?(): void;
  /** What the viewer has chosen, as attributes. */
  choices(): [name: string, text: string][];
  open(src: string, attributes: Attributes): void;
  /** Shows a newer version of the same model, as the older one was being shown. */
  reload(src: string): Promise<void>;
  close(): void;
}

export function createViewer(): Viewer {
  /** A choice in the element's controls is not reflected, so these attributes may be out of date. */
  const CHOSEN = ['clip', 'clip-range', 'gait', 'legs', 'forward'];
  const holder = document.querySelector('#viewer')!;

  function create(src: string, attributes: Attributes): WalkerPreview {
    const element = document.createElement('walker-preview') as WalkerPreview;
    for (const [name, text] of attributes) element.setAttribute(name, text);
    element.src = src;
    for (const type of ['report', 'error', 'change', 'timeupdate']) {
      element.addEventListener(type, () => {
        if (type !== 'timeupdate' || element.paused) viewer.onChange?.();
      });
    }
    element.addEventListener('error', ({ detail }) => {
      // A save, or time since a link was made, can take a clip away.
      if (detail.code === 'unknown-clip') element.clip = element.clipRange = undefined;
    });
    return element;
  }

  const viewer: Viewer = {
    choices() {
      const {
        clip,
        clipRange,
        gait,
        legs,
        forward,
        view,
        overlays,
        paused,
        phase = 0,
      } = viewer.element ?? {};
      const choices = {
        ...(gait ? { gait } : { clip, 'clip-range': clipRange?.join(' ') }),
        legs: legs && JSON.stringify(legs),
        forward,
        view: view === 'orbit' ? undefined : view,
        overlays: overlays?.join(' ') || undefined,
        ...(paused && { paused: '', phase: String(Number(phase.toFixed(3))) }),
      };
      return Object.entries(choices).filter((choice): choice is [string, string] => choice[1] !== undefined);
    },

    open(src, attributes) {
      viewer.element = create(src, [...attributes, ['sync', crypto.randomUUID()]]);
      holder.replaceChildren(viewer.element);
    },

    // The new version loads unseen and in sync with the old, so neither the picture nor the camera is lost.
    async reload(src) {
      const old = viewer.element!;
      const kept = old.getAttributeNames().filter((name) => !CHOSEN.includes(name));
      const attributes = kept.map((name): [string, string] => [name, old.getAttribute(name)!]);
      const fresh = create(src, [...attributes, ...viewer.choices(), ['phase', String(old.phase)]]);
      old.nextSibling?.remove();
      holder.append(fresh);
      await fresh.settled();
      if (!fresh.isConnected) return;
      old.remove();
      viewer.element = fresh;
      viewer.onChange?.();
    },

    close() {
      viewer.element = undefined;
      holder.replaceChildren();
    },
  };
  return viewer;
}
