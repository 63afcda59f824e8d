import MagicString from 'magic-string';

/** What a `transform` hook returns: the code after each replacement, with its source map. Matches may not overlap. */
export function rewrite(code, ...replacements) {
  const text = new MagicString(code);
  for (const [pattern, replacement] of replacements) text.replace(pattern, replacement);
  return { code: text.toString(), map: text.generateMap({ hires: 'boundary' }) };
}
