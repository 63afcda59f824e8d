import type { Contact } from '../clip/contacts.js';
import {
  significant,
  type ClipReport,
  type FileReport,
  type Finding,
  type RetargetReport,
  type Verdict,
} from '../analysis/report.js';
import { percent } from '../analysis/checks/check.js';
import { OPTION_BY_ATTRIBUTE, type MotionSettings } from '../options/table.js';
import { counted } from '../rig/counted.js';
import type { RigFormat } from '../rig/rig.js';
import { paint, plain } from './output.js';

/** Characters in a footfall chart: with its labels, it fits 80 columns. */
const CHART_WIDTH = 48;
/** Of a longer take, only the first strides fit. */
const CHART_STRIDES = 4;

const VERDICT_COLORS = { pass: 'green', warn: 'yellow', fail: 'red', unjudged: 'gray' } as const;
const SEVERITY_COLORS = { error: 'red', warning: 'yellow', info: 'gray' } as const;

export function describeFile(file: FileReport, settings: MotionSettings): string {
  const { source, rig, clips = [], error } = file;
  const lines = [paint('bold', plain(source))];
  if (error) lines.push(`  ${paint('red', 'UNREADABLE')}  ${error.code}`);
  if (rig) {
    const { warnings = [] } = file;
    const size = rig.legs.length > 0 ? `, leg length ${brief(rig.legLength)}` : '';
    lines.push(
      `  ${formatName(rig.format, source)}, ${counted(rig.legs.length, 'leg')}, faces ${rig.forward}${size}`,
    );
    if (rig.guessed && rig.legs.length > 0)
      lines.push('  note: The legs and the front are guessed from its shape. --forward turns it round.');
    lines.push(...warnings.map((warning) => `  note: ${plain(warning)}`));
    if (file.retarget) lines.push(...describePairs(file.retarget));
    if (clips.length === 0 && file.reason) lines.push(`  Nothing to judge. ${withFlags(file.reason)}`);
  }
  for (const clip of clips) lines.push('', ...describeClip(clip, settings));
  for (const name of file.skippedClips ?? [])
    lines.push('', `  ${paint('gray', 'SKIPPED')}  ${paint('bold', plain(name))}`);
  return `${lines.join('\n')}\n`;
}

/** A report has a VRM as `glb`, so its name is what tells the two apart. */
function formatName(format: RigFormat, source: string): string {
  return (format === 'glb' && /\.(vrma?)(\.gz)?$/.exec(source.toLowerCase())?.[1]) || format;
}

/** By role, in the form that `--clip-map` takes. Namesakes are only counted. */
function describePairs({ source, by, pairs }: RetargetReport): string[] {
  const roles = new Map<string, string[]>();
  const listed = pairs.filter((pair) => pair.role ?? pair.source !== pair.target);
  for (const { role = 'by name', ...pair } of listed)
    roles.set(role, [...(roles.get(role) ?? []), `${pair.source}:${pair.target}`]);
  const width = Math.max(0, ...[...roles.keys()].map(({ length }) => length));
  return [
    `  clips of ${plain(source)}, ${counted(pairs.length, 'bone')} paired by ${by}; --clip-map corrects them`,
    ...[...roles].map(([role, names]) => `    ${role.padEnd(width)}  ${plain(names.join(', '))}`),
  ];
}

function describeClip(clip: ClipReport, settings: MotionSettings): string[] {
  const facts = [
    `${brief(clip.duration)} s`,
    clip.gait,
    clip.speed === null ? 'no measurable speed' : `${brief(clip.speed)} units/s`,
    clip.beltSpeed &&
      brief(clip.beltSpeed) !== brief(clip.speed ?? 0) &&
      `belt ${brief(clip.beltSpeed)} units/s`,
    clip.heading !== null && `heading ${Math.round(clip.heading) || 0}°`,
    clip.stride && `stride ${brief(clip.stride)}`,
    clip.strides > 1 &&
      `${clip.strides} strides${clip.strides > CHART_STRIDES ? ` (the first ${CHART_STRIDES} are drawn)` : ''}`,
    clip.turn !== 0 && `turning ${Math.round(clip.turn)}°/s`,
    clip.rootMotion && 'root motion',
  ];
  const nameWidth = Math.max(0, ...clip.legs.map(({ name }) => name.length));
  return [
    `  ${paint(VERDICT_COLORS[clip.verdict], clip.verdict.toUpperCase())}  ${paint('bold', plain(clip.name))}${clip.range ? `, ${clip.range.join(' to ')} s` : ''}`,
    `    ${facts.filter(Boolean).join(', ')}`,
    ...clip.legs.map(({ name, contacts, duty, slide }) => {
      const drift = slide === null ? '' : `  slide ${percent(slide)}`;
      return `    ${name.padEnd(nameWidth)} ${footfallChart(contacts, Math.min(1, CHART_STRIDES / clip.strides))} down ${`${Math.round(100 * duty)}`.padStart(2)}%${drift}`;
    }),
    ...describeFix(clip, settings),
    ...clip.findings.flatMap(describeFinding),
    ...(clip.unjudged.length > 0
      ? [
          `    ${clip.verdict === 'unjudged' ? 'Not judged' : 'Not all was judged'}. ${withFlags(clip.reason ?? '')}`,
        ]
      : []),
  ];
}

/** The findings that follow are those that remain. */
function describeFix({ fix, verdict, findings }: ClipReport, { rootMotion }: MotionSettings): string[] {
  if (!fix) return [];
  const { mended, slide, moved, before } = fix;
  // `root-motion` may have changed the keys of a sound clip.
  if (mended.length === 0 && moved.most === 0)
    return [rootMotion ? `    nothing to mend; root motion: ${rootMotion}` : '    unchanged'];
  const state = (judged: Verdict, drift: number | null, found: Finding[]): string =>
    [
      paint(VERDICT_COLORS[judged], judged.toUpperCase()),
      ...(drift === null ? [] : [`slide ${percent(drift)}`]),
      ...new Set(found.map(({ code }) => code)),
    ].join(', ');
  return [
    `    before  ${state(before.verdict, slide.before, before.findings)}`,
    `    after   ${state(verdict, slide.after, findings)}`,
    `    mended  ${mended.join(', ') || 'nothing'}`,
    `    joints moved ${percent(moved.mean)} of a leg length on average, and ${percent(moved.most)} at most`,
  ];
}

/** From phase 0 to `end`, left to right: solid where the foot is down. */
function footfallChart(contacts: readonly Contact[], end: number): string {
  return Array.from({ length: CHART_WIDTH }, (_, column) => {
    const phase = (end * (column + 0.5)) / CHART_WIDTH;
    const isDown = contacts.some(([down, up]) =>
      down <= up ? phase >= down && phase < up : phase >= down || phase < up,
    );
    return isDown ? '█' : '·';
  }).join('');
}

function describeFinding({ severity, code, leg, phase, message, hint }: Finding): string[] {
  const place = `${leg === null ? '' : `leg ${leg}, `}phase ${phase.toFixed(2)}`;
  return [
    `    ${paint(SEVERITY_COLORS[severity], severity)} ${code} (${place})`,
    `      ${plain(message)}`,
    `      ${plain(hint)}`,
  ];
}

/** Names settings as the command line takes them. */
export function withFlags(text: string): string {
  const named = text.replace(/Set `gait` to `walk`/, 'Use --gait walk');
  return plain(
    named.replace(/`([a-z-]+)`/g, (whole, name) => (OPTION_BY_ATTRIBUTE.has(name) ? `--${name}` : whole)),
  );
}

function brief(value: number): number {
  return significant(value, 3);
}
