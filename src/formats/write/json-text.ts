// Writes a JSON file again with only the text of what changed replaced.
import { parseTree, type Node } from 'jsonc-parser';
import { isRecord } from '../json.js';
import { decodeText } from '../text.js';

const BYTE_ORDER_MARK = '\ufeff';
const STRING_OR_COMMENT = /"[^"\\]*(?:\\[^][^"\\]*)*"|\/\/.*|\/\*[^]*?\*\//g;

/** How a file is laid out. Both are empty for one on a single line. */
interface Layout {
  newline: string;
  indent: string;
}

type Container = Record<string, unknown>;

/**
 * `before` is what `bytes` parse to, and `after` shares with it all that is unchanged. That keeps its text, so
 * that a diff shows only the change. What is new is laid out as the file is.
 */
export function editJson(bytes: Uint8Array, before: unknown, after: unknown): Uint8Array {
  const text = decodeText(bytes);
  // Minecraft allows line breaks in strings, and the parser does not.
  const legal = text.replace(STRING_OR_COMMENT, (token) =>
    token[0] === '"' ? token.replace(/\s/g, ' ') : token,
  );
  const root = parseTree(legal, [], { allowTrailingComma: true })!;
  const [, newline = '', indent = ''] = /^[^\n]*?(\r?\n)\s*?([ \t]*)\S/.exec(textOf(text, root)) ?? [];
  const edited = edit(text, root, before, after, { newline, indent }, 0);
  const mark = bytes[0] === 0xef ? BYTE_ORDER_MARK : '';
  return new TextEncoder().encode(mark + text.slice(0, root.offset) + edited + text.slice(endOf(root)));
}

export function jsonText(
  value: unknown,
  layout: Layout = { newline: '\n', indent: '\t' },
  depth = 0,
): string {
  if (typeof value !== 'object' || !value) return JSON.stringify(value);
  const { newline, indent } = layout;
  const isList = Array.isArray(value);
  const entries = entriesOf(value as Container);
  const items = entries.map(
    ([key, item]) => (isList ? '' : labelOf(key, layout)) + jsonText(item, layout, depth + 1),
  );
  const [open, close] = isList ? '[]' : '{}';
  if (entries.every(([, item]) => isList && typeof item !== 'object'))
    return open + items.join(newline ? ', ' : ',') + close;
  const inner = newline + indent.repeat(depth + 1);
  return open + inner + items.join(`,${inner}`) + newline + indent.repeat(depth) + close;
}

function edit(
  text: string,
  node: Node,
  before: unknown,
  after: unknown,
  layout: Layout,
  depth: number,
): string {
  if (before === after) return textOf(text, node);
  const { children = [] } = node;
  const isList = Array.isArray(before) && Array.isArray(after);
  if (children.length === 0 || !(isList || (isRecord(before) && isRecord(after))))
    return jsonText(after, layout, depth);

  const old = before as Container;
  const keys = children.map((child, index): string => (isList ? `${index}` : child.children![0].value));
  const places = new Map(keys.map((key, index) => [isList ? old[key] : key, index]));
  const entries = entriesOf(after as Container);
  // JavaScript lists keys that are whole numbers first, wherever the file has them.
  if (!isList && entries.every(([key]) => places.has(key)))
    entries.sort(([first], [second]) => places.get(first)! - places.get(second)!);

  const opening = text.slice(node.offset + 1, children[0].offset);
  const gapBefore = (index: number): string =>
    index > 0 && children[index]
      ? text.slice(endOf(children[index - 1]), children[index].offset)
      : `,${/\s*$/.exec(opening)![0]}`;
  const items = entries.map(([key, item], at) => {
    const isMoved = isList && typeof item === 'object' && places.has(item);
    const index = (isList && !isMoved ? at : places.get(isList ? item : key)) ?? -1;
    const child: Node | undefined = children[index];
    const gap = at === 0 ? opening : gapBefore(index);
    if (!child) return gap + (isList ? '' : labelOf(key, layout)) + jsonText(item, layout, depth + 1);
    const value = isList ? child : child.children![1];
    const label = text.slice(child.offset, value.offset);
    return gap + label + edit(text, value, old[keys[index]], item, layout, depth + 1);
  });
  if (items.length === 0) return jsonText(after);
  return text[node.offset] + items.join('') + text.slice(endOf(children.at(-1)!), endOf(node));
}

function entriesOf(container: Container): [string, unknown][] {
  return Object.entries(container).filter(([, item]) => item !== undefined);
}

function labelOf(key: string, { newline }: Layout): string {
  return JSON.stringify(key) + (newline ? ': ' : ':');
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function textOf(text: string, node: Node): string {
  return text.slice(node.offset, endOf(node));
}
