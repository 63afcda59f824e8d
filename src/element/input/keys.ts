import { ACTIONS, type Action } from './actions.js';
import type { ControlProps } from '../ui/state.js';

/** The keys that a native control answers by itself. */
const NATIVE_KEYS: [selector: string, keys: RegExp][] = [
  ['select', /^(.|Enter|Arrow.+|Page.+|Home|End)$/],
  ['[type=range]', /^(Arrow.+|Page.+|Home|End)$/],
  ['[type=search]', /^(?!Escape$|Tab$|F\d)/],
  ['[type=radio]', /^( |Arrow.+)$/],
  ['button, summary, [type=checkbox]', /^( |Enter)$/],
];

/** By `code`: keys that are down, and whose press the page did not receive. */
const withheld = new Set<string>();

/**
 * Runs the shortcuts, and keeps every key that the element uses from the page's own. It listens on the frame, so
 * keys count only while the focus is inside.
 */
export function handleKey(props: ControlProps, event: KeyboardEvent): void {
  // A hotspot's keys are the page's own.
  if (!(event.currentTarget as Node).contains(event.target as Node)) return;
  if (event.type === 'keydown') {
    // A part such as the timeline says that it has used a key by preventing its default.
    if (event.defaultPrevented || useKey(props, event)) withheld.add(event.code);
    else withheld.delete(event.code);
  }
  if (withheld.has(event.code)) event.stopPropagation();
  if (event.type === 'keyup') withheld.delete(event.code);
}

function useKey(props: ControlProps, event: KeyboardEvent): boolean {
  const { key } = event;
  const target = event.target as Element;
  // Some layouts need AltGr for brackets, and it reads as Ctrl with Alt.
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph')) return false;
  if (NATIVE_KEYS.some(([selector, keys]) => target.matches(selector) && keys.test(key))) return true;
  const action = Object.values<Action>(ACTIONS).find((candidate) => candidate.key === key.toLowerCase());
  const isUsed = key === 'Escape' ? closeInnermost(props, target) : Boolean(action && props.isOpen);
  if (!isUsed) return false;
  // For Escape, this also keeps a dialog round the element open.
  event.preventDefault();
  action?.run(props);
  return true;
}

/** False when nothing is open. */
function closeInnermost({ panel, leg, finding, commands }: ControlProps, target: Element): boolean {
  const menu = target.closest('.frame')!.querySelector<HTMLDetailsElement>('.toolbar details[open]');
  if (menu) {
    menu.open = false;
    menu.querySelector('summary')!.focus({ preventScroll: true });
  } else if (panel && !target.closest('.graph')) commands.togglePanel();
  else if (leg >= 0 || finding) commands.closeGraph();
  else return false;
  return true;
}
