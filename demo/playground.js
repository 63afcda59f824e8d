// The element holds all the state. Every control sets one of its properties, and is then redrawn from them.
import '../dist/walker-preview.js';
import { $, make } from './dom.js';
import { acceptLocalFiles } from './local-file.js';
import { Slider } from './playground/sliders.js';
import { attributesOf, copyOnClick, showTag } from './playground/tag.js';

/** Settings that do nothing to a clip, so that setting one starts a gait and choosing a clip clears them. */
const GAIT_ONLY = 'turn frequency duty clearance bob pitch toeRoll exaggerate legLength weight knee'.split(
  ' ',
);
/** Likewise, setting one of these starts the reactive gait, and any other motion clears them. */
const REACTIVE_ONLY = ['terrain', 'stepThreshold'];
const MOTION = ['speed', 'heading', 'aim', ...GAIT_ONLY, ...REACTIVE_ONLY];
const NOTES = {
  gait: 'The gait is solved again for each change, so that its feet stay planted.',
  reactive: 'The body is led over the terrain, and each foot finds its own footholds.',
  clip: 'With a clip, speed moves only the belt: set your game’s speed to see whether the feet slide.',
};

const preview = $('walker-preview');
const menu = $('#motion');
const address = $('#address');
/** Kept through an error, which has no report, so that the controls can undo whatever caused it. */
let rig;

const automatic = (names) => Object.fromEntries(names.map((name) => [name, undefined]));

function apply(settings) {
  Object.assign(preview, settings);
  showState();
}

function set(name, value) {
  const gait = REACTIVE_ONLY.includes(name)
    ? 'reactive'
    : GAIT_ONLY.includes(name) && !preview.gait && 'walk';
  apply({ ...(gait && value !== undefined && { clip: undefined, gait }), [name]: value });
}

function open(src) {
  if (src !== address.elements.url.value.trim()) address.reset();
  if (src !== preview.src) rig = undefined;
  // A viewer's own model is opened to see its clips. Lengths and names from the last rig would not fit it.
  const gait = src.startsWith('builtin:') && !src.includes('#') ? 'walk' : undefined;
  apply({ ...automatic(MOTION), clip: undefined, gait, src });
}

function openLocal(files) {
  address.reset();
  rig = undefined;
  void preview.openFiles(files);
  apply(automatic([...MOTION, 'clip', 'gait']));
}

function showMenu() {
  const { clips, gait, clip } = preview;
  const groups = [
    ['Clips', 'clip', clips],
    ['Generated gaits', 'gait', preview.gaits],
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
  menu.value = gait ? `gait:${gait}` : clip ? `clip:${clip}` : '';
  const playing = !menu.value && preview.report?.clips?.[0]?.name;
  menu.options[0].text = playing ? `Automatic: ${playing}` : 'Automatic';
  $('#motion-note').textContent =
    gait === 'reactive' ? NOTES.reactive : gait || clips.length === 0 ? NOTES.gait : NOTES.clip;
}

function showTheTag() {
  // A local file has no URL, so the tag gives its name.
  showTag($('#tag'), attributesOf(preview, preview.src ?? encodeURI(preview.report?.source ?? '')));
}

function showState() {
  // A reactive walker has no cycle to measure.
  const clip = preview.gait === 'reactive' ? undefined : preview.report?.clips?.[0];
  showMenu();
  for (const slider of sliders) slider.show(preview[slider.name], rig?.legLength || 1, clip);
  for (const input of document.querySelectorAll('.segments input')) {
    const terrain = preview.gait === 'reactive' ? (preview.terrain ?? 'flat') : undefined;
    const shown = { walker: preview.src, terrain };
    const value = input.name in shown ? shown[input.name] : preview[input.name];
    input.checked = [value ?? ''].flat().includes(input.value);
  }
  $('#reset').hidden = MOTION.every((name) => preview[name] === undefined);
  showTheTag();
}

const sliders = [...document.querySelectorAll('[data-sliders]')].flatMap((holder) =>
  holder.dataset.sliders.split(' ').map((name) => {
    const slider = new Slider(name, (value) => set(name, value));
    holder.append(slider.row);
    return slider;
  }),
);

acceptLocalFiles(openLocal);
copyOnClick($('#copy'), $('#tag'));

for (const group of document.querySelectorAll('.segments')) {
  group.addEventListener('change', ({ target: { name, value } }) => {
    const checked = Array.from(group.querySelectorAll(':checked'), (input) => input.value);
    if (name === 'walker') open(value);
    else set(name, name === 'overlays' ? checked : value || undefined);
  });
}
address.addEventListener('submit', (event) => {
  event.preventDefault();
  const url = address.elements.url.value.trim();
  if (url) open(url);
});
menu.addEventListener('change', () => {
  const [, kind, name] = /^(clip|gait):(.*)$/s.exec(menu.value) ?? [];
  const cleared = automatic(['clip', 'gait', ...(kind === 'gait' ? [] : GAIT_ONLY)]);
  apply({
    ...cleared,
    ...automatic(menu.value === 'gait:reactive' ? [] : REACTIVE_ONLY),
    ...(kind && { [kind]: name }),
  });
});
$('#reset').addEventListener('click', () => {
  apply(automatic(MOTION));
  menu.focus();
});

preview.addEventListener('report', ({ detail }) => {
  rig = detail.rig;
  showState();
});
preview.addEventListener('error', showState);
preview.addEventListener('change', showState);
// A held pose is part of the tag, and scrubbing moves it.
preview.addEventListener('timeupdate', () => preview.paused && showTheTag());

// The gallery links here with a built-in walker, a gait and perhaps a terrain.
const linked = new URLSearchParams(location.search);
apply(
  linked.has('walker')
    ? { src: `builtin:${linked.get('walker')}`, gait: linked.get('gait'), terrain: linked.get('terrain') }
    : {},
);
