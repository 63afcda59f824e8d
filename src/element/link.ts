import { splitSource, toAttribute } from '../options/settings.js';
import { attributeOf, OPTION_NAMES, optionOf, type OptionName, type Settings } from '../options/table.js';
import { WalkerError } from '../rig/errors.js';

/** These belong to the page that embeds the element, not to what is being looked at. */
const LEFT_OUT: readonly OptionName[] = ['src', 'loading', 'sync', 'controls', 'poster', 'linkBase'];

/** Kept apart from `new URL`, or a bundler would go looking for view.html. */
const scriptUrl = import.meta.url;

/** A URL of view.html that shows the same again. What a fragment may set goes in that of `src`; the rest in the query. */
export function linkFor(given: Settings): string {
  const settings: Settings = { ...given, phase: given.phase && Number(given.phase.toFixed(4)) };
  const { url } = splitSource(settings.src ?? '');
  if (!url || /^(blob|data):/i.test(url))
    throw new WalkerError('not-found', 'A local file has no URL to link to.');
  const absolute = (reference: string): string => new URL(reference, document.baseURI).href;
  const link = settings.linkBase ? new URL(absolute(settings.linkBase)) : new URL('view.html', scriptUrl);
  const fragment = new URLSearchParams();
  for (const name of OPTION_NAMES) {
    const { inFragment, fallback } = optionOf(name);
    const text = toAttribute(name, settings[name]);
    if (LEFT_OUT.includes(name) || text === null || text === toAttribute(name, fallback)) continue;
    if (inFragment === undefined || (inFragment && inFragment.parse(text)))
      fragment.set(attributeOf(name), text);
    else link.searchParams.set(attributeOf(name), name === 'crossorigin' ? text : absolute(text));
  }
  link.searchParams.set('src', `${absolute(url)}#${fragment}`);
  return link.href;
}
