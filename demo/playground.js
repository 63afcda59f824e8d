// The element holds the settings. Every control sets its properties, and is then redrawn from them, as are the
// tag and the address.
import { $ } from './dom.js';
import { acceptLocalFiles } from './local-file.js';
import { addClipFile, clipFileOf, isClipFile } from './playground/clip-files.js';
import { HistoryWriter } from './playground/history.js';
import { showBaseClips, showMenu } from './playground/menu.js';
import {
  kindOf,
  motionNeeded,
  motionOf,
  settingsFor,
  settingsToChoose,
  TUNING,
  UNUSED,
  whyIdle,
} from './playground/motion.js';
import { readQuery, writeQuery } from './playground/query.js';
import {
  automatic,
  expandFragment,
  isAutomatic,
  SETTINGS,
  settingsOf,
  withoutFragment,
} from './playground/settings.js';
import { Slider, valuesInUse } from './playground/sliders.js';
import { copyOnClick, showTag } from './playground/tag.js';

/** These suit any model. The rest, with their names, lengths and phases, are cleared when another is opened. */
const PREFERENCES = ['view', 'overlays', 'playbackRate', 'paused', 'profile'];
const OF_ONE_MODEL = SETTINGS.filter((name) => !PREFERENCES.includes(name));
const OF_ONE_CLIP = ['clip', 'clipRange', 'clipMap', 'gait', 'fix', 'baseClip'];
const NOTES = {
  gait: 'The gait is solved again for each change, so that its feet stay planted.',
  reactive: 'The body is led over the terrain, and each foot finds its own footholds.',
  clip: 'With a clip, speed moves only the belt: set your game’s speed to see whether the feet slide.',
  mended: 'The clip is mended for this speed: set your game’s, and the feet are made to plant at it.',
};

const preview = $('walker-preview');
const menu = $('#motion');
const urlField = $('#address').elements.url;
const writer = new HistoryWriter();
/** Each choice of local files, by the `id` that history entries hold. They are gone after a reload. */
const localModels = new Map();
/** The local model in place of `src`: `id`, `files`, and the `path` of the main one. Without `files` it is missing. */
let local;
/** The viewer's own choice of motion, while a setting has started a gait in its place. */
let chosen;
/** Kept through an error, which has no report, so that the controls can undo whatever caused it. */
let rig;
/** The `clip-src` that the address names, while this page does not have that file. */
let missingClips;

function historyEntry() {
  const query = writeQuery({ src: preview.src, file: local?.path, chosen, settings: settingsOf(preview) });
  return { query, state: local?.id };
}

/** Changes that name one `gesture`, such as the steps of a drag, share a history entry. */
function apply(settings, gesture) {
  Object.assign(preview, settings);
  showState();
  writer.push(historyEntry(), gesture);
}

/** Applies `settings`, and plays a gait for as long as one of them needs it. */
function tune(settings, gesture) {
  const before = chosen ?? motionOf(preview);
  const motion = motionNeeded(
    before,
    chosen === undefined ? settings : { ...settingsOf(preview), ...settings },
  );
  chosen = motion === before ? undefined : before;
  // Setting the motion again would drop a fix that was chosen in the element.
  apply({ fix: preview.fix, ...settings, ...settingsFor(motion) }, gesture);
}

function choose(motion, clipRange) {
  chosen = undefined;
  // As in the element, a fix is for the clip that it was asked of.
  apply({ ...settingsToChoose(motion), clipRange, fix: undefined });
}

/** Shows a `src`, or else a local `model`. */
function setSource(src, model) {
  if (model !== local || withoutFragment(src) !== withoutFragment(preview.src)) rig = undefined;
  if (!model?.files) preview.src = model ? undefined : src;
  else if (model !== local) void preview.openFiles(model.files);
  // The element is empty only while a local model is missing.
  preview.labels = model && {
    empty: `Open ${model.path || 'your model'} again`,
    emptyHint: 'A page cannot reopen a local file by itself. Its settings are kept.',
  };
  local = model;
  chosen = missingClips = undefined;
  const url = model ? '' : withoutFragment(src);
  if (url !== withoutFragment(urlField.value.trim())) urlField.value = url.startsWith('builtin:') ? '' : url;
}

