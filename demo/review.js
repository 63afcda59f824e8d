import '../dist/walker-preview.js';
import { $, make } from './dom.js';
import { acceptLocalFiles } from './local-file.js';
import { Assets, verdictOf } from './review/assets.js';
import { amendReview, reviewOf } from './review/reviews.js';
import { resolve } from './samples/shelf.js';

const DECISIONS = { open: 'Awaiting review', approved: 'Approved', changes: 'Changes requested' };

const preview = Object.assign($('walker-preview'), { resolve });
const assets = new Assets(showAssets);
const rows = new Map();
let chosen;

function choose(name, index = assets.get(name).length - 1) {
  const versions = assets.get(name);
  chosen = { name, version: versions[index] };
  const options = versions.map(({ url }, place) => [`v${place + 1}`, url]);
  $('#name').textContent = name;
  $('#version').replaceChildren(...options.map((option) => new Option(...option)));
  $('#version').selectedIndex = index;
  const others = options.filter((_, place) => place !== index);
  $('#compare').replaceChildren(...[['nothing', ''], ...others].map((option) => new Option(...option)));
  $('#compare').disabled = others.length === 0;

  // The clip to see is the one that earned the verdict.
  const { url, report } = chosen.version;
  const worst = report?.clips?.find(
    ({ verdict }) => verdict !== 'pass' && verdict === verdictOf(chosen.version),
  );
  // A lone part of a clip is found again by itself.
  const isOneOfSeveral = report?.clips?.some((other) => other !== worst && other.name === worst?.name);
  const clipRange = isOneOfSeveral ? worst.range : undefined;
  const isShown = url === preview.src;
  Object.assign(preview, { src: url, clip: worst?.name, clipRange, gait: undefined });
  compare();
  showReview();
  showFindings(isShown ? preview.report : undefined);
  rows.get(name).scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function compare() {
  const [{ text, value }] = $('#compare').selectedOptions;
  Object.assign(preview, {
    compare: value,
    labels: { ghostOf: `The ghost and the thin lanes are ${text}.` },
  });
}

/** Rows are kept, so that one with focus survives a verdict arriving. */
function showAssets() {
  for (const [name, versions] of assets) {
    if (!rows.has(name)) {
      rows.set(name, make('button', { title: name, onclick: () => choose(name) }));
      $('#assets').append(make('li', {}, rows.get(name)));
    }
    const latest = versions.at(-1);
    const verdict = verdictOf(latest);
    const { decision } = reviewOf(latest);
    rows.get(name).setAttribute('aria-current', name === chosen.name);
    rows
      .get(name)
      .replaceChildren(
        make('b', {}, name),
        make('span', { className: `badge ${verdict}` }, verdict),
        make('span', { className: `note ${decision}` }, `v${versions.length} · ${DECISIONS[decision]}`),
      );
  }
}

/** A button that pauses at a moment. */
function moment(badge, text, settings) {
  const onclick = () => Object.assign(preview, { ...settings, paused: true });
  return make('button', { className: 'moment', onclick }, badge, make('span', {}, text));
}

function amend(changes) {
  amendReview(chosen.version, changes);
  showReview();
}

function showReview() {
  const { decision, notes } = reviewOf(chosen.version);
  for (const input of $('#decision').elements) input.checked = input.value === decision;
  const items = notes.map((note) => {
    const { text, phase, clip, clipRange, gait } = note;
    const pin = make('span', { className: 'badge', title: gait ?? clip }, phase.toFixed(2));
    const onclick = () => amend({ notes: notes.filter((other) => other !== note) });
    const remove = make(
      'button',
      { className: 'remove', ariaLabel: `Remove the note: ${text}`, onclick },
      '×',
    );
    return make('li', {}, moment(pin, text, { clip, clipRange, gait, phase }), remove);
  });
  $('#notes').replaceChildren(...items);
  showAssets();
}

function showFindings(report) {
  const clip = report?.clips?.[0];
  const findings = clip?.findings ?? [];
  const items = findings.map(({ severity, message, phase }) =>
    make('li', {}, moment(make('span', { className: `badge ${severity}` }, severity), message, { phase })),
  );
  $('#findings').replaceChildren(...items);
  const reason = ((clip?.locomotion === false && report.reason) || clip?.reason)?.replaceAll('`', '');
  $('#no-findings').textContent =
    reason ?? (clip && findings.length === 0 ? 'The checks found nothing.' : '');
}

function exportReport() {
  const entries = [...assets].flatMap(([asset, versions]) =>
    versions.map((version, index) => ({
      asset,
      version: index + 1,
      verdict: verdictOf(version),
      ...reviewOf(version),
      report: version.report,
    })),
  );
  const json = encodeURIComponent(JSON.stringify(entries, null, 2));
  make('a', { href: `data:application/json,${json}`, download: 'walk-review.json' }).click();
}

$('#version').addEventListener('change', ({ target }) => choose(chosen.name, target.selectedIndex));
$('#compare').addEventListener('change', compare);
$('#decision').addEventListener('change', ({ target }) => amend({ decision: target.value }));
$('#export').addEventListener('click', exportReport);
// A note is about the pose that was showing when the reviewer began to write it.
$('#note input').addEventListener('focus', () => preview.pause());
$('#note').addEventListener('submit', (event) => {
  event.preventDefault();
  const text = $('#note input').value.trim();
  const shown = preview.report?.clips?.[0]?.name;
  const motion =
    !preview.gait && preview.clips.includes(shown)
      ? { clip: shown, clipRange: preview.clipRange }
      : { gait: preview.gait };
  const note = { text, ...motion, phase: Number(preview.phase.toFixed(3)) };
  if (text) amend({ notes: [...reviewOf(chosen.version).notes, note] });
  event.target.reset();
});

preview.addEventListener('report', ({ detail }) => showFindings(detail));
preview.addEventListener('error', () => showFindings());
for (const type of ['timeupdate', 'load', 'change']) {
  preview.addEventListener(type, () => ($('#phase').textContent = preview.phase.toFixed(2)));
}

const advice = $('#advice').textContent;
acceptLocalFiles(async (files) => {
  const [first] = await assets.addFiles(files);
  $('#advice').textContent = first
    ? advice
    : 'That held no rig.json, glTF, Blockbench, Bedrock, MagicaVoxel or zip file.';
  if (first) choose(first);
});
choose('Strider');
