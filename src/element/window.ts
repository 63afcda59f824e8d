/** The window that shows a node. It is not the script's own once the node is moved to a frame or a pop-up. */
export function windowOf(node: Node): typeof window {
  return node.ownerDocument?.defaultView ?? window;
}
