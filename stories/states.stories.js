import poster from './poster.webp';

export default { title: 'States' };

async function stallDownloads() {
  const { serviceWorker } = navigator;
  if (serviceWorker.controller) return;
  const controlled = new Promise((resolve) => serviceWorker.addEventListener('controllerchange', resolve));
  await serviceWorker.register('./stall.js');
  // After a hard reload an active worker has to be asked to take the page over again.
  (await serviceWorker.ready).active.postMessage('claim');
  await controlled;
}

export const Empty = {};
export const Loading = { args: { src: 'stalled.glb' }, loaders: [stallDownloads] };
export const Poster = { args: { src: 'stalled.glb', poster }, loaders: [stallDownloads] };
export const Paused = { args: { src: 'builtin:hound', gait: 'gallop', paused: true, phase: 0.4 } };
export const MissingFile = { args: { src: 'missing.glb' } };
export const NotAModel = { args: { src: 'iframe.html' } };
export const UnknownClip = { args: { src: 'builtin:strider', clip: 'moonwalk' } };
export const UnfitGait = { args: { src: 'builtin:strider', gait: 'tripod' } };
export const Notice = { args: { src: 'builtin:hound', gait: 'trot', speed: -5 } };

const crate = { parts: [{ name: 'crate', pivot: [0, 4, 0] }], joints: [], animations: [] };
export const NoLegs = { args: { src: `data:application/json,${encodeURIComponent(JSON.stringify(crate))}` } };
