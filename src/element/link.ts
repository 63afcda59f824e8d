import { splitSource, toAttribute } from '../options/settings.js';
import { attributeOf, OPTION_NAMES, optionOf, type OptionName, type Settings } from '../options/table.js';
import { WalkerError } from '../rig/errors.js';
import { viewPage } from '../workers/launch/beside.js';

/** These belong to the page that embeds the element, not to what is being looked at. */
const LEFT_OUT: readonly OptionName[] = ['src', 'loading', 'sync', 'controls', 'poster', 'linkBase'];

/**
 * A URL of view.html that shows the same again. What a fragment may set goes in that of `src`; the rest in the query.
 * `isSupplied` says that `resolve` gave a file. It throws, with the reason, when the link could not work.
 */
export function linkFor(given: Settings, isSupplied: boolean): string {
  const settings: Settings = { ...given, phase: given.phase && Number(given.phase.toFixed(4)) };
  const { url } = splitSource(settings.src ?? '');
  const page = settings.linkBase ?? viewPage;
  if (!url || [url, settings.compare, settings.clipSrc, settings.terrain].some(isLocal))
    throw new WalkerError('not-found', 'A local file has no URL to link to.');
  if (isSupplied)
    throw new WalkerError(
      'not-found',
      'This page supplies the files itself, so a link could not fetch them.',
    );
  if (!page) throw new WalkerError('not-found', 'This page has no view.html. Set link-base to one.');
  const absolute = (reference: string | URL): string => new URL(reference, document.baseURI).href;
  const link = new URL(absolute(page));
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

function isLocal(url = ''): boolean {
  return /^\s*(blob|data):/i.test(url);
}
