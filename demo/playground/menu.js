import { make } from '../dom.js';
import { motionOf } from './motion.js';

/** One that the rig lacks is listed too, or the menu would be blank beside the error. */
const including = (names, name) => (!name || names.includes(name) ? names : [...names, name]);

/** `groups` are [label, options], and an option is [text, value]. The first entry, for automatic, has no value. */
function fill(menu, groups) {
  // Rebuilding a menu closes it, so it is left alone while its choices stand.
  if (menu.dataset.choices === JSON.stringify(groups)) return;
  menu.dataset.choices = JSON.stringify(groups);
  menu.replaceChildren(new Option('Automatic', ''));
  for (const [label, choices] of groups) {
    const options = choices.map((choice) => new Option(...choice));
    if (!label) menu.append(...options);
    else if (options.length > 0) menu.append(make('optgroup', { label }, ...options));
  }
}

/** Fills `menu` with the motions of `preview`, and selects the one that is set. */
export function showMenu(menu, preview) {
  const { clips, gaits, clip, gait, report } = preview;
  const choices = (kind, names) => names.map((name) => [`${name} (${kind})`, `${kind}:${name}`]);
  fill(menu, [
    ['Clips', choices('clip', including(clips, clip))],
    ['Generated gaits', choices('gait', including(gaits, gait))],
  ]);
  menu.value = motionOf(preview);
  const playing = !menu.value && report?.clips?.[0]?.name;
  menu.options[0].text = playing ? `Automatic: ${playing}` : 'Automatic';
}

export function showBaseClips(menu, preview) {
  const { clips, baseClip = '' } = preview;
  const names = including(clips, baseClip).filter((name) => name !== 'none');
  fill(menu, [
    ['', [['None', 'none']]],
    ['Clips', names.map((name) => [name, name])],
  ]);
  menu.value = baseClip;
}
