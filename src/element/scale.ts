/** Finds how much the page enlarges an element, so that its picture stays sharp. */
import { windowOf } from './window.js';

/** Steps to a whole factor. Sizes come rounded to a pixel, which must not read as a scale. */
const STEPS = 20;
/** Milliseconds between checks, since a page may restyle an ancestor in every frame. */
const INTERVAL = 100;

/** How much CSS transforms and `zoom` enlarge a box; at least 1. */
export function scaleOf(box: HTMLElement): number {
  const { width, height } = box.getBoundingClientRect();
  const scale = Math.sqrt((width * height) / (box.offsetWidth * box.offsetHeight || Infinity));
  return Math.max(1, Math.round(scale * STEPS) / STEPS);
}

/** Calls back when that scale may have changed, which no observer reports. */
export function watchScale(element: Element, onChange: () => void, signal: AbortSignal): void {
  const view = windowOf(element);
  let timer: number | undefined;
  const schedule = (): void => {
    timer ??= view.setTimeout(() => ((timer = undefined), onChange()), INTERVAL);
  };
  const restyled = new view.MutationObserver(schedule);
  for (let node: Node | null = element; node; node = parentOf(node)) {
    restyled.observe(node, { attributes: true });
    for (const type of ['transitionend', 'animationend']) {
      node.addEventListener(type, (event) => event.target === event.currentTarget && schedule(), { signal });
    }
  }
  view.addEventListener('resize', schedule, { signal });
  signal.addEventListener('abort', () => (restyled.disconnect(), view.clearTimeout(timer)));
}

/** In the tree as it is rendered, through slots and shadow roots. */
function parentOf(node: Node): Element | null {
  return (
    (node as Element).assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot)?.host ?? null
  );
}
