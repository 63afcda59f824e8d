import { make } from '../dom.js';
import { motionOf } from './motion.js';

/** Fills `menu` with the motions of `preview`, and selects the one that is set. */
export function showMenu(menu, preview) {
  const { clips, gaits, clip, gait, report } = preview;
  // One that the rig cannot play is listed too, or the menu would be blank beside the error.
  const including = (names, name) => (!name || names.includes(name) ? names : [...names, name]);
  const groups = [
    ['Clips', 'clip', including(clips, clip)],
    ['Generated gaits', 'gait', including(gaits, gait)],
  ].filter(([, , names]) => names.length > 0);
  // Rebuilding a menu closes it, so it is left alone while its choices stand.
  if (menu.dataset.choices !== JSON.stringify(groups)) {
    menu.dataset.choices = JSON.stringify(groups);
    menu.replaceChildren(new Option('', ''));
    for (const [label, kind, names] of groups) {
      const options = names.map((name) => new Option(`${name} (${kind})`, `${kind}:${name}`));
      menu.append(make('optgroup', { label }, ...options));
    }
  }
  menu.value = motionOf(preview);
  const playing = !menu.value && report?.clips?.[0]?.name;
  menu.options[0].text = playing ? `Automatic: ${playing}` : 'Automatic';
}
