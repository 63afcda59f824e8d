// The query of the page's address. Its state is `src` or a local `file`'s path, `chosen`, `clipSrc`, and the `settings`.
import { ATTRIBUTES, attributesOf, expandFragment, withoutFragment } from './settings.js';

const BUILT_IN = 'builtin:';

export function writeQuery({ src = '', file, chosen, settings }) {
  const url = withoutFragment(src);
  const source = url.startsWith(BUILT_IN) ? ['walker', url.slice(BUILT_IN.length)] : ['src', url];
  const query = new URLSearchParams([
    file === undefined ? source : ['file', file],
    ...attributesOf(settings),
  ]);
  if (chosen !== undefined) query.set('chosen', chosen);
  // These are legal in a query, and it reads better with them.
  return `?${query}`.replace(/%2F|%3A/g, decodeURIComponent);
}

export function readQuery(search) {
  const query = new URLSearchParams(search);
  if (!['walker', 'src', 'file'].some((name) => query.has(name))) {
    query.set('walker', 'strider');
    if (!query.has('gait') && !query.has('clip')) query.set('gait', 'walk');
  }
  const url = query.has('walker') ? BUILT_IN + query.get('walker') : (query.get('src') ?? '');
  // Read as a fragment, a link can make the page fetch nothing but its model.
  const fragment = new URLSearchParams(
    [...query].filter(([name]) => name !== 'src' && name !== 'clip-src' && ATTRIBUTES.includes(name)),
  );
  const { src, ...settings } = expandFragment(`${url}${url.includes('#') ? '&' : '#'}${fragment}`);
  if (query.has('paused')) settings.phase ??= 0;
  const [file, chosen, clipSrc] = ['file', 'chosen', 'clip-src'].map((name) => query.get(name) ?? undefined);
  return { src, file, chosen, clipSrc, settings };
}
