/** Whether a directive's condition cannot hold. One with brackets of its own is left alone. */
function isRuledOut(directive, isNeverTrue) {
  const [, keyword, condition] = /^#(\w+)\s*(.*)/.exec(directive);
  if (keyword === 'ifdef') return isNeverTrue(condition.trim());
  const terms = condition.replace(/defined ?\(([^()]+)\)/g, '$1');
  if (!/^(el)?if$/.test(keyword) || terms.includes('(')) return false;
  return terms.split('||').every((option) => option.split('&&').some((term) => isNeverTrue(term.trim())));
}

/** GLSL with an error in place of each branch that needs a macro or comparison which is never true. */
export function pruneShader(source, isNeverTrue) {
  const kept = [];
  /** How many conditionals deep a line is, counted from the branch that is being dropped. */
  let depth = 0;
  // Some comments hold half a conditional.
  for (const line of source.replace(/\/\*[^]*?\*\//g, '').split('\n')) {
    if (depth === 1 && /^#(el|endif)/.test(line)) depth = 0;
    if (depth > 0) {
      depth += /^#if/.test(line) - /^#endif/.test(line);
    } else if (/^#(el)?if/.test(line) && isRuledOut(line, isNeverTrue)) {
      kept.push(line, '#error Not in the build');
      depth = 1;
    } else kept.push(line);
  }
  return kept.join('\n');
}
