/*
 * A bundler keeps every method of a class that is used. This drops those whose name nothing that can run
 * mentions, as a property, a variable or a string, and then whatever only they needed.
 */

/** Called by the language or the browser, without being named. */
const IMPLICIT = ['constructor', 'toString', 'valueOf', 'toJSON', 'then', 'next', 'return', 'handleEvent'];

const isFunction = ({ type }) => /^(Arrow)?FunctionExpression$|^ClassExpression$/.test(type);
/** How TypeScript writes a class with decorators: `let Name = (() => { let _classSuper …; return class … })()`. */
const isDecoratedClass = (node, code) =>
  node.type === 'CallExpression' &&
  /^\(\(\) => \{\s+(var _a|let _\w+)/.test(code.slice(node.start, node.start + 40));

/** The variable at the root of `a.b.c`. */
function ownerOf(member) {
  return member.type === 'MemberExpression' ? ownerOf(member.object) : member.name;
}

/** The names that must all be mentioned for a node to be needed. None for one that is always kept. */
function keysOf(node, isTopLevel, code) {
  if (node.type === 'MethodDefinition') return node.computed ? [] : [node.key.name];
  const { left, right } = node.expression?.type === 'AssignmentExpression' ? node.expression : {};
  if (left?.object?.property?.name === 'prototype' && !left.computed && isFunction(right))
    return [ownerOf(left), left.property.name];
  if (!isTopLevel) return [];
  if (/^(Function|Class)Declaration$/.test(node.type)) return [node.id.name];
  const { id, init } = node.declarations?.length === 1 ? node.declarations[0] : {};
  if (id?.name && init && (isFunction(init) || isDecoratedClass(init, code))) return [id.name];
  // A static member of one of Babylon's classes.
  return left?.object && !left.computed && /^_?[A-Z]/.test(ownerOf(left))
    ? [ownerOf(left), left.property.name]
    : [];
}

/** Notes in `part` the names that `node` mentions, and the parts within it that can go by themselves. */
function survey(node, part, context, isTopLevel = false) {
  const keys = keysOf(node, isTopLevel, context.code);
  if (keys.length > 0) {
    const inner = { keys, node, names: new Set(), parts: [] };
    part.parts.push(inner);
    part = inner;
  }
  if (node.type.endsWith('Identifier')) part.names.add(node.name);
  if (typeof node.value === 'string') part.names.add(node.value);
  for (const child of Object.values(node).flat()) {
    if (typeof child?.type === 'string') survey(child, part, context, node.type === 'Program');
  }
  return part;
}

function markNeeded(roots, spared) {
  const mentioned = new Set([...IMPLICIT, ...spared]);
  let waiting = roots;
  for (let isGrowing = true; isGrowing;) {
    isGrowing = false;
    waiting = waiting.flatMap((part) => {
      if (!part.keys.every((key) => mentioned.has(key))) return [part];
      part.isNeeded = isGrowing = true;
      for (const name of part.names) mentioned.add(name);
      return part.parts;
    });
  }
}

const unneededIn = ({ parts }) => parts.flatMap((part) => (part.isNeeded ? unneededIn(part) : part.node));

/** Takes all the chunks of one program, and gives them back in the same order. `spared` names count as mentioned. */
export function shake(chunks, spared, parse) {
  const roots = chunks.map((code) =>
    survey(parse(code), { keys: [], names: new Set(), parts: [] }, { code }),
  );
  markNeeded(roots, spared);
  return chunks.map((code, index) => {
    const cuts = unneededIn(roots[index]).sort((first, second) => first.start - second.start);
    // A semicolon can stand wherever a statement or a method did.
    return [...cuts, {}].map(({ start }, cut) => code.slice(cuts[cut - 1]?.end, start)).join(';');
  });
}
