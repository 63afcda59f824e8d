import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { CODE_NAMES, CODES, LIMITS, type Code } from '../../src/analysis/codes.js';
import { table } from './table.js';

const INTRODUCTION = `<!-- Generated from src/analysis/codes.ts by \`npx tsx scripts/docs/checks.ts\`. -->

# Checks

A clip is judged under one of two profiles. \`machine\`, the default for a \`rig.json\`, wants flat feet and an
exact stance. \`creature\`, the default for everything else, allows what hand-keyed characters do. \`ignore\` takes
codes to accept. [Measuring](measuring.md) explains where the numbers come from.

| Verdict | Means |
| --- | --- |
| \`fail\` | There is a finding of severity \`error\`. |
| \`warn\` | There is a \`warning\`, and no error. |
| \`unjudged\` | Nothing is wrong so far, but the checks listed in \`unjudged\` could not be made. |
| \`pass\` | Every check was made, and found at most \`info\`. |

A clip that is not locomotion, such as an idle or an attack, is checked only for clamped keys. Where three or more
legs share a fault, one finding names the worst and lists the rest in \`legs\`.`;

/** The text of docs/checks.md. */
export function checksPage(): string {
  const summary = table(
    ['Code', 'Fires when', '`machine`', '`creature`'],
    CODE_NAMES.map((code) => {
      const { meaning, machine, creature } = CODES[code];
      return [`[\`${code}\`](#${code})`, meaning, machine, creature];
    }),
  );
  return `${[INTRODUCTION, summary, ...CODE_NAMES.flatMap(section)].join('\n\n')}\n`;
}

function section(code: Code): string[] {
  const declaration = CODES[code];
  const mild = 'mild' in declaration ? declaration.mild : undefined;
  const limits = Object.values(LIMITS)
    .filter((limit) => limit.code === code)
    .map(({ measure, fires, reason, ...values }) => [
      measure,
      ...(['machine', 'creature'] as const).map((profile) =>
        declaration[profile] === 'off' || values[profile] === 0 ? 'off' : `${fires} ${values[profile]}`,
      ),
      reason,
    ]);
  return [
    `## ${code}`,
    `Fires when ${declaration.meaning}.` +
      (mild
        ? ` When ${mild.meaning}, the severity is \`${mild.machine}\` for a machine and \`${mild.creature}\` for a creature.`
        : ''),
    ...(limits.length > 0 ? [table(['Measure', '`machine`', '`creature`', 'Why'], limits)] : []),
    `**Cure.** ${declaration.cure}`,
  ];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL('../../docs/checks.md', import.meta.url), checksPage());
}
