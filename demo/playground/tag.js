import { make } from '../dom.js';

const ESCAPES = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };
/** An alias, and the two that are live state rather than settings. */
const LEFT_OUT = ['roll', 'paused', 'phase'];

function textOf(value) {
  if (!Array.isArray(value)) return String(value ?? '');
  return value.every((entry) => typeof entry === 'string') ? value.join(' ') : JSON.stringify(value);
}

/**
 * The attributes that would bring back what `preview` shows, as [name, text]; a boolean one has no text.
 * They are read from its properties, since a choice in its own menus is not reflected.
 */
export function attributesOf(preview, src) {
  const untouched = make('walker-preview', { src: preview.src });
  const attributes = [['src', src]];
  for (const attribute of preview.constructor.observedAttributes) {
    const property = attribute.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const value = preview[property];
    if (LEFT_OUT.includes(attribute) || value === undefined) continue;
    if (textOf(value) === textOf(untouched[property])) continue;
    attributes.push(value === true ? [attribute] : [attribute, textOf(value)]);
  }
  if (preview.hasAttribute('paused')) {
    const phase = Number(preview.phase.toFixed(3));
    attributes.push(['paused'], ...(phase ? [['phase', String(phase)]] : []));
  }
  return attributes;
}

/** Afterwards the text of `code` is the tag, ready to paste into HTML. */
export function showTag(code, attributes) {
  const pieces = attributes.flatMap(([name, text]) => {
    const escaped = text?.replace(/[&"<>]/g, (character) => ESCAPES[character]);
    const value = escaped === undefined ? [] : ['=', make('span', { className: 'value' }, `"${escaped}"`)];
    return [' ', make('span', { className: 'attribute' }, name, ...value)];
  });
  const tag = make('span', {}, '<walker-preview', ...pieces, '></walker-preview>');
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
