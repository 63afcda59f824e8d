// Only the element parses and writes settings. A scratch one, never attached, does both for the playground.
import '../../dist/walker-preview.js';
import { make } from '../dom.js';

const defaults = make('walker-preview');

export const ATTRIBUTES = defaults.constructor.observedAttributes;
/** Property names, less the source and an alias. */
export const SETTINGS = ATTRIBUTES.filter((name) => name !== 'src' && name !== 'roll').map((name) =>
  name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
);

export const automatic = (names) => Object.fromEntries(names.map((name) => [name, undefined]));

export const withoutFragment = (src) => src?.split('#')[0];

/** The camera and the frame rate read as they are in use, even when nothing has set them. */
export function isAutomatic(element, name) {
  if (name === 'fps' && element.duration > 0) return !element.hasAttribute('fps');
  const usual = name === 'camera' && element.drive ? make('walker-preview', { drive: true }) : defaults;
  return String(element[name]) === String(usual[name]);
}

function changedFromDefaults(element) {
  const changed = SETTINGS.filter((name) => !isAutomatic(element, name));
  return Object.fromEntries(changed.map((name) => [name, element[name]]));
}

/** What `preview` shows, less its source. Properties are read, since a choice in its menus is not reflected. */
export function settingsOf(preview) {
  const { paused, phase } = preview;
  return {
    ...changedFromDefaults(preview),
    paused,
    // Rounded up, or a pose held at a touch-down would come back with that foot still in the air.
    phase: (paused && Math.ceil(phase * 1e4 - 1e-6) / 1e4) || undefined,
  };
}

/** As [name, text]. The text of a boolean attribute is empty. */
export function attributesOf({ phase, ...settings }) {
  // A foot that has only its name is written as that name.
  settings.legs &&= settings.legs.map((leg) => (Object.keys(leg).length === 1 ? leg.foot : leg));
  const reflected = Array.from(make('walker-preview', settings).attributes, ({ name, value }) => [
    name,
    value,
  ]);
  return phase === undefined ? reflected : [...reflected, ['phase', String(phase)]];
}

/**
 * Moves the settings in a fragment out of `src`, where no control could make them automatic again. Whatever has
 * no effect stays, so that the element says what is wrong with it.
 */
export function expandFragment(src) {
  const url = withoutFragment(src);
  const settings = {};
  const rest = new URLSearchParams();
  for (const entry of new URLSearchParams(src.slice(url.length + 1))) {
    const changed = changedFromDefaults(make('walker-preview', { src: `#${new URLSearchParams([entry])}` }));
    if (Object.keys(changed).length === 0) rest.append(...entry);
    Object.assign(settings, changed);
  }
  return { src: rest.size > 0 ? `${url}#${rest}` : url, ...settings };
}
