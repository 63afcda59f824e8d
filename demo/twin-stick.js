import '../dist/walker-preview.js';

const EXPLANATIONS = {
  clips:
    'The nearest of eight baked clips plays, and the feet keep their phase across a switch. A clip has one direction, so travel snaps to steps of 45°.',
  gait: 'The stride is solved afresh for the exact direction, so there is nothing to snap to. Push a stick part of the way to walk, and all the way to run.',
};

const preview = document.querySelector('walker-preview');
const form = document.querySelector('#legs');

function write(id, text) {
  document.getElementById(id).textContent = text;
}

function degrees(angle) {
  return `${Math.round(angle) || 0}°`.replace('-', '−');
}

function showState() {
  const clip = preview.report?.clips?.[0];
  const isStanding = preview.speed === 0;
  write('explanation', EXPLANATIONS[form.elements.mover.value]);
  write('heading', isStanding ? '–' : degrees(preview.heading ?? 0));
  write('aim', degrees(preview.aim ?? 0));
  write('course', isStanding || typeof clip?.heading !== 'number' ? '–' : degrees(clip.heading));
  write('playing', isStanding ? 'standing' : (clip?.name ?? '–'));
}

form.addEventListener('change', ({ target }) => {
  preview.gait = target.value === 'gait' ? 'auto' : undefined;
  showState();
});
// A pointer picks a mode without taking the keys from the picture. From the keyboard, the focus stays on the choices.
form.addEventListener('mousedown', (event) => event.preventDefault());
form.addEventListener('click', ({ detail }) => detail > 0 && preview.focus({ preventScroll: true }));
preview.addEventListener('change', showState);
preview.addEventListener('report', showState);
showState();
