// The viewer's own files of clips, which the element fetches as `clip-src` through `resolve`.
import { make } from '../dom.js';

const ONLY_CLIPS = /\.(bvh|vrma|animation\.json)(\.gz)?$/i;
const MAYBE_ONLY_CLIPS = /\.(fbx|glb|gltf)(\.gz)?$/i;

/** By absolute URL. They are gone after a reload. */
const files = new Map();
const absolute = (url) => (URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : url);

export const clipFileOf = (url) => files.get(absolute(url));

/** Gives the file's `clip-src`, which is right for a tag too once the file lies beside the page. */
export function addClipFile(file) {
  const clipSrc = encodeURIComponent(file.name);
  files.set(absolute(clipSrc), file);
  return clipSrc;
}

/** Whether it has clips and nothing to show them on, as Mixamo's downloads without a skin have. */
export async function isClipFile(file) {
  if (!MAYBE_ONLY_CLIPS.test(file.name)) return ONLY_CLIPS.test(file.name);
  const scratch = make('walker-preview', { loading: 'eager', paused: true, hidden: true });
  // An element loads only while it is in the page.
  document.body.append(scratch);
  await scratch.openFiles([file]);
  const isBare = scratch.report?.rig?.bare && scratch.clips.length > 0;
  scratch.remove();
  return Boolean(isBare);
}
