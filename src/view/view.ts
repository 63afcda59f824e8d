import 'walker-preview';
import { OPTION_BY_ATTRIBUTE } from '../options/table.js';

const element = document.createElement('walker-preview');
for (const [key, value] of new URLSearchParams(location.search)) {
  // Only our own attributes: a link must not be able to set `onclick` or `style`.
  if (!OPTION_BY_ATTRIBUTE.has(key)) continue;
  // A fragment typed after an unescaped `src` ends up on this page's own URL.
  element.setAttribute(key, key === 'src' && !value.includes('#') ? value + location.hash : value);
}
// Styled from here rather than inline, so that the page runs under a strict content security policy.
element.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%; border-radius: 0';
document.body.append(element);
