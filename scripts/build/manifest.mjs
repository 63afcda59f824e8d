import { readdirSync, readFileSync } from 'node:fs';
import { tsImport } from 'tsx/esm/api';
import ts from 'typescript';

const { attributeOf, OPTION_BY_ATTRIBUTE, OPTIONS } = await tsImport(
  '../../src/options/table.ts',
  import.meta.url,
);

const TAG = 'walker-preview';
const CLASS = 'WalkerPreview';
const MODULE = 'dist/walker-preview.js';

/** Reads the element's published types, in which the properties made from the options table are spelled out. */
function readTypes(path) {
  const program = ts.createProgram([path], {
    strict: true,
    types: [],
    lib: ['lib.es2023.d.ts', 'lib.dom.d.ts'],
  });
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(path);
  return {
    checker,
    declared: (name) => checker.getTypeAtLocation(file.statements.find((node) => node.name?.text === name)),
    isOwn: (symbol) =>
      symbol.name in OPTIONS || symbol.declarations?.some((node) => node.getSourceFile() === file),
    textOf: (type) => ({ text: checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation) }),
    docOf: (symbol) => ts.displayPartsToString(symbol.getDocumentationComment(checker)) || undefined,
  };
}

function describeMember(symbol, { checker, textOf, docOf }) {
  const { name, flags } = symbol;
  const type = checker.getTypeOfSymbol(symbol);
  if (flags & ts.SymbolFlags.Method) {
    const [signature] = type.getCallSignatures();
    const parameters = signature.parameters.map((parameter) => ({
      name: parameter.name,
      type: textOf(checker.getTypeOfSymbol(parameter)),
      optional: checker.isOptionalParameter(parameter.valueDeclaration),
    }));
    const returned = { type: textOf(signature.getReturnType()) };
    return { kind: 'method', name, description: docOf(symbol), parameters, return: returned };
  }
  const field = { kind: 'field', name, type: textOf(type) };
  if (name in OPTIONS) {
    const { doc, fallback } = OPTIONS[name];
    return { ...field, description: doc, default: JSON.stringify(fallback), attribute: attributeOf(name) };
  }
  const readonly = (flags & ts.SymbolFlags.Accessor) === ts.SymbolFlags.GetAccessor;
  return { ...field, description: docOf(symbol), readonly };
}

/** Every distinct name that `pattern` captures in the element's source. */
function namesInSource(pattern) {
  const names = readdirSync('src/element', { recursive: true })
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) => [...readFileSync(`src/element/${path}`, 'utf8').matchAll(pattern)])
    .flatMap(([, captured]) => captured.split(' '));
  return [...new Set(names)].sort().map((name) => ({ name }));
}

function describeElement(types) {
  const { checker, declared, isOwn, textOf, docOf } = types;
  const element = declared(CLASS);
  const members = element
    .getProperties()
    .filter((symbol) => isOwn(symbol) && !/Callback$|EventListener$/.test(symbol.name))
    .map((symbol) => describeMember(symbol, types));
  const attributes = [...OPTION_BY_ATTRIBUTE].map(([name, fieldName]) => {
    const { type, description, default: fallback } = members.find((member) => member.name === fieldName);
    return { name, fieldName, type, description, default: fallback };
  });
  const events = declared('EventDetails')
    .getProperties()
    .map((symbol) => ({
      name: symbol.name,
      type: { text: `CustomEvent<${textOf(checker.getTypeOfSymbol(symbol)).text}>` },
      description: docOf(symbol),
    }));
  return {
    kind: 'class',
    name: CLASS,
    customElement: true,
    tagName: TAG,
    description: docOf(element.symbol),
    members,
    attributes,
    events,
    slots: [{ name: 'hotspot-*', description: 'A child that follows the node in its `data-node`.' }],
    cssParts: namesInSource(/\bpart="([a-z -]+)"/g),
    cssProperties: namesInSource(/(--walker-[a-z-]+|--m..-hotspot-opacity)/g),
  };
}

/** The custom-elements manifest, from the options table and the declaration file at `typesPath`. */
export function manifestOf(typesPath) {
  const declaration = { name: CLASS, module: MODULE };
  const exports = [
    { kind: 'js', name: CLASS, declaration },
    { kind: 'custom-element-definition', name: TAG, declaration },
  ];
  const declarations = [describeElement(readTypes(typesPath))];
  return {
    schemaVersion: '2.1.0',
    modules: [{ kind: 'javascript-module', path: MODULE, declarations, exports }],
  };
}
