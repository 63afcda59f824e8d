export type Make = typeof make;

/** Strings become text nodes, so no name from the disk is ever read as markup. */
export function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}
