import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { attributeOf, OPTION_NAMES, optionOf, type Option } from '../../src/options/table.js';
import { ERROR_CODES } from '../../src/rig/errors.js';
import { table } from './table.js';

function settingsTable(group: Option['group']): string {
  const rows = OPTION_NAMES.filter((name) => optionOf(name).group === group).map((name) => {
    const { kind, doc, fallback, alias } = optionOf(name);
    const usual = fallback === undefined || Array.isArray(fallback) ? '' : ` Default: \`${fallback}\`.`;
    return [`\`${attributeOf(name)}\`${alias ? ` or \`${alias}\`` : ''}`, kind.expected, doc + usual];
  });
  return table(['Attribute', 'Value', 'Meaning'], rows);
}

/** The text of docs/reference/attributes.md. */
export function attributesPage(): string {
  const codes = Object.entries(ERROR_CODES).map(([code, meaning]) => [`\`${code}\``, meaning]);
  return `<!-- Generated from src/options/table.ts and src/rig/errors.ts by \`npx tsx scripts/docs/attributes.ts\`. -->

# Attributes

Each attribute is also a camelCase property, and can change at any time. Properties are reflected, except \`phase\`.
The [glossary](../guide/start.md#glossary) defines the terms.

- Angles are degrees, lengths are the rig's own units, and times are seconds.
- Directions run clockwise seen from above, from the rig's forward: 0 ahead, 90 its right, 180 back, -90 its left.
- An absent or empty setting is automatic. 0 means zero, not automatic.
- A fragment on \`src\` sets attributes: \`mech.glb#clip=run&phase=0.25&paused\`. An attribute or property wins over
  the fragment. A fragment cannot set a URL or \`crossorigin\`.
- An illegal value gets a visible notice and the default.

## Source

${settingsTable('source')}

## Motion

These are also [flags of the command line](command-line.md) and settings of \`walker-preview/core\`.

${settingsTable('motion')}

## Display

${settingsTable('display')}

## Error codes

The \`code\` of an \`error\` event, of a report's \`error\`, and of a \`WalkerError\`.

${table(['Code', 'Meaning'], codes)}
`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL('../../docs/reference/attributes.md', import.meta.url), attributesPage());
}