function open(reference) {
  const { src, ...settings } = expandFragment(reference);
  // A viewer's own model is opened to see its clips.
  const gait = /^builtin:[^#]*$/.test(reference) ? 'walk' : undefined;
  setSource(src);
  apply({ ...automatic(OF_ONE_MODEL), gait, ...settings });
}

async function openLocal(given) {
  // A drop's items die with its event, and Back may need them later.
  const files =
    given instanceof DataTransfer
      ? Array.from(given.items, (item) => item.webkitGetAsEntry() ?? item.getAsFile())
      : given;
  const [lone] = given instanceof DataTransfer && given.files.length === 1 && rig ? given.files : [];
  if (lone && (await isClipFile(lone))) return borrow([lone]);
  const missing = local && !local.files && { path: local.path, chosen, settings: settingsOf(preview) };
  const model = { id: Math.random(), files, path: '' };
  localModels.set(model.id, model);
  setSource(undefined, model);
  apply(automatic(OF_ONE_MODEL));
  // Which of the files is the model is known only once they are read.
  await preview.settled();
  if (local !== model || missing?.path !== model.path) return;
  chosen = missing.chosen;
  Object.assign(preview, missing.settings);
  update();
}

/** Plays the clips of a local file on the model. Without one, it goes back to the model's own. */
function borrow([file]) {
  const clipSrc = file && addClipFile(file);
  const isAgain = clipSrc && clipSrc === preview.clipSrc;
  chosen = missingClips = undefined;
  preview.resolve = clipFileOf;
  apply({ ...automatic([...TUNING, ...OF_ONE_CLIP]), clipSrc });
  if (isAgain) void preview.load();
}

function restore() {
  const { src, file, clipSrc, settings, ...state } = readQuery(location.search);
  setSource(src, file === undefined ? undefined : (localModels.get(history.state) ?? { path: file }));
  chosen = state.chosen;
  // A link may name only a file that the viewer has given, and so makes the page fetch nothing.
  missingClips = clipSrc && !clipFileOf(clipSrc) ? clipSrc : undefined;
  Object.assign(preview, automatic(SETTINGS), settings, missingClips ? automatic(OF_ONE_CLIP) : { clipSrc });
  showState();
  writer.start(historyEntry());
}

/** For what changes with no act to undo: a file's name once it is read, and the phase. */
function update() {
  showState();
  writer.replace(historyEntry());
}

function showState() {
  const kind = kindOf(preview);
  const isReactive = kind === 'reactive';
  const clip = preview.report?.clips?.[0];
  showMenu(menu, preview);
  showBaseClips($('#baseClip'), preview);
  $('#motion-note').textContent = NOTES[clip?.fix?.mended.includes('foot-slide') ? 'mended' : kind];
  $('#shape-note').hidden = kind !== 'clip';
  const inUse = clip ? valuesInUse(clip) : {};
  for (const slider of sliders) {
    const { name } = slider;
    slider.show(preview[name], inUse[name], rig?.legLength || 1, whyIdle(name, preview));
  }
  for (const name of ['baseClip', 'knee']) {
    const title = whyIdle(name, preview) ?? '';
    Object.assign($(`#${name}`), { title, disabled: !!title });
  }
  const shown = {
    walker: withoutFragment(preview.src),
    terrain: isReactive ? (preview.terrain ?? 'flat') : undefined,
    fix: preview.fix?.length ? (preview.fix.includes('all') ? 'all' : 'some') : undefined,
  };
  // Single codes are picked in the element's list of findings.
  $('#some-fixes').hidden = shown.fix !== 'some';
  for (const name of ['fix', 'rootMotion']) $(`#${name}`).hidden = UNUSED[kind].includes(name);
  for (const input of document.querySelectorAll('.segments input')) {
    const value = input.name in shown ? shown[input.name] : preview[input.name];
    input.checked = [value ?? ''].flat().includes(input.value);
  }
  $('#reset').hidden = TUNING.every((name) => preview[name] === undefined);
  $('#reset-camera').hidden = isAutomatic(preview, 'camera');
  $('#file-note').hidden = !(local?.files && local.path);
  $('#file-note').textContent = `The tag expects ${local?.path ?? 'the model'} beside your page.`;
  const clipFile = preview.clipSrc ?? missingClips;
  $('#clip-file').hidden = !clipFile;
  $('#drop-note').hidden = Boolean(clipFile);
  $('#open-alone').hidden = !preview.clipSrc;
  $('#clip-file p').textContent = preview.clipSrc
    ? `Clips from ${clipFileOf(preview.clipSrc).name}`
    : `Drop ${missingClips} again to play its clips.`;
  showTag($('#tag'), preview, local?.path);
}

const sliders = [...document.querySelectorAll('[data-sliders]')].flatMap((holder) =>
  holder.dataset.sliders.split(' ').map((name) => {
    const slider = new Slider(name, (value) =>
      tune({ [name]: value }, value === undefined ? undefined : name),
    );
    holder.append(slider.row);
    return slider;
  }),
);

acceptLocalFiles(openLocal, borrow);
$('#open-alone').addEventListener('click', () => openLocal([clipFileOf(preview.clipSrc)]));
$('#remove-clips').addEventListener('click', () => borrow([]));
copyOnClick($('#copy'), $('#tag'));

for (const group of document.querySelectorAll('.segments')) {
  group.addEventListener('change', ({ target: { name, value } }) => {
    const checked = Array.from(group.querySelectorAll(':checked'), (input) => input.value);
    if (name === 'walker') open(value);
    else if (name === 'overlays') apply({ overlays: checked });
    else tune({ [name]: value || undefined });
  });
}
$('#address').addEventListener('submit', (event) => {
  event.preventDefault();
  const url = urlField.value.trim();
  if (!url) return;
  // A model that was exported again keeps its settings, unless a fragment gives others.
  const isSameFile = withoutFragment(url) === withoutFragment(preview.src);
  if (!isSameFile || url.includes('#')) open(url);
  if (isSameFile) void preview.load();
});
menu.addEventListener('change', () => choose(menu.value));
$('#baseClip').addEventListener('change', ({ target }) => tune({ baseClip: target.value || undefined }));
$('#reset').addEventListener('click', () => {
  tune(automatic(TUNING));
  menu.focus();
});
// After a reload the camera is a setting, and the element's own reset only goes back to that.
$('#reset-camera').addEventListener('click', () => {
  apply({ camera: undefined });
  preview.focus({ preventScroll: true });
});

preview.addEventListener('report', ({ detail }) => {
  rig = detail.rig;
  if (local) local.path = detail.source;
  update();
});
preview.addEventListener('error', update);
preview.addEventListener('change', ({ detail: { names } }) => {
  if (names.includes('clip') && names.includes('gait')) choose(motionOf(preview), preview.clipRange);
  // An orbit that leaves a fixed view changes `view` too, at its first step.
  else apply({}, names.includes('camera') ? 'camera' : String(names));
});
// A held pose is part of the tag, and scrubbing moves it. So does a new `src`, when only half its settings are in.
preview.addEventListener('timeupdate', () => preview.paused && queueMicrotask(update));
addEventListener('popstate', restore);

restore();
