export const $ = (selector) => document.querySelector(selector);

/** Strings become text nodes, so a file's name is never read as markup. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
