import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import {
  CODE_NAMES,
  CODES,
  FIXABLE,
  LIMITS,
  type Code,
  type CodeDeclaration,
} from '../../src/analysis/codes.js';
import type { Profile } from '../../src/rig/conventions.js';

const INTRODUCTION = `<!-- Generated from src/analysis/codes.ts by \`npx tsx scripts/docs/checks.ts\`. -->

# Checks

A clip is judged under a \`profile\`. \`machine\`, the default for a \`rig.json\`, requires flat feet and an exact stance.
\`creature\`, the default for other formats, allows what hand-keyed characters do. \`ignore\` takes codes to accept.

| Verdict | Means |
|---|---|
| \`fail\` | There is a finding of severity \`error\`. |
| \`warn\` | There is a \`warning\`, and no error. |
| \`unjudged\` | No fault was found, but the checks listed in \`unjudged\` could not be made. \`reason\` says why, and what to do. |
| \`pass\` | Every check was made, and found at most \`info\`. |

A clip that is not [locomotion](../internals/algorithms.md#recognising-locomotion) is checked only for clamped keys and \`legs-still\`.
Errors come first, causes before their effects, and of one code the worst first. Where three or more legs share a fault, one finding
names the worst and lists the rest in \`legs\`.

Where the file has no mesh for the feet, their soles are guessed. For a foot that does not stay level, ${CODE_NAMES.filter(
  (code) => 'restsOnSoles' in CODES[code],
)
  .map((code) => `\`${code}\``)
  .join(', ')} are at most warnings, except for a skid or a pendulum swing, which no sole would explain.`;

const CAVEATS = `## What the checks can miss

- A creature's slide of 0.08 to 0.13 can fall on either side of the limit, depending on where its stance is taken to end.
- Duty is understated when a sole rises steeply or slows while it still pushes.
- The belt has one velocity and one turn. A take that changes course in mid-walk reads as sliding.
- A pendulum swing does not show which way it goes. It is taken to go ahead, unless the clip's name says backward.
- The ground is the rest pose's, unless [the clips agree on another](../internals/algorithms.md#finding-legs). A lone clip keyed for another ground gets \`foot-float\` or \`ground-penetration\`.
- \`unsupported\` looks at which legs are down, not at the centre of mass.
- \`foot-tilt\` needs an ankle, and \`knee-flip\` a knee. If all nodes share one origin, the knee is estimated.
- The generator discards misses under 0.003 leg lengths, so that is where \`ik-miss\` starts in practice.`;

/** The text of docs/reference/checks.md. */
export function checksPage(): string {
  const index = CODE_NAMES.map((code) => `[\`${code}\`](#${code})`).join(', ');
  return `${[INTRODUCTION, `The codes are ${index}.`, ...CODE_NAMES.flatMap(section), CAVEATS].join('\n\n')}\n`;
}

function section(code: Code): string[] {
  const declaration: CodeDeclaration = CODES[code];
  const forms = Object.values(declaration.forms ?? {});
  const severity = (levels: Record<Profile, string>): string =>
    byProfile((profile) => `\`${levels[profile]}\``);
  const limits = Object.values(LIMITS)
    .filter((limit) => limit.code === code)
    .map(({ measure, fires, reason, ...values }) => {
      const limit = byProfile((profile) =>
        declaration[profile] === 'off' || values[profile] === 0 ? 'off' : `${fires} ${values[profile]}`,
      );
      return `- ${measure[0].toUpperCase()}${measure.slice(1)}: **${limit}**. ${reason}`;
    });
  return [
    `## ${code}`,
    `Fires when ${declaration.meaning}. Severity: ${severity(declaration)}.` +
      forms.map((form) => ` When ${form.meaning}: ${severity(form)}.`).join(''),
    ...(limits.length > 0 ? [limits.join('\n')] : []),
    `**Cure.** ${declaration.cure}${FIXABLE.includes(code) ? ' [`fix`](../guide/fixing.md) can mend it.' : ''}`,
  ];
}

/** One value if the profiles agree, and otherwise each with its profile's name. */
function byProfile(valueOf: (profile: Profile) => string): string {
  const [machine, creature] = [valueOf('machine'), valueOf('creature')];
  return machine === creature ? machine : `${machine} (machine), ${creature} (creature)`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL('../../docs/reference/checks.md', import.meta.url), checksPage());
}
