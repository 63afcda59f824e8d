import { make } from '../dom.js';
import { kindOf, UNUSED } from './motion.js';
import { attributesOf, automatic, settingsOf, withoutFragment } from './settings.js';

const ESCAPES = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };
const SCRIPT = new URL('../../dist/walker-preview.js', import.meta.url).href;

/** A URL is made absolute, since the tag is for another page. A local `file` is expected beside that page. */
function sourceOf(preview, file) {
  if (file) return file.split('/').map(encodeURIComponent).join('/');
  const url = withoutFragment(preview.src);
  return url && URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : url;
}

function markupOf(element, attributes) {
  const pieces = attributes.flatMap(([name, text]) => {
    // JSON reads better between single quotes.
    const quote = text.includes('"') && !text.includes("'") ? "'" : '"';
    const escaped = text.replace(RegExp(`[&<>${quote}]`, 'g'), (character) => ESCAPES[character]);
    const value = text ? ['=', make('span', { className: 'value' }, quote + escaped + quote)] : [];
    return [' ', make('span', { className: 'attribute' }, name, ...value)];
  });
  return [`<${element}`, ...pieces, make('span', { className: 'end' }, `></${element}>`)];
}

/** Afterwards the text of `code` is HTML that shows what `preview` does. */
export function showTag(code, preview, file) {
  const settings = {
    src: sourceOf(preview, file),
    ...settingsOf(preview),
    ...automatic(UNUSED[kindOf(preview)]),
  };
  const tag = make(
    'span',
    {},
    make(
      'span',
      { className: 'script' },
      ...markupOf('script', Object.entries({ type: 'module', src: SCRIPT })),
    ),
    '\n',
    ...markupOf('walker-preview', attributesOf(settings)),
  );
  // Replacing it needlessly would drop a selection that the viewer is about to copy.
  if (tag.textContent !== code.textContent) code.replaceChildren(tag);
}

/** Milliseconds for which the button says what happened. */
const CONFIRMATION_TIME = 1600;

export function copyOnClick(button, code) {
  const label = button.textContent;
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = 'Copied';
    } catch {
      // Insecure pages have no clipboard.
      getSelection().selectAllChildren(code);
      button.textContent = 'Selected';
    }
    setTimeout(() => (button.textContent = label), CONFIRMATION_TIME);
  });
}
